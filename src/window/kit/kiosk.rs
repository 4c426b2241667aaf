//! What a kiosk does without: the top bar, shortcuts, files, and any way to quit by accident.

use std::time::Duration;

use bevy::prelude::*;

/// It exists only in a kiosk.
#[derive(Resource)]
pub(crate) struct Kiosk {
    /// How long it waits for a visitor before it starts over.
    pub(crate) patience: Duration,
}

pub(crate) fn is_kiosk(kiosk: Option<Res<Kiosk>>) -> bool {
    kiosk.is_some()
}

pub(crate) fn quit_on_chord(keys: Res<ButtonInput<KeyCode>>, mut exit: MessageWriter<AppExit>) {
    use KeyCode::*;
    // A quick chord may have ended by the frame that sees its last key go down.
    let is_down = |key: &KeyCode| keys.pressed(*key) || keys.just_released(*key);
    if [[ControlLeft, ControlRight], [AltLeft, AltRight], [ShiftLeft, ShiftRight], [KeyQ; 2]]
        .iter()
        .all(|either| either.iter().any(is_down))
    {
        exit.write(AppExit::Success);
    }
}
