//! The settings of the happiness rule, for the whole city and for one resident.
//! The rule itself is in `happiness.rs`.

use bevy::prelude::*;

use crate::grid::Share;

/// What residents ask of their neighbours. A change takes effect at the next judging.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CityRule {
    /// The least share of occupied neighbours who must be alike. Exactly this share is enough.
    pub threshold: Share,
    /// The least number of neighbours who must be alike. At 0, someone alone is happy.
    pub min_alike: u8,
}

/// At least one alike neighbour, and at least 30%.
impl Default for CityRule {
    fn default() -> Self {
        Self { threshold: Share::percent(30), min_alike: 1 }
    }
}

/// The share of alike neighbours that one resident asks for.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Preference {
    /// `u32::MAX` means the common threshold, which keeps this at half the size of an `Option<Share>`.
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
