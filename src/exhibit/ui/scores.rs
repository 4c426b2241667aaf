//! Keeps scores, guesses and finished chapters from one start to the next, and points a newcomer to the story.

use std::collections::{BTreeMap, BTreeSet};

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Align2, Button, vec2},
};
use serde::{Deserialize, Serialize};

use super::controls::big_button_ui;
use crate::{
    city::ui::CITY_TAB,
    exhibit::{
        Exhibit, Place, Score, built_in_scenes,
        class::{Record, add_record_changes},
    },
    platform::storage,
    window::{
        kit::prelude::*,
        session::opening::open,
        shell::preferences::{Kept, UsesStorage, keep},
    },
};

pub(super) fn plugin(app: &mut App) {
    keep::<Progress>(app.init_resource::<Progress>(), storage::data_folder());
    let Progress { scores, finished, lessons, .. } = app.world().resource::<Progress>().clone();
    let mut exhibit = app.world_mut().resource_mut::<Exhibit>();
    // A kiosk's next visitor has finished nothing.
    if exhibit.patience.is_none() {
        (exhibit.finished, exhibit.course.records) = (finished, lessons);
        exhibit.recall();
    }
    exhibit.scores = scores;
    let is_offered = resource_equals(CITY_TAB).and_then(resource_exists::<UsesStorage>);
    app.add_systems(EguiPrimaryContextPass, welcome_ui.in_set(UiSet::Overlays).run_if(is_offered));
}

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Progress {
    /// Whether the story has been opened, or its offer turned down.
    knows_story: bool,
    scores: BTreeMap<String, Score>,
    /// The names of chapters.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    finished: BTreeSet<String>,
    /// What was answered in each lesson, and in the usual story.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    lessons: BTreeMap<String, Record>,
}

impl Kept for Progress {
    const FILE: &str = "scores.json";

    fn fault(&self) -> Option<&'static str> {
        let stars =
            self.scores.values().any(|it| it.stars > 3).then_some("a score has more than three stars");
        stars.or((!self.lessons.values().all(Record::is_sound)).then_some("an answer is more than 100%"))
    }

    fn add_changes(&mut self, before: &Self, now: &Self) {
        self.knows_story |= now.knows_story;
        self.finished.retain(|name| now.finished.contains(name) || !before.finished.contains(name));
        self.finished.extend(now.finished.difference(&before.finished).cloned());
        add_record_changes(&mut self.lessons, &before.lessons, &now.lessons);
        for scene in built_in_scenes() {
            if let Some(&score) = now.scores.get(&scene.name)
                && before.scores.get(&scene.name) != Some(&score)
                && self.scores.get(&scene.name).is_none_or(|&best| scene.is_better(score, best))
            {
                self.scores.insert(scene.name, score);
            }
        }
    }
}

pub(super) fn keep_scores(exhibit: Res<Exhibit>, mut progress: ResMut<Progress>) {
    let (is_kiosk, is_lesson) = (exhibit.patience.is_some(), exhibit.lesson().is_some());
    let finished = if is_kiosk || is_lesson { &progress.finished } else { &exhibit.finished }.clone();
    let lessons = if is_kiosk { &progress.lessons } else { &exhibit.course.records }.clone();
    progress.set_if_neq(Progress { knows_story: true, scores: exhibit.scores.clone(), finished, lessons });
}

fn welcome_ui(
    mut regions: Regions,
    (exhibit, sheet): (Res<Exhibit>, Res<Sheet>),
    mut progress: ResMut<Progress>,
    mut commands: Commands,
) {
    if progress.knows_story || regions.layout.is_compact && *sheet != Sheet::Closed {
        return;
    }
    // Over the foot of the readout it hides none of the city, but a compact layout may show no readout.
    let (context, layout) = (regions.context(), &regions.layout);
    let readout = if layout.is_compact { layout.stage } else { layout.readout };
    let place = (Align2::CENTER_BOTTOM, readout.center_bottom() - vec2(0.0, 8.0));
    let outlined = |frame: egui::Frame| frame.stroke((1.5, ACCENT)).inner_margin(8);
    floating_ui(&context, "welcome", place, outlined, |ui| {
        ui.set_width(readout.width().min(320.0) - 44.0);
        ui.vertical_centered_justified(|ui| {
            if big_button_ui(ui, exhibit.script.word("welcome"), 0.7, true).clicked() {
                let opening = Place::Scene(0).opening(exhibit.seed);
                commands.queue(|world: &mut World| open(world, opening));
            }
            let refusal = Button::new(muted(exhibit.script.word("welcome.no"))).frame_when_inactive(false);
            progress.knows_story = ui.add(refusal).clicked();
        });
    });
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exhibit::Score;

    #[test]
    fn version_1_of_the_scores_reads() {
        let sample = std::path::Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/saved/scores-1.json"));
        let scores = [("challenge-mixed".into(), Score { figure: 55, stars: 2 })].into();
        assert_eq!(
            crate::window::shell::preferences::read(sample),
            Ok(Progress { knows_story: true, scores, ..default() })
        );
    }

    #[test]
    fn two_windows_leave_the_better_of_their_scores() {
        let progress = |figures: &[(&str, _)]| Progress {
            knows_story: true,
            scores: figures.iter().map(|&(name, figure)| (name.into(), Score { figure, stars: 1 })).collect(),
            ..default()
        };
        let (fewest, largest, others) = ("challenge-few-moves", "challenge-largest", "challenge-mixed");
        let mut on_disk = progress(&[(fewest, 5), (largest, 40), (others, 60)]);
        on_disk.add_changes(&progress(&[(fewest, 9)]), &progress(&[(fewest, 7), (largest, 50)]));
        assert_eq!(on_disk, progress(&[(fewest, 5), (largest, 50), (others, 60)]));
    }

    #[test]
    fn a_window_adds_and_forgets_only_the_chapters_that_it_has_changed() {
        let progress =
            |names: &str| Progress { finished: names.split(' ').map(String::from).collect(), ..default() };
        let mut on_disk = progress("forgotten others");
        on_disk.add_changes(&progress("forgotten"), &progress("new"));
        assert_eq!(on_disk, progress("new others"));
    }
}
