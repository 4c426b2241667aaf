//! Ends a touch that the system has cancelled. bevy_egui leaves its button down for good.

use bevy::prelude::*;
use bevy_egui::{
    EguiContext, EguiInput, EguiPreUpdateSet,
    egui::{self, Event, TouchPhase},
};

pub(crate) fn plugin(app: &mut App) {
    let release = |mut contexts: Query<(&mut EguiContext, &mut EguiInput)>| {
        for (mut context, mut input) in &mut contexts {
            release_if_cancelled(context.get_mut(), &mut input.events);
        }
    };
    app.add_systems(
        PreUpdate,
        release.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass),
    );
}

/// It makes egui forget the press, since a release would count as a click.
fn release_if_cancelled(context: &egui::Context, events: &mut Vec<Event>) {
    // Only the finger that stands for the pointer takes the pointer with it.
    let is_cancel =
        |pair: &[Event]| matches!(pair, [Event::Touch { phase: TouchPhase::Cancel, .. }, Event::PointerGone]);
    let Some(cancel) = events.windows(2).rposition(is_cancel) else { return };
    let later = events.split_off(cancel);
    events.retain(|event| !matches!(event, Event::PointerButton { .. }));
    events.extend(later);
    context.input_mut(|input| input.pointer = default());
    context.stop_dragging();
}

#[cfg(test)]
mod tests {
    use super::*;

    const FINGER: egui::Pos2 = egui::pos2(20.0, 20.0);

    /// Whether, after `events`, the pointer is down, and whether a widget under it is dragged or clicked.
    fn frame(context: &egui::Context, mut events: Vec<Event>) -> (bool, bool) {
        release_if_cancelled(context, &mut events);
        let mut is_used = false;
        let mut output = context.run_ui(egui::RawInput { events, ..default() }, |ui| {
            let response =
                ui.allocate_response(egui::Vec2::splat(100.0), egui::Sense::CLICK | egui::Sense::DRAG);
            is_used = response.clicked() || response.dragged() || response.is_pointer_button_down_on();
        });
        output.textures_delta.clear();
        (context.input(|input| input.pointer.any_down()), is_used)
    }

    fn touch(phase: TouchPhase) -> Event {
        Event::Touch {
            device_id: egui::TouchDeviceId(0),
            id: egui::TouchId(0),
            phase,
            pos: FINGER,
            force: None,
        }
    }

    #[test]
    fn a_cancelled_touch_is_let_go_and_clicks_nothing() {
        let (button, modifiers) = (egui::PointerButton::Primary, default());
        let press = Event::PointerButton { pos: FINGER, button, pressed: true, modifiers };
        let start = vec![touch(TouchPhase::Start), Event::PointerMoved(FINGER), press];
        let cancel = vec![touch(TouchPhase::Cancel), Event::PointerGone];

        let context = egui::Context::default();
        frame(&context, Vec::new());
        assert_eq!(frame(&context, start.clone()), (true, true));
        assert_eq!(frame(&context, vec![Event::PointerMoved(FINGER + egui::vec2(40.0, 0.0))]), (true, true));
        assert_eq!(frame(&context, cancel.clone()), (false, false));
        assert_eq!(frame(&context, [start, cancel].concat()), (false, false));
    }
}
