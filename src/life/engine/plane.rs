//! The world at one step: its tiles by slot, and running totals over them.

use multiversion::multiversion;

use super::{
    halo::{Surroundings, borders_touched},
    kernel::{Kernel, REACH},
};
use crate::{
    grid::{CellRect, scramble},
    life::tile::{SIDE, Tile, TileKey},
};

#[derive(Clone)]
pub(super) struct Plane {
    pub(super) tiles: Vec<Tile>,
    pub(super) summaries: Vec<Summary>,
    /// A bit for each slot whose tile must be worked out afresh when this plane's turn comes.
    pub(super) stale: Vec<u64>,
    pub(super) population: u64,
    pub(super) hash: u64,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Summary {
    pub(super) hash: u64,
    pub(super) population: u32,
    /// The tiles to wake because this one has changed, as bits from [`borders_touched`].
    pub(super) changes: u16,
    /// At least those cells that are not as they were two steps ago.
    pub(super) changed: Lines,
    /// Whether it is known to be what the rule made of the step before, so that its cells may be reused one by one.
    pub(super) follows_by_rule: bool,
}

/// The cells of a tile where some rows cross some columns, as a bit for each.
#[derive(Clone, Copy, Default)]
pub(super) struct Lines {
    pub(super) rows: u64,
    pub(super) columns: u64,
}

impl Lines {
    pub(super) const ALL: Self = Self { rows: u64::MAX, columns: u64::MAX };

    #[inline(always)]
    pub(super) fn add(&mut self, row: usize, cells: u64) {
        self.rows |= u64::from(cells != 0) << row;
        self.columns |= cells;
    }
}

impl Plane {
    pub(super) fn new() -> Self {
        Self {
            tiles: vec![Tile::EMPTY],
            summaries: vec![Summary::default()],
            stale: vec![0],
            population: 0,
            hash: 0,
        }
    }

    pub(super) fn make_room_for(&mut self, slot: usize) {
        if slot == self.tiles.len() {
            self.tiles.push(Tile::EMPTY);
            self.summaries.push(Summary::default());
            self.stale.resize(slot / 64 + 1, 0);
        }
    }

    pub(super) fn replace(&mut self, slot: usize, key: TileKey, tile: &Tile) {
        let new = summarise(key, tile);
        let old = std::mem::replace(&mut self.summaries[slot], new);
        self.tiles[slot] = *tile;
        self.population = self.population + u64::from(new.population) - u64::from(old.population);
        self.hash ^= new.hash ^ old.hash;
    }

    pub(super) fn mark_stale(&mut self, slot: usize) {
        self.stale[slot / 64] |= 1 << (slot % 64);
    }

    pub(super) fn stale_count(&self) -> usize {
        self.stale.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Moves the marks into `stale`, leaving none.
    pub(super) fn take_stale(&mut self, stale: &mut Vec<u64>) {
        stale.clone_from(&self.stale);
        self.stale.fill(0);
    }

    /// Whether the tile is empty and will stay so.
    pub(super) fn is_idle(&self, slot: usize) -> bool {
        self.summaries[slot].population == 0 && self.stale[slot / 64] >> (slot % 64) & 1 == 0
    }
}

/// Writes over `tile` with what its `surroundings` become, as far as it lies on the `board`.
#[multiversion(targets("x86_64+avx2+bmi2+popcnt+avx512f+avx512vl+avx512bw", "x86_64+avx2+bmi2+popcnt"))]
pub(super) fn step_tile(
    kernel: &Kernel,
    surroundings: &Surroundings,
    key: TileKey,
    board: &CellRect,
    tile: &mut Tile,
) -> Summary {
    // A band's working arrays are small enough to need no clearing and no copying.
    const BAND: usize = 16;
    let (rows, columns) = key.part_in(board);
    let mut change = Tile::EMPTY;
    for top in (0..SIDE).step_by(BAND) {
        let next = kernel.next_rows::<BAND, { BAND + 2 * REACH }>(|row| surroundings.shifted(top + row));
        for (row, next) in (top..top + BAND).zip(next) {
            let next = next & if row < rows.end { columns } else { 0 };
            change.0[row] = tile.0[row] ^ next;
            tile.0[row] = next;
        }
    }
    Summary { changes: borders_touched(&change), ..summarise(key, tile) }
}

#[inline(always)]
pub(super) fn summarise(key: TileKey, tile: &Tile) -> Summary {
    const SALTS: [u64; SIDE + 1] = {
        let (mut salts, mut row) = ([0; SIDE + 1], 0);
        while row <= SIDE {
            salts[row] = scramble(row as u64);
            row += 1;
        }
        salts
    };
    // Products of 32-bit halves vectorise. One sum of them is too weak a hash for a tile with few cells.
    let product = |word: u64| (word & 0xffff_ffff).wrapping_mul(word >> 32);
    let (mut population, mut sums) = (0u64, (0u64, 0u64));
    for row in 0..SIDE {
        let word = tile.0[row];
        population = population.wrapping_add(word.count_ones().into());
        sums.0 = sums.0.wrapping_add(product(word ^ SALTS[row]));
        sums.1 = sums.1.wrapping_add(product(word ^ SALTS[row + 1]));
    }
    let place = (key.x as u32 as u64) << 32 | key.y as u32 as u64;
    let hash = if population == 0 { 0 } else { scramble(scramble(scramble(place) ^ sums.0) ^ sums.1) };
    Summary { hash, population: population as u32, changes: 0, changed: Lines::ALL, follows_by_rule: false }
}
