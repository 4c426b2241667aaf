//! Opening the window on a desktop, or saying why that cannot be done.

use std::{
    num::NonZero,
    panic::{self, AssertUnwindSafe},
    path::PathBuf,
    sync::mpsc,
};

use bevy::{
    ecs::system::NonSendMarker,
    prelude::*,
    render::pipelined_rendering::PipelinedRenderingPlugin,
    window::{Monitor, MonitorSelection, PrimaryMonitor, PrimaryWindow, WindowMode},
    winit::WINIT_WINDOWS,
};
use winit::window::Icon;

use super::{
    install::{bevy_plugins, own_plugins},
    kit::kiosk::{self, Kiosk},
    session::{
        PerTab, Tab,
        clock::Playback,
        opening::{apply_options, try_to_open},
    },
    shell::{autosave, preferences::UsesStorage, screen_reader, screenshot, shutdown::run_to_the_end},
};
use crate::{behaviour::message_of, cli::Launch, platform::OutputFile, text::Link, window::session::links};

#[derive(Debug, thiserror::Error)]
pub(crate) enum WindowError {
    #[error("there is no display")]
    NoDisplay,
    #[error("the display could not be reached ({0})")]
    DisplayUnreachable(String),
    #[error(
        "there is no graphics adapter: install your graphics card's driver, or a software one \
         (on Debian and Ubuntu, the packages mesa-vulkan-drivers and libvulkan1)"
    )]
    NoAdapter,
    #[error(
        "the graphics driver would not start: update it, or choose another with WGPU_BACKEND=vulkan, dx12 or metal"
    )]
    NoDevice,
    #[error("cannot write {}: {cause}", path.display())]
    Screenshot { path: PathBuf, cause: String },
    #[error("{0}")]
    CannotStart(String),
    #[error("the window had to close, for the reason logged above")]
    Crashed,
}

/// Whether the environment names a display. It may still turn out not to answer.
fn has_display() -> bool {
    let is_named = |variable| std::env::var_os(variable).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos"))
        || ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_named)
}

/// Runs the window until it is closed, with the `tabs` that the program has.
pub(crate) fn run(
    Launch { opening, mut link, options, flags, kiosk }: Launch,
    tabs: impl Plugin,
) -> Result<(), WindowError> {
    if !has_display() {
        return Err(WindowError::NoDisplay);
    }
    let linked = link.as_mut().map_or(Ok(None), |link| link.take("language"));
    let linked = linked.map_err(|cause| WindowError::CannotStart(Link::refusal(cause)))?;
    let is_kiosk = kiosk.is_some();
    let mut app = connect(is_kiosk)?;
    if let Some(language) = flags.language.or(linked) {
        app.insert_resource(language);
    }
    if flags.fullscreen || is_kiosk {
        app.add_systems(Startup, fill_the_screen);
    } else if flags.screenshot.is_none() {
        app.add_systems(Startup, fit_the_screen);
    }
    if let Some(patience) = kiosk {
        app.insert_resource(Kiosk { patience }).add_systems(Update, kiosk::quit_on_chord);
    }
    if flags.screenshot.is_none() {
        app.insert_resource(UsesStorage);
    }
    app.add_plugins((own_plugins, screen_reader::plugin, tabs)).add_systems(Startup, set_icon);

    let world = app.world_mut();
    match link.filter(links::leads_somewhere) {
        Some(link) => links::follow(world, link).map_err(Link::refusal),
        None => try_to_open(world, opening).map_err(|error| message_of(&error)),
    }
    .map_err(WindowError::CannotStart)?;
    apply_options(world, options);
    let tab = *world.resource::<Tab>();
    world.resource_mut::<PerTab<Playback>>()[tab].is_held = flags.screenshot.is_some();

    let Some(path) = flags.screenshot else {
        if !is_kiosk {
            app.add_plugins(autosave::plugin);
        }
        let exit = run_to_the_end(&mut app);
        return if exit.is_success() { Ok(()) } else { Err(WindowError::Crashed) };
    };
    let (sender, receiver) = mpsc::channel();
    let saved = OutputFile::create(&path).map_err(|error| error.to_string()).and_then(|file| {
        app.add_plugins(screenshot::plugin(sender)).run();
        let frame = receiver.try_recv().map_err(|_| "the window closed before its first frame")?;
        screenshot::save(frame, file).map_err(|error| error.to_string())
    });
    saved.map_err(|cause| WindowError::Screenshot { path, cause })
}

/// For the title bar and the taskbar, on Windows and X11.
fn set_icon(window: Single<Entity, With<PrimaryWindow>>, _: NonSendMarker) -> Result {
    let picture = image::load_from_memory(include_bytes!("../../assets/icons/icon-192.png"))?.into_rgba8();
    let icon = Icon::from_rgba(picture.to_vec(), picture.width(), picture.height())?;
    WINIT_WINDOWS.with_borrow(|windows| windows.get_window(*window).map(|it| it.set_window_icon(Some(icon))));
    Ok(())
}

/// About what a title bar and a desktop's panels take.
const DESKTOP_MARGIN: Vec2 = Vec2::new(80.0, 120.0);

/// On a screen with too little room it is maximised, since only the desktop knows how much is free.
fn fit_the_screen(
    mut window: Single<&mut Window, With<PrimaryWindow>>,
    monitors: Query<(&Monitor, Has<PrimaryMonitor>)>,
) {
    let Some((monitor, _)) = monitors.iter().max_by_key(|&(_, is_primary)| is_primary) else { return };
    let (wanted, screen) = (window.size(), monitor.physical_size().as_vec2() / monitor.scale_factor as f32);
    if screen.min_element() >= 1.0 && (wanted + DESKTOP_MARGIN).cmpgt(screen).any() {
        let size = wanted.min(screen);
        window.resolution.set(size.x, size.y);
        window.set_maximized(true);
    }
}

/// With no window manager, as on many a kiosk, asking for the full screen does nothing. So it takes the size too.
fn fill_the_screen(
    mut window: Single<&mut Window, With<PrimaryWindow>>,
    monitors: Query<(&Monitor, Has<PrimaryMonitor>)>,
) {
    if let Some((monitor, _)) = monitors.iter().max_by_key(|&(_, is_primary)| is_primary) {
        window.resolution.set_physical_resolution(monitor.physical_width, monitor.physical_height);
    }
    window.mode = WindowMode::BorderlessFullscreen(MonitorSelection::Current);
}

/// Makes an app with Bevy's own plugins. They report a missing display, library or adapter
/// only by panicking.
fn connect(is_kiosk: bool) -> Result<App, WindowError> {
    let window = Window {
        title: "Neighbours".into(),
        name: Some("neighbours".into()),
        resolution: (1440, 900).into(),
        desired_maximum_frame_latency: Some(NonZero::<u32>::MIN),
        ..default()
    };
    let window = WindowPlugin { primary_window: Some(window), close_when_requested: !is_kiosk, ..default() };
    let plugins = bevy_plugins(window)
        // It answers a frame later, which shows where frames are slow, and there is little to overlap.
        .disable::<PipelinedRenderingPlugin>();

    let mut app = App::new();
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| ()));
    let connected = panic::catch_unwind(AssertUnwindSafe(|| _ = app.add_plugins(plugins)));
    panic::set_hook(usual_hook);

    connected
        .map(|()| app)
        .map_err(|payload| explain_panic(payload.downcast_ref().map_or("", String::as_str)))
}

fn explain_panic(message: &str) -> WindowError {
    if message.contains("Unable to find a GPU") {
        return WindowError::NoAdapter;
    }
    if message.contains("RequestDeviceError") {
        return WindowError::NoDevice;
    }
    // Of winit's dump of its error, only the innermost part means anything to a user.
    let cause = message.rsplit("error: ").next().unwrap_or_default().trim_end_matches([')', '}', ' ']);
    WindowError::DisplayUnreachable(cause.replace('(', ": "))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_driver_that_fails_is_not_taken_for_a_dead_display() {
        let message =
            "called `Result::unwrap()` on an `Err` value: RequestDeviceError { inner: Core(Device(Lost)) }";
        assert!(matches!(explain_panic(message), WindowError::NoDevice));
    }
}
