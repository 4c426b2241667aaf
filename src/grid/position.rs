//! The column and row of a cell.

use std::{cmp::Ordering, fmt};

use bevy::prelude::*;

/// A cell of the board. Columns count from the left and rows from the top, both from 0.
///
/// Positions sort in reading order: by row, then by column.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Position {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

impl Position {
    /// The plane runs from minus this to just short of it, along both axes.
    pub(crate) const FARTHEST: i32 = 2_000_000_000;

    /// The cell in column `x` of row `y`.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The cell `offset` away, ignoring edges.
    pub const fn offset(self, offset: IVec2) -> Self {
        Self::new(self.x.wrapping_add(offset.x), self.y.wrapping_add(offset.y))
    }
}

impl Ord for Position {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.y, self.x).cmp(&(other.y, other.x))
    }
}

impl PartialOrd for Position {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}, column {}", self.y, self.x)
    }
}
