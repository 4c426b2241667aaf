//! A world of Life or Survival as a pattern file holds it.

use bevy::math::I64Vec2;

use super::birth_from_nothing::Convention;
use crate::life::{CellRule, CellSet, LifeError, Pattern, RuleText, Space, editing::Cells};

pub(crate) struct LifeWorld {
    pub(super) cells: CellSet,
    pub(super) rule: CellRule,
    pub(super) space: Space,
    pub(super) generation: u128,
}

impl LifeWorld {
    pub(crate) fn of(board: &impl Cells) -> Self {
        Self {
            cells: board.cell_set(),
            rule: board.cell_rule(),
            space: board.space(),
            generation: board.generation(),
        }
    }

    /// The rule and the world, as a header gives them.
    pub(super) fn spelling(&self) -> String {
        RuleText::spell(self.rule, self.space)
    }

    /// The cell that files count from.
    pub(super) fn middle(&self) -> I64Vec2 {
        self.space.middle()
    }

    /// The cells that a file draws, which under a B0 rule may be the dead ones.
    pub(super) fn as_drawn(&self) -> Result<Pattern, LifeError> {
        let cells = self.cells.clone().into_pattern()?;
        match self.space.size().filter(|_| self.convention().is_inverted_at(self.generation)) {
            Some(size) => cells.inverted_on(size),
            None => Ok(cells),
        }
    }

    pub(super) fn convention(&self) -> Convention {
        Convention::of(self.rule, &self.spelling())
    }

    /// What to tell whoever writes it as RLE or macrocell.
    pub(crate) fn rle_notes(&self) -> impl Iterator<Item = &'static str> {
        self.convention().notes(self.generation, self.space)
    }
}
