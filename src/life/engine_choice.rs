//! When a world is handed to HashLife, and when it is taken back.
//!
//! Only tiles see every step, and so notice a world that repeats. HashLife is tried once a world is known to spread
//! and has far to go. It keeps the world for as long as it does less work than the tiles would. Work is counted and
//! not timed, so a run makes the same choices on any machine.

use super::{Fate, LifeError, Pattern, engines::Engine, hash::HashEngine};

/// Which engine steps a world of two states and radius 1 on the open plane. All give the same cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum EngineChoice {
    /// HashLife for a macrocell file, and for a long run of a pattern that spreads; otherwise tiles.
    Auto,
    /// Every step of every busy tile, which notices a world that dies or repeats.
    #[default]
    Tiles,
    /// HashLife, which leaps over the steps of a regular pattern.
    Hash,
}

/// A run with fewer steps left stays on tiles.
pub(super) const SHORTEST_TRIAL: u64 = 1 << 15;

#[derive(Clone)]
pub(super) struct Chooser {
    pub(super) choice: EngineChoice,
    pub(super) megabytes: u32,
    /// The steps made on tiles, and after how many HashLife may be tried.
    watched: u64,
    next_trial: u64,
    /// The width and height together, when `watched` was last a power of 2.
    girth: u64,
    pub(super) is_spreading: bool,
    trial: Option<Trial>,
}

#[derive(Clone)]
struct Trial {
    /// The tiles' work in a step for each live cell, when they last had the world.
    work_per_cell: f64,
    /// How much more work HashLife may do than the tiles would have.
    credit: f64,
    /// The length of the next leap, which doubles.
    stride: u64,
}

impl Default for Chooser {
    fn default() -> Self {
        Self::new(EngineChoice::Tiles, HashEngine::USUAL_MEGABYTES)
    }
}

impl Chooser {
    pub(super) const fn new(choice: EngineChoice, megabytes: u32) -> Self {
        Self { choice, megabytes, watched: 0, next_trial: 0, girth: 0, is_spreading: false, trial: None }
    }

    pub(super) fn note_step(&mut self, engine: &Engine) {
        self.watched += 1;
        if self.choice == EngineChoice::Auto && self.watched >= 1024 && self.watched.is_power_of_two() {
            let before = std::mem::replace(&mut self.girth, engine.bounds().extent().element_sum() as u64);
            self.is_spreading = self.watched > 1024 && self.girth >= before + self.watched / 64;
        }
    }

    pub(super) fn is_trial_due(&self, engine: &Engine, fate: Option<Fate>, steps: u64) -> bool {
        self.choice == EngineChoice::Auto
            && steps >= SHORTEST_TRIAL
            && self.watched >= self.next_trial
            && fate.map_or(self.is_spreading, |fate| fate.period().is_none())
            && matches!(engine, Engine::Tiles(_))
            && HashEngine::can_run(engine.rule(), engine.space())
    }

    pub(super) fn hashed(&self, engine: &Engine) -> Result<Engine, LifeError> {
        HashEngine::check(engine.rule(), engine.space())?;
        HashEngine::new(engine.rule(), engine.space(), engine.cell_set().to_tree()?, self.megabytes)
            .map(Engine::Hash)
    }

    pub(super) fn begin_trial(&mut self, engine: &mut Engine) -> Result<(), LifeError> {
        let work_per_cell = (engine.workload() + 4) as f64 / engine.population().max(1) as f64;
        self.trial = Some(Trial { work_per_cell, credit: 3e6, stride: 64 });
        *engine = self.hashed(engine)?;
        Ok(())
    }

    /// The most of `steps` that the next leap should make.
    pub(super) fn stride(&self, steps: u64) -> u64 {
        self.trial.as_ref().map_or(steps, |trial| trial.stride.min(steps))
    }

    /// Gives the world back to the tiles if they would have done better, and can hold it.
    pub(super) fn note_leap(&mut self, engine: &mut Engine, steps: u64, work: u64) {
        let Some(trial) = &mut self.trial else { return };
        trial.credit += trial.work_per_cell * engine.population() as f64 * steps as f64 - work as f64;
        trial.stride = trial.stride.saturating_mul(2);
        if trial.credit < 0.0 {
            self.end_trial(engine);
        }
    }

    /// Returns whether HashLife was on trial, and the tiles now have the world again.
    pub(super) fn end_trial(&mut self, engine: &mut Engine) -> bool {
        if self.trial.take().is_none() {
            return false;
        }
        self.next_trial = 4 * self.watched.max(1024);
        unhash(engine, Pattern::MOST_TILES as u64);
        matches!(engine, Engine::Tiles(_))
    }
}

/// Gives a world that HashLife has to the tiles, if it takes no more than `most` of them.
pub(super) fn unhash(engine: &mut Engine, most: u64) {
    if matches!(engine, Engine::Hash(hash) if hash.tree().tile_count() <= most)
        && let Ok(tiles) =
            engine.cell_set().into_pattern().and_then(|it| Engine::new(engine.rule(), engine.space(), &it))
    {
        *engine = tiles;
    }
}
