//! The Story tab, which is also all that a kiosk shows.

mod board_input;
mod boards;
mod chart;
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

use bevy::{platform::time::Instant, prelude::*};
use bevy_egui::{EguiPrimaryContextPass, egui};

use self::controls::STORY_TAB;
use super::{Exhibit, Place, Script, TICK, WARNING};
use crate::{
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
        exhibit.seed = seed;
        add_tab(app.insert_resource(exhibit), TAB);
        #[cfg(target_family = "wasm")]
        app.add_systems(Update, outline::describe.run_if(resource_equals(STORY_TAB)));
        app.add_plugins((scores::plugin, boards::plugin)).add_systems(
            EguiPrimaryContextPass,
            (
                (panel::page_ui, contents::contents_ui).chain().in_set(UiSet::Settings),
                // Last, so that the touch that ends the attract loop does nothing to the first chapter.
                (pass_time, scores::keep_scores, still_there::ask_ui).chain().in_set(UiSet::Readout),
            )
                .run_if(resource_equals(STORY_TAB)),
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
        read_link: |_, link| Ok(Place::Contents.opening(link.take_seed()?)),
        has_side_panels: false,
    },
};

fn open(world: &mut World, opening: Opening) -> Result {
    let ((place, seed), mut exhibit) = (opening.into_own()?, world.resource_mut::<Exhibit>());
    exhibit.seed = seed;
    exhibit.go(place);
    Ok(())
}

/// It leads to the start of the scene.
fn link(world: &World) -> Link {
    let exhibit = world.resource::<Exhibit>();
    let scene = exhibit.scene().map_or("story", |scene| &scene.name);
    Link::default().with("scene", scene).with("seed", exhibit.seed)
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
