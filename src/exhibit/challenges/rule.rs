//! The challenge to find a rule that mixes a divided city.

use bevy::prelude::*;

use super::puzzles::{Puzzles, SEED, idle, percent_alike};
use crate::{
    city::{CitySettings, Mix},
    exhibit::{
        Act, Input, Page,
        page::Goals,
        worlds::{Town, city_settings},
    },
    grid::{Random, Share},
};

const SIDE: u32 = 30;
const STEPS: u64 = 200;
const DIALS: [&str; 2] = ["challenge-rule.least", "challenge-rule.most"];
/// The rule under which the city divided.
const UNTURNED: [u32; 2] = [50, 100];

pub(crate) struct MendingRule {
    settings: CitySettings,
    goals: Goals,
    puzzles: Puzzles,
    town: Town,
    dials: [u32; 2],
    /// How the dials stood before each turn, and the dial that was turned. One drag is one turn.
    turns: Vec<([u32; 2], &'static str)>,
    /// Whether the last thing done was a turn.
    is_turning: bool,
    /// The step at which the run ends, once it has begun.
    last_step: Option<u64>,
    is_running: bool,
}

fn divided(settings: &CitySettings) -> Result<Town> {
    let mut town = Town::found(settings)?;
    town.run(1000)?;
    Ok(town)
}

fn set_rule(town: &mut Town, [least, most]: [u32; 2]) -> Result {
    town.set_threshold(least)?;
    Ok(town.set_behaviours(&[format!("want-mix:limit={most}%").parse()?])?)
}

/// Three stars are for the best rule that a quick search finds, so they can always be won. `None` if no rule
/// does much better than leaving the city alone.
fn find_goals(settings: &CitySettings) -> Result<Option<Goals>> {
    let mut town = divided(settings)?;
    let (start, before, mut best) = (town.snapshot(), percent_alike(&town), u64::MAX);
    for most in (40..=90).step_by(5) {
        town.restore(&start)?;
        set_rule(&mut town, [0, most])?;
        town.run(STEPS)?;
        best = best.min(if town.measures().is_settled() { percent_alike(&town) } else { u64::MAX });
    }
    let gain = before.saturating_sub(best);
    Ok((gain >= 20).then(|| Goals([best + gain * 2 / 3, best + gain / 3, best])))
}

impl MendingRule {
    pub(crate) fn new(seed: u64) -> Result<Self> {
        Self::of(city_settings(SIDE, UNTURNED[0], SEED), Goals([70, 55, 45]), Puzzles::new(seed))
    }

    fn of(settings: CitySettings, goals: Goals, puzzles: Puzzles) -> Result<Self> {
        Ok(Self {
            town: divided(&settings)?,
            settings,
            goals,
            puzzles,
            dials: UNTURNED,
            turns: Vec::new(),
            is_turning: false,
            last_step: None,
            is_running: false,
        })
    }

    fn deal(mut puzzles: Puzzles) -> Result<Self> {
        const MIXES: [&[u32]; 5] = [&[3, 2], &[2, 1], &[1, 1, 1], &[2, 1, 1], &[1, 1, 1, 1]];
        loop {
            let seed = puzzles.next();
            let mut random = Random::from_key(seed);
            let settings = CitySettings {
                mix: Mix::new(MIXES[random.below(MIXES.len() as u32) as usize])?,
                empty: Share::percent(15 + 5 * random.below(4)),
                ..city_settings(SIDE, UNTURNED[0], seed)
            };
            if let Some(goals) = find_goals(&settings)? {
                return Self::of(settings, goals, puzzles);
            }
        }
    }

    /// Puts back the city as it was before any run, under the rule of the dials.
    fn rewind(&mut self) -> Result {
        if self.last_step.take().is_some() {
            (self.town, self.is_running) = (divided(&self.settings)?, false);
        }
        set_rule(&mut self.town, self.dials)
    }
}

impl Act for MendingRule {
    fn page(&self) -> Page {
        let (unhappy, has_run) = (self.town.measures().unhappy, self.last_step.is_some());
        let is_over = has_run && !self.is_running;
        let score = self.goals.score(percent_alike(&self.town)).filter(|_| is_over && unhappy == 0);
        let key = match (self.is_running, is_over, score) {
            (true, ..) => "challenge-rule.running",
            (_, false, _) => "challenge-rule.begin",
            (.., Some(_)) => "challenge-rule.done",
            _ if unhappy > 0 => "challenge-rule.restless",
            _ => "challenge-rule.divided",
        };
        let line = self.goals.line(key, score).with("steps", STEPS);
        Page {
            line: line.with("unhappy", unhappy).with("alike", self.town.alike()),
            boards: vec![self.town.page_board()],
            meter: self.town.meter(&[("meter.stars", self.goals.0[2] as f64 / 100.0)]),
            hint: Goals::nudge(score, "won.need-share"),
            dials: DIALS.into_iter().zip(self.dials).collect(),
            buttons: vec!["run", "undo", "another"],
            idle_buttons: idle([("run", !has_run), ("undo", has_run || !self.turns.is_empty())]),
            is_running: self.is_running,
            is_unranked: self.puzzles.is_fresh(),
            score,
            ..default()
        }
    }

    fn handle(&mut self, input: Input) -> Result {
        let was_turning = std::mem::replace(&mut self.is_turning, matches!(input, Input::Turn(..)));
        match input {
            Input::Turn(dial, value) => {
                if !was_turning || self.turns.last().is_none_or(|&(_, last)| last != dial) {
                    self.turns.push((self.dials, dial));
                }
                self.dials[usize::from(dial == DIALS[1])] = value;
                self.rewind()?;
            }
            Input::Press("undo") => {
                if self.last_step.is_none() {
                    self.dials = self.turns.pop().map_or(self.dials, |(dials, _)| dials);
                }
                self.rewind()?;
            }
            Input::Press("another") => *self = Self::deal(self.puzzles)?,
            _ => (self.last_step, self.is_running) = (Some(self.town.steps_made() + STEPS), true),
        }
        Ok(())
    }

    fn tick(&mut self) -> Result {
        self.is_running = !self.town.hurry(self.last_step.unwrap_or(0))?;
        Ok(())
    }
}
