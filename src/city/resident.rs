//! The components that mark a resident and hold their mood.

use bevy::prelude::*;

use super::{Preference, ResidentId};

/// Marks an entity as living in the city. Spawn it with a [`Position`](crate::grid::Position) and
/// a [`Colour`](crate::grid::Colour); despawn the entity, or remove this, to have them leave.
#[derive(Component, Clone, Copy, Debug, Default)]
#[require(Preference, Mood, ResidentId = ResidentId::UNNUMBERED)]
pub struct Resident;

/// How a resident was last judged, and whether they mean to move.
///
/// Judging makes the unhappy movers and the happy stayers. A system in
/// [`CitySet::Decide`](super::CitySet::Decide) can change their minds.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mood(u8);

impl Mood {
    const UNHAPPY: u8 = 1;
    const MOVING: u8 = 2;

    pub(super) const fn judged(is_happy: bool) -> Self {
        Self(!is_happy as u8 * (Self::UNHAPPY | Self::MOVING))
    }

    /// Whether the resident's house meets the rule and every added condition.
    pub const fn is_happy(self) -> bool {
        self.0 & Self::UNHAPPY == 0
    }

    /// Whether the resident will move to a random empty house in this step.
    pub const fn is_moving(self) -> bool {
        self.0 & Self::MOVING != 0
    }

    /// Makes the resident move, or stay, in this step.
    pub const fn set_moving(&mut self, is_moving: bool) {
        self.0 = (self.0 & Self::UNHAPPY) | (is_moving as u8 * Self::MOVING);
    }
}
