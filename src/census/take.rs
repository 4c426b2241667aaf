//! Running every shape, on all cores.

use std::sync::Arc;

use bevy::platform::collections::HashMap;
use rayon::prelude::*;

use super::{
    CensusError, CensusSettings, Progress, Summary, Trial, shapes::Shapes, summary::Group, trial::follow,
};
use crate::{
    life::{CellRule, LifeRule},
    platform::{IS_BROWSER, threads::yield_if_due, without_yielding},
};

/// How many trials are held in memory at once, before they are grouped. A page stands still for one batch.
const BATCH: usize = if IS_BROWSER { 16 } else { 1 << 16 };

/// The fate of every pattern under each rule.
pub struct Census {
    settings: CensusSettings,
    tasks: Vec<Task>,
}

/// The fate of every pattern under one rule.
pub struct Task {
    rule: LifeRule,
    cell_rule: CellRule,
    shapes: Arc<Shapes>,
    /// Millions of shapes have only thousands of different trials, so each holds a place in `groups`.
    group_of_shape: Vec<u32>,
    groups: Vec<Group>,
    summary: Summary,
}

impl Census {
    /// Runs every pattern under every rule, on all cores.
    pub fn take(settings: &CensusSettings) -> Result<Self, CensusError> {
        without_yielding(Self::take_watched(settings, &Progress::default()))
    }

    pub(crate) async fn take_watched(
        settings: &CensusSettings,
        progress: &Progress,
    ) -> Result<Self, CensusError> {
        settings.check()?;
        let (shapes, mut tasks) = (Arc::new(Shapes::new(settings).await), Vec::new());
        for &rule in &settings.rules {
            tasks.push(Task::run(settings, rule, shapes.clone(), progress).await?);
        }
        Ok(Self { settings: settings.clone(), tasks })
    }

    /// The settings that the census was taken with.
    pub fn settings(&self) -> &CensusSettings {
        &self.settings
    }

    /// The results, in the order of the settings' rules.
    pub fn tasks(&self) -> &[Task] {
        &self.tasks
    }
}

impl Task {
    async fn run(
        settings: &CensusSettings,
        rule: LifeRule,
        shapes: Arc<Shapes>,
        progress: &Progress,
    ) -> Result<Self, CensusError> {
        let follow = follow(settings, rule, progress);
        let run_few = |firsts: &[u32]| {
            let trials = firsts.iter().map(|&first| Ok((follow(first)?, shapes.weight(first))));
            let trials = trials.collect::<Result<Vec<_>, CensusError>>()?;
            progress.add(trials.iter().map(|(_, patterns)| patterns).sum());
            Ok(trials)
        };

        let (mut groups, mut places) = (Vec::<Group>::new(), HashMap::new());
        let mut group_of_shape = Vec::with_capacity(shapes.firsts.len());
        for batch in shapes.firsts.chunks(BATCH) {
            yield_if_due().await;
            let trials = batch.par_chunks(16).map(run_few).collect::<Result<Vec<_>, CensusError>>()?;
            for ((trial, patterns), &first) in trials.into_iter().flatten().zip(batch) {
                let place = *places.entry(trial).or_insert_with(|| {
                    groups.push(Group { trial, patterns: 0, first });
                    groups.len() - 1
                });
                groups[place].patterns += patterns;
                group_of_shape.push(place as u32);
            }
        }
        Ok(Self {
            rule,
            cell_rule: settings.in_force(rule),
            summary: Summary::of(&groups),
            shapes,
            group_of_shape,
            groups,
        })
    }

    /// The rule, and with it the neighbourhood.
    pub fn rule(&self) -> LifeRule {
        self.rule
    }

    /// The rule that was run: [`rule`](Self::rule), unless the settings have a `cell_rule`.
    pub fn cell_rule(&self) -> CellRule {
        self.cell_rule
    }

    /// The counts over all patterns.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    /// What became of pattern `number`, if the box has one of that number.
    pub fn trial(&self, number: u32) -> Option<Trial> {
        (u64::from(number) < self.summary.patterns).then(|| self.groups[self.group_of(number)].trial)
    }

    pub(crate) fn groups(&self) -> &[Group] {
        &self.groups
    }

    /// The place in [`groups`](Self::groups) of a pattern that the box has.
    pub(crate) fn group_of(&self, number: u32) -> usize {
        self.group_of_shape[self.shapes.index_of(number)] as usize
    }

    /// One pattern of each shape whose trial `is_wanted`.
    pub(crate) fn shapes_where(&self, is_wanted: impl Fn(&Trial) -> bool) -> Vec<u32> {
        let wanted: Vec<_> = self.groups.iter().map(|group| is_wanted(&group.trial)).collect();
        let shapes = self.shapes.firsts.iter().zip(&self.group_of_shape);
        shapes.filter(|&(_, &group)| wanted[group as usize]).map(|(&first, _)| first).collect()
    }
}
