//! Decides whether a city has come to rest, so that runs can stop early.

use bevy::prelude::*;

use super::{
    CityMeasures, CityStep,
    conditions::any_reads_clock,
    fast::state::{FastPathState, has_direct_systems},
};
use crate::behaviour::BehaviourRegistry;

/// Whether no step can change the city, as it stood when it was last judged.
///
/// That is never known while the step has a system that belongs to no behaviour. See also
/// [`Behaviour::rests_when`](crate::behaviour::Behaviour::rests_when).
pub fn city_is_at_rest(world: &World) -> bool {
    let (measures, registry) =
        (world.resource::<CityMeasures>(), world.resource::<BehaviourRegistry<CityStep>>());
    let is_idle = (measures.is_settled() || measures.is_stuck()) && !registry.any_has_step_systems();
    (is_idle || world.resource::<FastPathState>().had_quiet_step)
        && !has_direct_systems(world)
        && !any_reads_clock(world)
}
