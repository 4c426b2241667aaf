//! The resource that holds a world of Life: its cells, rule, clock and fate.

use std::borrow::Cow;

use bevy::prelude::*;

use super::{
    Board, CellRule, CellSet, EngineChoice, Fate, LifeCell, LifeError, LifeRule, LifeSettings, LifeStep,
    Pattern, Space,
    editing::Cells,
    engine_choice::{Chooser, SHORTEST_TRIAL, unhash},
    engines::Engine,
    fate::FateWatch,
    hash::HashEngine,
    schedule::Variant,
};
use crate::{
    grid::{CellRect, Clock, Edges, Position, Size},
    picture::Texels,
};

/// A world of Life, in which all cells change at once.
///
/// It holds the cells, and cell entities only mirror them. To bring a cell to life or kill
/// it from a system, call [`set`](Self::set) on `ResMut<LifeBoard>`.
#[derive(Resource, Clone, Default)]
pub struct LifeBoard {
    engine: Engine,
    chooser: Chooser,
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

    /// The rule, if it is a `LifeRule`. Of any other, this gives the counts that it goes by, or else Conway's.
    pub fn rule(&self) -> LifeRule {
        self.cell_rule().counts().unwrap_or_default()
    }

    /// The rule, of whichever family.
    pub fn cell_rule(&self) -> CellRule {
        self.engine.rule()
    }

    /// Changes the rule from the next step on.
    pub fn set_rule(&mut self, rule: LifeRule) -> Result<(), LifeError> {
        self.set_cell_rule(rule.into())
    }

    /// The same for a rule of any family. Cells in a state that it lacks are dead.
    pub fn set_cell_rule(&mut self, rule: CellRule) -> Result<(), LifeError> {
        if rule != self.cell_rule() {
            self.engine.set_rule(rule, self.chooser.megabytes)?;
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

    /// How many cells are alive or dying.
    pub fn population(&self) -> u64 {
        self.engine.population()
    }

    /// Whether `cell` is alive. A torus wraps it, and beyond a wall all is dead.
    pub fn is_alive(&self, cell: Position) -> bool {
        self.state(cell) == 1
    }

    /// 0 if `cell` is dead, 1 if it is alive, and more if it is dying.
    pub fn state(&self, cell: Position) -> u8 {
        self.space().resolve(cell).map_or(0, |cell| self.engine.state(cell))
    }

    /// How many of the neighbours of `cell` are alive. On a tiny torus one may count several times.
    /// It counts no further than 255.
    pub fn live_neighbours(&self, cell: Position) -> u8 {
        self.live_offsets(cell).len().try_into().unwrap_or(u8::MAX)
    }

    /// Brings `cell` to life, or kills it. A torus wraps it, and beyond a wall it is refused.
    pub fn set(&mut self, cell: Position, is_alive: bool) -> Result<(), LifeError> {
        self.set_state(cell, is_alive.into())
    }

    /// The same for any [`state`](Self::state) that the rule has.
    pub fn set_state(&mut self, cell: Position, state: u8) -> Result<(), LifeError> {
        let (cell, rule) = (self.space().resolve(cell)?, self.cell_rule());
        if u16::from(state) >= rule.states() {
            return Err(LifeError::Unsuited(format!("{rule} has no state {state}")));
        }
        if self.engine.state(cell) != state {
            self.engine.set_state(cell, state)?;
            self.watch = default();
        }
        Ok(())
    }

    /// A copy of the live and dying cells. Under HashLife they may be too many to copy, and it is then empty: use
    /// [`pattern_in`](Self::pattern_in).
    pub fn pattern(&self) -> Pattern {
        self.engine.cell_set().into_pattern().unwrap_or_default()
    }

    /// A copy of the live and dying cells in `area`, unless they are too many.
    pub fn pattern_in(&self, area: &CellRect) -> Result<Pattern, LifeError> {
        self.engine.within(area)
    }

    /// The smallest rectangle around the live and dying cells.
    pub fn bounds(&self) -> CellRect {
        self.engine.bounds()
    }

    /// How the world has ended up, once a step has shown that. An edit clears it.
    pub fn fate(&self) -> Option<Fate> {
        self.watch.fate()
    }

    /// The step after which HashLife has leapt over some, so that no fate can be found.
    pub(crate) fn unwatched_since(&self) -> Option<u64> {
        self.watch.blind_since
    }

    /// Whether HashLife has run it with no sign that it would go on changing.
    pub(crate) fn is_fate_unknown(&self) -> bool {
        self.unwatched_since().is_some() && !self.chooser.is_spreading
    }

    /// HashLife's budget of memory, if that has slowed it.
    pub(crate) fn megabytes_outgrown(&self) -> Option<u32> {
        if let Engine::Hash(hash) = &self.engine { hash.megabytes_outgrown() } else { None }
    }

    pub(crate) const fn is_hashed(&self) -> bool {
        matches!(self.engine, Engine::Hash(_))
    }

    pub(crate) fn can_hash(&self) -> bool {
        HashEngine::can_run(self.cell_rule(), self.space())
    }

    /// A board that was saved.
    pub(crate) fn resumed(
        rule: CellRule,
        space: Space,
        cells: CellSet,
        clock: Clock,
        fate: Option<Fate>,
    ) -> Result<Self, LifeError> {
        let engine = match cells {
            CellSet::Tree(tree) if HashEngine::can_run(rule, space) => {
                Engine::Hash(HashEngine::new(rule, space, tree, HashEngine::USUAL_MEGABYTES)?)
            }
            cells => Engine::new(rule, space, &cells.into_pattern()?)?,
        };
        Ok(Self { engine, clock, watch: FateWatch::knowing(fate), ..default() })
    }

    /// The choice of engine, and HashLife's megabytes.
    pub(crate) const fn engine_choice(&self) -> (EngineChoice, u32) {
        (self.chooser.choice, self.chooser.megabytes)
    }

    /// Goes on with the engine of `choice`, and so many `megabytes` for HashLife.
    pub(crate) fn choose_engine(&mut self, choice: EngineChoice, megabytes: u32) -> Result<(), LifeError> {
        self.chooser = Chooser::new(choice, megabytes);
        match choice {
            EngineChoice::Tiles if self.is_hashed() => {
                self.engine =
                    Engine::new(self.cell_rule(), self.space(), &self.engine.cell_set().into_pattern()?)?
            }
            _ if self.is_hashed() || choice == EngineChoice::Hash => {
                self.engine = self.chooser.hashed(&self.engine)?
            }
            _ => (),
        }
        Ok(())
    }

    /// For a window, which cannot wait: changes to the engine that suits leaps of so many `steps`, and works towards the
    /// next for a moment. Returns whether that can now be made at once. No cell changes.
    pub(crate) fn prepare(&mut self, steps: u64, wants_leaps: bool) -> Result<bool, LifeError> {
        /// The tiles make a step of so few in well under a frame.
        const FEW_TILES: u64 = 2000;
        if wants_leaps && !self.is_hashed() && self.can_hash() && self.fate().and_then(Fate::period).is_none()
        {
            self.engine = self.chooser.hashed(&self.engine)?;
        } else if !wants_leaps && self.chooser.choice != EngineChoice::Hash {
            unhash(&mut self.engine, FEW_TILES);
        }
        Ok(if let Engine::Hash(hash) = &mut self.engine {
            hash.prepare(self.chooser.stride(steps))
        } else {
            true
        })
    }

    /// Makes some of `steps` by HashLife, if it has the world or should try it. Returns how many.
    fn leap(&mut self, steps: u64) -> Result<Option<u64>, LifeError> {
        if self.chooser.is_trial_due(&self.engine, self.fate(), steps) {
            self.chooser.begin_trial(&mut self.engine)?;
        }
        let Engine::Hash(hash) = &mut self.engine else { return Ok(None) };
        let (made, work) = match hash.leap(self.chooser.stride(steps)) {
            Err(LifeError::OutOfMemory(_)) if self.chooser.end_trial(&mut self.engine) => return Ok(None),
            outcome => outcome?,
        };
        self.watch.blind_since.get_or_insert(self.clock.step());
        self.clock.advance(made);
        self.chooser.note_leap(&mut self.engine, made, work);
        Ok(Some(made))
    }

    fn run(&mut self, mut steps: u64) -> Result<(), LifeError> {
        while steps > 0 {
            if let Some(made) = self.leap(steps)? {
                steps -= made;
                continue;
            }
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
        self.chooser.note_step(&self.engine);
        self.watch.observe(&self.engine, self.clock.step());
        Ok(())
    }
}

impl Board for LifeBoard {
    type Settings = LifeSettings;

    fn new(settings: &LifeSettings) -> Result<Self, LifeError> {
        settings.check()?;
        Ok(Self {
            engine: settings.first_engine()?,
            chooser: Chooser::new(settings.engine, settings.megabytes),
            clock: Clock::new(settings.seed, 0),
            watch: default(),
            first_generation: if settings.start.is_some() { settings.generation } else { 0 },
        })
    }
}

impl Cells for LifeBoard {
    fn clock(&self) -> &Clock {
        self.clock()
    }

    fn cell_rule(&self) -> CellRule {
        self.cell_rule()
    }

    fn set_cell_rule(&mut self, rule: CellRule) -> Result<(), LifeError> {
        self.set_cell_rule(rule)
    }

    fn space(&self) -> Space {
        self.engine.space()
    }

    fn set(&mut self, cell: Position, is_alive: bool) -> Result<(), LifeError> {
        self.set(cell, is_alive)
    }

    fn state(&self, cell: Position) -> u8 {
        self.state(cell)
    }

    fn cell_set(&self) -> CellSet {
        self.engine.cell_set()
    }

    fn within(&self, area: &CellRect) -> Result<Pattern, LifeError> {
        self.pattern_in(area)
    }

    fn live_bounds(&self) -> CellRect {
        self.bounds()
    }

    fn shade(&self, texels: &Texels) -> Vec<u8> {
        self.engine.shade(texels)
    }

    fn overlay(&mut self, cleared: &CellRect, added: &Pattern) -> Result<(), LifeError> {
        self.engine.overlay(cleared, &self.space().receive(added)?)?;
        self.watch = default();
        Ok(())
    }

    fn quick_steps(&self, steps: u64) -> u64 {
        const TILES_IN_A_MOMENT: usize = 16_000;
        match (&self.engine, self.fate().and_then(Fate::period)) {
            (Engine::Hash(hash), _) => hash.stride(self.chooser.stride(steps)),
            _ if self.chooser.is_trial_due(&self.engine, self.fate(), steps) => SHORTEST_TRIAL,
            (_, Some(period)) if steps / period > 1000 => steps,
            _ => steps.min((TILES_IN_A_MOMENT / (self.engine.workload() + 4)).max(1) as u64),
        }
    }

    fn is_vast(&self) -> bool {
        const MOST_TILES: u64 = 10_000;
        let Engine::Hash(hash) = &self.engine else { return false };
        hash.tree().tile_count() > MOST_TILES || !CellRect::plane().covers(&self.bounds())
    }

    fn ground(&self) -> Option<CellRect> {
        self.size().map(CellRect::from)
    }

    /// The step, counted on from the generation that the pattern's file gave.
    fn generation(&self) -> u128 {
        u128::from(self.first_generation) + u128::from(self.clock.step())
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
        self.watch.bytes() + self.engine.bytes()
    }

    fn reseed(&mut self, seed: u64) {
        self.clock = Clock::new(seed, self.clock.step());
    }

    fn live_cells(&self) -> Cow<'_, Pattern> {
        Cow::Owned(self.pattern_in(&CellRect::plane()).unwrap_or_default())
    }

    fn advance(&mut self, steps: u64) -> Result<(), LifeError> {
        // Stepping on one of the pool's own threads saves waking the pool and waiting for it at each step.
        let uses_threads = matches!(&self.engine, Engine::Tiles(tiles) if tiles.uses_threads());
        if uses_threads { rayon::scope(|_| self.run(steps)) } else { self.run(steps) }
    }
}
