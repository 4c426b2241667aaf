//! What a tab of cells needs of its kind of board, and the boards that it shows.

use std::time::Duration;

use bevy::prelude::*;

use crate::{
    behaviour::sealed,
    grid::Neighbourhood,
    language::tr_noop,
    life::{Automaton, LifeModel, SurvivalModel, model::CellKind},
    model::{Model, Opening},
    window::{kit::plot::Trace, session::Tab},
};

pub(crate) const LIFE_TAB: Tab = Tab(LifeModel::NAME);
pub(crate) const SURVIVAL_TAB: Tab = Tab(SurvivalModel::NAME);

/// A kind of board that has a tab. Items named as in `Driver` mean the same here.
pub(crate) trait CellModel: CellKind {
    const TAB: Tab = Tab(<Self::Step as sealed::Model>::NAME);
    /// Whether every cell is updated at each step, rather than only when it is picked.
    const IS_SYNCHRONOUS: bool;
    /// How each of [`plotted`](Self::plotted) is kept.
    const TRACE: Trace;
    const SPEEDS: &[f64];
    const FIRST_SPEED: usize;
    const FRAME_BUDGET: Duration;
    const MOST_STEPS_AT_ONCE: u64 = u64::MAX;

    fn open(world: &mut World, opening: Opening) -> Result;
    /// What is plotted.
    fn plotted(&self) -> Vec<f64>;
    /// Whether no step can change a cell.
    fn is_at_rest(&self) -> bool;

    /// As [`LifeBoard::prepare`](crate::life::LifeBoard::prepare).
    fn prepare(&mut self, _steps: u64, _wants_leaps: bool) -> Result<bool> {
        Ok(true)
    }

    /// Whether a single step may take several frames.
    fn is_leaping(&self) -> bool {
        false
    }

    /// Readies a board that comes from elsewhere for the window.
    fn adopt(&mut self) -> Result {
        Ok(())
    }

    fn step_noun(&self) -> &'static str {
        tr_noop("step")
    }
}

#[derive(Resource)]
pub(crate) struct Run<B: CellModel> {
    /// The same start under other neighbourhoods, each in a world of its own.
    pub(crate) rivals: Vec<Automaton<B>>,
    /// For each board, a trace of each of its figures.
    pub(crate) traces: Vec<Vec<Trace>>,
    /// How many steps are made in place of each: a power of 2.
    pub(crate) stride: u64,
}

impl<B: CellModel> Run<B> {
    /// The window's own board, which is `first`, and then its rivals.
    pub(crate) fn boards<'a>(&'a self, first: &'a B) -> impl Iterator<Item = &'a B> {
        [first].into_iter().chain(self.rivals.iter().map(Automaton::board))
    }

    pub(crate) fn rival_neighbourhoods(&self) -> Vec<Neighbourhood> {
        self.rivals
            .iter()
            .filter_map(|rival| Some(rival.board().cell_rule().counts()?.neighbourhood()))
            .collect()
    }
}
