//! Handing a drawing to the autosave as it was last edited, before anything else can change it.

use bevy::prelude::*;

use super::history;
use crate::{
    formats::SavedWorld,
    window::{Tab, playback::Driver},
};

/// A world as an edit by hand left it.
#[derive(Message)]
pub(crate) struct Drawn {
    pub(crate) tab: Tab,
    /// The [`Timeline::run`](super::Timeline::run) that it is part of.
    pub(crate) run: u64,
    pub(crate) population: u64,
    pub(crate) world: SavedWorld,
}

/// Sends [`Drawn`] if the world is a drawing that has not been sent.
pub(crate) fn report_drawing(world: &mut World, driver: &'static Driver) {
    if history(world, driver.tab()).unreported_drawing.is_none() {
        return;
    }
    let step = driver.kind.step(world);
    let history = history(world, driver.tab());
    if history.unreported_drawing.take_if(|at| *at == step).is_none() {
        return;
    }
    let (run, saved) = (history.timeline.run, driver.kind.snapshot(world));
    let population = driver.kind.population(world);
    world.write_message(Drawn { tab: driver.tab(), run, population, world: saved });
}
