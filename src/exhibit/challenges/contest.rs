//! The challenges to draw a pattern of Life that outdoes the rest of the census.

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::puzzles::text_of;
use crate::{
    census::{Census, CensusSettings},
    exhibit::{
        Act, Input, Line, Page, Touch,
        page::Goals,
        script::percent,
        worlds::{life_board, pad_board},
    },
    life::{Life, LifeRule},
};

/// Drawing the pattern that dies latest, or that grows largest.
pub(crate) struct Contest {
    must_die: bool,
    census: Census,
    /// How many qualifying patterns score each figure.
    rivals: BTreeMap<u64, u64>,
    pattern: u32,
    life: Life,
    is_entered: bool,
}

impl Contest {
    pub(crate) fn new(must_die: bool) -> Result<Self> {
        let census = Census::take(&CensusSettings { rules: vec![LifeRule::CONWAY], ..default() })?;
        let life = Life::set_up(&census.settings().life_settings(LifeRule::CONWAY, 0)?)?;
        let mut contest =
            Self { must_die, census, rivals: BTreeMap::new(), pattern: 0, life, is_entered: false };
        let figures: Vec<_> =
            (0..contest.census.settings().patterns()).filter_map(|pattern| contest.figure(pattern)).collect();
        figures.into_iter().for_each(|figure| *contest.rivals.entry(figure).or_default() += 1);
        Ok(contest)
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
            .with("patterns", settings.patterns());
        let pad = pad_board(settings.box_side, settings.pattern(self.pattern), Line::new("challenge-pad"));
        let beaten = percent(self.beaten_by(score.map_or(0, |score| score.figure)));
        Page {
            line: line.with("beaten", beaten).with("record", self.rivals.keys().last().copied().unwrap_or(0)),
            hint: Goals::nudge(score, "won.need"),
            boards: vec![pad, life_board(&self.life)],
            touch: Touch::Taps,
            buttons: if self.pattern != 0 && !self.is_entered { vec!["run"] } else { vec![] },
            is_running: self.is_running(),
            score,
            ..default()
        }
    }

    fn handle(&mut self, input: Input) -> Result {
        if let Input::Tap(cell) = input {
            self.pattern ^= self.census.settings().bit_of(cell);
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
