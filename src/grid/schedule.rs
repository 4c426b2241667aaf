//! Schedules that refuse to guess the order of two systems that share data.

use bevy::{
    ecs::schedule::{LogLevel, ScheduleBuildSettings, ScheduleLabel, SingleThreadedExecutor},
    prelude::*,
};

pub(crate) fn strict_schedule(label: impl ScheduleLabel) -> Schedule {
    let mut schedule = Schedule::new(label);
    schedule
        .set_executor(SingleThreadedExecutor::new())
        .set_build_settings(ScheduleBuildSettings { ambiguity_detection: LogLevel::Error, ..default() });
    schedule
}

/// Turns into a message what running the schedule would turn into a panic.
pub(crate) fn check_order(world: &mut World, label: impl ScheduleLabel) -> Result<(), String> {
    world.schedule_scope(label, |world, schedule| match schedule.initialize(world) {
        Ok(_) => Ok(()),
        Err(error) => Err(error.to_string(schedule.graph(), world)),
    })
}

pub(crate) fn systems_in(world: &World, label: impl ScheduleLabel) -> usize {
    world.resource::<Schedules>().get(label).map_or(0, |schedule| schedule.graph().systems.len())
}

/// The world of an app that has nothing but `plugins`, for running a model by plain calls.
pub(crate) fn world_with<Marker>(plugins: impl bevy::app::Plugins<Marker>) -> World {
    let mut app = App::new();
    app.add_plugins(plugins);
    app.finish();
    app.cleanup();
    std::mem::take(app.world_mut())
}
