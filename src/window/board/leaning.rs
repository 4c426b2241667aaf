//! A texture of hexagons, in which each row lies half a cell left of the one above.

use bevy::math::UVec2;
use bevy_egui::egui::Color32;

use crate::grid::CellRect;

#[derive(Clone, Copy)]
pub(super) struct Leaning {
    upright: UVec2,
    /// The texels that a row takes, and how many more the first row is indented than the last.
    row: u32,
    indent: u32,
}

impl Leaning {
    /// For a texture of `cells` that is `upright` texels in size.
    pub(super) fn new(upright: UVec2, cells: &CellRect) -> Self {
        let spare = (cells.height() - 1) as f64 / 2.0 / cells.width() as f64;
        // Two texels for each show half a cell, if a texture may be so wide.
        let row = (2 * upright.x).min((4096.0 / (1.0 + spare)) as u32).max(1);
        Self { upright, row, indent: ((f64::from(row) * spare).round() as u32).min(4096) }
    }

    pub(super) const fn width(self) -> u32 {
        self.row + self.indent
    }

    pub(super) fn apply(self, texels: &[Color32]) -> Vec<Color32> {
        let rows = texels.chunks(self.upright.x as usize).zip((0..self.upright.y).rev());
        let leant = rows.flat_map(|(row, from_last)| {
            let indent = self.indent * from_last / (self.upright.y - 1).max(1);
            let along = move |x: u32| {
                x.checked_sub(indent).and_then(|x| row.get((x * self.upright.x / self.row) as usize))
            };
            (0..self.width()).map(move |x| along(x).copied().unwrap_or(Color32::TRANSPARENT))
        });
        leant.collect()
    }
}
