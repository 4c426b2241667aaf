use bevy::prelude::*;

use super::CityRule;
use crate::grid::Share;

/// Marks an entity as living in the city. Spawn it with a [`Position`](crate::grid::Position) and
/// a [`Colour`](crate::grid::Colour); despawn the entity, or remove this, to have them leave.
#[derive(Component, Clone, Copy, Debug, Default)]
#[require(Preference, Mood)]
pub struct Resident;

/// The share of alike neighbours that one resident asks for.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Preference {
    /// Out of range for "common", which keeps this at half the size of an `Option<Share>`.
    billionths: u32,
}

impl Preference {
    /// Whatever [`CityRule::threshold`] is at the time. This is the default.
    pub const COMMON: Self = Self { billionths: u32::MAX };

    /// A threshold of one's own, whatever the rest of the city asks for.
    pub const fn own(threshold: Share) -> Self {
        Self { billionths: threshold.billionths() }
    }

    /// Their own threshold, unless they follow the common one.
    pub(crate) fn own_threshold(self) -> Option<Share> {
        (self != Self::COMMON).then(|| Share::from_billionths(self.billionths))
    }

    /// The share that this resident asks for under `rule`.
    pub fn threshold(self, rule: &CityRule) -> Share {
        self.own_threshold().unwrap_or(rule.threshold)
    }
}

impl Default for Preference {
    fn default() -> Self {
        Self::COMMON
    }
}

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
