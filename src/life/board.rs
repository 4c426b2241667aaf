//! The resource that holds a world of Life: its cells, rule, clock and fate.

use std::borrow::Cow;

use bevy::prelude::*;

use super::{
    Board, Fate, LifeCell, LifeError, LifeRule, LifeSettings, LifeStep, Pattern, Space,
    editing::Cells,
    engine::TileEngine,
    fate::FateWatch,
    pattern::bounds_of,
    schedule::Variant,
    tile::{Tile, TileKey},
};
use crate::grid::{CellRect, Clock, Edges, Position, Size};

/// A world of Life, in which all cells change at once.
///
/// Its bit tiles are the truth, and cell entities only mirror them. To bring a cell to life or kill
/// it from a system, call [`set`](Self::set) on `ResMut<LifeBoard>`.
#[derive(Resource, Clone, Default)]
pub struct LifeBoard {
    engine: TileEngine,
    clock: Clock,
    watch: FateWatch,
    /// The generation at step 0.
    first_generation: u64,
}

impl LifeBoard {
    /// The step number, and a source of randomness for systems.
    pub fn clock(&self) -> &Clock {
        &self.clock
    }

    /// The rule.
    pub fn rule(&self) -> LifeRule {
        self.engine.rule()
    }

    /// Changes the rule from the next step on.
    pub fn set_rule(&mut self, rule: LifeRule) -> Result<(), LifeError> {
        if rule != self.rule() {
            self.engine.set_rule(rule)?;
            self.watch = default();
        }
        Ok(())
    }

    /// A torus, walls or the open plane.
    pub fn edges(&self) -> Edges {
        self.space().edges()
    }

    /// The size of the board, unless it is open.
    pub fn size(&self) -> Option<Size> {
        self.space().size()
    }

    /// How many cells are alive.
    pub fn population(&self) -> u64 {
        self.engine.population()
    }

    /// Whether `cell` is alive. A torus wraps it, and beyond a wall all is dead.
    pub fn is_alive(&self, cell: Position) -> bool {
        self.space().resolve(cell).is_ok_and(|cell| self.engine.is_alive(cell))
    }

    /// How many of the neighbours of `cell` are alive. On a tiny torus one may count several times.
    pub fn live_neighbours(&self, cell: Position) -> u8 {
        Cells::live_neighbours(self, cell)
    }

    /// Brings `cell` to life, or kills it. A torus wraps it, and beyond a wall it is refused.
    pub fn set(&mut self, cell: Position, is_alive: bool) -> Result<(), LifeError> {
        let cell = self.space().resolve(cell)?;
        if self.engine.is_alive(cell) != is_alive {
            self.engine.set(cell, is_alive)?;
            self.watch = default();
        }
        Ok(())
    }

    /// A copy of the live cells.
    pub fn pattern(&self) -> Pattern {
        Pattern::from_tiles(self.engine.tiles().map(|(key, tile)| (key, *tile)))
    }

    /// The smallest rectangle around the live cells.
    pub fn bounds(&self) -> CellRect {
        bounds_of(self.engine.tiles())
    }

    /// How the world has ended up, once a step has shown that. An edit clears it.
    pub fn fate(&self) -> Option<Fate> {
        self.watch.fate()
    }

    /// A board that was saved.
    pub(crate) fn resumed(
        rule: LifeRule,
        space: Space,
        cells: &Pattern,
        clock: Clock,
        fate: Option<Fate>,
    ) -> Result<Self, LifeError> {
        TileEngine::check(rule, space)?;
        space.check_holds(cells)?;
        Ok(Self {
            engine: TileEngine::new(rule, space, cells)?,
            clock,
            watch: FateWatch::knowing(fate),
            first_generation: 0,
        })
    }

    fn run(&mut self, mut steps: u64) -> Result<(), LifeError> {
        while steps > 0 {
            let Some(period) = self.fate().and_then(Fate::period).filter(|period| steps / period > 100)
            else {
                self.step()?;
                steps -= 1;
                continue;
            };
            // The period came from hashes, so cycles are skipped only once one has repeated exactly.
            let start = self.pattern();
            (0..period).try_for_each(|_| self.step())?;
            steps -= period;
            if self.pattern() == start {
                self.clock.advance(steps - steps % period);
                steps %= period;
            }
        }
        Ok(())
    }

    fn step(&mut self) -> Result<(), LifeError> {
        if !self.watch.has_seen_anything() {
            self.watch.observe(&self.engine, self.clock.step());
        }
        self.engine.step()?;
        self.clock.advance(1);
        self.watch.observe(&self.engine, self.clock.step());
        Ok(())
    }
}

impl Board for LifeBoard {
    type Settings = LifeSettings;

    fn new(settings: &LifeSettings) -> Result<Self, LifeError> {
        settings.check()?;
        let engine = TileEngine::new(settings.rule, settings.space(), &settings.first_cells())?;
        let first_generation = if settings.start.is_some() { settings.generation } else { 0 };
        Ok(Self { engine, clock: Clock::new(settings.seed, 0), watch: default(), first_generation })
    }
}

impl Cells for LifeBoard {
    fn clock(&self) -> &Clock {
        self.clock()
    }

    fn rule(&self) -> LifeRule {
        self.rule()
    }

    fn set_rule(&mut self, rule: LifeRule) -> Result<(), LifeError> {
        self.set_rule(rule)
    }

    fn space(&self) -> Space {
        self.engine.space()
    }

    fn is_alive(&self, cell: Position) -> bool {
        self.is_alive(cell)
    }

    fn set(&mut self, cell: Position, is_alive: bool) -> Result<(), LifeError> {
        self.set(cell, is_alive)
    }

    fn tiles(&self) -> impl Iterator<Item = (TileKey, &Tile)> {
        self.engine.tiles()
    }

    fn replace(&mut self, cells: Pattern) -> Result<(), LifeError> {
        (self.engine, self.watch) = (TileEngine::new(self.rule(), self.space(), &cells)?, default());
        Ok(())
    }

    fn quick_steps(&self, steps: u64) -> u64 {
        const TILES_IN_A_MOMENT: usize = 16_000;
        match self.fate().and_then(Fate::period) {
            Some(period) if steps / period > 1000 => steps,
            _ => steps.min((TILES_IN_A_MOMENT / (self.engine.workload() + 4)).max(1) as u64),
        }
    }

    fn ground(&self) -> Option<CellRect> {
        self.size().map(CellRect::from)
    }

    /// The step, counted on from the generation that the pattern's file gave.
    fn generation(&self) -> u64 {
        self.first_generation.saturating_add(self.clock.step())
    }
}

impl Variant for LifeBoard {
    type Cell = LifeCell;
    type Step = LifeStep;

    fn steps_made(&self) -> u64 {
        self.clock.step()
    }

    fn live_count(&self) -> u64 {
        self.population()
    }

    fn bytes(&self) -> u64 {
        self.watch.bytes() + self.engine.tiles().map(|(_, tile)| 2 * size_of_val(tile) as u64).sum::<u64>()
    }

    fn reseed(&mut self, seed: u64) {
        self.clock = Clock::new(seed, self.clock.step());
    }

    fn live_cells(&self) -> Cow<'_, Pattern> {
        Cow::Owned(self.pattern())
    }

    fn advance(&mut self, steps: u64) -> Result<(), LifeError> {
        // Stepping on one of the pool's own threads saves waking the pool and waiting for it at each step.
        if self.engine.uses_threads() { rayon::scope(|_| self.run(steps)) } else { self.run(steps) }
    }
}
