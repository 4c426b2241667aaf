//! The two histograms of a task, in bars that every report shares.

use std::ops::RangeInclusive;

use super::{Summary, Trial};
use crate::{language::tr_noop, words::count};

const MOST_BARS: u64 = 25;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Measure {
    FinalPopulation,
    StepsToDie,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Bar {
    pub(crate) values: RangeInclusive<u64>,
    pub(crate) patterns: u64,
}

impl Bar {
    pub(crate) fn label(&self) -> String {
        let (low, high) = (*self.values.start(), *self.values.end());
        if low == high { count(low) } else { format!("{}–{}", count(low), count(high)) }
    }
}

impl Measure {
    pub(crate) const BOTH: [Self; 2] = [Self::FinalPopulation, Self::StepsToDie];

    pub(crate) const fn title(self) -> &'static str {
        match self {
            Self::FinalPopulation => tr_noop("Final population"),
            Self::StepsToDie => tr_noop("Steps to die"),
        }
    }

    pub(crate) const fn of(self, trial: &Trial) -> Option<u64> {
        match self {
            Self::FinalPopulation => Some(trial.last),
            Self::StepsToDie => trial.died_at,
        }
    }

    /// The bars, all of one round width except that 0 has its own. Steps to die has none if nothing died.
    pub(crate) fn bars(self, summary: &Summary) -> Vec<Bar> {
        let counts = match self {
            Self::FinalPopulation => &summary.final_populations,
            Self::StepsToDie => &summary.steps_to_die,
        };
        let Some(&highest) = counts.keys().next_back() else { return Vec::new() };
        let width = round_step(highest, MOST_BARS);
        let ranges =
            (0..highest.div_ceil(width)).map(|index| index * width + 1..=(index + 1).saturating_mul(width));
        let zero = (self == Self::FinalPopulation).then_some(0..=0);
        let bar = |values: RangeInclusive<u64>| Bar {
            patterns: counts.range(values.clone()).map(|(_, patterns)| patterns).sum(),
            values,
        };
        zero.into_iter().chain(ranges).map(bar).collect()
    }
}

/// The least of 1, 2, 5, 10, 20… that reaches `highest` in at most `steps` steps.
pub(super) fn round_step(highest: u64, steps: u64) -> u64 {
    let mut round = (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
    round.find(|&step| highest.div_ceil(step) <= steps).unwrap_or(u64::MAX)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bars_hold_every_pattern_once_and_keep_the_dead_apart() {
        let mut summary = Summary::default();
        summary.final_populations.extend([(0, 7), (1, 1), (2, 2), (3, 4), (26, 8)]);
        let bars: Vec<_> =
            Measure::FinalPopulation.bars(&summary).iter().map(|bar| (bar.label(), bar.patterns)).collect();
        assert_eq!(bars[..3], [("0".into(), 7), ("1–2".into(), 3), ("3–4".into(), 4)]);
        assert_eq!(bars[13..], [("25–26".into(), 8)]);
        assert!(Measure::StepsToDie.bars(&summary).is_empty());
    }
}
