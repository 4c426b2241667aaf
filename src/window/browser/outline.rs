//! The screen as words and buttons, which the page gives to screen readers.
//!
//! Systems in `Update` describe what they show, in the manner of egui: a button returns whether it was pressed.

use bevy::prelude::*;
use serde::Serialize;

use crate::{
    language::{Language, count, tr},
    platform::page,
    window::{
        kit::{kiosk::is_kiosk, notice::Notice},
        session::{
            PerTab,
            clock::{Playback, PlaybackIntent},
            opening::visit,
            tabs::{TabInfo, Tabs},
        },
    },
    words::capitalised,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Outline>()
        .add_systems(Update, (describe_run, describe_tabs.run_if(not(is_kiosk))).chain())
        .add_systems(Last, publish);
}

#[derive(Resource, Default, Serialize)]
pub(crate) struct Outline {
    pub(crate) heading: String,
    pub(crate) text: String,
    language: Language,
    notice: String,
    controls: Vec<Control>,
    tabs: Vec<Control>,
    #[serde(skip)]
    worked: Vec<(String, u32)>,
}

#[derive(Serialize)]
struct Control {
    name: String,
    label: String,
    /// A slider's value, from 0 to 100.
    percent: Option<u32>,
}

impl Outline {
    pub(super) fn work(&mut self, name: String, value: u32) {
        self.worked.push((name, value));
    }

    /// Returns whether it was pressed.
    pub(crate) fn button(&mut self, name: &str, label: &str) -> bool {
        self.controls.push(Control { name: name.into(), label: label.into(), percent: None });
        self.value_of(name).is_some()
    }

    /// Returns what it was moved to.
    pub(crate) fn slider(&mut self, name: &str, label: &str, percent: u32) -> Option<u32> {
        self.controls.push(Control { name: name.into(), label: label.into(), percent: Some(percent) });
        self.value_of(name)
    }

    fn value_of(&self, name: &str) -> Option<u32> {
        self.worked.iter().rfind(|(worked, _)| worked == name).map(|&(_, value)| value)
    }
}

fn describe_run(world: &mut World) {
    let shown = *world.resource::<TabInfo>();
    let Some(driver) = shown.driver() else {
        let mut outline = world.resource_mut::<Outline>();
        if outline.heading.is_empty() {
            (outline.heading, outline.text) = (tr(shown.about.0).into(), tr(shown.about.1).replace('*', ""));
        }
        return;
    };
    let is_playing = world.resource::<PerTab<Playback>>()[shown.tab].is_playing;
    let (noun, step) = (capitalised(tr(driver.step_noun(world))), count(driver.model().step(world)));
    // Figures that change at every step could not be listened to.
    let text = match is_playing && !driver.is_at_rest(world) {
        true => tr("Running.").into(),
        false => format!("{noun} {step}: {}.", driver.headline(world)),
    };
    let mut outline = world.resource_mut::<Outline>();
    (outline.heading, outline.text) = (tr(shown.title).into(), text);
    let buttons = [
        ("play", if is_playing { tr("Pause") } else { tr("Play") }, PlaybackIntent::PlayOrPause),
        ("step", tr("Step"), PlaybackIntent::Step),
        ("back", tr("Back"), PlaybackIntent::Back),
        ("replay", tr("Replay"), PlaybackIntent::Replay),
    ];
    let pressed: Vec<_> =
        buttons.into_iter().filter(|(name, label, _)| outline.button(name, label)).collect();
    world.write_message_batch(pressed.into_iter().map(|(.., intent)| intent));
}

fn describe_tabs(tabs: Res<Tabs>, mut outline: ResMut<Outline>, mut commands: Commands) {
    for &info in tabs.iter() {
        let name = format!("tab {}", info.tab.0);
        if outline.value_of(&name).is_some() {
            commands.queue(move |world: &mut World| visit(world, info));
        }
        outline.tabs.push(Control { name, label: tr(info.title).into(), percent: None });
    }
}

fn publish(mut outline: ResMut<Outline>, notice: Res<Notice>, mut published: Local<String>) {
    let notice = notice.shown().collect::<Vec<_>>().join(" ");
    let outline = Outline { language: Language::in_force(), notice, ..std::mem::take(&mut *outline) };
    let json = serde_json::to_string(&outline).unwrap_or_default();
    if json != *published {
        page::describe(&json);
        *published = json;
    }
}
