//! The rule of Life: which numbers of live neighbours give birth and survival.

use crate::{grid::Neighbourhood, language::tr_noop};

/// The numbers of live neighbours on which a dead cell is born and a live one survives.
///
/// It reads and prints in Golly's spellings:
///
/// ```
/// use neighbours::prelude::*;
///
/// assert_eq!("23/3".parse(), Ok(LifeRule::CONWAY));
/// let on_the_cross = LifeRule::CONWAY.on(Neighbourhood::Cross)?;
/// assert_eq!(on_the_cross.to_string(), "R2,C2,S2-3,B3,N+");
/// # Ok::<(), LifeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LifeRule {
    /// Bit `n` stands for `n` neighbours.
    pub(super) birth: u32,
    pub(super) survival: u32,
    pub(super) neighbourhood: Neighbourhood,
}

/// What a rule makes of one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// It was dead, and comes to life.
    Born,
    /// It was dead, and stays so.
    StaysEmpty,
    /// It was alive, and stays so.
    Lives,
    /// It dies, with fewer neighbours than any number that it could survive on.
    Lonely,
    /// It dies, with any other number of neighbours.
    Crowded,
}

impl Outcome {
    /// Whether the cell is alive afterwards.
    pub const fn is_alive(self) -> bool {
        matches!(self, Self::Born | Self::Lives)
    }

    /// Whether the cell is born or dies.
    pub const fn is_change(self) -> bool {
        matches!(self, Self::Born | Self::Lonely | Self::Crowded)
    }

    /// The outcome as words that follow "it", such as tr_noop("is born").
    pub(crate) const fn in_words(self) -> &'static str {
        match self {
            Self::Born => tr_noop("is born"),
            Self::StaysEmpty => tr_noop("stays empty"),
            Self::Lives => tr_noop("lives"),
            Self::Lonely => tr_noop("dies of loneliness"),
            Self::Crowded => tr_noop("dies of crowding"),
        }
    }
}

impl Default for LifeRule {
    fn default() -> Self {
        Self::CONWAY
    }
}

impl LifeRule {
    /// B3/S23 on the Moore neighbourhood.
    pub const CONWAY: Self = Self { birth: 0b1000, survival: 0b1100, neighbourhood: Neighbourhood::Moore };

    /// B1234/S1234 on the Moore neighbourhood, the rule of Survival.
    pub const SURVIVAL: Self = Self { birth: 0b11110, survival: 0b11110, ..Self::CONWAY };

    /// The same numbers on another neighbourhood, less any that it has too few cells for.
    pub(crate) const fn cut_to(self, neighbourhood: Neighbourhood) -> Self {
        let possible = (2 << neighbourhood.cells()) - 1;
        Self { birth: self.birth & possible, survival: self.survival & possible, neighbourhood }
    }

    /// This rule with the opposite outcome for a live or dead cell that has so many `neighbours`.
    pub(crate) const fn toggled(self, is_alive: bool, neighbours: u8) -> Self {
        if is_alive {
            Self { survival: self.survival ^ 1 << neighbours, ..self }
        } else {
            Self { birth: self.birth ^ 1 << neighbours, ..self }
        }
    }

    /// Who counts as a neighbour.
    pub const fn neighbourhood(self) -> Neighbourhood {
        self.neighbourhood
    }

    /// The numbers of live neighbours that bring a dead cell to life, lowest first.
    pub fn birth(self) -> impl Iterator<Item = u8> + Clone {
        counts_in(self.birth)
    }

    /// The numbers of live neighbours that keep a cell alive, lowest first.
    pub fn survival(self) -> impl Iterator<Item = u8> + Clone {
        counts_in(self.survival)
    }

    /// What becomes of a cell with so many live `neighbours`.
    pub fn outcome(self, is_alive: bool, neighbours: u8) -> Outcome {
        let has = |counts: u32| counts.unbounded_shr(neighbours.into()) & 1 == 1;
        match is_alive {
            false if has(self.birth) => Outcome::Born,
            false => Outcome::StaysEmpty,
            true if has(self.survival) => Outcome::Lives,
            true if neighbours < self.survival().next().unwrap_or(1) => Outcome::Lonely,
            true => Outcome::Crowded,
        }
    }

    pub(crate) const fn has_birth_from_nothing(self) -> bool {
        self.birth & 1 == 1
    }
}

pub(super) fn counts_in(bits: u32) -> impl Iterator<Item = u8> + Clone {
    (0..32).filter(move |count| bits >> count & 1 == 1)
}
