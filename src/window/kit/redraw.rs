//! Draws frames only while something is happening, so that a paused or hidden window costs nothing.

use std::{
    sync::{Arc, Mutex},
    time::Duration,
};

use bevy::{
    ecs::system::NonSendMarker,
    prelude::*,
    window::{PrimaryWindow, RequestRedraw, WindowOccluded},
    winit::{EventLoopProxyWrapper, UpdateMode, WINIT_WINDOWS, WinitSettings, WinitUserEvent},
};
use bevy_egui::{EguiContext, EguiInput, EguiPostUpdateSet, EguiPreUpdateSet, egui};

use crate::platform::threads;

pub(crate) fn plugin(app: &mut App) {
    let event_loop = (**app.world().resource::<EventLoopProxyWrapper>()).clone();
    let wake = move || _ = event_loop.send_event(WinitUserEvent::WakeUp);
    let asleep = UpdateMode::reactive_low_power(Duration::from_secs(300));
    app.insert_resource(WinitSettings { focused_mode: asleep, unfocused_mode: asleep })
        .insert_resource(Redraw { frames_left: 20 })
        .add_systems(
            PreUpdate,
            wake_on_input.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass),
        )
        .insert_resource(Alarm(threads::Alarm::new(wake)))
        .init_resource::<RepaintDelay>()
        .add_systems(First, |mut redraws: ResMut<Messages<RequestRedraw>>| redraws.clear())
        .add_systems(PreUpdate, hear_repaint_requests.before(EguiPreUpdateSet::BeginPass))
        .add_systems(
            PostUpdate,
            (
                note_other_requests
                    .after(EguiPostUpdateSet::EndPass)
                    .before(EguiPostUpdateSet::ProcessOutput),
                put_off_delayed_repaint.after(EguiPostUpdateSet::ProcessOutput),
            ),
        )
        .add_systems(Last, (request_next_frame, sleep_while_hidden).chain());
}

#[derive(Resource)]
pub(crate) struct Redraw {
    frames_left: u32,
}

impl Redraw {
    /// Asks for enough frames that an intent can be applied, drawn and shown.
    pub(crate) fn request(&mut self) {
        self.frames_left = self.frames_left.max(6);
    }
}

fn wake_on_input(
    mut inputs: Query<&mut EguiInput>,
    mut held: Local<egui::Modifiers>,
    mut redraw: ResMut<Redraw>,
) {
    for mut input in &mut inputs {
        // bevy_egui reports the modifiers every frame, and egui answers any event with another frame.
        input.events.retain(|event| match event {
            egui::Event::ModifiersChanged(now) => std::mem::replace(&mut *held, *now) != *now,
            _ => true,
        });
        if !input.events.is_empty() {
            redraw.request();
        }
    }
}

/// The soonest that egui has asked for another frame, in this one.
#[derive(Resource, Default)]
struct RepaintDelay(Arc<Mutex<Option<Duration>>>);

/// Wakes the event loop after a delay. Changing the delay in `WinitSettings` would itself cause a frame.
#[derive(Resource, Deref)]
struct Alarm(threads::Alarm);

fn hear_repaint_requests(
    mut contexts: Query<&mut EguiContext, Added<EguiContext>>,
    delay: Res<RepaintDelay>,
) {
    for mut context in &mut contexts {
        let soonest = delay.0.clone();
        context.get_mut().set_request_repaint_callback(move |request| {
            if let Ok(mut soonest) = soonest.lock() {
                *soonest = Some(soonest.map_or(request.delay, |delay| delay.min(request.delay)));
            }
        });
    }
}

/// A user's system may have asked for a frame.
fn note_other_requests(redraws: Res<Messages<RequestRedraw>>, mut redraw: ResMut<Redraw>) {
    redraw.frames_left = redraw.frames_left.max(u32::from(!redraws.is_empty()));
}

/// bevy_egui asks for a frame at once, however long egui is willing to wait for it.
fn put_off_delayed_repaint(
    delay: Res<RepaintDelay>,
    alarm: Res<Alarm>,
    mut redraws: ResMut<Messages<RequestRedraw>>,
) {
    let delay = delay.0.lock().ok().and_then(|mut delay| delay.take()).filter(|delay| !delay.is_zero());
    if delay.is_some() {
        redraws.clear();
    }
    alarm.set(delay.unwrap_or(Duration::MAX));
}

fn request_next_frame(mut redraw: ResMut<Redraw>, mut redraws: MessageWriter<RequestRedraw>) {
    if redraw.frames_left > 0 {
        redraw.frames_left -= 1;
        redraws.write(RequestRedraw);
    }
}

/// Withdraws every request for a frame that nobody would see. The clock waits too, since frames drive it.
fn sleep_while_hidden(
    window: Single<(Entity, &Window), With<PrimaryWindow>>,
    mut occlusions: MessageReader<WindowOccluded>,
    mut is_occluded: Local<bool>,
    mut redraws: ResMut<Messages<RequestRedraw>>,
    alarm: Res<Alarm>,
    _: NonSendMarker,
) {
    let (entity, window) = *window;
    *is_occluded = occlusions.read().last().map_or(*is_occluded, |occlusion| occlusion.occluded);
    // Asking costs a trip to the display, which a window with the focus is spared.
    let is_minimised =
        || WINIT_WINDOWS.with_borrow(|windows| windows.get_window(entity)?.is_minimized()) == Some(true);
    if !window.focused && (*is_occluded || is_minimised()) {
        redraws.clear();
        alarm.set(Duration::MAX);
    }
}
