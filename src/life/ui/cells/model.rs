//! What a tab of cells needs of its kind of board, and the boards that it shows.

use std::time::Duration;

use bevy::prelude::*;

use crate::{
    behaviour::sealed,
    grid::{CellRect, Neighbourhood},
    life::{Automaton, LifeModel, SurvivalModel, editing::Cells},
    model::{Model, ModelId, Opening},
    text::CommandLine,
    window::{kit::plot::Trace, session::Tab},
};

pub(crate) const LIFE_TAB: Tab = Tab(LifeModel::NAME);
pub(crate) const SURVIVAL_TAB: Tab = Tab(SurvivalModel::NAME);

/// A kind of board that has a tab. Items named as in `Driver` mean the same here.
pub(crate) trait CellModel: Cells {
    const MODEL: ModelId;
    const TAB: Tab = Tab(<Self::Step as sealed::Model>::NAME);
    /// Whether every cell is updated at each step, rather than only when it is picked.
    const IS_SYNCHRONOUS: bool;
    /// How each of [`figures`](Self::figures) is kept.
    const TRACE: Trace;
    const SPEEDS: &[f64];
    const FIRST_SPEED: usize;
    const FRAME_BUDGET: Duration;

    fn open(world: &mut World, opening: Opening) -> Result;
    /// What is plotted.
    fn figures(&self) -> Vec<f64>;
    /// Whether no step can change a cell.
    fn is_at_rest(&self) -> bool;
    /// How many of `steps` steps can be made without a noticeable pause.
    fn steps_in_a_moment(&self, steps: u64) -> u64;
    /// The rectangle that is drawn as the ground, unless that is the whole plane.
    fn ground(&self) -> Option<CellRect>;

    /// Whether the live cells are founders that cannot die.
    fn is_immune(&self) -> bool {
        false
    }

    fn step_noun(&self) -> &'static str {
        "step"
    }

    /// Adds the flags for any settings beyond the rule, the behaviours and the seed.
    fn further_flags(&self, line: CommandLine) -> CommandLine {
        line
    }
}

#[derive(Resource)]
pub(crate) struct Run<B: CellModel> {
    /// The same start under other neighbourhoods, each in a world of its own.
    pub(crate) rivals: Vec<Automaton<B>>,
    /// For each board, a trace of each of its figures.
    pub(crate) traces: Vec<Vec<Trace>>,
}

impl<B: CellModel> Run<B> {
    /// The window's own board, which is `first`, and then its rivals.
    pub(crate) fn boards<'a>(&'a self, first: &'a B) -> impl Iterator<Item = &'a B> {
        [first].into_iter().chain(self.rivals.iter().map(Automaton::board))
    }

    pub(crate) fn rival_neighbourhoods(&self) -> Vec<Neighbourhood> {
        self.rivals.iter().map(|rival| rival.board().rule().neighbourhood()).collect()
    }
}
