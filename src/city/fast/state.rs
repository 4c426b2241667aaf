//! Records whether code other than the city's own has run, which decides what work a step may skip.

use bevy::prelude::*;

use crate::{
    city::{CityStep, CitySurvey},
    grid::systems_in,
};

/// Whether anything but the city's own code has had the world since its last survey.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Touched {
    No,
    #[default]
    Perhaps,
}

/// What is known about code other than the city's own. Where there is none, checking the index and
/// judging twice can be left out, and only changed moods need writing. No result differs.
#[derive(Resource, Default)]
pub(crate) struct FastPathState {
    pub(crate) touched: Touched,
    pub(crate) have_systems: bool,
    own_systems: usize,
    /// The houses as the step's survey saw them, to tell whether the last set changed them.
    pub(crate) surveyed_revision: u64,
    pub(crate) is_surveying_moves: bool,
    /// Whether the last step changed nothing, while every behaviour promised that it would rest.
    pub(crate) had_quiet_step: bool,
}

impl FastPathState {
    pub(crate) fn have_systems(&self) -> bool {
        self.have_systems
    }

    /// Whether the city's own relocation is all that has happened since everyone was last judged.
    pub(crate) fn only_relocation_has_acted(&self) -> bool {
        self.is_surveying_moves && !self.have_systems
    }
}

pub(crate) fn others_have_systems(state: Res<FastPathState>) -> bool {
    state.have_systems
}

pub(crate) fn others_may_have_acted(state: Res<FastPathState>) -> bool {
    state.have_systems || state.touched == Touched::Perhaps
}

pub(crate) fn count_own_systems(world: &mut World) {
    world.resource_mut::<FastPathState>().own_systems = count_systems(world);
}

fn count_systems(world: &World) -> usize {
    systems_in(world, CityStep) + systems_in(world, CitySurvey)
}

/// Whether a user has added systems straight to the schedules.
pub(crate) fn has_plain_systems(world: &World) -> bool {
    count_systems(world) > world.resource::<FastPathState>().own_systems
}
