//! The challenge to find a rule that mixes a divided city.

use bevy::prelude::*;

use super::puzzles::{SEED, percent_alike};
use crate::exhibit::{Act, Input, Page, page::Goals, worlds::Town};

pub(crate) struct MendingRule {
    town: Town,
    dials: [(&'static str, u32); 2],
    /// The step at which the run ends, once it has begun.
    last_step: Option<u64>,
    is_running: bool,
}

impl MendingRule {
    const STEPS: u64 = 200;
    const GOALS: Goals = Goals([70, 55, 45]);

    pub(crate) fn new() -> Result<Self> {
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
