//! Schedules in which an ambiguous system order is an error, and worlds that run without an app.

use bevy::{
    ecs::{
        message::message_update_system,
        schedule::{LogLevel, ScheduleBuildSettings, ScheduleLabel, SingleThreadedExecutor},
    },
    prelude::*,
};

pub(crate) fn strict_schedule(label: impl ScheduleLabel) -> Schedule {
    let mut schedule = Schedule::new(label);
    schedule
        .set_executor(SingleThreadedExecutor::new())
        .set_build_settings(ScheduleBuildSettings { ambiguity_detection: LogLevel::Error, ..default() });
    schedule
}

pub(crate) fn systems_in(world: &World, label: impl ScheduleLabel) -> usize {
    world.resource::<Schedules>().get(label).map_or(0, |schedule| schedule.graph().systems.len())
}

/// The world of an app that has nothing but `plugins`, for running a model by plain calls.
pub(crate) fn world_with<Marker>(plugins: impl bevy::app::Plugins<Marker>) -> World {
    world_built_by(|app| _ = app.add_plugins(plugins))
}

pub(crate) fn world_built_by(build: impl FnOnce(&mut App)) -> World {
    let mut app = App::new();
    build(app.insert_resource(HasNoFrames));
    app.finish();
    app.cleanup();
    std::mem::take(app.world_mut())
}

#[derive(Resource)]
struct HasNoFrames;

/// Does for a [`world_with`] what an app does every frame. Without it, messages and the record of despawns
/// grow for ever. As in an app, each lasts until the second call after it was made.
pub(crate) fn end_frame(world: &mut World) {
    if world.contains_resource::<HasNoFrames>() {
        let _ = world.run_system_cached(message_update_system);
        world.clear_trackers();
    }
}

/// Keeps one run's messages from reaching the next, which would tie a sweep's rows to its threads.
pub(crate) fn forget_messages(world: &mut World) {
    end_frame(world);
    end_frame(world);
}
