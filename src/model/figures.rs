//! What a model reports: a run's figures, a sweep's columns, and how a run ended.

use crate::behaviour::Unit;

/// One entry in a table.
#[derive(Clone, Copy)]
pub(crate) enum Figure {
    Count(u64),
    /// `None` if there was nothing to measure.
    Measured(Unit, Option<f64>),
}

impl Figure {
    pub(crate) fn to_text(self) -> String {
        match self {
            Self::Count(count) => count.to_string(),
            Self::Measured(unit, figure) => unit.in_table(figure),
        }
    }

    pub(crate) fn value(self) -> Option<f64> {
        match self {
            Self::Count(count) => Some(count as f64),
            Self::Measured(_, figure) => figure,
        }
    }
}

/// A figure that every row of a sweep has.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Column {
    pub(crate) name: &'static str,
    pub(crate) description: &'static str,
    pub(crate) unit: Unit,
}

/// How a run stood at its last step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    /// It has been settled since this step.
    Settled(u64),
    /// It has not settled, and yet nothing can change.
    Stuck,
    Moving,
}

impl Ending {
    pub(crate) const fn settled_at(self) -> Option<u64> {
        if let Self::Settled(step) = self { Some(step) } else { None }
    }

    pub(crate) const fn word(self) -> &'static str {
        match self {
            Self::Settled(_) => "settled",
            Self::Stuck => "stuck",
            Self::Moving => "moving",
        }
    }
}
