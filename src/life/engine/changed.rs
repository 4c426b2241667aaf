//! Which rows of a tile a step has changed.

/// A bit for each row.
#[derive(Clone, Copy, Default)]
pub(super) struct Changed {
    pub(super) anywhere: u64,
    pub(super) in_west_column: u64,
    pub(super) in_east_column: u64,
}

impl Changed {
    pub(super) const ALL: Self =
        Self { anywhere: u64::MAX, in_west_column: u64::MAX, in_east_column: u64::MAX };

    /// Adds the changes in a `part` that begins at the row `first`.
    #[inline(always)]
    pub(super) const fn add(&mut self, first: usize, part: Self) {
        self.anywhere |= part.anywhere << first;
        self.in_west_column |= part.in_west_column << first;
        self.in_east_column |= part.in_east_column << first;
    }

    /// A bit for each of the 3×3 tiles around that can see a change, under a rule of radius 1.
    #[inline(always)]
    pub(super) fn borders(&self) -> u16 {
        let down = |rows: u64| (rows & 1) as u16 | u16::from(rows != 0) << 3 | ((rows >> 63) as u16) << 6;
        down(self.in_west_column) | down(self.anywhere) << 1 | down(self.in_east_column) << 2
    }
}
