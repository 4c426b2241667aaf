//! The chapters about what keeps a city divided, and what mixes it again.

use bevy::prelude::*;

use super::{
    Act, Input, Line, Page, PageBoard,
    worlds::{Town, city_settings},
};
use crate::{
    behaviour::{Behaviour, BehaviourApp},
    city::{City, Question},
    grid::{Colour, Share},
    words::percent,
};

const SIDE: u32 = 30;
const MOST_STEPS: u64 = 1000;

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

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Waiting,
    Running,
    Over,
}

pub(super) struct WantMix {
    town: Town,
    before: f64,
    stage: Stage,
}

impl WantMix {
    const LIMIT: Share = Share::percent(80);

    pub(super) fn new(seed: u64) -> Result<Self> {
        let mut town = Town::divided(SIDE, seed)?;
        town.set_threshold(10)?;
        Ok(Self { before: town.similarity(), town, stage: Stage::Waiting })
    }
}

impl Act for WantMix {
    fn page(&self) -> Page {
        let key = match self.stage {
            Stage::Waiting => "story-mix.begin",
            Stage::Running => "story-mix.running",
            Stage::Over => "story-mix.done",
        };
        let happy = percent(self.town.measures().happy_share().unwrap_or(0.0), 0);
        Page {
            line: Line::new(key)
                .with("alike", self.town.alike())
                .with("before", percent(self.before, 0))
                .with("limit", Self::LIMIT)
                .with("happy", happy),
            boards: vec![self.town.page_board()],
            meter: self.town.meter(&[("meter.before", self.before)]),
            buttons: if self.stage == Stage::Waiting { vec!["story-mix.button"] } else { vec![] },
            is_running: self.stage == Stage::Running,
            is_done: self.stage == Stage::Over,
            ..default()
        }
    }

    fn handle(&mut self, _: Input) -> Result {
        self.stage = Stage::Running;
        Ok(self.town.set_behaviours(&[format!("want-mix:limit={}", Self::LIMIT).parse()?])?)
    }

    fn tick(&mut self) -> Result {
        if self.town.measures().unhappy > 60 {
            self.town.stroll()?;
        } else if self.town.hurry(2 * MOST_STEPS)? {
            self.stage = Stage::Over;
        }
        Ok(())
    }
}

pub(super) struct LeftOut {
    town: Town,
    before: f64,
    stage: Stage,
    is_repealed: bool,
}

impl LeftOut {
    pub(super) fn new(seed: u64) -> Result<Self> {
        let law = |app: &mut App| {
            let is_in_own_half =
                |In(it): In<Question>| (it.colour == Colour::Red) == (it.house.y < SIDE as i32 / 2);
            app.add_behaviour(
                Behaviour::city("law", "Each colour may live only in its own half")
                    .condition("it is forbidden", is_in_own_half),
            );
        };
        let mut settings = city_settings(SIDE, 0, seed);
        settings.rule.min_alike = 0;
        let town = Town::new(City::with_plugins(law, &settings)?);
        Ok(Self { before: town.similarity(), town, stage: Stage::Waiting, is_repealed: false })
    }
}

impl Act for LeftOut {
    fn page(&self) -> Page {
        let (key, buttons) = match self.stage {
            _ if self.is_repealed => ("story-left-out.done", vec![]),
            Stage::Waiting => ("story-left-out.begin", vec!["story-left-out.pass"]),
            Stage::Running => ("story-left-out.running", vec![]),
            Stage::Over => ("story-left-out.divided", vec!["story-left-out.repeal"]),
        };
        Page {
            line: Line::new(key).with("alike", self.town.alike()).with("before", percent(self.before, 0)),
            // These residents do not move because of their neighbours, so a tap shows no tally.
            boards: vec![PageBoard { tallies: Vec::new(), ..self.town.page_board() }],
            meter: self.town.meter(&[("meter.before", self.before)]),
            buttons,
            is_running: self.stage == Stage::Running,
            is_done: self.is_repealed,
            is_sober: true,
            ..default()
        }
    }

    fn handle(&mut self, _: Input) -> Result {
        if self.stage == Stage::Waiting {
            self.stage = Stage::Running;
            return Ok(self.town.set_behaviours(&["law".parse()?])?);
        }
        self.is_repealed = true;
        self.town.set_behaviours(&[])?;
        Ok(self.town.run(MOST_STEPS)?)
    }

    fn tick(&mut self) -> Result {
        if self.town.measures().unhappy > 20 {
            self.town.stroll()?;
        } else if self.town.hurry(MOST_STEPS)? {
            self.stage = Stage::Over;
        }
        Ok(())
    }
}
