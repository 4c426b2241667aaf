//! Draws frames only while something is happening, so that a paused or hidden window costs nothing.

use std::time::Duration;

use bevy::{
    ecs::system::NonSendMarker,
    prelude::*,
    window::{PrimaryWindow, RequestRedraw, WindowOccluded},
    winit::{UpdateMode, WINIT_WINDOWS, WinitSettings},
};
use bevy_egui::{EguiInput, EguiPreUpdateSet, egui};

pub(super) fn plugin(app: &mut App) {
    let asleep = UpdateMode::reactive_low_power(Duration::from_secs(300));
    app.insert_resource(WinitSettings { focused_mode: asleep, unfocused_mode: asleep })
        .insert_resource(Wakefulness { frames_left: 20 })
        .add_systems(
            PreUpdate,
            wake_on_input.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass),
        )
        .add_systems(Last, (request_next_frame, sleep_while_hidden).chain());
}

#[derive(Resource)]
pub(super) struct Wakefulness {
    frames_left: u32,
}

impl Wakefulness {
    /// Asks for enough frames that an intent can be applied, drawn and shown.
    pub(super) fn wake(&mut self) {
        self.frames_left = self.frames_left.max(6);
    }
}

fn wake_on_input(
    mut inputs: Query<&mut EguiInput>,
    mut held: Local<egui::Modifiers>,
    mut wakefulness: ResMut<Wakefulness>,
) {
    for mut input in &mut inputs {
        // bevy_egui reports the modifiers every frame, and egui answers any event with another frame.
        input.events.retain(|event| match event {
            egui::Event::ModifiersChanged(now) => std::mem::replace(&mut *held, *now) != *now,
            _ => true,
        });
        if !input.events.is_empty() {
            wakefulness.wake();
        }
    }
}

fn request_next_frame(mut wakefulness: ResMut<Wakefulness>, mut redraws: MessageWriter<RequestRedraw>) {
    if wakefulness.frames_left > 0 {
        wakefulness.frames_left -= 1;
        redraws.write(RequestRedraw);
    }
}

/// Withdraws every request for a frame that nobody would see. The clock waits too, since frames drive it.
fn sleep_while_hidden(
    window: Single<(Entity, &Window), With<PrimaryWindow>>,
    mut occlusions: MessageReader<WindowOccluded>,
    mut is_occluded: Local<bool>,
    mut redraws: ResMut<Messages<RequestRedraw>>,
    _: NonSendMarker,
) {
    let (entity, window) = *window;
    *is_occluded = occlusions.read().last().map_or(*is_occluded, |occlusion| occlusion.occluded);
    // Asking costs a trip to the display, which a window with the focus is spared.
    let is_minimised =
        || WINIT_WINDOWS.with_borrow(|windows| windows.get_window(entity)?.is_minimized()) == Some(true);
    if !window.focused && (*is_occluded || is_minimised()) {
        redraws.clear();
    }
}
