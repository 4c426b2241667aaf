//! The worlds that a census runs its patterns in. Both step with Life's own kernel.

use std::ops::Range;

use bevy::math::I64Vec2;
use multiversion::multiversion;

use crate::{
    grid::{Position, Size},
    life::{
        CellRule, LifeError,
        engine::{
            TileEngine,
            kernel::{Kernel, REACH},
        },
        tile::{low_bits, set_bits},
    },
};

pub(super) trait Torus: Clone {
    fn step(&mut self) -> Result<(), LifeError>;
    fn population(&self) -> u64;
    /// How this world repeats `earlier`, if it does: in place or shifted. Their populations must be equal.
    fn repeats(&self, earlier: &Self) -> Option<Repeat>;
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Repeat {
    InPlace,
    Shifted,
}

const LONGEST_SIDE: usize = 64;
/// Rows are stepped this many at a time, which fills the widest vectors.
const BAND: usize = 8;

/// A torus whose rows are one word each. Only the rows near live cells are stepped.
#[derive(Clone)]
pub(super) struct SmallTorus<'a> {
    kernel: &'a Kernel,
    /// How far from a live row a cell can be born.
    reach: usize,
    width: u32,
    height: usize,
    /// The board starts at index [`REACH`]. The spare rows on each side hold copies from across the edge.
    rows: [u64; REACH + LONGEST_SIDE + REACH + BAND],
    live: Range<usize>,
    population: u64,
}

impl<'a> SmallTorus<'a> {
    pub(super) fn holds(size: Size) -> bool {
        size.width().max(size.height()) as usize <= LONGEST_SIDE
    }

    /// `cells` lie in a box that fits the torus.
    pub(super) fn new(
        kernel: &'a Kernel,
        rule: CellRule,
        size: Size,
        box_side: u32,
        cells: impl Iterator<Item = Position>,
    ) -> Self {
        let (height, top) = (size.height() as usize, ((size.height() - box_side) / 2) as usize);
        let radius = rule.radius() as usize;
        let reach = if rule.has_birth_from_nothing() { height } else { radius };
        let (width, live) = (size.width(), top..top + box_side as usize);
        let mut torus = Self { kernel, reach, width, height, rows: [0; _], live, population: 0 };
        for cell in cells {
            torus.rows[REACH + top + cell.y as usize] |= 1 << cell.x;
            torus.population += 1;
        }
        torus
    }

    fn row(&self, y: usize) -> u64 {
        self.rows[REACH + y % self.height]
    }

    /// Bits beyond the width are left set.
    #[inline(always)]
    fn rotated(&self, row: u64, by: u32) -> u64 {
        row << by | row >> 1 >> (self.width - 1 - by)
    }
}

#[multiversion(targets("x86_64+avx2+bmi2+popcnt+avx512f+avx512vl+avx512bw", "x86_64+avx2+bmi2+popcnt"))]
fn step_small(torus: &mut SmallTorus) {
    let (height, width) = (torus.height, torus.width);
    let stepped = match torus.live.start.checked_sub(torus.reach) {
        Some(top) if torus.live.end + torus.reach <= height => top..torus.live.end + torus.reach,
        _ => {
            for beyond in 0..REACH {
                torus.rows[beyond] = torus.row(REACH * height + beyond - REACH);
                torus.rows[REACH + height + beyond] = torus.row(beyond);
            }
            0..height
        }
    };
    let turns = if width > 2 { [2, 1, 0, width - 1, width - 2] } else { [0, width - 1, 0, width - 1, 0] };

    let mut next = [0; REACH + LONGEST_SIDE + REACH + BAND];
    for top in stepped.clone().step_by(BAND) {
        let Some(around) = torus.rows[top..].first_chunk::<{ BAND + 2 * REACH }>() else { break };
        let band = torus.kernel.next_rows::<BAND, { BAND + 2 * REACH }>(|row| {
            let turned = |by| torus.rotated(around[row], by);
            [turned(turns[0]), turned(turns[1]), around[row], turned(turns[3]), turned(turns[4])]
        });
        next[REACH + top..][..BAND].copy_from_slice(&band.map(|row| row & low_bits(width)));
    }
    next[REACH + stepped.end..][..BAND].fill(0);

    let rows = &next[REACH..][stepped.clone()];
    let (first, last) = (rows.iter().position(|&row| row != 0), rows.iter().rposition(|&row| row != 0));
    torus.live = stepped.start + first.unwrap_or(0)..stepped.start + last.map_or(0, |last| last + 1);
    torus.population = rows.iter().map(|row| u64::from(row.count_ones())).sum();
    torus.rows = next;
}

impl Torus for SmallTorus<'_> {
    fn step(&mut self) -> Result<(), LifeError> {
        step_small(self);
        Ok(())
    }

    fn population(&self) -> u64 {
        self.population
    }

    fn repeats(&self, earlier: &Self) -> Option<Repeat> {
        let Some(anchor) = earlier.live.clone().find(|&y| earlier.rows[REACH + y] != 0) else {
            return Some(Repeat::InPlace);
        };
        // With equal populations, it is enough that every live row of the earlier world is matched.
        let matches = |across: u32, down: usize| {
            (anchor..earlier.live.end).all(|y| {
                self.rotated(earlier.rows[REACH + y], across) & low_bits(self.width) == self.row(y + down)
            })
        };
        if matches(0, 0) {
            return Some(Repeat::InPlace);
        }
        let row = earlier.rows[REACH + anchor];
        let mut alike = self.live.clone().filter(|&y| self.rows[REACH + y].count_ones() == row.count_ones());
        let is_shifted = alike.any(|y| {
            let mut shifts = set_bits(self.rows[REACH + y])
                .map(|x| (x as u32 + self.width - row.trailing_zeros()) % self.width);
            shifts.any(|across| matches(across, y + self.height - anchor))
        });
        is_shifted.then_some(Repeat::Shifted)
    }
}

impl Torus for TileEngine {
    fn step(&mut self) -> Result<(), LifeError> {
        self.step()
    }

    fn population(&self) -> u64 {
        self.population()
    }

    fn repeats(&self, earlier: &Self) -> Option<Repeat> {
        let places = |world: &Self| -> Vec<_> {
            let cells = world.tiles().flat_map(|(key, tile)| tile.cells(key));
            cells.map(|cell| I64Vec2::new(cell.x.into(), cell.y.into())).collect()
        };
        let (before, extent) = (places(earlier), self.space().extent().extent());
        let matches = |shift: I64Vec2| {
            let mut landed = before.iter().rev().map(|&place| (place + shift).rem_euclid(extent).as_ivec2());
            landed.all(|place| self.is_alive(Position::new(place.x, place.y)))
        };
        if matches(I64Vec2::ZERO) {
            return Some(Repeat::InPlace);
        }
        places(self).into_iter().any(|place| matches(place - before[0])).then_some(Repeat::Shifted)
    }
}
