//! Making a rule, and refusing one that cannot be run.

use super::{LifeError, LifeRule};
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
