//! The window's side of shutting down: it closes on a signal or a graphics fault, and lets files be finished.
//!
//! Work that must be done at every exit cannot be a system, since Cmd+Q, a lost display and a panic
//! allow no last frame. It is given to [`shutdown::on_exit`], and long exports are cancelled by being dropped.

use std::time::Duration;

use bevy::{
    prelude::*,
    render::error_handler::{ErrorType, RenderError, RenderErrorHandler, RenderErrorPolicy},
    winit::{EventLoopProxyWrapper, WinitUserEvent},
};

use crate::platform::shutdown::{self, Deferral};

/// A window that has made no frame this long after a signal is stuck or hidden, and is ended without one.
const LONGEST_FRAME: Duration = Duration::from_secs(5);

/// Runs the window until it closes, for whatever cause.
pub(crate) fn run_to_the_end(app: &mut App) -> AppExit {
    let event_loop = (**app.world().resource::<EventLoopProxyWrapper>()).clone();
    let _deferral = Deferral::new(LONGEST_FRAME, move || _ = event_loop.send_event(WinitUserEvent::WakeUp));
    shutdown::on_exit(shutdown::wait_for_writes);
    let exit = app
        .insert_resource(RenderErrorHandler(close_on_render_error))
        .add_systems(Update, close_on_signal)
        .run();
    // A user's own handler of Ctrl-C closes the window through Bevy, with this code.
    if exit == AppExit::from_code(shutdown::INTERRUPTED) {
        shutdown::note_interrupt();
    }
    if shutdown::signal_status().is_some() { AppExit::Success } else { exit }
}

fn close_on_signal(mut exit: MessageWriter<AppExit>) {
    exit.write_batch(shutdown::signal_status().map(AppExit::from_code));
}

fn close_on_render_error(error: &RenderError, world: &mut World, _: &mut World) -> RenderErrorPolicy {
    match error.ty {
        ErrorType::DeviceLost => error!("the graphics device was lost, as it is when its driver restarts"),
        ErrorType::OutOfMemory => error!("the graphics device is out of memory"),
        _ => error!("the graphics device refused to draw: {}", error.description),
    }
    world.write_message(AppExit::error());
    RenderErrorPolicy::StopRendering
}
