//! A set of live cells with no board, as files and edits pass them around.

use std::{collections::BTreeMap, fmt};

use bevy::math::I64Vec2;

use super::{
    LifeError, limits,
    tile::{SIDE, Tile, TileKey, low_bits, set_bits},
};
use crate::grid::{CellRect, Position, Size};

/// A set of live cells, anywhere on the plane.
///
/// ```
/// use neighbours::prelude::*;
///
/// let blinker: Pattern = (0..3).map(|x| Position::new(x, 7)).collect();
/// assert_eq!(blinker.to_string(), "OOO\n");
/// assert_eq!(blinker.bounds().rows, 7..8);
/// ```
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Pattern {
    /// The tiles that have a live cell.
    tiles: BTreeMap<TileKey, Box<Tile>>,
    /// For each binary digit of a dying cell's state less 1, lowest first, the cells that have it. The last has some.
    pub(super) fading: Vec<Pattern>,
}

impl Pattern {
    /// Columns and rows of a world run from minus this to just short of it.
    pub const FARTHEST: i32 = Position::FARTHEST;

    /// The most tiles of 64×64 cells that a file or a world may spread over.
    pub const MOST_TILES: usize = limits::MOST_TILES;

    /// Whether `cell` is alive.
    pub fn contains(&self, cell: Position) -> bool {
        let (key, row, bit) = TileKey::locate(cell);
        self.tile(key).is_some_and(|tile| tile.0[row] & bit != 0)
    }

    /// Brings `cell` to life, or kills it.
    pub fn set(&mut self, cell: Position, is_alive: bool) {
        let (key, row, bit) = TileKey::locate(cell);
        if !self.fading.is_empty() {
            self.fading.iter_mut().for_each(|digit| digit.set(cell, false));
            self.trim_fading();
        }
        if is_alive {
            self.add_word(key, row, bit);
        } else if let Some(tile) = self.tiles.get_mut(&key) {
            tile.0[row] &= !bit;
            if tile.0[row] == 0 && tile.is_empty() {
                self.tiles.remove(&key);
            }
        }
    }

    fn trim_fading(&mut self) {
        while self.fading.pop_if(|digit| digit.is_empty()).is_some() {}
    }

    pub(super) fn with_fading(mut self, fading: Vec<Self>) -> Self {
        self.fading = fading;
        self.trim_fading();
        self
    }

    /// Roughly the memory that it takes.
    pub(crate) fn bytes(&self) -> u64 {
        (self.tiles.len() * size_of::<Tile>()) as u64 + self.fading.iter().map(Self::bytes).sum::<u64>()
    }

    /// Whether no cell is alive.
    pub fn is_empty(&self) -> bool {
        self.tiles.is_empty()
    }

    /// How many cells are alive.
    pub fn population(&self) -> u64 {
        self.tiles.values().map(|tile| tile.population()).sum()
    }

    /// The smallest rectangle around the live cells. It has no area if there are none.
    pub fn bounds(&self) -> CellRect {
        bounds_of(self.tiles())
    }

    /// The live cells, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Position> {
        self.words().flat_map(|(start, word)| {
            set_bits(word).map(move |bit| Position::new(start.x + bit as i32, start.y))
        })
    }

    /// This pattern moved to the middle of a board of `size`, if it fits one.
    pub fn centred_in(&self, size: Size) -> Result<Self, LifeError> {
        let (bounds, board) = (self.bounds(), CellRect::from(size));
        if !bounds.extent().cmple(board.extent()).all() {
            return Err(LifeError::DoesNotFit {
                width: bounds.width(),
                height: bounds.height(),
                board: size,
            });
        }
        self.shifted(board.extent() / 2 - bounds.extent() / 2 - bounds.top_left())
    }

    pub(crate) fn shifted(&self, by: I64Vec2) -> Result<Self, LifeError> {
        let bounds = self.bounds();
        check_on_plane(&CellRect::at(bounds.top_left() + by, bounds.extent()))?;
        let mut shifted = Self::default();
        for (key, tile) in self.tiles() {
            let corner = key.area().top_left() + by;
            for (&word, y) in tile.0.iter().zip(corner.y..).filter(|&(&word, _)| word != 0) {
                shifted.spread(corner.with_y(y), word);
            }
        }
        Ok(shifted.with_fading(self.fading.iter().map(|digit| digit.shifted(by)).collect::<Result<_, _>>()?))
    }

    /// Brings `length` cells to life, from `start` rightwards, unless that would break a limit.
    pub(crate) fn add_run(&mut self, start: I64Vec2, length: i64) -> Result<(), LifeError> {
        let run = CellRect::at(start, I64Vec2::new(length, 1));
        check_on_plane(&run)?;
        if length as usize / SIDE > Self::MOST_TILES {
            return Err(LifeError::Outgrown);
        }
        let mut x = run.columns.start;
        while x < run.columns.end {
            let (key, row, _) = TileKey::locate(Position::new(x as i32, start.y as i32));
            let cells = (run.columns.end - x).min(64 - (x & 63));
            self.add_word(key, row, low_bits(cells as u32) << (x & 63));
            if self.tiles.len() > Self::MOST_TILES {
                return Err(LifeError::Outgrown);
            }
            x += cells;
        }
        Ok(())
    }

    /// The same for up to 64 cells from `start` rightwards, the lowest bit first.
    pub(crate) fn add_bits(&mut self, start: I64Vec2, bits: u64) -> Result<(), LifeError> {
        let Some(last) = bits.checked_ilog2() else { return Ok(()) };
        let first = bits.trailing_zeros();
        let start = start + I64Vec2::new(first.into(), 0);
        check_on_plane(&CellRect::at(start, I64Vec2::new((last - first + 1).into(), 1)))?;
        self.spread(start, bits >> first);
        if self.tiles.len() > Self::MOST_TILES { Err(LifeError::Outgrown) } else { Ok(()) }
    }

    /// The cells that are alive in one of the two patterns but not in both. They have no further states.
    pub(crate) fn difference(&self, other: &Self) -> Self {
        Self { tiles: self.tiles.clone(), fading: Vec::new() }.merged(other, |ours, theirs| ours ^ theirs)
    }

    pub(super) fn without(mut self, other: &Self) -> Self {
        let fading = std::mem::take(&mut self.fading).into_iter().map(|digit| digit.without(other)).collect();
        self.merged(other, |ours, theirs| ours & !theirs).with_fading(fading)
    }

    /// With whatever is in `cleared` dead, and then `added`.
    pub(crate) fn overlaid(self, cleared: &CellRect, added: &Self) -> Self {
        let gone = self.within(cleared);
        self.without(&gone).union(added)
    }

    /// The cells of a board of `size` that are dead in this pattern, which must lie on it.
    pub(crate) fn inverted_on(&self, size: Size) -> Result<Self, LifeError> {
        let board = CellRect::from(size);
        if TileKey::count_covering(&board) > Self::MOST_TILES as u64 {
            return Err(LifeError::TooLarge(size));
        }
        Ok(Self::from_tiles(TileKey::covering(&board).map(|key| {
            let ((rows, columns), mut tile) = (key.part_in(&board), *self.tile(key).unwrap_or(&Tile::EMPTY));
            rows.for_each(|row| tile.0[row] ^= columns);
            (key, tile)
        })))
    }

    /// A cell that is in both has the `other`'s state.
    pub(crate) fn union(mut self, other: &Self) -> Self {
        let (mut fading, none) = (std::mem::take(&mut self.fading), Self::default());
        fading.resize(fading.len().max(other.fading.len()), Self::default());
        let digit =
            |(place, own): (usize, Self)| own.without(other).union(other.fading.get(place).unwrap_or(&none));
        self.merged(other, |ours, theirs| ours | theirs)
            .with_fading(fading.into_iter().enumerate().map(digit).collect())
    }

    fn merged(mut self, other: &Self, merge: impl Fn(u64, u64) -> u64) -> Self {
        for (key, theirs) in other.tiles() {
            let ours = self.tiles.entry(key).or_insert_with(|| Box::new(Tile::EMPTY));
            ours.0.iter_mut().zip(&theirs.0).for_each(|(ours, &theirs)| *ours = merge(*ours, theirs));
        }
        self.tiles.retain(|_, tile| !tile.is_empty());
        self
    }

    /// The cells that lie in `area`.
    pub(crate) fn within(&self, area: &CellRect) -> Self {
        Self::of_tiles_within(self.tiles(), area)
            .with_fading(self.fading.iter().map(|it| it.within(area)).collect())
    }

    pub(super) fn of_tiles_within<'a>(
        tiles: impl Iterator<Item = (TileKey, &'a Tile)>,
        area: &CellRect,
    ) -> Self {
        Self::from_tiles(tiles.filter(|(key, _)| key.area().intersect(area).area() > 0).map(|(key, tile)| {
            let ((rows, columns), mut part) = (key.part_in(area), Tile::EMPTY);
            rows.for_each(|row| part.0[row] = tile.0[row] & columns);
            (key, part)
        }))
    }

    /// Rows of up to 64 cells that are not all dead, each with its leftmost cell, in reading order.
    pub(crate) fn words(&self) -> impl Iterator<Item = (Position, u64)> {
        let mut tiles = self.tiles().peekable();
        let bands = std::iter::from_fn(move || {
            let y = tiles.peek()?.0.y;
            Some(std::iter::from_fn(|| tiles.next_if(|(key, _)| key.y == y)).collect::<Vec<_>>())
        });
        let words_of = |band: Vec<(TileKey, &'_ Tile)>| {
            let rows =
                (0..SIDE).flat_map(|row| band.iter().map(move |(key, tile)| (key.cell(0, row), tile.0[row])));
            rows.filter(|&(_, word)| word != 0).collect::<Vec<_>>()
        };
        bands.flat_map(words_of)
    }

    pub(super) fn tile(&self, key: TileKey) -> Option<&Tile> {
        self.tiles.get(&key).map(Box::as_ref)
    }

    pub(crate) fn tiles(&self) -> impl ExactSizeIterator<Item = (TileKey, &Tile)> {
        self.tiles.iter().map(|(&key, tile)| (key, &**tile))
    }

    pub(crate) fn from_tiles(tiles: impl Iterator<Item = (TileKey, Tile)>) -> Self {
        Self {
            tiles: tiles
                .filter(|(_, tile)| !tile.is_empty())
                .map(|(key, tile)| (key, Box::new(tile)))
                .collect(),
            fading: Vec::new(),
        }
    }

    /// Adds 64 cells from `start` rightwards, which may lie across two tiles.
    fn spread(&mut self, start: I64Vec2, word: u64) {
        let (key, row, _) = TileKey::locate(Position::new(start.x as i32, start.y as i32));
        let spread = u128::from(word) << (start.x & 63);
        self.add_word(key, row, spread as u64);
        self.add_word(TileKey { x: key.x + 1, ..key }, row, (spread >> 64) as u64);
    }

    fn add_word(&mut self, key: TileKey, row: usize, word: u64) {
        if word != 0 {
            self.tiles.entry(key).or_insert_with(|| Box::new(Tile::EMPTY)).0[row] |= word;
        }
    }
}

fn check_on_plane(cells: &CellRect) -> Result<(), LifeError> {
    if CellRect::plane().covers(cells) { Ok(()) } else { Err(LifeError::TooFar) }
}

pub(crate) fn bounds_of<'a>(tiles: impl Iterator<Item = (TileKey, &'a Tile)>) -> CellRect {
    tiles.fold(CellRect::default(), |bounds, (key, tile)| {
        if bounds.covers(&key.area()) { bounds } else { bounds.union(&tile.bounds(key)) }
    })
}

impl FromIterator<Position> for Pattern {
    fn from_iter<Cells: IntoIterator<Item = Position>>(cells: Cells) -> Self {
        let mut pattern = Self::default();
        cells.into_iter().for_each(|cell| pattern.set(cell, true));
        pattern
    }
}

/// The bounding box as rows of `O` and `.`.
impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bounds = self.bounds();
        bounds.cells().try_for_each(|cell| {
            f.write_str(if self.contains(cell) { "O" } else { "." })?;
            f.write_str(if i64::from(cell.x) + 1 == bounds.columns.end { "\n" } else { "" })
        })
    }
}

impl fmt::Debug for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.cells().map(|cell| (cell.x, cell.y))).finish()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::{collection::btree_set, prelude::*};

    use super::*;

    fn cells() -> impl Strategy<Value = BTreeSet<Position>> {
        btree_set((-140..140, -140..140).prop_map(|(x, y)| Position::new(x, y)), 0..60)
    }

    proptest! {
        #[test]
        fn behaves_as_a_sorted_set(ours in cells(), theirs in cells(), x in -200..200i32, y in -200..200i32) {
            let pattern: Pattern = ours.iter().copied().collect();
            prop_assert!(pattern.cells().eq(ours.iter().copied()));
            let around = ours.iter().fold(CellRect::default(), |bounds, &cell| bounds.union(&cell.into()));
            prop_assert_eq!(pattern.bounds(), around);

            let shifted = pattern.shifted(I64Vec2::new(x.into(), y.into())).unwrap();
            prop_assert!(shifted.cells().eq(ours.iter().map(|cell| Position::new(cell.x + x, cell.y + y))));

            let difference = pattern.difference(&theirs.iter().copied().collect());
            prop_assert_eq!(difference, ours.symmetric_difference(&theirs).copied().collect());
            prop_assert!(pattern.difference(&pattern).is_empty());
        }
    }
}
