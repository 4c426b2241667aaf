//! Scaling a rectangle of cells down to a texture, in which a texel may stand for many cells.

use std::ops::Range;

use bevy::math::UVec2;

use crate::grid::{CellRect, Position};

/// The first cell that each column and each row of texels stands for.
pub(crate) struct Texels {
    pub(crate) columns: Vec<i64>,
    pub(crate) rows: Vec<i64>,
    pub(crate) area: CellRect,
}

impl Texels {
    /// The shade, out of 255, of one that has a single live cell among many.
    pub(crate) const FAINTEST: u32 = 100;

    pub(crate) fn new(cells: &CellRect, size: UVec2) -> Self {
        let spread = |cells: &Range<i64>, texels: u32| {
            let (texels, length) = (i128::from(texels), i128::from(cells.end - cells.start));
            (0..texels).map(|texel| cells.start + (texel * length / texels) as i64).collect()
        };
        Self {
            columns: spread(&cells.columns, size.x),
            rows: spread(&cells.rows, size.y),
            area: cells.clone(),
        }
    }

    /// The first cell of each texel, in reading order.
    pub(crate) fn cells(&self) -> impl Iterator<Item = Position> {
        self.rows.iter().flat_map(|&y| self.columns.iter().map(move |&x| Position::new(x as i32, y as i32)))
    }

    pub(crate) fn are_single_cells(&self) -> bool {
        (self.columns.len() * self.rows.len()) as u64 == self.area.area()
    }
}
