use bevy::prelude::*;

use super::Reason;
use crate::grid::{Colour, Share};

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

impl CityRule {
    /// What someone who asks for `threshold` has against these neighbours, if anything.
    pub(super) fn objection(&self, threshold: Share, tally: Tally) -> Option<Reason> {
        let share_alike = u64::from(tally.alike) * u64::from(Share::BILLION);
        let share_wanted = u64::from(tally.occupied) * u64::from(threshold.billionths());
        if tally.alike < self.min_alike {
            Some(Reason::TooFewAlike(self.min_alike))
        } else if share_alike < share_wanted {
            Some(Reason::ShareTooLow(threshold))
        } else {
            None
        }
    }
}

/// A count of one resident's neighbours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// Neighbours of the resident's colour.
    pub alike: u8,
    /// Neighbours of any colour. Empty houses count for nothing.
    pub occupied: u8,
}

impl Tally {
    /// The `neighbours` as someone of `colour` sees them.
    pub(super) fn of(colour: Colour, neighbours: impl Iterator<Item = Colour>) -> Self {
        neighbours.fold(Self::default(), |Self { alike, occupied }, theirs| Self {
            alike: alike + u8::from(theirs == colour),
            occupied: occupied + 1,
        })
    }

    /// The share of neighbours who are alike, unless there are none.
    pub fn share_alike(self) -> Option<Share> {
        (self.occupied > 0).then(|| Share::of(self.alike.into(), self.occupied.into()))
    }
}
