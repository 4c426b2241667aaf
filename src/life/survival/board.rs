//! The resource that holds a world of Survival, and the test of one cell at a time.

use std::{borrow::Cow, num::NonZeroU64};

use bevy::prelude::*;
use rand::Rng;

use super::{
    SurvivalSettings,
    field::{self, Field},
};
use crate::{
    grid::{CellRect, Clock, Edges, Position, Size, scaled_below, scramble},
    language::tr_noop,
    life::{
        Board, CellRule, CellSet, LifeError, LifeRule, Outcome, Pattern, Space, SurvivalCell, SurvivalStep,
        editing::Cells, schedule::Variant,
    },
    picture::Texels,
};

/// A world of Survival, in which one cell at a time is picked and tested.
///
/// To bring a cell to life or kill it from a system, call [`set`](Self::set) on `ResMut<SurvivalBoard>`.
#[derive(Resource, Clone)]
pub struct SurvivalBoard {
    rule: LifeRule,
    space: Space,
    live: Pattern,
    population: u64,
    field: Field,
    clock: Clock,
    picks: NonZeroU64,
    tests: u64,
    toll: Toll,
    last_test: Option<Test>,
    /// The number of tests made when the world last changed.
    changed_at: u64,
}

/// Births, and deaths by cause, since the start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Toll {
    /// Dead cells that came to life and passed their test.
    pub births: u64,
    /// Deaths from too few neighbours.
    pub lonely: u64,
    /// Deaths from too many.
    pub crowded: u64,
}

/// One cell put to the rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Test {
    /// The cell that was picked.
    pub cell: Position,
    /// How many of its neighbours were alive.
    pub neighbours: u8,
    /// What the rule made of it.
    pub outcome: Outcome,
    /// Whether it was a founder that would have died, and so did not.
    pub is_spared: bool,
}

impl Test {
    /// What became of the cell, to follow "it".
    pub(crate) const fn verdict(self) -> &'static str {
        match self.outcome {
            _ if self.is_spared => tr_noop("is a founder, and cannot die yet"),
            outcome => outcome.in_words(),
        }
    }
}

/// The state of a board that is saved beside its cells.
pub(crate) struct SurvivalRecord {
    pub(crate) area: CellRect,
    pub(crate) picks: NonZeroU64,
    pub(crate) tests: u64,
    pub(crate) toll: Toll,
    pub(crate) changed_at: u64,
}

impl Default for SurvivalBoard {
    fn default() -> Self {
        let settings = SurvivalSettings::classic(0);
        Self::with_cells(&settings, Pattern::default(), settings.size.into())
    }
}

impl SurvivalBoard {
    /// The step number, and a source of randomness for systems.
    pub fn clock(&self) -> &Clock {
        &self.clock
    }

    /// How many tests have been made.
    pub fn tests(&self) -> u64 {
        self.tests
    }

    /// The latest test.
    pub fn last_test(&self) -> Option<Test> {
        self.last_test
    }

    /// Births and deaths so far. Cells that were [`set`](Self::set) are neither.
    pub fn toll(&self) -> Toll {
        self.toll
    }

    /// The rule.
    pub fn rule(&self) -> LifeRule {
        self.rule
    }

    /// Changes the rule from the next test on.
    pub fn set_rule(&mut self, rule: LifeRule) -> Result<(), LifeError> {
        rule.check_on(self.edges())?;
        if rule != self.rule {
            (self.rule, self.changed_at, self.last_test) = (rule, self.tests, None);
            self.rebuild_field(self.area().clone());
        }
        Ok(())
    }

    /// A torus, walls, or an open world that grows.
    pub fn edges(&self) -> Edges {
        self.space.edges()
    }

    /// The rectangle that cells are picked from.
    pub fn area(&self) -> &CellRect {
        self.field.area()
    }

    /// How many cells are alive.
    pub fn population(&self) -> u64 {
        self.population
    }

    /// The share of the rectangle that is alive.
    pub fn density(&self) -> f64 {
        self.population as f64 / self.area().area() as f64
    }

    /// The live cells.
    pub fn pattern(&self) -> &Pattern {
        &self.live
    }

    /// Whether `cell` is alive. A torus wraps it, and beyond a wall all is dead.
    pub fn is_alive(&self, cell: Position) -> bool {
        self.space.resolve(cell).is_ok_and(|cell| self.live.contains(cell))
    }

    /// How many of the neighbours of `cell` are alive. On a tiny torus one may count several times.
    pub fn live_neighbours(&self, cell: Position) -> u8 {
        self.live_offsets(cell).len() as u8
    }

    /// What a test would make of `cell`, founders aside.
    pub(crate) fn outcome(&self, cell: Position) -> Outcome {
        self.rule().outcome(self.is_alive(cell), self.live_neighbours(cell))
    }

    /// Whether there has been no birth yet, so that every live cell is a founder and cannot die.
    pub fn founders_are_immune(&self) -> bool {
        self.toll.births == 0
    }

    /// The number of tests after which the world last changed, if no test can change it again.
    pub fn frozen_since(&self) -> Option<u64> {
        self.field.is_frozen().then_some(self.changed_at)
    }

    /// Brings `cell` to life, or kills it. A torus wraps it, and beyond a wall it is refused.
    pub fn set(&mut self, cell: Position, is_alive: bool) -> Result<(), LifeError> {
        let cell = self.space.resolve(cell)?;
        if self.live.contains(cell) != is_alive {
            self.change(cell, is_alive)?;
            (self.changed_at, self.last_test) = (self.tests, None);
        }
        Ok(())
    }

    pub(crate) fn record(&self) -> SurvivalRecord {
        let Self { picks, tests, toll, changed_at, .. } = *self;
        SurvivalRecord { area: self.area().clone(), picks, tests, toll, changed_at }
    }

    /// A board that was saved. The record's area must be the one that such a board could have.
    pub(crate) fn resumed(
        rule: LifeRule,
        space: Space,
        live: Pattern,
        clock: Clock,
        record: SurvivalRecord,
    ) -> Result<Self, LifeError> {
        rule.check_on(space.edges())?;
        space.check_holds(&live)?;
        SurvivalSettings::check_area(&record.area)?;
        Ok(Self::from_parts(rule, space, live, clock, record))
    }

    pub(crate) fn picks(&self) -> u64 {
        self.picks.get()
    }

    fn with_cells(settings: &SurvivalSettings, live: Pattern, area: CellRect) -> Self {
        let record = SurvivalRecord { area, picks: settings.picks, tests: 0, toll: default(), changed_at: 0 };
        Self::from_parts(settings.rule, settings.space(), live, Clock::new(settings.seed, 0), record)
    }

    fn from_parts(rule: LifeRule, space: Space, live: Pattern, clock: Clock, record: SurvivalRecord) -> Self {
        let SurvivalRecord { area, picks, tests, toll, changed_at } = record;
        let (field, population) = (Field::new(space, rule, area, &live, toll.births > 0), live.population());
        Self { rule, space, live, population, field, clock, picks, tests, toll, last_test: None, changed_at }
    }

    fn rebuild_field(&mut self, area: CellRect) {
        self.field = Field::new(self.space, self.rule, area, &self.live, !self.founders_are_immune());
    }

    /// Changes a cell, unless an open world would have to grow past its limit.
    fn change(&mut self, cell: Position, is_alive: bool) -> Result<(), LifeError> {
        let with_border = CellRect::from(cell).grown(1);
        if self.space == Space::Open && !self.area().covers(&with_border) {
            let area = self.area().union(&with_border);
            SurvivalSettings::check_area(&area)?;
            if self.field.has_room_for(&area) { self.field.widen(area) } else { self.rebuild_field(area) }
        }
        self.field.flip(cell);
        self.live.set(cell, is_alive);
        self.population = if is_alive { self.population + 1 } else { self.population - 1 };
        Ok(())
    }

    /// Makes tests until `last` have been made in all.
    fn test_until(&mut self, last: u64) -> Result<(), LifeError> {
        let key = Clock::new(self.clock.seed(), 0).random("survival picks").next_u64();
        while self.tests < last {
            // Nearly every test changes nothing, so look ahead for one that does, or for the last.
            let picker = Picker::new(key, self.area());
            let first = if self.field.is_frozen() { last - 1 } else { self.tests };
            let is_telling = |&test: &u64| self.field.is_restless(self.field.code(picker.pick(test)));
            self.tests = (first..last - 1).find(is_telling).unwrap_or(last - 1);
            self.test(picker.pick(self.tests))?;
        }
        Ok(())
    }

    fn test(&mut self, cell: Position) -> Result<(), LifeError> {
        let code = self.field.code(cell);
        let neighbours = field::neighbours(code);
        let outcome = self.rule.outcome(field::is_alive(code), neighbours);
        let is_change = self.field.is_restless(code);
        if is_change {
            self.change(cell, outcome.is_alive())?;
            self.changed_at = self.tests + 1;
            match outcome {
                Outcome::Lonely => self.toll.lonely += 1,
                Outcome::Crowded => self.toll.crowded += 1,
                _ => self.toll.births += 1,
            }
            if outcome == Outcome::Born && self.toll.births == 1 {
                self.field.judge(true);
            }
        }
        self.tests += 1;
        self.last_test =
            Some(Test { cell, neighbours, outcome, is_spared: outcome.is_change() && !is_change });
        Ok(())
    }
}

/// Picks a cell from the number of the test alone, so that how tests are batched changes nothing.
struct Picker {
    key: u64,
    corner: Position,
    size: Size,
}

impl Picker {
    fn new(key: u64, area: &CellRect) -> Self {
        let size = Size::new(area.width() as u32, area.height() as u32).unwrap_or(Size::CLASSIC);
        Self { key, corner: Position::new(area.columns.start as i32, area.rows.start as i32), size }
    }

    /// Every cell of the area is exactly as likely. The draws are those of SplitMix64.
    #[inline]
    fn pick(&self, test: u64) -> Position {
        let mut word = self.key.wrapping_add(test.wrapping_mul(0x9e37_79b9_7f4a_7c15));
        loop {
            word = scramble(word);
            let (x, y) = (
                scaled_below(word as u32, self.size.width()),
                scaled_below((word >> 32) as u32, self.size.height()),
            );
            if let (Some(x), Some(y)) = (x, y) {
                return self.corner.offset(IVec2::new(x as i32, y as i32));
            }
        }
    }
}

impl Board for SurvivalBoard {
    type Settings = SurvivalSettings;

    fn new(settings: &SurvivalSettings) -> Result<Self, LifeError> {
        settings.check()?;
        let live = settings.first_cells();
        let area = with_dead_border(settings.size.into(), &live, settings.edges);
        Ok(Self::with_cells(settings, live, area))
    }
}

/// `area`, grown in an open world until no live cell touches its edge.
fn with_dead_border(area: CellRect, live: &Pattern, edges: Edges) -> CellRect {
    if edges == Edges::Open && !live.is_empty() { area.union(&live.bounds().grown(1)) } else { area }
}

impl Cells for SurvivalBoard {
    fn clock(&self) -> &Clock {
        self.clock()
    }

    fn cell_rule(&self) -> CellRule {
        self.rule().into()
    }

    fn set_cell_rule(&mut self, rule: CellRule) -> Result<(), LifeError> {
        self.set_rule(rule.try_into()?)
    }

    fn space(&self) -> Space {
        self.space
    }

    fn state(&self, cell: Position) -> u8 {
        self.is_alive(cell).into()
    }

    fn set(&mut self, cell: Position, is_alive: bool) -> Result<(), LifeError> {
        self.set(cell, is_alive)
    }

    fn cell_set(&self) -> CellSet {
        CellSet::Tiles(self.live.clone())
    }

    fn within(&self, area: &CellRect) -> Result<Pattern, LifeError> {
        Ok(self.live.within(area))
    }

    fn live_bounds(&self) -> CellRect {
        self.live.bounds()
    }

    fn shade(&self, texels: &Texels) -> Vec<u8> {
        texels.shade_tiles(self.live.tiles())
    }

    fn overlay(&mut self, cleared: &CellRect, added: &Pattern) -> Result<(), LifeError> {
        let cells = self.live.clone().overlaid(cleared, &self.space.receive(&added.in_state_one())?);
        let area = with_dead_border(self.area().clone(), &cells, self.edges());
        SurvivalSettings::check_area(&area)?;
        (self.population, self.live) = (cells.population(), cells);
        (self.changed_at, self.last_test) = (self.tests, None);
        self.rebuild_field(area);
        Ok(())
    }

    fn quick_steps(&self, steps: u64) -> u64 {
        const TESTS_IN_A_MOMENT: u64 = 100_000;
        if self.field.is_frozen() { steps } else { steps.min((TESTS_IN_A_MOMENT / self.picks).max(1)) }
    }

    fn ground(&self) -> Option<CellRect> {
        Some(self.area().clone())
    }

    /// Survival's steps are not generations.
    fn generation(&self) -> u128 {
        0
    }

    fn is_immune(&self) -> bool {
        self.founders_are_immune()
    }
}

impl Variant for SurvivalBoard {
    type Cell = SurvivalCell;
    type Step = SurvivalStep;

    fn steps_made(&self) -> u64 {
        self.clock.step()
    }

    fn live_count(&self) -> u64 {
        self.population
    }

    fn bytes(&self) -> u64 {
        self.area().area() * 3 / 2
    }

    fn reseed(&mut self, seed: u64) {
        self.clock = Clock::new(seed, self.clock.step());
    }

    fn live_cells(&self) -> Cow<'_, Pattern> {
        Cow::Borrowed(&self.live)
    }

    fn advance(&mut self, steps: u64) -> Result<(), LifeError> {
        let last_step = self.clock.step().saturating_add(steps);
        let outcome = self.test_until(last_step.saturating_mul(self.picks()));
        let reached = if outcome.is_ok() { last_step } else { self.tests / self.picks };
        self.clock.advance(reached - self.clock.step());
        outcome
    }
}
