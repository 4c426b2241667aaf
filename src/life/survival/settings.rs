//! The settings that a world of Survival starts from.

use std::num::NonZeroU64;

use crate::{
    grid::{CellRect, Clock, Edges, Share, Size},
    life::{LifeError, LifeRule, Pattern, Space, limits, soup::soup},
};

/// All that decides how a world of Survival starts and runs.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SurvivalSettings {
    /// The rule that each test applies to one cell.
    pub rule: LifeRule,
    /// A torus, walls, or an open world that grows.
    pub edges: Edges,
    /// The rectangle that cells are first picked from. Its top left cell is (0, 0).
    pub size: Size,
    /// The first live cells.
    pub founders: Founders,
    /// How many tests make a step.
    pub picks: NonZeroU64,
    /// The seed of the founders and of every pick.
    pub seed: u64,
}

/// The first live cells of Survival. They cannot die until the first birth.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Founders {
    /// This share of the cells, chosen at random.
    Share(Share),
    /// This many cells, chosen at random.
    Count(u64),
    /// These cells, where they lie.
    Pattern(Pattern),
}

impl SurvivalSettings {
    /// The most cells that the rectangle may have.
    pub const MOST_CELLS: u64 = limits::MOST_SURVIVAL_CELLS;
    /// The most cells along one side of it.
    pub const LONGEST_SIDE: u64 = limits::LONGEST_SURVIVAL_SIDE;

    /// The classroom exercise: an open world that starts 50×50, with exactly half its cells alive.
    pub fn classic(seed: u64) -> Self {
        Self {
            rule: LifeRule::SURVIVAL,
            edges: Edges::Open,
            size: Size::CLASSIC,
            founders: Founders::Share(Share::percent(50)),
            picks: NonZeroU64::MIN,
            seed,
        }
    }

    /// Whether a world can be started on these settings. Nothing is allocated.
    pub fn check(&self) -> Result<(), LifeError> {
        self.rule.check_on(self.edges)?;
        Self::check_area(&self.size.into())?;
        match &self.founders {
            &Founders::Count(count) if count > self.size.area() => {
                Err(LifeError::TooManyFounders(count, self.size))
            }
            Founders::Pattern(pattern) => {
                self.space().check_holds(pattern)?;
                Self::check_area(&pattern.bounds().union(&self.size.into()))
            }
            Founders::Count(_) | Founders::Share(_) => Ok(()),
        }
    }

    pub(crate) fn check_area(area: &CellRect) -> Result<(), LifeError> {
        let fits = area.area() <= Self::MOST_CELLS && area.width().max(area.height()) <= Self::LONGEST_SIDE;
        if fits { Ok(()) } else { Err(LifeError::SurvivalTooLarge(area.width(), area.height())) }
    }

    pub(super) fn space(&self) -> Space {
        Space::new(self.edges, self.size)
    }

    /// The cells at step 0. The settings must have passed [`check`](Self::check).
    pub(super) fn first_cells(&self) -> Pattern {
        let count = match &self.founders {
            Founders::Pattern(pattern) => return pattern.clone(),
            Founders::Count(count) => *count,
            Founders::Share(share) => share.part_of(self.size.area()),
        };
        soup(self.size, count, &mut Clock::new(self.seed, 0).random("survival founders"))
    }
}
