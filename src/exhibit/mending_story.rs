//! The chapters about what keeps a city divided, and what mixes it again.

use bevy::prelude::*;

use super::{Act, Input, Line, Page, script::percent, worlds::Town};
use crate::grid::Share;

const SIDE: u32 = 30;

pub(super) struct NoBias {
    town: Town,
    threshold: u32,
    /// The step and the moves when the dial last moved.
    turned_at: (u64, u64),
}

impl NoBias {
    const PATIENCE: u64 = 10;

    pub(super) fn new(seed: u64) -> Result<Self> {
        let town = Town::divided(SIDE, seed)?;
        Ok(Self { turned_at: (town.steps_made(), town.total_moves()), town, threshold: 50 })
    }
}

impl Act for NoBias {
    fn page(&self) -> Page {
        let (steps, moves) =
            (self.town.steps_made() - self.turned_at.0, self.town.total_moves() - self.turned_at.1);
        let (is_unbiased, is_done) = (self.threshold == 0, steps >= Self::PATIENCE);
        let key = if is_done {
            "story-no-bias.done"
        } else if is_unbiased {
            "story-no-bias.running"
        } else {
            "story-no-bias.begin"
        };
        Page {
            line: Line::new(key).with("alike", self.town.alike()).with("steps", steps).with("moves", moves),
            boards: vec![
                self.town
                    .captioned(Line::new("step-alike").with("step", steps).with("alike", self.town.alike())),
            ],
            dials: if is_done { vec![] } else { vec![("story-no-bias.dial", self.threshold)] },
            meter: self.town.meter(&[("meter.asked", Share::percent(self.threshold).fraction())]),
            is_running: is_unbiased && !is_done,
            is_sober: true,
            is_done,
            ..default()
        }
    }

    fn handle(&mut self, input: Input) -> Result {
        let Input::Turn(_, threshold) = input else { return Ok(()) };
        (self.threshold, self.turned_at) = (threshold, (self.town.steps_made(), self.town.total_moves()));
        self.town.set_threshold(threshold)
    }

    fn tick(&mut self) -> Result {
        self.town.stroll()
    }
}

/// The visitor looks for a limit on alike neighbours that mixes a divided city.
pub(super) struct WantMix {
    town: Town,
    seed: u64,
    before: f64,
    limit: u32,
    /// The step at which the try ends, once it has begun.
    last_step: Option<u64>,
    is_running: bool,
    misses: u32,
}

impl WantMix {
    const STEPS: u64 = 300;
    /// The limit that is suggested after a few misses.
    const SUGGESTED: Share = Share::percent(80);
    /// A city has mixed once neighbours are no more alike than this.
    const MIXED: f64 = 0.65;

    pub(super) fn new(seed: u64) -> Result<Self> {
        let mut town = Town::divided(SIDE, seed)?;
        town.set_threshold(10)?;
        Ok(Self {
            before: town.similarity(),
            town,
            seed,
            limit: 100,
            last_step: None,
            is_running: false,
            misses: 0,
        })
    }

    fn has_mixed(&self) -> bool {
        self.town.measures().is_settled() && self.town.similarity() <= Self::MIXED
    }
}

impl Act for WantMix {
    fn page(&self) -> Page {
        let is_over = self.last_step.is_some() && !self.is_running;
        let (measures, is_done) = (self.town.measures(), is_over && self.has_mixed());
        let key = match (self.is_running, is_over) {
            _ if is_done => "story-mix.done",
            (true, _) => "story-mix.running",
            (_, true) if measures.is_settled() => "story-mix.too-loose",
            (_, true) => "story-mix.too-strict",
            _ if self.misses >= 2 => "story-mix.begin",
            _ => "story-mix.puzzle",
        };
        let line = Line::new(key).with("alike", self.town.alike()).with("before", percent(self.before));
        let line = line.with("limit", Self::SUGGESTED).with("tried", Share::percent(self.limit));
        let line = line.with("happy", percent(measures.happy_share().unwrap_or(0.0)));
        Page {
            recap: is_done.then(|| line.as_key("story-mix.recap")),
            line,
            boards: vec![self.town.page_board()],
            meter: self.town.meter(&[("meter.before", self.before)]),
            dials: vec![("story-mix.dial", self.limit)],
            buttons: if self.last_step.is_none() { vec!["story-mix.button"] } else { vec![] },
            is_running: self.is_running,
            is_done,
            ..default()
        }
    }

    fn handle(&mut self, input: Input) -> Result {
        let Input::Turn(_, limit) = input else {
            (self.last_step, self.is_running) = (Some(self.town.steps_made() + Self::STEPS), true);
            return Ok(());
        };
        if self.last_step.is_some() {
            *self = Self { misses: self.misses, ..Self::new(self.seed)? };
        }
        self.limit = limit;
        Ok(self.town.set_behaviours(&[format!("want-mix:limit={limit}%").parse()?])?)
    }

    fn tick(&mut self) -> Result {
        let last_step = self.last_step.unwrap_or(0);
        // The first few steps are slow enough to follow.
        if self.town.steps_made() + Self::STEPS < last_step + 6 && !self.town.measures().is_settled() {
            return self.town.stroll();
        }
        self.is_running = !self.town.hurry(last_step)?;
        self.misses += u32::from(!self.is_running && !self.has_mixed());
        Ok(())
    }
}
