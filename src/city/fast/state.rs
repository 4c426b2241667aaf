//! Records whether code other than the city's own has run, which decides what work a step may skip.

use bevy::prelude::*;

use crate::{
    city::{CityStep, CitySurvey},
    grid::systems_in,
};

/// Whether outside code may have changed the world since the last survey.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Touched {
    No,
    #[default]
    Perhaps,
}

/// What is known about other code: behaviours, users' systems and edits. Until some has run, the index needs
/// no checking and the last judging still holds. Skipping that work changes no result.
#[derive(Resource, Default)]
pub(crate) struct FastPathState {
    /// Whether the step has any behaviour, condition or system of a user's.
    pub(crate) is_extended: bool,
    /// Whether it has [direct systems](has_direct_systems), which may do anything in any set.
    pub(crate) has_direct_systems: bool,
    /// Whether other code has run since everyone was last judged.
    pub(crate) others_have_run: bool,
    /// How many of the coming sets must begin by checking the index and running the arrival systems.
    pub(crate) checks_due: u8,
    /// How many systems the schedules have before any user adds to them.
    own_systems: usize,
    /// The houses as the step's survey saw them, to tell whether the last set changed them.
    pub(crate) surveyed_revision: u64,
    pub(crate) is_surveying_moves: bool,
    /// Whether the last step changed nothing, while every behaviour promised that it would rest.
    pub(crate) had_quiet_step: bool,
}

impl FastPathState {
    /// Notes that anything may have changed outside a step.
    pub(crate) fn note_edit(&mut self) {
        // The first check finds the edit, and the second whatever the arrival systems did about it.
        (self.others_have_run, self.checks_due, self.had_quiet_step) = (true, 2, false);
    }

    /// Whether anything but the city's own relocation may have happened since everyone was last judged.
    pub(crate) fn others_may_have_acted(&self) -> bool {
        self.others_have_run || self.has_direct_systems
    }

    pub(crate) fn needs_check(&self) -> bool {
        self.checks_due > 0 || self.has_direct_systems
    }
}

pub(crate) fn count_own_systems(world: &mut World) {
    world.resource_mut::<FastPathState>().own_systems = count_systems(world);
}

fn count_systems(world: &World) -> usize {
    systems_in(world, CityStep) + systems_in(world, CitySurvey)
}

/// Whether a user has added systems straight to the schedules, and not through a behaviour.
pub(crate) fn has_direct_systems(world: &World) -> bool {
    count_systems(world) > world.resource::<FastPathState>().own_systems
}
