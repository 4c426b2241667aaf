//! The engine for all that the tiles' own does not run: further states, wide neighbourhoods and twisted worlds.
//!
//! A step copies the live cells across any joined edge, asks a rule of two states about them, and lets the dying fade.

mod sums;

use bevy::math::I64Vec2;

use super::{
    CellRule, LifeError, Pattern, Space, Surface,
    engine::{circuit::Circuit, kernel::Kernel, step_pattern},
    families::{Family, RangedRule},
    tile::TileKey,
};
use crate::grid::CellRect;

#[derive(Clone)]
pub(crate) struct GeneralEngine {
    rule: CellRule,
    method: Method,
    space: Space,
    pub(super) cells: Pattern,
}

/// What finds the births and survivals.
#[derive(Clone)]
enum Method {
    Kernel(Kernel),
    Sums(RangedRule),
}

impl GeneralEngine {
    pub(super) fn new(rule: CellRule, space: Space, cells: Pattern) -> Self {
        let method = match rule.family() {
            Family::Counts(rule) => Method::Kernel(Kernel::new(rule)),
            Family::Table(table) => Method::Kernel(Kernel::Circuit(Circuit::new(&table))),
            Family::Ranged(rule) => Method::Sums(rule),
        };
        Self { rule, method, space, cells }
    }

    pub(super) const fn rule(&self) -> CellRule {
        self.rule
    }

    pub(super) const fn space(&self) -> Space {
        self.space
    }

    /// In steps of one tile by the tiles' own engine.
    pub(super) fn workload(&self) -> usize {
        let (tiles, radius) = (self.cells.tiles().len(), self.rule.radius() as usize);
        if matches!(self.method, Method::Kernel(_)) {
            return 20 * tiles;
        }
        // Sums are made as far out as a live cell is seen.
        let around = TileKey::count_covering(&self.cells.bounds().grown(radius as i64));
        let reached = around.min(tiles as u64 * (1 + radius as u64 / 32).pow(2));
        usize::try_from(reached * (40 + 10 * radius as u64)).unwrap_or(usize::MAX / 2)
    }

    /// Makes one step, or changes nothing if the world has no room to grow.
    pub(super) fn step(&mut self) -> Result<(), LifeError> {
        let (seen, board) = (self.with_margin(self.cells.in_state_one())?, self.space.extent());
        if self.space.size().is_none()
            && !CellRect::plane().covers(&seen.bounds().grown(self.rule.radius().into()))
        {
            return Err(LifeError::TooFar);
        }
        let is_everywhere = self.rule.has_birth_from_nothing();
        let next = match &self.method {
            Method::Kernel(kernel) => step_pattern(kernel, &seen, &board, is_everywhere),
            Method::Sums(rule) => sums::step(rule, &seen, &board, is_everywhere)?,
        };
        let cells = self.cells.faded(&next, self.rule.states());
        if cells.tiles().len() > Pattern::MOST_TILES {
            return Err(LifeError::Outgrown);
        }
        self.cells = cells;
        Ok(())
    }

    /// `live`, and beyond each joined edge a copy of the cells that are seen there.
    fn with_margin(&self, live: Pattern) -> Result<Pattern, LifeError> {
        let (board, radius) = (self.space.extent(), i64::from(self.rule.radius()));
        let joined_axes = match self.space {
            Space::Open | Space::Walls(_) | Space::Surface(_, Surface::Strip { .. }) => 0..0,
            Space::Torus(_) => 0..2,
            Space::Surface(_, Surface::Tube { is_upright }) => {
                usize::from(!is_upright)..usize::from(!is_upright) + 1
            }
            Space::Surface(..) => {
                let margin = self.twisted_margin(&live);
                return Ok(live.union(&margin));
            }
        };
        joined_axes.into_iter().try_fold(live, |live, axis| {
            let (lap, wider) = (I64Vec2::AXES[axis] * board.extent(), board.grown(radius));
            let copy = |lap: I64Vec2| {
                live.within(&CellRect::at(wider.top_left() - lap, wider.extent())).shifted(lap)
            };
            let (before, after) = (copy(-lap)?, copy(lap)?);
            Ok(live.union(&before).union(&after))
        })
    }

    /// The cells just beyond the edges that stand for `live` ones. Its cost follows those, and not the board's size.
    fn twisted_margin(&self, live: &Pattern) -> Pattern {
        let board = self.space.extent();
        let beyond = |cells: &Pattern| -> Pattern {
            let around = cells.cells().flat_map(|cell| CellRect::from(cell).grown(1).cells());
            around.filter(|&cell| !board.contains(cell)).collect()
        };
        let sides = [board.extent().with_y(1), board.extent().with_x(1)];
        let sides = sides
            .into_iter()
            .flat_map(|side| [I64Vec2::ZERO, board.extent() - side].map(|corner| CellRect::at(corner, side)));
        let at_edges = sides.fold(Pattern::default(), |all, side| all.union(&live.within(&side)));
        // A cell is seen across an edge only by those that it sees there.
        let seeing = beyond(&at_edges).cells().filter_map(|cell| self.space.resolve(cell).ok()).collect();
        let is_live = |&cell: &_| self.space.resolve(cell).is_ok_and(|source| live.contains(source));
        beyond(&seeing).cells().filter(is_live).collect()
    }
}
