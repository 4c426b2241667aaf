//! What a kiosk does without: the top bar, shortcuts, files, and any way to quit by accident.

use bevy::prelude::*;

use super::{UiSet, shortcuts::ReadKeys};
use crate::exhibit::Exhibit;

pub(super) fn plugin(app: &mut App) {
    app.configure_sets(bevy_egui::EguiPrimaryContextPass, UiSet::TopBar.run_if(not(is_kiosk)))
        .configure_sets(PreUpdate, ReadKeys.run_if(not(is_kiosk)))
        .add_systems(Update, quit_on_chord.run_if(is_kiosk));
}

pub(super) fn is_kiosk(exhibit: Res<Exhibit>) -> bool {
    exhibit.patience.is_some()
}

fn quit_on_chord(keys: Res<ButtonInput<KeyCode>>, mut exit: MessageWriter<AppExit>) {
    use KeyCode::*;
    let is_down = |key: &KeyCode| keys.pressed(*key) || keys.just_pressed(*key);
    if [[ControlLeft, ControlRight], [AltLeft, AltRight], [ShiftLeft, ShiftRight], [KeyQ; 2]]
        .iter()
        .all(|either| either.iter().any(is_down))
    {
        exit.write(AppExit::Success);
    }
}
