//! The challenges to draw a pattern of Life that outdoes the rest of the census.

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::puzzles::{Puzzles, idle, text_of};
use crate::{
    census::{Census, CensusSettings},
    exhibit::{
        Act, Input, Line, Page, PageBoard, Touch,
        page::Goals,
        script::percent,
        worlds::{life_board, pad_board},
    },
    grid::Random,
    life::{Life, LifeRule},
    picture::{Marking, Rgb, art::Art},
};

const KEPT: Rgb = [0xf4, 0xc4, 0x4e];
const BARRED: Rgb = [0xff, 0x8f, 0x7a];

/// Drawing the pattern that dies latest, or that grows largest.
pub(crate) struct Contest {
    must_die: bool,
    census: Census,
    puzzles: Puzzles,
    /// The bits of the cells that cannot be changed.
    locked: u32,
    /// Those of them that are alive.
    given: u32,
    /// How many qualifying patterns score each figure.
    rivals: BTreeMap<u64, u64>,
    pattern: u32,
    /// The pattern before each tap.
    earlier: Vec<u32>,
    life: Life,
    is_entered: bool,
}

impl Contest {
    pub(crate) fn new(must_die: bool, seed: u64) -> Result<Self> {
        let census = Census::take(&CensusSettings { rules: vec![LifeRule::CONWAY], ..default() })?;
        let mut contest = Self {
            must_die,
            life: Life::set_up(&census.settings().life_settings(LifeRule::CONWAY, 0)?)?,
            census,
            puzzles: Puzzles::new(seed),
            locked: 0,
            given: 0,
            rivals: BTreeMap::new(),
            pattern: 0,
            earlier: Vec::new(),
            is_entered: false,
        };
        contest.count_rivals();
        Ok(contest)
    }

    fn count_rivals(&mut self) {
        let allowed = (0..self.census.settings().patterns()).filter(|it| it & self.locked == self.given);
        let figures: Vec<_> = allowed.filter_map(|pattern| self.figure(pattern)).collect();
        self.rivals.clear();
        figures.into_iter().for_each(|figure| *self.rivals.entry(figure).or_default() += 1);
    }

    /// Locks two cells alive and three empty, such that the patterns that are left have three grades.
    fn deal(&mut self) {
        loop {
            let mut bits: Vec<u32> = (0..self.census.settings().box_side.pow(2)).map(|it| 1 << it).collect();
            Random::from_key(self.puzzles.next()).shuffle(&mut bits);
            (self.given, self.locked) = (bits[..2].iter().sum(), bits[..5].iter().sum());
            self.count_rivals();
            let Goals([one, two, three]) = self.goals();
            if one < two && two < three && three < u64::MAX {
                return (self.pattern, self.earlier) = (self.given, Vec::new());
            }
        }
    }

    fn pad(&self) -> PageBoard {
        let settings = self.census.settings();
        let kept = settings.cells_of(self.given).map(|cell| Marking::Sign(Art::Ring, cell, KEPT));
        let barred =
            settings.cells_of(self.locked ^ self.given).map(|it| Marking::Sign(Art::Dot, it, BARRED));
        let pad = pad_board(settings.box_side, settings.pattern(self.pattern), Line::new("challenge-pad"));
        PageBoard { markings: kept.chain(barred).collect(), ..pad }
    }

    fn figure(&self, pattern: u32) -> Option<u64> {
        let trial = self.census.tasks()[0].trial(pattern)?;
        if self.must_die { trial.died_at } else { Some(trial.last).filter(|&last| last > trial.initial) }
    }

    /// The share of the rivals that do worse than `figure`.
    fn beaten_by(&self, figure: u64) -> f64 {
        self.rivals.range(..figure).map(|(_, patterns)| patterns).sum::<u64>() as f64
            / self.rivals.values().sum::<u64>() as f64
    }

    fn goals(&self) -> Goals {
        let least_to_beat =
            |share: f64| self.rivals.keys().copied().find(|&figure| self.beaten_by(figure) >= share);
        Goals([0.0, 0.7, 0.95].map(|share| least_to_beat(share).unwrap_or(u64::MAX)))
    }

    fn is_running(&self) -> bool {
        self.is_entered
            && self.life.board().population() > 0
            && self.life.board().clock().step() < self.census.settings().steps
    }
}

impl Act for Contest {
    fn page(&self) -> Page {
        let (settings, is_over) = (self.census.settings(), self.is_entered && !self.is_running());
        let score =
            self.figure(self.pattern).filter(|_| is_over).and_then(|figure| self.goals().score(figure));
        let name = if self.must_die { "challenge-lasting" } else { "challenge-largest" };
        let line = self
            .goals()
            .line(text_of(name, score, is_over), score)
            .with("steps", settings.steps)
            .with("patterns", settings.patterns() >> self.locked.count_ones());
        let explains_locks = self.locked != 0 && !is_over;
        let beaten = percent(self.beaten_by(score.map_or(0, |score| score.figure)));
        Page {
            line: line.with("beaten", beaten).with("record", self.rivals.keys().last().copied().unwrap_or(0)),
            hint: Goals::nudge(score, "won.need").or(explains_locks.then_some("challenge-pad.locked")),
            boards: vec![self.pad(), life_board(&self.life)],
            touch: Touch::Taps,
            buttons: vec!["run", "undo", "another"],
            idle_buttons: idle([
                ("run", self.pattern != self.given && !self.is_entered),
                ("undo", !self.earlier.is_empty()),
            ]),
            is_unranked: self.puzzles.is_fresh(),
            is_running: self.is_running(),
            score,
            ..default()
        }
    }

    fn handle(&mut self, input: Input) -> Result {
        match input {
            Input::Tap(cell) if self.census.settings().bit_of(cell) & self.locked != 0 => return Ok(()),
            Input::Tap(cell) => {
                self.earlier.push(self.pattern);
                self.pattern ^= self.census.settings().bit_of(cell);
            }
            Input::Press("undo") => self.pattern = self.earlier.pop().unwrap_or(self.given),
            Input::Press("another") => self.deal(),
            _ => (),
        }
        self.is_entered = input == Input::Press("run");
        self.life = Life::set_up(&self.census.settings().life_settings(LifeRule::CONWAY, self.pattern)?)?;
        Ok(())
    }

    fn tick(&mut self) -> Result {
        let step = self.life.board().clock().step();
        let pace = if self.life.board().fate().is_some() { u64::MAX } else { 1 + step / 6 };
        for _ in 0..pace.min(self.census.settings().steps - step) {
            if self.life.board().population() > 0 {
                self.life.step()?;
            }
        }
        Ok(())
    }
}
