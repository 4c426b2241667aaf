//! The settings that a world of Life starts from.

use std::borrow::Cow;

use super::{
    LifeError, LifeRule, Pattern, Space,
    engine::{TileEngine, check_fillable},
    soup::soup,
};
use crate::grid::{Clock, Edges, Share, Size};

/// All that decides how a world of Life starts and runs.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LifeSettings {
    /// Birth, survival and the neighbourhood.
    pub rule: LifeRule,
    /// A torus, walls or the open plane.
    pub edges: Edges,
    /// The size of the board, whose top left cell is (0, 0). On the open plane, that of the soup.
    pub size: Size,
    /// The share of cells that start alive, chosen at random.
    pub fill: Share,
    /// The cells to start from, where they lie. It takes the place of `fill`.
    pub start: Option<Pattern>,
    /// The seed of the soup.
    pub seed: u64,
    /// The generation that the file of `start` says it is at. Steps still count from 0.
    pub(crate) generation: u64,
}

impl LifeSettings {
    /// Conway's rule on a 50×50 torus that is 35% alive.
    pub fn classic(seed: u64) -> Self {
        Self {
            rule: LifeRule::CONWAY,
            edges: Edges::Torus,
            size: Size::CLASSIC,
            fill: Share::percent(35),
            start: None,
            seed,
            generation: 0,
        }
    }

    /// Conway's rule on the open plane, from `start`.
    pub fn open(start: Pattern) -> Self {
        Self { edges: Edges::Open, start: Some(start), ..Self::classic(0) }
    }

    /// Whether a world can be started on these settings. Nothing is allocated.
    pub fn check(&self) -> Result<(), LifeError> {
        TileEngine::check(self.rule, self.space())?;
        match &self.start {
            Some(start) => self.space().check_holds(start),
            None => check_fillable(self.size),
        }
    }

    pub(crate) fn space(&self) -> Space {
        Space::new(self.edges, self.size)
    }

    /// The cells at step 0. The settings must have passed [`check`](Self::check).
    pub(super) fn first_cells(&self) -> Cow<'_, Pattern> {
        let random = || Clock::new(self.seed, 0).random("life soup");
        match &self.start {
            Some(start) => Cow::Borrowed(start),
            None => Cow::Owned(soup(self.size, self.fill.part_of(self.size.area()), &mut random())),
        }
    }
}
