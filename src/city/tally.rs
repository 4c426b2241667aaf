//! A count of a resident's neighbours, which is all that the happiness rule sees of a house.

use crate::grid::{Colour, Share};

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
