//! Patterns that differ only by a shift, a turn or a flip share a fate, so one of each shape is run.
//!
//! That one is the lowest numbered. It lies against the bottom right corner of the box.

use rayon::prelude::*;

use super::CensusSettings;
use crate::{grid::Position, platform::threads::yield_if_due};

const PATTERNS_AT_ONCE: u32 = 1 << 20;

pub(super) struct Shapes {
    side: u32,
    right_column: u32,
    /// For each symmetry of the torus, where each byte of a pattern's number goes.
    symmetries: Vec<[[u32; 256]; 4]>,
    /// The pattern that stands for each shape, in order.
    pub(super) firsts: Vec<u32>,
}

impl Shapes {
    pub(super) async fn new(settings: &CensusSettings) -> Self {
        let (side, last) = (settings.box_side, settings.box_side as i32 - 1);
        // An oblong torus can be flipped, but not turned.
        let count = if settings.size.width() == settings.size.height() { 8 } else { 4 };
        let table = |symmetry: u32| {
            let mut table = [[0; 256]; 4];
            for cell @ Position { x, y } in settings.box_size().positions() {
                let x = if symmetry & 1 == 0 { x } else { last - x };
                let y = if symmetry & 2 == 0 { y } else { last - y };
                let (x, y) = if symmetry & 4 == 0 { (x, y) } else { (y, x) };
                let image = settings.bit_of(Position::new(x, y));
                let digit = settings.bit_of(cell).ilog2() as usize;
                (0..256)
                    .filter(|byte| byte >> (digit % 8) & 1 == 1)
                    .for_each(|byte| table[digit / 8][byte] |= image);
            }
            table
        };
        let mut shapes = Self {
            side,
            right_column: (0..side).map(|row| 1 << (row * side)).sum(),
            symmetries: (0..count).map(table).collect(),
            firsts: Vec::new(),
        };
        let is_first = |&pattern: &u32| shapes.images(pattern).all(|image| image >= pattern);
        let mut firsts = Vec::new();
        for start in (0..settings.patterns()).step_by(PATTERNS_AT_ONCE as usize) {
            yield_if_due().await;
            let batch = start..settings.patterns().min(start + PATTERNS_AT_ONCE);
            firsts.par_extend(batch.into_par_iter().filter(is_first));
        }
        shapes.firsts = firsts;
        shapes
    }

    /// The place in `firsts` of the shape of `pattern`.
    pub(super) fn index_of(&self, pattern: u32) -> usize {
        let first = self.images(pattern).min().unwrap_or(pattern);
        self.firsts.partition_point(|&other| other < first)
    }

    /// How many patterns have the shape of `first`.
    pub(super) fn weight(&self, first: u32) -> u64 {
        if first == 0 {
            return 1;
        }
        let unchanged = self.images(first).filter(|&image| image == first).count();
        let height = first.ilog2() / self.side + 1;
        let width = (0..self.side).rfind(|column| first & self.right_column << column != 0).unwrap_or(0) + 1;
        (self.symmetries.len() / unchanged) as u64
            * u64::from((self.side + 1 - width) * (self.side + 1 - height))
    }

    /// `pattern` under each symmetry, pushed into the corner.
    fn images(&self, pattern: u32) -> impl Iterator<Item = u32> {
        let bytes = pattern.to_le_bytes();
        self.symmetries.iter().map(move |table| {
            let mut image =
                table.iter().zip(bytes).fold(0, |image, (table, byte)| image | table[usize::from(byte)]);
            while image != 0 && image & ((1 << self.side) - 1) == 0 {
                image >>= self.side;
            }
            while image != 0 && image & self.right_column == 0 {
                image >>= 1;
            }
            image
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_shape_weighs_as_much_as_the_patterns_that_have_it() {
        for (box_side, size) in [(1, "1"), (2, "9"), (3, "3x4"), (4, "50"), (4, "50x40")] {
            let settings =
                CensusSettings { box_side, size: size.parse().unwrap(), ..CensusSettings::default() };
            let shapes = crate::platform::without_yielding(Shapes::new(&settings));
            let mut counted = vec![0; shapes.firsts.len()];
            (0..settings.patterns()).for_each(|pattern| counted[shapes.index_of(pattern)] += 1);
            assert_eq!(shapes.firsts.iter().map(|&first| shapes.weight(first)).collect::<Vec<_>>(), counted);
        }
    }
}
