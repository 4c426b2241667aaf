//! The Story tab, which is also all that a kiosk shows.

mod board_input;
mod boards;
mod chart;
mod contents;
mod drawing;
mod meter;
mod panel;

use std::{collections::BTreeMap, time::Duration};

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Align2, Button, Response, RichText, Ui, vec2},
};
use serde::{Deserialize, Serialize};

use super::{Exhibit, Place, SCENES, Score};
use crate::{
    grid::fresh_seed,
    scenes::Opening,
    window::{
        UiSet,
        layout::Regions,
        looks::Looks,
        preferences::{Kept, keep},
        tabs::Tab,
        theme::{ACCENT, BACKDROP, bold},
    },
};

pub(super) fn plugin(app: &mut App) {
    let is_shown = resource_equals(Tab::Story);
    app.init_resource::<Progress>().add_plugins(boards::plugin).add_systems(
        EguiPrimaryContextPass,
        (
            (panel::page_ui, contents::contents_ui).chain().in_set(UiSet::Settings),
            // Last, so that the touch that ends the attract loop does nothing to the first chapter.
            (pass_time, keep_scores).chain().in_set(UiSet::Readout),
        )
            .run_if(is_shown),
    );
}

/// Keeps scores from one start to the next, and points a newcomer to the story.
pub(super) fn memory_plugin(app: &mut App) {
    keep::<Progress>(app, dirs::data_local_dir());
    app.world_mut().resource_mut::<Exhibit>().scores = app.world().resource::<Progress>().scores.clone();
    app.add_systems(
        EguiPrimaryContextPass,
        welcome_ui.in_set(UiSet::Overlays).run_if(resource_equals(Tab::CITY)),
    );
}

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Progress {
    /// Whether the story has been opened, or its offer turned down.
    knows_story: bool,
    scores: BTreeMap<String, Score>,
}

impl Kept for Progress {
    const FILE: &str = "scores.json";

    fn fault(&self) -> Option<&'static str> {
        self.scores.values().any(|score| score.stars > 3).then_some("a score has more than three stars")
    }

    fn add_changes(&mut self, before: &Self, now: &Self) {
        self.knows_story |= now.knows_story;
        for scene in SCENES {
            if let Some(&score) = now.scores.get(scene.name)
                && before.scores.get(scene.name) != Some(&score)
                && self.scores.get(scene.name).is_none_or(|&best| scene.is_better(score, best))
            {
                self.scores.insert(scene.name.into(), score);
            }
        }
    }
}

pub(super) fn open(world: &mut World, place: Place, seed: u64) -> Result {
    let mut exhibit = world.resource_mut::<Exhibit>();
    exhibit.seed = seed;
    exhibit.go(place);
    Ok(())
}

fn pass_time(
    mut regions: Regions,
    time: Res<Time<Real>>,
    mut last: Local<Duration>,
    mut exhibit: ResMut<Exhibit>,
) {
    let context = regions.context();
    // egui may lay out a frame twice, and time must pass once.
    exhibit.pass_time(time.elapsed() - std::mem::replace(&mut *last, time.elapsed()));
    let is_in_use = context.input(|input| {
        let is_touched = input.pointer.any_released()
            || input.events.iter().any(|it| matches!(it, egui::Event::Key { pressed: true, .. }));
        // A small mouse movement does not end the attract loop, and a stuck button does not count as a visitor.
        is_touched
            || exhibit.place != Place::Attract && (input.pointer.any_pressed() || input.pointer.is_moving())
    });
    if is_in_use {
        exhibit.stir();
    }
    if exhibit.page.is_running {
        context.request_repaint();
    } else if let Some(left) = exhibit.patience_left() {
        context.request_repaint_after(left);
    }
}

fn keep_scores(exhibit: Res<Exhibit>, mut progress: ResMut<Progress>) {
    if !progress.knows_story || progress.scores != exhibit.scores {
        *progress = Progress { knows_story: true, scores: exhibit.scores.clone() };
    }
}

fn welcome_ui(
    mut regions: Regions,
    exhibit: Res<Exhibit>,
    mut progress: ResMut<Progress>,
    mut commands: Commands,
) {
    if progress.knows_story {
        return;
    }
    // Over the foot of the readout, where it hides none of the city.
    let (context, readout) = (regions.context(), regions.layout.readout);
    egui::Area::new("welcome".into())
        .pivot(Align2::CENTER_BOTTOM)
        .fixed_pos(readout.center_bottom() - vec2(0.0, 8.0))
        .show(&context, |ui| {
            egui::Frame::menu(ui.style()).stroke((1.5, ACCENT)).inner_margin(8).show(ui, |ui| {
                ui.set_width(readout.width() - 44.0);
                ui.vertical_centered_justified(|ui| {
                    if big_button_ui(ui, exhibit.script.word("welcome"), 0.7, true).clicked() {
                        commands.queue(|world: &mut World| {
                            super::open(world, Opening::Story(Place::Scene(0), fresh_seed()))
                        });
                    }
                    progress.knows_story = ui
                        .add(
                            Button::new(super::widgets::muted(exhibit.script.word("welcome.no")))
                                .frame_when_inactive(false),
                        )
                        .clicked();
                });
            });
        });
}

/// How much larger than at 1280×720 everything is drawn, and the same for its text.
fn scales(regions: &mut Regions, looks: &Looks) -> (f32, f32) {
    let room = regions.context().viewport_rect().size();
    let scale = (room.x / 1280.0).min(room.y / 720.0);
    (scale, scale * looks.scale as f32 / 100.0)
}

/// Whether `key` went down with no control to take it.
fn is_unclaimed(ui: &Ui, key: egui::Key) -> bool {
    ui.memory(|memory| memory.focused().is_none() && memory.top_modal_layer().is_none())
        && ui.input(|input| input.key_pressed(key))
}

/// A button that is large enough for a touch screen.
fn big_button_ui(ui: &mut Ui, label: &str, scale: f32, is_leading: bool) -> Response {
    let label = RichText::new(label).font(bold(19.0 * scale));
    let button =
        if is_leading { Button::new(label.color(BACKDROP)).fill(ACCENT) } else { Button::new(label) };
    ui.spacing_mut().button_padding = vec2(18.0, 8.0) * scale;
    ui.add(button.min_size(vec2(110.0, 52.0) * scale).corner_radius(12.0 * scale))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn version_1_of_the_scores_reads() {
        let sample = std::path::Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/saved/scores-1.json"));
        let scores = [("challenge-mixed".into(), Score { figure: 55, stars: 2 })].into();
        assert_eq!(crate::window::preferences::read(sample), Ok(Progress { knows_story: true, scores }));
    }

    #[test]
    fn two_windows_leave_the_better_of_their_scores() {
        let progress = |figures: &[(&str, _)]| Progress {
            knows_story: true,
            scores: figures.iter().map(|&(name, figure)| (name.into(), Score { figure, stars: 1 })).collect(),
        };
        let (fewest, largest, others) = ("challenge-few-moves", "challenge-largest", "challenge-mixed");
        let mut on_disk = progress(&[(fewest, 5), (largest, 40), (others, 60)]);
        on_disk.add_changes(&progress(&[(fewest, 9)]), &progress(&[(fewest, 7), (largest, 50)]));
        assert_eq!(on_disk, progress(&[(fewest, 5), (largest, 50), (others, 60)]));
    }
}
