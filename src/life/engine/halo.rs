//! Gathering the cells around a tile that its next step reads, and finding the tiles that a change affects.

use super::kernel::REACH;
use crate::{
    grid::{CellRect, Position},
    life::{
        Space,
        tile::{SIDE, Tile, TileKey},
    },
};

const ROWS: usize = SIDE + 2 * REACH;

/// A tile's rows with [`REACH`] more above and below, and the words to their left and right.
pub(super) struct Surroundings {
    west: [u64; ROWS],
    middle: [u64; ROWS],
    east: [u64; ROWS],
}

impl Surroundings {
    pub(super) const EMPTY: Self = Self { west: [0; ROWS], middle: [0; ROWS], east: [0; ROWS] };

    /// From the 3×3 tiles around one, in reading order.
    #[inline(always)]
    pub(super) fn gather(&mut self, tiles: [&Tile; 9]) {
        for (column, rows) in [&mut self.west, &mut self.middle, &mut self.east].into_iter().enumerate() {
            rows[..REACH].copy_from_slice(&tiles[column].0[SIDE - REACH..]);
            rows[REACH..REACH + SIDE].copy_from_slice(&tiles[3 + column].0);
            rows[REACH + SIDE..].copy_from_slice(&tiles[6 + column].0[..REACH]);
        }
    }

    /// Five shifted copies of a row, which hold each cell's neighbours from 2 to its left to 2 to its right.
    #[inline(always)]
    pub(super) fn shifted(&self, row: usize) -> [u64; 5] {
        let (west, middle, east) = (self.west[row], self.middle[row], self.east[row]);
        [
            middle << 2 | west >> 62,
            middle << 1 | west >> 63,
            middle,
            middle >> 1 | east << 63,
            middle >> 2 | east << 62,
        ]
    }
}

/// Each cell's neighbour to the west, itself, and that to the east, for a `row` in one `band` of the 3×3 tiles `around`.
#[inline(always)]
pub(super) const fn across(around: &[&Tile; 9], band: usize, row: usize) -> [u64; 3] {
    let (west, middle, east) =
        (around[3 * band].0[row], around[3 * band + 1].0[row], around[3 * band + 2].0[row]);
    [middle << 1 | west >> 63, middle, middle >> 1 | east << 63]
}

/// The bit of [`borders_touched`] that stands for the tile itself.
pub(super) const ITSELF: u16 = 1 << 4;

/// A bit for each of the 3×3 tiles around, set if one of `cells` is within [`REACH`] of it.
#[inline(always)]
pub(super) fn borders_touched(cells: &Tile) -> u16 {
    let used = |rows: &[u64]| rows.iter().fold(0, |used, row| used | row);
    borders::<REACH>([used(&cells.0[..REACH]), used(&cells.0), used(&cells.0[SIDE - REACH..])])
}

/// The same within `NEAR` cells, from the columns that are used at the top, anywhere, and at the bottom.
#[inline(always)]
pub(super) fn borders<const NEAR: usize>([top, anywhere, bottom]: [u64; 3]) -> u16 {
    let across = |used: u64| {
        u16::from(used << (SIDE - NEAR) != 0)
            | u16::from(used != 0) << 1
            | u16::from(used >> (SIDE - NEAR) != 0) << 2
    };
    across(top) | across(anywhere) << 3 | across(bottom) << 6
}

/// The surroundings of a tile at the edge of a torus.
///
/// Such a tile may be partly off the board, and on a tiny torus its surroundings are itself several
/// times over. So each column and row around it is traced to its source on its own.
pub(super) struct Seam {
    key: TileKey,
    columns: Axis,
    rows: Axis,
}

struct Axis {
    /// How many of the tile's cells are on the board.
    length: usize,
    /// The board's coordinates of the [`REACH`] cells before the tile, and of those after it.
    sources: [i32; 2 * REACH],
}

impl Axis {
    fn new(start: i32, board: u32) -> Self {
        let length = (board as usize - start as usize).min(SIDE);
        let source = |index: usize| {
            let offset = if index < REACH { index } else { index + length } as i64 - REACH as i64;
            (i64::from(start) + offset).rem_euclid(board.into()) as i32
        };
        Self { length, sources: std::array::from_fn(source) }
    }

    /// The tiles that the sources lie in and `own`, each once.
    fn tiles(&self, own: i32) -> impl Iterator<Item = i32> + Clone + use<> {
        let tiles = self.sources.map(|source| source >> 6);
        let is_new = move |&index: &usize| tiles[index] != own && !tiles[..index].contains(&tiles[index]);
        (0..tiles.len()).filter(is_new).map(move |index| tiles[index]).chain([own])
    }
}

impl Seam {
    #[inline]
    pub(super) fn around(key: TileKey, space: Space) -> Option<Self> {
        let Space::Torus(size) = space else { return None };
        let is_inland = CellRect::from(size).covers(&key.area().grown(REACH as i64));
        (!is_inland).then(|| {
            let corner = key.cell(0, 0);
            Self { key, columns: Axis::new(corner.x, size.width()), rows: Axis::new(corner.y, size.height()) }
        })
    }

    /// Every tile that this one reads, which are also the tiles that read it.
    pub(super) fn tiles(&self) -> impl Iterator<Item = TileKey> + use<> {
        let columns = self.columns.tiles(self.key.x);
        self.rows.tiles(self.key.y).flat_map(move |y| columns.clone().map(move |x| TileKey { x, y }))
    }

    pub(super) fn gather<'a>(&self, tile_at: impl Fn(TileKey) -> &'a Tile) -> Surroundings {
        let mut surroundings = Surroundings::EMPTY;
        let height = self.rows.length;
        self.copy_rows(&mut surroundings, REACH, self.key.cell(0, 0).y, height, &tile_at);
        for (index, &y) in self.rows.sources.iter().enumerate() {
            self.copy_rows(
                &mut surroundings,
                if index < REACH { index } else { index + height },
                y,
                1,
                &tile_at,
            );
        }
        surroundings
    }

    /// Fills `count` rows from `first` with the board's rows from `y`, which are all in one tile.
    fn copy_rows<'a>(
        &self,
        surroundings: &mut Surroundings,
        first: usize,
        y: i32,
        count: usize,
        tile_at: impl Fn(TileKey) -> &'a Tile,
    ) {
        let rows_at = |x: i32| {
            let (key, row, _) = TileKey::locate(Position::new(x, y));
            &tile_at(key).0[row..row + count]
        };
        surroundings.middle[first..first + count].copy_from_slice(rows_at(self.key.cell(0, 0).x));
        for (index, &x) in self.columns.sources.iter().enumerate() {
            // The column's place among the 192 of the three words.
            let place = SIDE - REACH + if index < REACH { index } else { index + self.columns.length };
            let words = match place / SIDE {
                0 => &mut surroundings.west,
                1 => &mut surroundings.middle,
                _ => &mut surroundings.east,
            };
            for (word, source) in words[first..].iter_mut().zip(rows_at(x)) {
                *word |= (source >> (x & 63) & 1) << (place % SIDE);
            }
        }
    }
}
