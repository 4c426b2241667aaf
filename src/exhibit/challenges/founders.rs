//! The challenge to place five founders that multiply quickly.

use bevy::prelude::*;

use super::puzzles::{SEED, text_of};
use crate::{
    exhibit::{
        Act, Input, Page, Touch,
        page::Goals,
        worlds::{survival_board, survival_on},
    },
    grid::{Edges, Position},
    life::{Founders, Pattern, Survival},
};

pub(crate) struct FiveFounders {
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

    pub(crate) fn new() -> Result<Self> {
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
