//! The three engines of Life behind one interface, and which rules and worlds go together.

use super::{
    CellRule, CellSet, LifeError, Pattern, Space, Surface,
    engine::{TileEngine, check_fillable, hash_of},
    families::Family,
    general::GeneralEngine,
    hash::HashEngine,
    pattern::bounds_of,
};
use crate::{
    grid::{CellRect, Position},
    picture::Texels,
};

#[derive(Clone)]
#[allow(clippy::large_enum_variant, reason = "a board has only one")]
pub(crate) enum Engine {
    Tiles(TileEngine),
    General(GeneralEngine),
    Hash(HashEngine),
}

impl Default for Engine {
    fn default() -> Self {
        Self::Tiles(TileEngine::default())
    }
}

impl Engine {
    /// Whether a world can have this rule. Nothing is allocated.
    pub(crate) fn check(rule: CellRule, space: Space) -> Result<(), LifeError> {
        let refuse = |cause: &str| Err(LifeError::Unsuited(format!("{rule} cannot run {space}: {cause}")));
        let narrowest = match rule.family() {
            Family::Ranged(rule) => 2 * rule.radius,
            _ if rule.states() > 2 => rule.radius(),
            _ => 1,
        };
        rule.as_life_rule().map_or(Ok(()), |rule| rule.check_on(space.edges()))?;
        match (space, space.size()) {
            (Space::Surface(..), _) if rule.radius() > 1 => {
                refuse("with a radius above 1, use a torus, walls or the open plane")
            }
            (Space::Surface(size, Surface::Sphere), _) if size.width() != size.height() => {
                refuse("its sides must be equal")
            }
            (Space::Torus(size), _) if size.width().min(size.height()) < narrowest => {
                refuse(&format!("each side must be at least {narrowest}"))
            }
            (_, None) if rule.has_birth_from_nothing() => {
                refuse("birth on 0 neighbours (B0) would fill it at once, so use a torus or walls")
            }
            (_, Some(size)) if rule.has_birth_from_nothing() => check_fillable(size),
            _ => Ok(()),
        }
    }

    /// One of the two that keep tiles. Cells in a state that the rule lacks are left out.
    pub(crate) fn new(rule: CellRule, space: Space, cells: &Pattern) -> Result<Self, LifeError> {
        Self::check(rule, space)?;
        space.check_holds(cells)?;
        Ok(match (TileEngine::can_run(rule, space), cells.has_dying_cells()) {
            (true, false) => Self::Tiles(TileEngine::new(rule, space, cells)?),
            (true, true) => Self::Tiles(TileEngine::new(rule, space, &cells.in_state_one())?),
            (false, _) => Self::General(GeneralEngine::new(rule, space, cells.limited_to(rule.states()))),
        })
    }

    pub(crate) fn rule(&self) -> CellRule {
        match self {
            Self::Tiles(engine) => engine.rule(),
            Self::General(engine) => engine.rule(),
            Self::Hash(engine) => engine.rule(),
        }
    }

    /// It changes nothing if the rule is refused. HashLife has so many `megabytes`.
    pub(crate) fn set_rule(&mut self, rule: CellRule, megabytes: u32) -> Result<(), LifeError> {
        let space = self.space();
        Self::check(rule, space)?;
        *self = match self {
            Self::Tiles(engine) if TileEngine::can_run(rule, space) => return engine.set_rule(rule),
            Self::Hash(old) if HashEngine::can_run(rule, space) => {
                Self::Hash(HashEngine::new(rule, space, old.tree().clone(), megabytes)?)
            }
            _ => Self::new(rule, space, &self.cell_set().into_pattern()?)?,
        };
        Ok(())
    }

    pub(crate) fn space(&self) -> Space {
        match self {
            Self::Tiles(engine) => engine.space(),
            Self::General(engine) => engine.space(),
            Self::Hash(_) => Space::Open,
        }
    }

    pub(crate) fn population(&self) -> u64 {
        match self {
            Self::Tiles(engine) => engine.population(),
            Self::General(engine) => engine.cells.population(),
            Self::Hash(engine) => engine.tree().population(),
        }
    }

    pub(crate) fn bounds(&self) -> CellRect {
        match self {
            Self::Tiles(engine) => bounds_of(engine.tiles()),
            Self::General(engine) => engine.cells.bounds(),
            Self::Hash(engine) => engine.tree().bounds(),
        }
    }

    pub(crate) fn state(&self, cell: Position) -> u8 {
        match self {
            Self::Tiles(engine) => engine.is_alive(cell).into(),
            Self::General(engine) => engine.cells.state(cell),
            Self::Hash(engine) => engine.tree().is_alive(cell).into(),
        }
    }

    /// Sets a cell that is on the board to a state that the rule has.
    pub(crate) fn set_state(&mut self, cell: Position, state: u8) -> Result<(), LifeError> {
        match self {
            Self::Tiles(engine) => engine.set(cell, state > 0)?,
            Self::General(engine) => engine.cells.set_state(cell, state),
            Self::Hash(engine) => {
                engine.overlay(&cell.into(), &Pattern::from_iter((state > 0).then_some(cell)))?
            }
        }
        Ok(())
    }

    /// Kills whatever is in `cleared`, then adds `added`, or changes nothing.
    pub(crate) fn overlay(&mut self, cleared: &CellRect, added: &Pattern) -> Result<(), LifeError> {
        if let Self::Hash(engine) = self {
            return engine.overlay(cleared, &added.in_state_one());
        }
        *self =
            Self::new(self.rule(), self.space(), &self.cell_set().into_pattern()?.overlaid(cleared, added))?;
        Ok(())
    }

    pub(crate) fn cell_set(&self) -> CellSet {
        match self {
            Self::Tiles(engine) => {
                CellSet::Tiles(Pattern::from_tiles(engine.tiles().map(|(key, tile)| (key, *tile))))
            }
            Self::General(engine) => CellSet::Tiles(engine.cells.clone()),
            Self::Hash(engine) => CellSet::Tree(engine.tree().clone()),
        }
    }

    pub(crate) fn within(&self, area: &CellRect) -> Result<Pattern, LifeError> {
        match self {
            Self::Tiles(engine) => Ok(Pattern::of_tiles_within(engine.tiles(), area)),
            Self::General(engine) => Ok(engine.cells.within(area)),
            Self::Hash(_) => self.cell_set().within(area),
        }
    }

    pub(crate) fn shade(&self, texels: &Texels) -> Vec<u8> {
        match self {
            Self::Tiles(engine) => texels.shade_tiles(engine.tiles()),
            Self::General(engine) => texels.shade_tiles(engine.cells.tiles()),
            Self::Hash(engine) => engine.tree().shade(texels),
        }
    }

    /// A hash of the cells, which different worlds almost never share. HashLife keeps none.
    pub(crate) fn hash(&self) -> Option<u64> {
        match self {
            Self::Tiles(engine) => Some(engine.hash()),
            Self::General(engine) => Some(hash_of(&engine.cells)),
            Self::Hash(_) => None,
        }
    }

    /// Calls `take` with each cell that is not dead, and its state, in no order.
    pub(crate) fn for_each_cell(&self, mut take: impl FnMut(Position, u8)) {
        match self {
            Self::Tiles(engine) => {
                engine.tiles().flat_map(|(key, tile)| tile.cells(key)).for_each(|cell| take(cell, 1))
            }
            _ => {
                let cells = self.cell_set().into_pattern().unwrap_or_default();
                cells.cells().for_each(|cell| take(cell, cells.state(cell)));
            }
        }
    }

    /// Roughly the cost of the next step, as a number of tiles.
    pub(crate) fn workload(&self) -> usize {
        match self {
            Self::Tiles(engine) => engine.workload(),
            Self::General(engine) => engine.workload(),
            Self::Hash(engine) => engine.tree().leaves.len(),
        }
    }

    /// Roughly the memory that a clone takes.
    pub(crate) fn bytes(&self) -> u64 {
        match self {
            Self::Tiles(engine) => engine.tiles().map(|(_, tile)| 2 * size_of_val(tile) as u64).sum(),
            Self::General(engine) => engine.cells.bytes(),
            Self::Hash(engine) => engine.tree().bytes(),
        }
    }

    /// Makes one step, or changes nothing if the world has no room to grow.
    pub(crate) fn step(&mut self) -> Result<(), LifeError> {
        match self {
            Self::Tiles(engine) => engine.step(),
            Self::General(engine) => engine.step(),
            Self::Hash(engine) => engine.leap(1).map(drop),
        }
    }
}
