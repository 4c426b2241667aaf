//! A count of a resident's neighbours, which is all that the happiness rule sees of a house.

use crate::grid::{Colour, Neighbourhood, Share};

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
    const GREATEST: Self =
        Self { alike: Neighbourhood::MOST_CELLS as u8, occupied: Neighbourhood::MOST_CELLS as u8 };

    /// The `neighbours` as someone of `colour` sees them.
    pub(super) fn of(colour: Colour, neighbours: impl Iterator<Item = Colour>) -> Self {
        neighbours.fold(Self::default(), |Self { alike, occupied }, theirs| Self {
            alike: alike + u8::from(theirs == colour),
            occupied: occupied + 1,
        })
    }

    /// The share of neighbours who are alike, unless there are none.
    #[inline]
    pub fn share_alike(self) -> Option<Share> {
        let (alike, occupied) = (usize::from(self.alike), usize::from(self.occupied));
        let known = SHARES.get(occupied).and_then(|row| row.get(alike)).copied();
        (occupied > 0).then(|| known.unwrap_or_else(|| Share::of(alike as u64, occupied as u64)))
    }

    /// Compares without dividing. With no neighbours, the share is not under anything.
    #[inline]
    pub(super) fn share_alike_is_under(self, share: Share) -> bool {
        u64::from(self.alike) * u64::from(Share::BILLION)
            < u64::from(self.occupied) * u64::from(share.billionths())
    }
}

/// The share alike, as `SHARES[occupied][alike]`. Dividing would be most of the cost of a simple condition.
static SHARES: [[Share; 32]; 32] = {
    let (mut shares, mut place) = ([[Share::NONE; 32]; 32], 0);
    while place < 32 * 32 {
        shares[place / 32][place % 32] = Share::of(place as u64 % 32, place as u64 / 32);
        place += 1;
    }
    shares
};

/// Any set of tallies, such as those that the happiness rule accepts, with a bit for each.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct TallySet([u64; (TallySet::place(Tally::GREATEST) + 1).div_ceil(64)]);

impl TallySet {
    pub(super) fn insert(&mut self, tally: Tally) {
        self.0[Self::place(tally) / 64] |= 1 << (Self::place(tally) % 64);
    }

    #[inline]
    pub(super) fn contains(&self, tally: Tally) -> bool {
        self.0[Self::place(tally) / 64] >> (Self::place(tally) % 64) & 1 == 1
    }

    /// Numbers the tallies in order: 0 of 0, 0 of 1, 1 of 1, 0 of 2, and so on.
    #[inline]
    const fn place(Tally { alike, occupied }: Tally) -> usize {
        occupied as usize * (occupied as usize + 1) / 2 + alike as usize
    }
}
