//! What the cells in a file mean under a rule with birth on 0 neighbours.
//!
//! Golly keeps the background of such a rule dead by storing the opposite cells whenever it is alive,
//! and its files hold what it stores. Its Larger than Life algorithm stores the true cells.

use crate::life::{CellRule, RuleText, Space};

/// How a file and Golly treat one rule, as it is spelt.
#[derive(Clone, Copy)]
pub(super) struct Convention {
    /// Whether Golly stores the opposite cells at even generations, and at odd ones.
    is_inverted: [bool; 2],
}

impl Convention {
    pub(super) const TRUE_CELLS: Self = Self { is_inverted: [false; 2] };

    pub(super) fn of(rule: CellRule, spelling: &str) -> Self {
        if !rule.has_birth_from_nothing() || rule.states() > 2 || RuleText::is_ranged(spelling) {
            return Self::TRUE_CELLS;
        }
        let background_survives = rule.lives(true, rule.offsets().into_iter());
        Self { is_inverted: [background_survives, true] }
    }

    pub(super) const fn is_inverted_at(self, generation: u128) -> bool {
        self.is_inverted[(generation % 2) as usize]
    }

    /// What to tell whoever reads or writes a file of this `generation` and `space`.
    pub(super) fn notes(self, generation: u128, space: Space) -> impl Iterator<Item = &'static str> {
        let inverted = "under this B0 rule the file draws the dead cells, as Golly does";
        let walls = "under a B0 rule Golly's walls are not always dead, so its run differs near them";
        let is_walled = matches!(space, Space::Walls(_)) && self.is_inverted.contains(&true);
        [self.is_inverted_at(generation).then_some(inverted), is_walled.then_some(walls)]
            .into_iter()
            .flatten()
    }
}
