//! 64×64 cells as bits: the unit in which patterns are stored and stepped.

use std::{cmp::Ordering, ops::Range};

use bevy::math::{I64Vec2, IVec2};

use crate::grid::{CellRect, Position};

pub(super) const SIDE: usize = 64;

/// One word for each row. The lowest bit is the leftmost cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub(crate) struct Tile(pub(crate) [u64; SIDE]);

/// Which tile of the plane. Keys sort in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct TileKey {
    pub(crate) y: i32,
    pub(crate) x: i32,
}

impl Ord for TileKey {
    /// Uses a single comparison, since reading a pattern is largely a search for tiles.
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        let place = |key: &Self| i64::from(key.y) << 32 | i64::from(key.x.abs_diff(i32::MIN));
        place(self).cmp(&place(other))
    }
}

impl PartialOrd for TileKey {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl TileKey {
    /// The tile that holds `cell`, and the cell's row and bit in it.
    pub(super) const fn locate(cell: Position) -> (Self, usize, u64) {
        (Self { x: cell.x >> 6, y: cell.y >> 6 }, (cell.y & 63) as usize, 1 << (cell.x & 63))
    }

    pub(super) const fn offset(self, tiles: IVec2) -> Self {
        Self { x: self.x + tiles.x, y: self.y + tiles.y }
    }

    pub(super) const fn cell(self, column: usize, row: usize) -> Position {
        Position::new(self.x << 6 | column as i32, self.y << 6 | row as i32)
    }

    pub(crate) fn area(self) -> CellRect {
        CellRect::at(I64Vec2::new(self.x.into(), self.y.into()) << 6, I64Vec2::splat(SIDE as i64))
    }

    /// The tiles that `cells` overlaps, in reading order.
    pub(super) fn covering(cells: &CellRect) -> impl Iterator<Item = Self> + use<> {
        Self::grid_over(cells).cells().map(|Position { x, y }| Self { x, y })
    }

    pub(super) fn count_covering(cells: &CellRect) -> u64 {
        Self::grid_over(cells).area()
    }

    fn grid_over(cells: &CellRect) -> CellRect {
        let tiles = |cells: &Range<i64>| cells.start >> 6..(cells.end + 63) >> 6;
        if cells.area() == 0 {
            return CellRect::default();
        }
        CellRect { columns: tiles(&cells.columns), rows: tiles(&cells.rows) }
    }

    /// The part of this tile that lies in `cells`: its rows, and a mask of its columns.
    pub(super) fn part_in(self, cells: &CellRect) -> (Range<usize>, u64) {
        let corner = self.area().top_left();
        let within = |cells: &Range<i64>, start: i64| {
            (cells.start - start).clamp(0, 64) as usize..(cells.end - start).clamp(0, 64) as usize
        };
        let columns = within(&cells.columns, corner.x);
        (within(&cells.rows, corner.y), low_bits(columns.end as u32) & !low_bits(columns.start as u32))
    }
}

/// A word with its lowest `count` bits set.
pub(crate) const fn low_bits(count: u32) -> u64 {
    !u64::MAX.unbounded_shl(count)
}

/// The places of the set bits, lowest first.
pub(crate) fn set_bits(mut word: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        lowest
    })
}

impl Tile {
    pub(super) const EMPTY: Self = Self([0; SIDE]);

    pub(crate) fn rows(&self) -> &[u64; SIDE] {
        &self.0
    }

    pub(super) fn is_empty(&self) -> bool {
        self.columns_used() == 0
    }

    pub(super) fn population(&self) -> u64 {
        self.0.iter().map(|row| u64::from(row.count_ones())).sum()
    }

    fn columns_used(&self) -> u64 {
        self.0.iter().fold(0, |used, row| used | row)
    }

    /// The smallest rectangle around the live cells, if this is the tile at `key`.
    pub(super) fn bounds(&self, key: TileKey) -> CellRect {
        let is_used = |&row: &u64| row != 0;
        let (Some(top), Some(bottom)) = (self.0.iter().position(is_used), self.0.iter().rposition(is_used))
        else {
            return CellRect::default();
        };
        let used = self.columns_used();
        let (left, right) = (used.trailing_zeros() as usize, used.ilog2() as usize);
        CellRect::from(key.cell(left, top)).union(&key.cell(right, bottom).into())
    }

    /// The live cells, if this is the tile at `key`.
    pub(crate) fn cells(&self, key: TileKey) -> impl Iterator<Item = Position> {
        (0..SIDE).flat_map(move |row| set_bits(self.0[row]).map(move |column| key.cell(column, row)))
    }
}
