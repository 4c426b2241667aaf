//! Every square that has been met, each kept once, and building larger ones from them.

use bevy::{math::I64Vec2, platform::collections::HashMap};

use super::{
    Leaf, Quadtree, leaf,
    table::{Member, Table, mix},
};
use crate::{
    grid::CellRect,
    life::{LifeError, Pattern},
};

#[derive(Clone, Copy, Default)]
pub(super) struct Node {
    pub(super) quarters: [u32; 4],
    /// What its middle becomes, under a tag that says after how long. It is 0 until that is known.
    pub(super) future: u32,
}

impl Member for Node {
    #[inline(always)]
    fn hash(&self) -> u64 {
        let [a, b, c, d] = self.quarters.map(u64::from);
        mix(a | b << 32, c | d << 32)
    }

    #[inline(always)]
    fn is_same(&self, other: &Self) -> bool {
        self.quarters == other.quarters
    }
}

impl Member for Leaf {
    #[inline(always)]
    fn hash(&self) -> u64 {
        let word = |at: usize| (0..4).fold(0, |word, row| word | u64::from(self[at + row]) << (16 * row));
        mix(mix(word(0), word(4)), mix(word(8), word(12)))
    }

    #[inline(always)]
    fn is_same(&self, other: &Self) -> bool {
        self == other
    }
}

/// A square of a [`Forest`]. Level 0 has a side of 32 cells, and its quarters are leaves.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::life) struct Square {
    pub(in crate::life) level: usize,
    pub(in crate::life) id: u32,
}

pub(in crate::life) struct Forest {
    pub(super) leaves: Table<Leaf>,
    pub(super) levels: Vec<Table<Node>>,
}

impl Forest {
    /// A whole world is at least this large, so that its quarters are tiles.
    const LOWEST_TOP: usize = 2;

    pub(in crate::life) fn new() -> Self {
        Self { leaves: Table::new(), levels: (0..Quadtree::MOST_LEVELS).map(|_| Table::new()).collect() }
    }

    pub(super) fn bytes(&self) -> usize {
        self.leaves.bytes() + self.levels.iter().map(Table::bytes).sum::<usize>()
    }

    pub(in crate::life) fn is_nearly_full(&self) -> bool {
        self.leaves.is_nearly_full() || self.levels.iter().any(Table::is_nearly_full)
    }

    pub(in crate::life) fn leaf(&mut self, leaf: Leaf) -> u32 {
        self.leaves.intern(leaf)
    }

    #[inline(always)]
    pub(in crate::life) fn join(&mut self, level: usize, quarters: [u32; 4]) -> u32 {
        self.levels[level].intern(Node { quarters, future: 0 })
    }

    /// Writes into the first `ids` what [`join`](Self::join) gives for each of at most `MOST` squares.
    pub(super) fn join_all<const MOST: usize>(
        &mut self,
        level: usize,
        squares: &[[u32; 4]],
        ids: &mut [u32],
    ) {
        let node = |at: usize| Node { quarters: squares[at], future: 0 };
        self.levels[level].intern_all::<MOST>(&mut ids[..squares.len()], node);
    }

    #[inline(always)]
    pub(super) fn quarters(&self, level: usize, id: u32) -> [u32; 4] {
        self.levels[level].members[id as usize].quarters
    }

    /// The middle of the square of `level` that `quarters` would make.
    pub(super) fn middle(&mut self, level: usize, quarters: [u32; 4]) -> u32 {
        match level.checked_sub(1) {
            None => self.leaf(leaf::middle(quarters.map(|id| &self.leaves.members[id as usize]))),
            Some(below) => {
                self.join(below, std::array::from_fn(|at| self.quarters(below, quarters[at])[3 - at]))
            }
        }
    }

    /// `top` amid empty space, until its side is at least twice `reach`.
    pub(super) fn grown(&mut self, mut top: Square, reach: u128) -> Result<Square, LifeError> {
        while top.level < Self::LOWEST_TOP || 16 << top.level < reach {
            if top.level + 1 == Quadtree::MOST_LEVELS {
                return Err(LifeError::Uncountable);
            }
            let inner = self.quarters(top.level, top.id);
            let around = |at: usize| {
                self.join(top.level, std::array::from_fn(|it| if it == 3 - at { inner[at] } else { 0 }))
            };
            let quarters = [0, 1, 2, 3].map(around);
            top = Square { level: top.level + 1, id: self.join(top.level + 1, quarters) };
        }
        Ok(top)
    }

    /// `top` less any empty border, so that one world has one tree.
    fn trimmed(&mut self, mut top: Square) -> Square {
        while top.level > Self::LOWEST_TOP {
            let quarters = self.quarters(top.level, top.id);
            let is_inner = |at: usize| {
                (0..4).all(|it| it == 3 - at || self.quarters(top.level - 1, quarters[at])[it] == 0)
            };
            if !(0..4).all(is_inner) {
                break;
            }
            top = Square { level: top.level - 1, id: self.middle(top.level, quarters) };
        }
        top
    }

    /// Copies out the world whose whole is `top`.
    pub(in crate::life) fn export(&mut self, top: Square) -> Result<Quadtree, LifeError> {
        let top = self.grown(top, 0)?;
        let top = self.trimmed(top);
        let (mut levels, mut ids) = (Vec::new(), vec![0, top.id]);
        ids.dedup();
        for level in (0..=top.level).rev() {
            let (mut below, mut numbers) = (vec![0], HashMap::from([(0, 0)]));
            let mut renumber = |id| {
                *numbers.entry(id).or_insert_with(|| {
                    below.push(id);
                    below.len() as u32 - 1
                })
            };
            levels.push(ids.iter().map(|&id| self.quarters(level, id).map(&mut renumber)).collect());
            ids = below;
        }
        levels.reverse();
        Quadtree::new(ids.iter().map(|&id| self.leaves.members[id as usize]).collect(), levels)
    }

    pub(super) fn import(&mut self, tree: &Quadtree) -> Square {
        let mut ids: Vec<_> = tree.leaves.iter().map(|&leaf| self.leaf(leaf)).collect();
        for (level, squares) in tree.levels.iter().enumerate() {
            ids = squares
                .iter()
                .map(|quarters| self.join(level, quarters.map(|id| ids[id as usize])))
                .collect();
        }
        Square { level: tree.levels.len() - 1, id: ids.pop().unwrap_or(0) }
    }

    /// `top` with the cells of `cleared` killed, and then those of `added` alive.
    pub(in crate::life) fn overlay(
        &mut self,
        top: Square,
        cleared: &CellRect,
        added: &Pattern,
    ) -> Result<Square, LifeError> {
        let (added, mut leaves) = (added.shifted(-Quadtree::MIDDLE)?, Vec::new());
        for (key, tile) in added.tiles() {
            for (column, row) in (0..16).map(|place| (place % 4 * 16, place / 4 * 16)) {
                let leaf: Leaf = std::array::from_fn(|y| (tile.0[row + y] >> column) as u16);
                let corner = key.area().top_left() + I64Vec2::new(column as i64, row as i64);
                leaves.extend((leaf != [0; 16]).then_some((corner, leaf)));
            }
        }
        let top = self.grown(top, 1 << 31)?;
        let cleared = CellRect::at(cleared.top_left() - Quadtree::MIDDLE, cleared.extent());
        let whole = CellRect::at(I64Vec2::splat(-16 << top.level), I64Vec2::splat(32 << top.level));
        Ok(Square { id: self.edited(top.id, &whole, &cleared, &mut leaves), ..top })
    }

    fn edited(
        &mut self,
        id: u32,
        place: &CellRect,
        cleared: &CellRect,
        added: &mut [(I64Vec2, Leaf)],
    ) -> u32 {
        let (id, gone) = (if cleared.covers(place) { 0 } else { id }, cleared.intersect(place));
        if added.is_empty() && (id == 0 || gone.extent().min_element() <= 0) {
            return id;
        }
        let (corner, half) = (place.top_left(), place.extent().x / 2);
        let Some(level) = (half.ilog2() as usize).checked_sub(4) else {
            let mut leaf = self.leaves.members[id as usize];
            gone.cells().for_each(|cell| leaf[(cell.y & 15) as usize] &= !(1 << (cell.x & 15)));
            added.iter().for_each(|(_, new)| leaf.iter_mut().zip(new).for_each(|(row, new)| *row |= new));
            return self.leaf(leaf);
        };
        let quarter_of = |(at, _): &(I64Vec2, Leaf)| {
            i64::from(at.x >= corner.x + half) + 2 * i64::from(at.y >= corner.y + half)
        };
        added.sort_unstable_by_key(quarter_of);
        let mut quarters = self.quarters(level, id);
        for (at, quarter) in (0..).zip(&mut quarters) {
            let own = added.partition_point(|it| quarter_of(it) < at)
                ..added.partition_point(|it| quarter_of(it) <= at);
            let place = CellRect::at(corner + half * I64Vec2::new(at % 2, at / 2), I64Vec2::splat(half));
            *quarter = self.edited(*quarter, &place, cleared, &mut added[own]);
        }
        self.join(level, quarters)
    }
}

impl Quadtree {
    pub(crate) fn of(cells: &Pattern) -> Result<Self, LifeError> {
        let mut forest = Forest::new();
        let top = forest.overlay(Square { level: 0, id: 0 }, &CellRect::default(), cells)?;
        forest.export(top)
    }
}
