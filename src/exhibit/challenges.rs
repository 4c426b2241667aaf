//! The challenges. Each starts the same for everyone, so that scores can be compared, and some then offer fresh puzzles.

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::{
    Act, Input, Line, Page, Score, Touch,
    page::Goals,
    script::percent,
    worlds::{Town, life_board, pad_board, survival_board, survival_on},
};
use crate::{
    census::{Census, CensusSettings},
    grid::{Edges, Position, key_of},
    life::{Founders, Life, LifeRule, Pattern, Survival},
};

const SEED: u64 = 1;

/// The name of a challenge's text, for how it stands.
fn text_of(challenge: &str, score: Option<Score>, is_over: bool) -> String {
    let without_score = if is_over { "missed" } else { "begin" };
    format!("{challenge}.{}", if score.is_some() { "done" } else { without_score })
}

/// Sorting a village by hand: in few moves, or so that it stays mixed.
pub(super) struct ByHand {
    town: Town,
    moves: Vec<(Position, Position)>,
    must_mix: bool,
    goals: Goals,
    puzzles: Puzzles,
}

/// Where a challenge's puzzles come from. The first is the same for everyone.
#[derive(Clone, Copy)]
struct Puzzles {
    seed: u64,
    dealt: u64,
}

impl Puzzles {
    fn next(&mut self) -> u64 {
        self.dealt += 1;
        key_of("puzzle", &[self.seed, self.dealt])
    }
}

impl ByHand {
    pub(super) fn new(must_mix: bool, seed: u64) -> Result<Self> {
        let goals = Goals(if must_mix { [65, 57, 50] } else { [u64::MAX, 9, 6] });
        Ok(Self {
            town: Town::village(SEED)?,
            moves: Vec::new(),
            must_mix,
            goals,
            puzzles: Puzzles { seed, dealt: 0 },
        })
    }

    fn deal(&mut self) -> Result {
        (self.town, self.moves) = (Town::troubled_village(self.puzzles.next())?, Vec::new());
        if !self.must_mix {
            // Three stars are for as few moves as have been found, so they can always be won.
            let Some(fewest) = self.town.greedy_moves(12)? else { return self.deal() };
            self.goals = Goals([u64::MAX, fewest as u64 + 3, fewest as u64]);
        }
        Ok(())
    }
}

fn percent_alike(town: &Town) -> u64 {
    (town.similarity() * 100.0).round() as u64
}

impl Act for ByHand {
    fn page(&self) -> Page {
        let (goals, moves) = (self.goals, self.moves.len() as u64);
        let (name, figure, need) = match self.must_mix {
            true => ("challenge-mixed", percent_alike(&self.town), "won.need-share"),
            false => ("challenge-few-moves", moves, "won.need"),
        };
        let score = goals.score(figure).filter(|_| self.town.measures().is_settled());
        let progress = Line::new("challenge-few-moves.progress")
            .with("moves", moves)
            .with("unhappy", self.town.measures().unhappy);
        Page {
            line: goals.line(text_of(name, score, false), score),
            boards: vec![if self.must_mix { self.town.page_board() } else { self.town.captioned(progress) }],
            meter: self.town.meter(&[("meter.stars", goals.0[2] as f64 / 100.0)]).filter(|_| self.must_mix),
            touch: if score.is_none() || self.must_mix { Touch::CarryAnyone } else { Touch::Nothing },
            hint: Goals::nudge(score, need),
            // Undo keeps its place, so that one press too many does not deal another town.
            buttons: vec!["undo", "another"],
            idle_button: (moves == 0).then_some("undo"),
            has_equal_buttons: true,
            is_unranked: self.puzzles.dealt > 0,
            score,
            ..default()
        }
    }

    fn handle(&mut self, input: Input) -> Result {
        match input {
            Input::Carry { from, to } => self.moves.extend(self.town.carry(from, to)?.then_some((from, to))),
            Input::Press("undo") => {
                self.moves.pop().into_iter().try_for_each(|(from, to)| self.town.carry(to, from).map(drop))?
            }
            _ => self.deal()?,
        }
        Ok(())
    }
}

pub(super) struct MendingRule {
    town: Town,
    dials: [(&'static str, u32); 2],
    /// The step at which the run ends, once it has begun.
    last_step: Option<u64>,
    is_running: bool,
}

impl MendingRule {
    const STEPS: u64 = 200;
    const GOALS: Goals = Goals([70, 55, 45]);

    pub(super) fn new() -> Result<Self> {
        let dials = [("challenge-rule.least", 50), ("challenge-rule.most", 100)];
        Ok(Self { town: Town::divided(30, SEED)?, dials, last_step: None, is_running: false })
    }
}

impl Act for MendingRule {
    fn page(&self) -> Page {
        let (unhappy, is_over) = (self.town.measures().unhappy, self.last_step.is_some() && !self.is_running);
        let score = Self::GOALS.score(percent_alike(&self.town)).filter(|_| is_over && unhappy == 0);
        let key = match (self.is_running, is_over, score) {
            (true, ..) => "challenge-rule.running",
            (_, false, _) => "challenge-rule.begin",
            (.., Some(_)) => "challenge-rule.done",
            _ if unhappy > 0 => "challenge-rule.restless",
            _ => "challenge-rule.divided",
        };
        let line = Self::GOALS.line(key, score).with("steps", Self::STEPS);
        Page {
            line: line.with("unhappy", unhappy).with("alike", self.town.alike()),
            boards: vec![self.town.page_board()],
            meter: self.town.meter(&[("meter.stars", Self::GOALS.0[2] as f64 / 100.0)]),
            hint: Goals::nudge(score, "won.need-share"),
            dials: self.dials.into(),
            buttons: if self.last_step.is_none() { vec!["run"] } else { vec![] },
            is_running: self.is_running,
            score,
            ..default()
        }
    }

    fn handle(&mut self, input: Input) -> Result {
        let Input::Turn(turned, value) = input else {
            (self.last_step, self.is_running) = (Some(self.town.steps_made() + Self::STEPS), true);
            return Ok(());
        };
        if self.last_step.is_some() {
            *self = Self { dials: self.dials, ..Self::new()? };
        }
        self.dials.iter_mut().filter(|dial| dial.0 == turned).for_each(|dial| dial.1 = value);
        self.town.set_threshold(self.dials[0].1)?;
        Ok(self.town.set_behaviours(&[format!("want-mix:limit={}%", self.dials[1].1).parse()?])?)
    }

    fn tick(&mut self) -> Result {
        self.is_running = !self.town.hurry(self.last_step.unwrap_or(0))?;
        Ok(())
    }
}

/// Drawing the pattern that dies latest, or that grows largest.
pub(super) struct Contest {
    must_die: bool,
    census: Census,
    /// How many qualifying patterns score each figure.
    rivals: BTreeMap<u64, u64>,
    pattern: u32,
    life: Life,
    is_entered: bool,
}

impl Contest {
    pub(super) fn new(must_die: bool) -> Result<Self> {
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

pub(super) struct FiveFounders {
    /// The founders, in the order that they were placed.
    founders: Vec<Position>,
    survival: Survival,
    is_entered: bool,
}

impl FiveFounders {
    const COUNT: usize = 5;
    const GOAL: u64 = 50;
    const MOST_TESTS: u64 = 2000;
    const GOALS: Goals = Goals([Self::MOST_TESTS, 140, 110]);

    pub(super) fn new() -> Result<Self> {
        Ok(Self { founders: Vec::new(), survival: Self::world(Pattern::default())?, is_entered: false })
    }

    fn world(cells: Pattern) -> Result<Survival> {
        survival_on(12, Edges::Walls, Founders::Pattern(cells), SEED)
    }

    fn is_running(&self) -> bool {
        let board = self.survival.board();
        self.is_entered
            && board.population() < Self::GOAL
            && board.tests() < Self::MOST_TESTS
            && board.frozen_since().is_none()
    }
}

impl Act for FiveFounders {
    fn page(&self) -> Page {
        let board = self.survival.board();
        let score = Self::GOALS.score(board.tests()).filter(|_| board.population() >= Self::GOAL);
        let text = text_of("challenge-founders", score, self.is_entered && !self.is_running());
        Page {
            line: Self::GOALS.line(text, score).with("founders", Self::COUNT).with("goal", Self::GOAL),
            hint: Goals::nudge(score, "won.need"),
            boards: vec![survival_board(&self.survival)],
            touch: if self.is_entered { Touch::Nothing } else { Touch::Taps },
            buttons: match self.is_entered {
                true if !self.is_running() => vec!["challenge-founders.move"],
                false if self.founders.len() == Self::COUNT => vec!["run"],
                _ => vec![],
            },
            is_running: self.is_running(),
            score,
            ..default()
        }
    }

    fn handle(&mut self, input: Input) -> Result {
        match input {
            Input::Tap(cell) if self.founders.contains(&cell) => {
                self.founders.retain(|&founder| founder != cell)
            }
            Input::Tap(cell) => {
                self.founders.push(cell);
                self.founders.drain(..self.founders.len().saturating_sub(Self::COUNT));
            }
            _ => (),
        }
        (self.survival, self.is_entered) =
            (Self::world(self.founders.iter().copied().collect())?, input == Input::Press("run"));
        Ok(())
    }

    fn tick(&mut self) -> Result {
        for _ in 0..10 + self.survival.board().tests() / 10 {
            if self.is_running() {
                self.survival.step()?;
            }
        }
        Ok(())
    }
}
