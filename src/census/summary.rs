//! The counts and record holders of one rule's census.

use std::{cmp::Reverse, collections::BTreeMap};

use super::{Ending, Trial};
use crate::language::tr_noop;

/// The counts over all the patterns of one task.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// How many patterns there are.
    pub patterns: u64,
    /// How many end with fewer cells than they began with, the dead included.
    pub shrank: u64,
    /// How many end with more cells than they began with.
    pub grew: u64,
    /// How many end with as many cells as they began with.
    pub same: u64,
    /// How many died out. The empty pattern is not counted.
    pub died: u64,
    /// How many end with each population.
    pub final_populations: BTreeMap<u64, u64>,
    /// How many died at each step.
    pub steps_to_die: BTreeMap<u64, u64>,
    /// How many oscillate with each period.
    pub periods: BTreeMap<u64, u64>,
    /// The pattern that took the most steps to die.
    pub longest_to_die: Option<Record>,
    /// The pattern that ends with the most cells.
    pub largest: Option<Record>,
    /// The oscillator with the longest period.
    pub longest_period: Option<Record>,
    endings: [u64; Ending::NAMES.len()],
}

/// A record and its holder. A tie goes to the pattern with the fewest cells, then the lowest number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The steps or cells that make it a record.
    pub figure: u64,
    /// The pattern's number.
    pub pattern: u32,
    /// What became of it.
    pub trial: Trial,
}

impl Summary {
    pub(super) fn of(groups: &[Group]) -> Self {
        let period = |trial: &Trial| {
            trial.ending.period().filter(|_| matches!(trial.ending, Ending::Oscillating { .. }))
        };
        let record = |figure: &dyn Fn(&Trial) -> Option<u64>| {
            let entries = groups.iter().filter_map(|group| {
                Some(Record { figure: figure(&group.trial)?, pattern: group.first, trial: group.trial })
            });
            entries.min_by_key(|entry| (Reverse(entry.figure), entry.trial.initial, entry.pattern))
        };
        let mut summary = Self {
            longest_to_die: record(&|trial| trial.died_at),
            largest: record(&|trial| (trial.last > 0).then_some(trial.last)),
            longest_period: record(&period),
            ..Self::default()
        };
        for &Group { trial, patterns, .. } in groups {
            summary.patterns += patterns;
            summary.endings[trial.ending.index()] += patterns;
            *match trial.last.cmp(&trial.initial) {
                std::cmp::Ordering::Less => &mut summary.shrank,
                std::cmp::Ordering::Equal => &mut summary.same,
                std::cmp::Ordering::Greater => &mut summary.grew,
            } += patterns;
            *summary.final_populations.entry(trial.last).or_default() += patterns;
            if let Some(step) = trial.died_at {
                summary.died += patterns;
                *summary.steps_to_die.entry(step).or_default() += patterns;
            }
            if let Some(period) = period(&trial) {
                *summary.periods.entry(period).or_default() += patterns;
            }
        }
        summary
    }

    /// The mean steps to die of the patterns that died, if any did.
    pub fn mean_steps_to_die(&self) -> Option<f64> {
        let total: u128 =
            self.steps_to_die.iter().map(|(&step, &patterns)| u128::from(step) * u128::from(patterns)).sum();
        (self.died > 0).then(|| total as f64 / self.died as f64)
    }

    /// How many have each kind of [`Ending`], by its name.
    pub fn endings(&self) -> impl Iterator<Item = (&'static str, u64)> {
        Ending::NAMES.into_iter().zip(self.endings)
    }

    pub(crate) fn share(&self, patterns: u64) -> f64 {
        patterns as f64 / self.patterns as f64
    }

    /// How many shrank, grew, stayed the same size and died.
    pub(crate) fn sizes(&self) -> [u64; 4] {
        [self.shrank, self.grew, self.same, self.died]
    }

    /// The records that have a holder, with their titles.
    pub(crate) fn records(&self) -> impl Iterator<Item = (&'static str, Record)> {
        [
            (tr_noop("Longest to die"), self.longest_to_die),
            (tr_noop("Largest"), self.largest),
            (tr_noop("Longest period"), self.longest_period),
        ]
        .into_iter()
        .filter_map(|(title, record)| Some((title, record?)))
    }
}

/// The patterns whose trials are alike in every respect.
pub(crate) struct Group {
    pub(crate) trial: Trial,
    pub(crate) patterns: u64,
    /// The lowest number of a pattern in the group.
    pub(crate) first: u32,
}
