//! A count of a resident's neighbours, which is all that the happiness rule sees of a house.

use crate::grid::{Colour, Neighbourhood, Share};

/// A count of one resident's neighbours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// As [`alike_count`](Self::alike_count), but at most 255, which only a radius of 8 or more exceeds.
    pub alike: u8,
    /// As [`occupied_count`](Self::occupied_count), but at most 255.
    pub occupied: u8,
    /// How far each is over 255.
    excess: [u8; 2],
}

impl Tally {
    const GREATEST: Self = Self::new(Neighbourhood::MOST_CELLS as u32, Neighbourhood::MOST_CELLS as u32);

    #[inline]
    pub(super) const fn new(alike: u32, occupied: u32) -> Self {
        let excess = [alike.saturating_sub(255), occupied.saturating_sub(255)];
        Self {
            alike: (alike - excess[0]) as u8,
            occupied: (occupied - excess[1]) as u8,
            excess: [excess[0] as u8, excess[1] as u8],
        }
    }

    /// The `neighbours` as someone of `colour` sees them.
    pub(super) fn of(colour: Colour, neighbours: impl Iterator<Item = Colour>) -> Self {
        let count = |(alike, occupied), theirs| (alike + u32::from(theirs == colour), occupied + 1);
        let (alike, occupied) = neighbours.fold((0, 0), count);
        Self::new(alike, occupied)
    }

    /// The same, once one of the neighbours has left.
    #[inline]
    pub(super) fn less_one(self, was_alike: bool) -> Self {
        Self::new(
            self.alike_count().saturating_sub(was_alike.into()),
            self.occupied_count().saturating_sub(1),
        )
    }

    /// Neighbours of the resident's colour.
    #[inline]
    pub const fn alike_count(self) -> u32 {
        self.alike as u32 + self.excess[0] as u32
    }

    /// Neighbours of any colour. Empty houses count for nothing.
    #[inline]
    pub const fn occupied_count(self) -> u32 {
        self.occupied as u32 + self.excess[1] as u32
    }

    /// The share of neighbours who are alike, unless there are none.
    #[inline]
    pub fn share_alike(self) -> Option<Share> {
        let known = SHARES.get(usize::from(self.occupied)).and_then(|row| row.get(usize::from(self.alike)));
        let divide = || Share::of(self.alike_count().into(), self.occupied_count().into());
        (self.occupied > 0).then(|| known.copied().unwrap_or_else(divide))
    }

    /// Compares without dividing. With no neighbours, the share is not under anything.
    #[inline]
    pub(super) fn share_alike_is_under(self, share: Share) -> bool {
        u64::from(self.alike_count()) * u64::from(Share::BILLION)
            < u64::from(self.occupied_count()) * u64::from(share.billionths())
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

/// Any set of tallies of up to 24 neighbours, such as those that the happiness rule accepts, with a bit for each.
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
    const fn place(Tally { alike, occupied, .. }: Tally) -> usize {
        occupied as usize * (occupied as usize + 1) / 2 + alike as usize
    }
}
