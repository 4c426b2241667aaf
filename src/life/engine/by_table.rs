//! A faster kernel for rules that do not only count. Like Conway's own, it reads the tiles in place.
//!
//! Such a rule costs more for each cell, so only the rows near a change are judged.

use super::{
    changed::Changed,
    circuit::Circuit,
    halo::across,
    plane::{Summary, summarise},
};
use crate::life::tile::{SIDE, Tile, TileKey, low_bits};

/// Where a tile's first row lies in a column, so that its rows fill whole vectors.
const TOP: usize = 8;

/// For each of the nine places in reading order, that neighbour of every cell in the rows that are judged at once.
type Slab<'a, const ROWS: usize> = [&'a [u64; ROWS]; 9];

/// Room to work in: for each row, and one above and below, the cells to the west, the cells, and those to the east.
#[repr(C, align(64))]
pub(super) struct Columns([[u64; TOP + SIDE + TOP]; 3]);

impl Columns {
    pub(super) const EMPTY: Self = Self([[0; _]; 3]);

    #[inline(always)]
    fn fill(&mut self, around: &[&Tile; 9]) {
        let [west, middle, east] = &mut self.0;
        [west[TOP - 1], middle[TOP - 1], east[TOP - 1]] = across(around, 0, SIDE - 1);
        [west[TOP + SIDE], middle[TOP + SIDE], east[TOP + SIDE]] = across(around, 2, 0);
        for row in 0..SIDE {
            [west[TOP + row], middle[TOP + row], east[TOP + row]] = across(around, 1, row);
        }
    }

    #[inline(always)]
    fn slab<const ROWS: usize>(&self, first: usize) -> Slab<'_, ROWS> {
        let mut cells = [&[0; ROWS]; 9];
        for (place, cells) in cells.iter_mut().enumerate() {
            *cells = self.0[place % 3][TOP + first + place / 3 - 1..].first_chunk().unwrap_or(cells);
        }
        cells
    }
}

/// The rows that may have a new future, given what has `changed` in each of the 3×3 tiles around.
#[inline(always)]
pub(super) fn unsettled<'a>(changed: impl Fn(usize) -> &'a Changed) -> u64 {
    let seen = |band: usize| {
        changed(band).in_east_column | changed(band + 1).anywhere | changed(band + 2).in_west_column
    };
    let (above, own, below) = (seen(0), seen(3), seen(6));
    above >> 63 | own << 1 | own | own >> 1 | below << 63
}

/// What a step of one tile works on.
pub(super) struct Task<'a> {
    /// The 3×3 tiles in reading order.
    pub(super) around: [&'a Tile; 9],
    pub(super) key: TileKey,
    pub(super) unsettled: u64,
    pub(super) columns: &'a mut Columns,
    pub(super) next: &'a mut Tile,
    pub(super) summary: &'a mut Summary,
}

/// Writes over the `unsettled` rows of `next` with what the middle of the tiles `around` becomes.
#[inline]
pub(super) fn step_tile(circuit: &Circuit, task: &mut Task) {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx512vbmi")
        && is_x86_feature_detected!("avx512vbmi2")
        && is_x86_feature_detected!("avx512vpopcntdq")
    {
        #[expect(unsafe_code)]
        // SAFETY: the processor has just been seen to have the features.
        return unsafe { by_permutes(circuit, task) };
    }
    step_narrow(circuit, task);
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx512vbmi,avx512vbmi2,avx512vpopcntdq")]
fn by_permutes(circuit: &Circuit, task: &mut Task) {
    step(|cells, rows| circuit.permutes.rewrite(cells, rows), task);
}

#[inline]
fn step_narrow(circuit: &Circuit, task: &mut Task) {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        #[expect(unsafe_code)]
        // SAFETY: the processor has just been seen to have the feature.
        return unsafe { by_shuffles(circuit, task) };
    }
    by_circuit(circuit, task);
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
fn by_shuffles(circuit: &Circuit, task: &mut Task) {
    step(|cells, rows| circuit.shuffles.rewrite(cells, rows), task);
}

#[inline(never)]
fn by_circuit(circuit: &Circuit, task: &mut Task) {
    let rewrite = |cells: Slab<4>, rows: &mut [u64; 4]| {
        let mut changed = Changed::default();
        for (row, next) in circuit.apply(cells).into_iter().enumerate() {
            let cells = std::mem::replace(&mut rows[row], next) ^ next;
            changed.add(
                row,
                Changed {
                    anywhere: (cells != 0).into(),
                    in_west_column: cells & 1,
                    in_east_column: cells >> 63,
                },
            );
        }
        changed
    };
    step(rewrite, task);
}

/// `rewrite` writes over some rows with what the middle of a slab becomes.
#[inline(always)]
fn step<const ROWS: usize>(
    rewrite: impl Fn(Slab<ROWS>, &mut [u64; ROWS]) -> Changed,
    Task { around, key, unsettled, columns, next, summary }: &mut Task,
) {
    columns.fill(around);
    let (mut unsettled, mut changed) = (*unsettled, Changed::default());
    while unsettled != 0 {
        let first = (unsettled.trailing_zeros() as usize).min(SIDE - ROWS);
        if let Some(rows) = next.0[first..].first_chunk_mut() {
            changed.add(first, rewrite(columns.slab(first), rows));
        }
        unsettled &= !(low_bits(ROWS as u32) << first);
    }
    **summary =
        Summary { changes: changed.borders(), changed, follows_by_rule: true, ..summarise(*key, next) };
}

#[cfg(test)]
mod tests {
    use rand::{Rng, RngExt};

    use super::*;
    use crate::{grid::Random, life::families::RuleTable};

    #[test]
    fn every_way_that_this_processor_has_gives_the_tables_verdicts() {
        let mut random = Random::keyed("test", &[]);
        for _ in 0..20 {
            let verdicts: [bool; 512] = std::array::from_fn(|_| random.random());
            let table = RuleTable::new(false, |square| verdicts[usize::from(square)]);
            let tiles = [(); 9].map(|()| Tile([(); SIDE].map(|()| random.next_u64())));
            let cell = |x: usize, y: usize| tiles[y / SIDE * 3 + x / SIDE].0[y % SIDE] >> (x % SIDE) & 1;
            let lives = |x: usize, y: usize| {
                let neighbours = (0..9).map(|place| cell(SIDE - 1 + x + place % 3, SIDE - 1 + y + place / 3));
                u64::from(verdicts[neighbours.fold(0, |square, cell| square << 1 | cell) as usize])
            };
            let expected = Tile(std::array::from_fn(|y| (0..SIDE).map(|x| lives(x, y) << x).sum()));
            // Of what is to be written over, only three cells are wrong.
            let mut old = expected;
            (old.0[0], old.0[30], old.0[63]) = (old.0[0] ^ 1, old.0[30] ^ 1 << 9, old.0[63] ^ 1 << 63);

            for version in [step_tile, step_narrow, by_circuit] {
                let (mut tile, mut summary, mut columns) = (old, Summary::default(), Columns::EMPTY);
                let mut task = Task {
                    around: tiles.each_ref(),
                    key: TileKey::default(),
                    unsettled: u64::MAX,
                    columns: &mut columns,
                    next: &mut tile,
                    summary: &mut summary,
                };
                version(&Circuit::new(&table), &mut task);
                let changed = summary.changed;
                assert_eq!(tile, expected);
                assert_eq!(changed.anywhere, 1 | 1 << 30 | 1 << 63);
                assert_eq!((changed.in_west_column, changed.in_east_column), (1, 1 << 63));
            }
        }
    }
}
