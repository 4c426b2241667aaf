//! Keeps a quick Ctrl+X from being taken for X.
//!
//! bevy_egui gives every key of a frame the modifiers that are held at its end. In a slow frame a
//! whole chord comes and goes.

use bevy::{
    input::keyboard::{Key, KeyboardInput},
    prelude::*,
};
use bevy_egui::{
    EguiPreUpdateSet,
    input::{ModifierKeysState, write_keyboard_input_messages_system, write_modifiers_keys_state_system},
};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<HeldAtEnd>().add_systems(
        PreUpdate,
        (
            rewind_to_last_key
                .after(write_modifiers_keys_state_system)
                .before(write_keyboard_input_messages_system),
            restore.after(EguiPreUpdateSet::ProcessInput),
        )
            .chain(),
    );
}

#[derive(Resource, Default)]
struct HeldAtEnd(ModifierKeysState);

fn rewind_to_last_key(
    mut keys: MessageReader<KeyboardInput>,
    mut held: ResMut<ModifierKeysState>,
    mut at_end: ResMut<HeldAtEnd>,
) {
    let mut then = std::mem::replace(&mut at_end.0, *held);
    for key in keys.read() {
        let is_pressed = key.state.is_pressed();
        match key.logical_key {
            Key::Shift => then.shift = is_pressed,
            Key::Control => then.ctrl = is_pressed,
            Key::Alt => then.alt = is_pressed,
            Key::Super | Key::Meta => then.win = is_pressed,
            _ if is_pressed => *held = then,
            _ => (),
        }
    }
}

fn restore(mut held: ResMut<ModifierKeysState>, at_end: Res<HeldAtEnd>) {
    *held = at_end.0;
}
