//! The Story tab, which is also all that a kiosk shows.

mod attract;
mod badges;
mod board_input;
mod boards;
mod cards;
mod chart;
mod class;
mod contents;
mod controls;
mod drawing;
mod meter;
#[cfg(target_family = "wasm")]
mod outline;
mod panel;
mod scores;
mod sounds;
mod still_there;
mod tabs;
mod tray;
mod way;

use bevy::{platform::time::Instant, prelude::*};
use bevy_egui::{EguiPrimaryContextPass, egui};

use self::controls::{PLANNER_TAB, STORY_TAB, is_exhibit_shown};
use super::{Exhibit, Lesson, LessonOpening, Place, Script, TICK, WARNING};
use crate::{
    grid::fresh_seed,
    language::Language,
    model::Opening,
    text::Link,
    window::{
        kit::{UiSet, kiosk::Kiosk, layout::Regions},
        session::tabs::{TabContent, TabInfo, add_tab},
    },
};

pub(crate) fn plugin(script: Script, seed: u64) -> impl Plugin {
    move |app: &mut App| {
        let patience = app.world().get_resource::<Kiosk>().map(|kiosk| kiosk.patience);
        let mut exhibit = Exhibit::new(script.clone(), patience);
        let language = *app.world_mut().get_resource_or_init::<Language>();
        (exhibit.seed, exhibit.script.language, exhibit.script.own_language) = (seed, language, language);
        add_tab(app.insert_resource(exhibit), TAB);
        #[cfg(target_family = "wasm")]
        app.add_systems(Update, outline::describe.run_if(is_exhibit_shown));
        app.add_plugins((scores::plugin, boards::plugin, class::plugin)).add_systems(
            EguiPrimaryContextPass,
            (
                (tabs::match_tab, speak_language).chain().before(UiSet::Prepare),
                (panel::page_ui, contents::contents_ui, attract::attract_ui).chain().in_set(UiSet::Settings),
                // Last, so that the touch that ends the attract loop does nothing to the first chapter.
                (pass_time, scores::keep_scores, still_there::ask_ui).chain().in_set(UiSet::Readout),
            )
                .run_if(is_exhibit_shown),
        );
    }
}

const TAB: TabInfo = TabInfo {
    tab: STORY_TAB,
    title: "Story",
    about: (
        "The story",
        "Ten short chapters, each with *one thing to do*, and then some challenges. Every figure in them comes from \
         the run that you see.",
    ),
    gestures: &[("Tap or drag", "As the chapter says"), ("Tab, arrows, Enter", "The same, by keyboard")],
    actions: &[],
    content: TabContent::Page {
        open,
        usual: |world, _| Ok(Place::Contents.opening(world.resource::<Exhibit>().seed)),
        link,
        read_link,
        has_side_panels: false,
    },
};

/// It comes after the built-in models' tabs, which keep their number keys.
pub(crate) fn planner_plugin(app: &mut App) {
    let about = (
        "The Planner",
        "The town moves by its own rule, and you cannot move anyone. *Spend a few coins* on the place, press Play, and \
         try to end with a town that is both happy and mixed. Its tools are toys, not advice.",
    );
    let gestures = &[("Tap or drag", "Build, or take back"), ("Tab, arrows, Enter", "The same, by keyboard")];
    let usual = |world: &World, _| Ok(Place::Levels.opening(world.resource::<Exhibit>().seed));
    let read_link = |_: &World, link: &mut Link| Ok(Place::Levels.opening(link.take_seed()?));
    let content = TabContent::Page { open, usual, link, read_link, has_side_panels: false };
    add_tab(app, TabInfo { tab: PLANNER_TAB, title: "Planner", about, gestures, actions: &[], content });
}

/// A kiosk goes back to its own language when a visitor has left.
fn speak_language(
    mut first: Local<Option<Language>>,
    mut was_idle: Local<bool>,
    mut language: ResMut<Language>,
    mut exhibit: ResMut<Exhibit>,
) {
    let (first, is_idle) = (*first.get_or_insert(*language), exhibit.place == Place::Attract);
    if !std::mem::replace(&mut *was_idle, is_idle) && is_idle {
        language.set_if_neq(first);
    }
    exhibit.script.language = *language;
}

fn open(world: &mut World, opening: Opening) -> Result {
    let mut exhibit = world.resource_mut::<Exhibit>();
    if let Ok(opening) = opening.clone().into_own::<LessonOpening>() {
        exhibit.open_lesson(opening);
        return Ok(());
    }
    let (place, seed) = opening.into_own()?;
    // Another seed comes from a link or a menu, which mean the usual story.
    if seed != exhibit.seed {
        exhibit.close_lesson();
    }
    exhibit.seed = seed;
    exhibit.go(place);
    Ok(())
}

/// It leads to the start of the scene.
fn link(world: &World) -> Link {
    let exhibit = world.resource::<Exhibit>();
    let contents = if exhibit.is_in_planner() { "planner" } else { "story" };
    let scene = exhibit.scene().map_or(contents, |scene| &scene.name);
    let to_lesson = exhibit.lesson().filter(|_| !exhibit.is_in_planner()).and_then(|lesson| {
        let link = Link::default().with("tab", STORY_TAB.0).with("seed", exhibit.seed);
        link.with_each("chapter", lesson.has_scene(scene).then_some(scene)).with_lesson(&lesson.text)
    });
    let seed = exhibit.page.own_seed.unwrap_or(exhibit.seed);
    to_lesson.unwrap_or_else(|| Link::default().with("scene", scene).with("seed", seed))
}

fn read_link(_: &World, link: &mut Link) -> Result<Opening, String> {
    let Some(text) = link.take_lesson()? else { return Ok(Place::Contents.opening(link.take_seed()?)) };
    let lesson = Lesson::read(&text).map_err(|error| format!("in its lesson, {error}"))?;
    let seed = link.take("seed")?.or(lesson.seed).unwrap_or_else(fresh_seed);
    match link.take::<String>("chapter")? {
        Some(name) if !lesson.has_scene(&name) => Err(format!("its lesson has no chapter {name:?}")),
        chapter => Ok(lesson.opening(seed, chapter)),
    }
}

fn pass_time(mut regions: Regions, mut last: Local<Option<Instant>>, mut exhibit: ResMut<Exhibit>) {
    let context = regions.context();
    // Bevy's clock is a frame behind, which after a sleep is the whole of the sleep.
    let now = Instant::now();
    exhibit.pass_time(last.replace(now).map_or(default(), |last| now - last));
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
        context.request_repaint_after(if exhibit.countdown().is_some() {
            left.min(TICK)
        } else {
            left.saturating_sub(WARNING).max(TICK)
        });
    }
}
