//! The world at one step: its tiles by slot, and running totals over them.

use multiversion::multiversion;

use super::{
    changed::Changed,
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
    pub(super) changed: Changed,
    /// Whether it is known to be what the rule made of the step before, so that its cells may be reused one by one.
    pub(super) follows_by_rule: bool,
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
    const SALTS: [u64; SIDE] = {
        let (mut salts, mut row) = ([0; SIDE], 0);
        while row < SIDE {
            salts[row] = scramble(row as u64);
            row += 1;
        }
        salts
    };
    // Products of 32-bit halves vectorise. One sum of them is too weak a hash for a tile with few cells.
    let halves = |row: usize| ((tile.0[row] ^ SALTS[row]) & 0xffff_ffff, (tile.0[row] ^ SALTS[row]) >> 32);
    let (mut population, mut sums) = (0, (0u64, 0u64));
    for row in 0..SIDE / 2 {
        let partner = row + SIDE / 2;
        let ((a, b), (c, d)) = (halves(row), halves(partner));
        population += u64::from(tile.0[row].count_ones()) + u64::from(tile.0[partner].count_ones());
        sums.0 = sums.0.wrapping_add(a * c).wrapping_add(b * d);
        sums.1 = sums.1.wrapping_add(a * d).wrapping_add(b * c);
    }
    let place = ((key.x as u32 as u64) << 32 | key.y as u32 as u64).wrapping_mul(SALTS[0] | 1);
    let hash = if population == 0 { 0 } else { scramble(place ^ sums.0 ^ sums.1.rotate_left(32)) };
    Summary { hash, population: population as u32, changes: 0, changed: Changed::ALL, follows_by_rule: false }
}
