//! The challenges in which a village is sorted by hand.

use bevy::prelude::*;

use super::puzzles::{Puzzles, SEED, idle, percent_alike, text_of};
use crate::{
    city::CityRule,
    exhibit::{Act, Input, Line, Page, Touch, page::Goals, worlds::Town},
    grid::Position,
};

/// Sorting a village by hand: in few moves, or so that it stays mixed.
pub(crate) struct ByHand {
    town: Town,
    moves: Vec<(Position, Position)>,
    must_mix: bool,
    goals: Goals,
    puzzles: Puzzles,
}

impl ByHand {
    pub(crate) fn new(must_mix: bool, seed: u64) -> Result<Self> {
        let goals = Goals(if must_mix { [65, 57, 50] } else { [u64::MAX, 9, 6] });
        Ok(Self {
            town: Town::village(SEED)?,
            moves: Vec::new(),
            must_mix,
            goals,
            puzzles: Puzzles::new(seed),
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
            line: goals
                .line(text_of(name, score, false), score)
                .with("threshold", self.town.world().resource::<CityRule>().threshold),
            boards: vec![if self.must_mix { self.town.page_board() } else { self.town.captioned(progress) }],
            meter: self.town.meter(&[("meter.stars", goals.0[2] as f64 / 100.0)]).filter(|_| self.must_mix),
            touch: if score.is_none() || self.must_mix { Touch::CarryAnyone } else { Touch::Nothing },
            hint: Goals::nudge(score, need),
            buttons: vec!["undo", "another"],
            idle_buttons: idle([("undo", moves > 0)]),
            has_equal_buttons: true,
            is_unranked: self.puzzles.is_fresh(),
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
