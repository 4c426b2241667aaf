//! A world of Life or Survival as a pattern file holds it.

use bevy::math::I64Vec2;

use super::birth_from_nothing::Convention;
use crate::{
    grid::CellRect,
    life::{LifeRule, Pattern, RuleText, Space, editing::Cells},
};

pub(crate) struct LifeWorld {
    pub(super) cells: Pattern,
    pub(super) rule: LifeRule,
    pub(super) space: Space,
    pub(super) generation: u64,
}

impl LifeWorld {
    pub(crate) fn of(board: &impl Cells) -> Self {
        let cells = board.live_cells().into_owned();
        Self { cells, rule: board.rule(), space: board.space(), generation: board.generation() }
    }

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
