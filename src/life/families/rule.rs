//! What a rule of any family makes of one cell.

use bevy::math::IVec2;

use super::{RangedRule, RuleTable};
use crate::{
    grid::Neighbourhood,
    life::{LifeRule, rule::counts_in},
};

/// Any rule that Life can run: a [`LifeRule`], or one that is non-totalistic, hexagonal, Larger than Life or
/// Generations. It reads and prints in Golly's spellings.
///
/// A cell in state 0 is dead, and one in state 1 alive. With more states, a cell that dies first goes through
/// each of the rest, in which it is nobody's neighbour and cannot be born.
///
/// ```
/// use neighbours::prelude::*;
///
/// let brain: CellRule = "Brian's Brain".parse()?;
/// assert_eq!((brain.to_string().as_str(), brain.states()), ("/2/3", 3));
///
/// let mut settings = LifeSettings::classic(7);
/// settings.cell_rule = Some(brain);
/// Life::set_up(&settings)?.run(100)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CellRule {
    family: Family,
    states: u16,
}

/// How a rule decides on birth and survival.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Family {
    Counts(LifeRule),
    Table(RuleTable),
    Ranged(RangedRule),
}

impl From<LifeRule> for CellRule {
    fn from(rule: LifeRule) -> Self {
        Self { family: Family::Counts(rule), states: 2 }
    }
}

impl Default for CellRule {
    fn default() -> Self {
        LifeRule::CONWAY.into()
    }
}

impl CellRule {
    pub(crate) const MOST_STATES: u16 = 256;

    /// A table that only counts becomes those counts, so that each rule has one form.
    pub(crate) fn new(family: Family, states: u16) -> Self {
        let as_counts = |table: RuleTable| {
            let shapes = [
                (RuleTable::MOORE, Neighbourhood::Moore),
                (RuleTable::VON_NEUMANN, Neighbourhood::VonNeumann),
            ];
            shapes.into_iter().find_map(|(seen, neighbourhood)| {
                let [birth, survival] = table.counts(seen)?;
                Some(Family::Counts(LifeRule { birth, survival, neighbourhood }))
            })
        };
        let family = match family {
            Family::Table(table) if !table.is_hexagonal => as_counts(table).unwrap_or(family),
            _ => family,
        };
        Self { family, states: states.clamp(2, Self::MOST_STATES) }
    }

    /// How many states a cell has, from 2 to 256.
    pub const fn states(self) -> u16 {
        self.states
    }

    /// The same rule as a [`LifeRule`], if it is one.
    pub const fn as_life_rule(self) -> Option<LifeRule> {
        if let (Family::Counts(rule), 2) = (self.family, self.states) { Some(rule) } else { None }
    }

    pub(crate) const fn family(self) -> Family {
        self.family
    }

    /// The counts that it goes by, whatever its states.
    pub(crate) const fn counts(self) -> Option<LifeRule> {
        if let Family::Counts(rule) = self.family { Some(rule) } else { None }
    }

    /// The same on `neighbourhood`, less any counts that are too high for it. Another family stays as it is.
    pub(crate) fn cut_to(self, neighbourhood: Neighbourhood) -> Self {
        self.counts().map_or(self, |rule| Self { family: Family::Counts(rule.cut_to(neighbourhood)), ..self })
    }

    pub(crate) const fn radius(self) -> u32 {
        match self.family {
            Family::Counts(rule) => rule.neighbourhood().radius(),
            Family::Table(_) => 1,
            Family::Ranged(rule) => rule.radius,
        }
    }

    /// Its birth and survival as a table, if its radius is 1.
    pub(crate) fn table(self) -> Option<RuleTable> {
        match self.family {
            Family::Table(table) => Some(table),
            Family::Counts(rule) => (self.radius() == 1).then(|| RuleTable::of(rule)),
            Family::Ranged(_) => None,
        }
    }

    /// Whether its [`table`](Self::table) is the whole of it.
    pub(crate) const fn has_small_table(self) -> bool {
        self.states == 2 && self.radius() == 1 && !matches!(self.family, Family::Ranged(_))
    }

    /// Whether it has two states, treats all turns and flips alike, and reaches no further than a census's worlds allow.
    pub(crate) fn suits_a_census(self) -> bool {
        self.as_life_rule().is_some()
            || self.states == 2 && self.table().is_some_and(|table| table.is_isotropic())
    }

    pub(crate) const fn is_hexagonal(self) -> bool {
        matches!(self.family, Family::Table(RuleTable { is_hexagonal: true, .. }))
    }

    pub(crate) fn offsets(self) -> Vec<IVec2> {
        match self.family {
            Family::Counts(rule) => rule.neighbourhood().offsets().collect(),
            Family::Table(table) => RuleTable::offsets(table.neighbours()).collect(),
            Family::Ranged(rule) => rule.offsets().collect(),
        }
    }

    /// Whether a cell that is alive or dead is alive a step later, given the offsets of its `live` neighbours.
    pub(crate) fn lives(self, is_alive: bool, live: impl Iterator<Item = IVec2>) -> bool {
        match self.family {
            Family::Counts(rule) => rule.outcome(is_alive, live.count() as u8).is_alive(),
            Family::Table(table) => {
                table.lives(live.map(RuleTable::digit).sum::<u16>() | u16::from(is_alive) << 4)
            }
            Family::Ranged(rule) => rule.lives(is_alive, live.count() as u32),
        }
    }

    /// The state that follows `state`, given the offsets of the `live` neighbours.
    pub(crate) fn next_state(self, state: u8, live: impl Iterator<Item = IVec2>) -> u8 {
        match (state, state <= 1 && self.lives(state == 1, live)) {
            (_, true) => 1,
            (0, _) => 0,
            _ => ((u16::from(state) + 1) % self.states) as u8,
        }
    }

    pub(crate) fn has_birth_from_nothing(self) -> bool {
        self.lives(false, std::iter::empty())
    }

    /// The numbers of live neighbours for birth and for survival, unless it has a table that does not only count.
    pub(crate) fn lists(self) -> Option<[Vec<u8>; 2]> {
        let bits = match self.family {
            Family::Counts(rule) => [rule.birth, rule.survival],
            Family::Table(table) => table.counts(table.neighbours())?,
            Family::Ranged(_) => return None,
        };
        Some(bits.map(|counts| counts_in(counts).collect()))
    }
}
