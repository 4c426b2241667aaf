//! The challenge to place five founders that multiply quickly.

use bevy::prelude::*;

use super::puzzles::{Puzzles, SEED, idle, text_of};
use crate::{
    exhibit::{
        Act, Input, Page, Touch,
        page::Goals,
        worlds::{square, survival_board, survival_on},
    },
    grid::{Edges, Position, Random},
    life::{Founders, Survival},
};

const COUNT: usize = 5;
const MOST_TESTS: u64 = 2000;

#[derive(Clone, Copy)]
struct Puzzle {
    side: u32,
    /// It decides which cells are tested.
    seed: u64,
    /// The population to reach.
    goal: u64,
}

impl Puzzle {
    fn world(self, founders: &[Position]) -> Result<Survival> {
        survival_on(self.side, Edges::Walls, Founders::Pattern(founders.iter().copied().collect()), self.seed)
    }

    fn is_decided(self, survival: &Survival) -> bool {
        let board = survival.board();
        board.population() >= self.goal || board.tests() >= MOST_TESTS || board.frozen_since().is_some()
    }

    /// Tries founders at random. Three stars are for the third best try, so they can be won, and seldom by luck.
    fn find_goals(self, random: &mut Random) -> Result<Option<Goals>> {
        let (mut cells, mut tests) = (Vec::from_iter(square(self.side).positions()), Vec::new());
        for _ in 0..40 {
            random.shuffle(&mut cells);
            let mut survival = self.world(&cells[..COUNT])?;
            while !self.is_decided(&survival) {
                survival.step()?;
            }
            tests.extend((survival.board().population() >= self.goal).then(|| survival.board().tests()));
        }
        tests.sort_unstable();
        let goals = tests.get(2).zip(tests.get(12)).filter(|(three, two)| three < two);
        Ok(goals.map(|(&three, &two)| Goals([MOST_TESTS, two, three])))
    }
}

pub(crate) struct FiveFounders {
    puzzle: Puzzle,
    goals: Goals,
    puzzles: Puzzles,
    /// The founders, in the order that they were placed.
    founders: Vec<Position>,
    /// The founders before each tap.
    earlier: Vec<Vec<Position>>,
    survival: Survival,
    is_entered: bool,
}

impl FiveFounders {
    pub(crate) fn new(seed: u64) -> Result<Self> {
        Self::of(Puzzle { side: 12, seed: SEED, goal: 50 }, Goals([MOST_TESTS, 140, 110]), Puzzles::new(seed))
    }

    fn of(puzzle: Puzzle, goals: Goals, puzzles: Puzzles) -> Result<Self> {
        let (founders, earlier) = default();
        Ok(Self {
            puzzle,
            goals,
            puzzles,
            founders,
            earlier,
            survival: puzzle.world(&[])?,
            is_entered: false,
        })
    }

    /// The board is of another size than the last, so that it is seen to be new.
    fn deal(&self) -> Result<Self> {
        let mut puzzles = self.puzzles;
        loop {
            let seed = puzzles.next();
            let mut random = Random::from_key(seed);
            let side = 9 + random.below(7);
            let puzzle = Puzzle { side, seed, goal: u64::from(side * side / 15 * 5) };
            if side != self.puzzle.side
                && let Some(goals) = puzzle.find_goals(&mut random)?
            {
                return Self::of(puzzle, goals, puzzles);
            }
        }
    }

    fn is_running(&self) -> bool {
        self.is_entered && !self.puzzle.is_decided(&self.survival)
    }

    fn tap(&mut self, cell: Position) {
        self.earlier.push(self.founders.clone());
        if self.founders.contains(&cell) {
            return self.founders.retain(|&founder| founder != cell);
        }
        self.founders.push(cell);
        self.founders.drain(..self.founders.len().saturating_sub(COUNT));
    }
}

impl Act for FiveFounders {
    fn page(&self) -> Page {
        let (board, is_over) = (self.survival.board(), self.is_entered && !self.is_running());
        let score = self.goals.score(board.tests()).filter(|_| board.population() >= self.puzzle.goal);
        let line = self.goals.line(text_of("challenge-founders", score, is_over), score);
        Page {
            line: line.with("founders", COUNT).with("goal", self.puzzle.goal),
            hint: Goals::nudge(score, "won.need"),
            boards: vec![survival_board(&self.survival)],
            touch: if self.is_entered { Touch::Nothing } else { Touch::Taps },
            buttons: vec![if is_over { "challenge-founders.move" } else { "run" }, "undo", "another"],
            idle_buttons: idle([
                ("run", self.founders.len() == COUNT && !self.is_entered),
                ("undo", !self.earlier.is_empty()),
            ]),
            is_running: self.is_running(),
            is_unranked: self.puzzles.is_fresh(),
            score,
            ..default()
        }
    }

    fn handle(&mut self, input: Input) -> Result {
        match input {
            Input::Tap(cell) => self.tap(cell),
            Input::Press("undo") => self.founders = self.earlier.pop().unwrap_or_default(),
            Input::Press("another") => *self = self.deal()?,
            _ => (),
        }
        (self.survival, self.is_entered) = (self.puzzle.world(&self.founders)?, input == Input::Press("run"));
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
