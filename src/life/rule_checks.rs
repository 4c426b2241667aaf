//! Making a rule, and refusing one that cannot be run.

use super::{CellRule, LifeError, LifeRule};
use crate::grid::{Edges, Neighbourhood};

impl LifeRule {
    /// A rule from its two lists, unless a number is more than the neighbourhood has cells, or that is not
    /// among [`Neighbourhood::ALL`].
    pub fn new(
        birth: impl IntoIterator<Item = u8>,
        survival: impl IntoIterator<Item = u8>,
        neighbourhood: Neighbourhood,
    ) -> Result<Self, LifeError> {
        if neighbourhood.is_wide() {
            return Err(LifeError::TooWide(neighbourhood));
        }
        let add = |bits: u32, count: u8| {
            if count > neighbourhood.cells() {
                return Err(LifeError::CountTooHigh(count, neighbourhood));
            }
            Ok(bits | 1 << count)
        };
        Ok(Self {
            birth: birth.into_iter().try_fold(0, add)?,
            survival: survival.into_iter().try_fold(0, add)?,
            neighbourhood,
        })
    }

    /// The same numbers on another neighbourhood, unless that has too few cells for them.
    pub fn on(self, neighbourhood: Neighbourhood) -> Result<Self, LifeError> {
        Self::new(self.birth(), self.survival(), neighbourhood)
    }

    pub(crate) fn check_on(self, edges: Edges) -> Result<(), LifeError> {
        if self.has_birth_from_nothing() && edges == Edges::Open {
            return Err(LifeError::BirthFromNothing(self));
        }
        Ok(())
    }
}

impl TryFrom<CellRule> for LifeRule {
    type Error = LifeError;

    fn try_from(rule: CellRule) -> Result<Self, LifeError> {
        let cause = || {
            format!("{rule} is for Life only: here a rule has two states, and counts squares up to 2 away")
        };
        rule.as_life_rule().ok_or_else(|| LifeError::Unsuited(cause()))
    }
}

impl CellRule {
    /// The same counts on another neighbourhood, unless that has too few cells for them, or the rule has its own.
    pub(crate) fn on(self, neighbourhood: Option<Neighbourhood>) -> Result<Self, LifeError> {
        match (neighbourhood, self.counts()) {
            (None, _) => Ok(self),
            (Some(neighbourhood), Some(rule)) => rule.on(neighbourhood).map(|_| self.cut_to(neighbourhood)),
            (Some(Neighbourhood::Moore), None) if self.radius() == 1 && !self.is_hexagonal() => Ok(self),
            (Some(_), None) => Err(LifeError::Unsuited(format!("{self} has a neighbourhood of its own"))),
        }
    }
}
