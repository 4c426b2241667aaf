//! Totals over a whole run: the moves made, and when the city settled.

use bevy::prelude::*;

use super::{CityClock, CityMeasures, city_is_at_rest};

/// How the run has gone since the city was founded.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct RunTotals {
    pub(crate) total_moves: u64,
    /// The step since which everyone has been happy and nobody has moved.
    pub(crate) calm_since: Option<u64>,
}

impl RunTotals {
    /// Updates the totals after a survey that followed so many `moves`.
    pub(super) fn observe(world: &mut World, moves: u64) {
        let (step, is_settled) =
            (world.resource::<CityClock>().step(), world.resource::<CityMeasures>().is_settled());
        let mut totals = world.resource_mut::<Self>();
        totals.total_moves = totals.total_moves.saturating_add(moves);
        totals.calm_since = is_settled.then(|| totals.calm_since.filter(|_| moves == 0).unwrap_or(step));
    }

    /// The step at which the city settled. A behaviour may move even the happy, so the city must also have
    /// stayed calm for a step, or be known to be at rest.
    pub(crate) fn settled_at(world: &World) -> Option<u64> {
        let calm_since = world.resource::<Self>().calm_since;
        calm_since.filter(|&since| since < world.resource::<CityClock>().step() || city_is_at_rest(world))
    }
}
