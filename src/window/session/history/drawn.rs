//! Sends a world that was edited by hand to the autosave, before anything else can change it.

use bevy::prelude::*;

use super::state::history;
use crate::{
    model::{ModelId, Saved},
    window::session::{PerTab, clock::Playback, driver::Driver, tabs::Tabs},
};

/// A world as an edit by hand left it.
#[derive(Message)]
pub(crate) struct Drawn {
    pub(crate) model: ModelId,
    /// The [`Timeline::run`](super::Timeline::run) that it is part of.
    pub(crate) run: u64,
    pub(crate) population: u64,
    pub(crate) world: Saved,
}

/// Sends [`Drawn`] if the world is a drawing that has not been sent.
pub(crate) fn report_drawing(world: &mut World, driver: &dyn Driver) {
    if history(world, driver.tab()).unreported_drawing.is_none() {
        return;
    }
    let step = driver.model().step(world);
    let history = history(world, driver.tab());
    if history.unreported_drawing.take_if(|at| *at == step).is_none() {
        return;
    }
    let (run, saved) = (history.timeline.run, driver.model().snapshot(world));
    let population = driver.model().population(world);
    world.write_message(Drawn { model: driver.model(), run, population, world: saved });
}

/// Waits for a stroke to end, since a large world's snapshot is slow.
pub(super) fn report_finished_strokes(world: &mut World) {
    for driver in world.resource::<Tabs>().drivers() {
        if !world.resource::<PerTab<Playback>>()[driver.tab()].is_held {
            report_drawing(world, driver);
        }
    }
}
