//! Tiles of cells as the brightness of texels, for a board that is seen from afar.

use std::ops::Range;

use super::{
    tile::{Tile, TileKey, low_bits},
    *,
};
use crate::picture::Texels;

impl Texels {
    /// How bright each texel is, in reading order: 0 only if none of its cells is alive, so that a
    /// lone glider shows from any distance, and up to 255 the more of them are.
    pub(crate) fn shade_tiles<'a>(&self, tiles: impl Iterator<Item = (TileKey, &'a Tile)>) -> Vec<u8> {
        let mut shades = vec![0; self.columns.len() * self.rows.len()];
        let mut columns = Vec::new();
        for (key, tile) in tiles {
            let area = key.area();
            let shown = area.intersect(&self.area);
            if shown.area() == 0 {
                continue;
            }
            columns.clear();
            columns.extend(spans(&self.columns, &shown.columns, area.columns.start).map(|(texel, bits)| {
                // Three quarters alive is as dense as most worlds get.
                let gain = ((255 - Self::FAINTEST) * 4 / 3).div_ceil(bits.len() as u32);
                (texel, low_bits(bits.len() as u32) << bits.start, gain)
            }));
            for (texel_row, rows) in spans(&self.rows, &shown.rows, area.rows.start) {
                let rows = &tile.rows()[rows];
                // One row is a large enough sample to estimate the density.
                let (any, sample) = (rows.iter().fold(0, |any, row| any | row), rows[0]);
                if any == 0 {
                    continue;
                }
                let shades = &mut shades[texel_row * self.columns.len()..];
                for &(texel, mask, gain) in &columns {
                    let shade =
                        u32::from(any & mask != 0) * Self::FAINTEST + (sample & mask).count_ones() * gain;
                    shades[texel] = shades[texel].max(shade.min(255) as u8);
                }
            }
        }
        shades
    }
}

/// Each texel that `cells` overlap, and which of them it holds, counted from `origin`.
fn spans(starts: &[i64], cells: &Range<i64>, origin: i64) -> impl Iterator<Item = (usize, Range<usize>)> {
    let first = starts.partition_point(|&start| start <= cells.start) - 1;
    (first..starts.len()).take_while(|&texel| starts[texel] < cells.end).map(move |texel| {
        let end = starts.get(texel + 1).map_or(cells.end, |&next| next.min(cells.end));
        (texel, (starts[texel].max(cells.start) - origin) as usize..(end - origin) as usize)
    })
}

#[cfg(test)]
mod tests {
    use bevy::math::UVec2;
    use proptest::prelude::*;

    use crate::{
        grid::{CellRect, Position},
        life::Pattern,
        picture::Texels,
    };

    proptest! {
        #[test]
        fn a_texel_is_lit_exactly_when_one_of_its_cells_is_alive(
            cells in prop::collection::vec((-150..150i32, -150..150i32), 0..200),
            (width, height) in (1..=230u32, 1..=170u32),
        ) {
            let pattern: Pattern = cells.iter().map(|&(x, y)| Position::new(x, y)).collect();
            let shown = CellRect { columns: -100..130, rows: -70..100 };
            let texels = Texels::new(&shown, UVec2::new(width, height));
            let mut lit = vec![false; (width * height) as usize];
            for cell in pattern.cells().filter(|&cell| shown.contains(cell)) {
                let texel = |starts: &[i64], at: i32| starts.iter().rposition(|&start| start <= at.into()).unwrap();
                lit[texel(&texels.rows, cell.y) * width as usize + texel(&texels.columns, cell.x)] = true;
            }
            prop_assert_eq!(texels.shade_tiles(pattern.tiles()).iter().map(|&shade| shade > 0).collect::<Vec<_>>(), lit);
        }
    }
}
