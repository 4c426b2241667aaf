//! A world of Life or Survival as a pattern file holds it.

use bevy::math::I64Vec2;

use super::birth_from_nothing::Convention;
use crate::{
    grid::CellRect,
    life::{LifeBoard, LifeRule, Pattern, RuleText, Space, SurvivalBoard},
};

pub(crate) struct LifeWorld {
    pub(super) cells: Pattern,
    pub(super) rule: LifeRule,
    pub(super) space: Space,
    pub(super) generation: u64,
}

impl LifeWorld {
    /// The rule and the world, as a header gives them.
    pub(super) fn spelling(&self) -> String {
        RuleText::spell(self.rule, self.space)
    }

    /// The cell that files count from.
    pub(super) fn middle(&self) -> I64Vec2 {
        self.space.size().map_or(I64Vec2::ZERO, |size| CellRect::from(size).extent() / 2)
    }

    pub(super) fn convention(&self) -> Convention {
        Convention::of(self.rule, &self.spelling())
    }

    /// What to tell whoever writes it as RLE.
    pub(crate) fn rle_notes(&self) -> impl Iterator<Item = &'static str> {
        self.convention().notes(self.generation, self.space)
    }
}

impl From<&LifeBoard> for LifeWorld {
    fn from(board: &LifeBoard) -> Self {
        Self {
            cells: board.pattern(),
            rule: board.rule(),
            space: board.space(),
            generation: board.generation(),
        }
    }
}

/// Survival's steps are not generations.
impl From<&SurvivalBoard> for LifeWorld {
    fn from(board: &SurvivalBoard) -> Self {
        Self { cells: board.pattern().clone(), rule: board.rule(), space: board.space(), generation: 0 }
    }
}
