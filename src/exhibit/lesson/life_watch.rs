//! A lesson's chapter in which a pattern of Life is watched.

use bevy::prelude::*;

use crate::{
    exhibit::{Act, Input, Line, Page, worlds::life_board},
    life::{Life, LifeSettings},
};

pub(super) struct LifeWatch {
    life: Life,
    before: u64,
    steps: u64,
    has_begun: bool,
}

impl LifeWatch {
    pub(super) fn new(settings: &LifeSettings, steps: u64) -> Result<Self> {
        let life = Life::set_up(settings)?;
        Ok(Self { before: life.board().population(), life, steps, has_begun: false })
    }
}

impl Act for LifeWatch {
    fn page(&self) -> Page {
        let (step, alive) = (self.life.board().clock().step(), self.life.board().population());
        let is_done = step >= self.steps;
        Page {
            // The lesson puts its own words here.
            line: Line::default().with("step", step).with("alive", alive).with("before", self.before),
            boards: vec![life_board(&self.life)],
            buttons: if self.has_begun { vec![] } else { vec!["run"] },
            is_running: self.has_begun && !is_done,
            is_done,
            ..default()
        }
    }

    fn handle(&mut self, _: Input) -> Result {
        self.has_begun = true;
        Ok(())
    }

    fn tick(&mut self) -> Result {
        let step = self.life.board().clock().step();
        // An odd number of steps, or a blinker would seem to stand still.
        Ok(self.life.run(((step / 12) | 1).min(self.steps - step))?)
    }
}
