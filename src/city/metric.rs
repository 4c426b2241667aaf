//! The ways of measuring how far one house is from another.

/// How the distance between two houses is counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Metric {
    /// In king's moves, so that a diagonal step counts as one. Also called the Chebyshev distance.
    #[default]
    King,
    /// Rows plus columns.
    Manhattan,
}

impl Metric {
    #[inline]
    pub(super) fn of(self, columns: u32, rows: u32) -> u32 {
        match self {
            Self::King => columns.max(rows),
            Self::Manhattan => columns.saturating_add(rows),
        }
    }
}
