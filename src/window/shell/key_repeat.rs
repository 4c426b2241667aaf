//! Tells a held key's repeats from fresh presses, which bevy_egui does not.

use bevy::{input::keyboard::KeyboardInput, prelude::*};
use bevy_egui::{
    EguiInput, EguiPreUpdateSet,
    egui::{Event, Key},
    helpers::{bevy_to_egui_key, bevy_to_egui_physical_key},
};

use crate::window::session::keyboard::ReadKeys;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        mark_repeats
            .after(EguiPreUpdateSet::ProcessInput)
            .before(ReadKeys)
            .before(EguiPreUpdateSet::BeginPass),
    );
}

/// egui would press the control that has the focus again at each repeat of these. Typed spaces come as text.
const NEVER_REPEATED: [Key; 3] = [Key::Enter, Key::Space, Key::Escape];

fn mark_repeats(mut keys: MessageReader<KeyboardInput>, mut inputs: Query<&mut EguiInput>) {
    let mut fresh: Vec<_> = keys
        .read()
        .filter(|key| key.state.is_pressed() && !key.repeat)
        .filter_map(|key| bevy_to_egui_key(&key.logical_key).or(bevy_to_egui_physical_key(&key.key_code)))
        .collect();
    for mut input in &mut inputs {
        input.events.retain_mut(|event| {
            let Event::Key { key, pressed: true, repeat, .. } = event else { return true };
            *repeat = fresh.iter().position(|other| other == key).map(|place| fresh.remove(place)).is_none();
            !(*repeat && NEVER_REPEATED.contains(key))
        });
    }
}
