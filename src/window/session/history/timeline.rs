//! One run: snapshots here and there, and every change that was made to it on the way.

use std::sync::Arc;

use bevy::prelude::*;

use crate::{model::Saved, text::CommandLine};

/// The memory that one timeline may take, unless its first snapshot alone is more.
pub(crate) const MOST_BYTES: u64 = 256 << 20;
const MOST_KEYFRAMES: usize = 300;

/// Something that was done to a world between two steps. It touches nothing but the model, so that
/// it can be done again in any world.
#[derive(Clone)]
pub(crate) struct Change {
    pub(crate) kind: ChangeKind,
    pub(crate) bytes: u64,
    pub(crate) apply: Arc<dyn Fn(&mut World) -> Result + Send + Sync>,
}

impl Change {
    pub(crate) fn new(
        kind: ChangeKind,
        apply: impl Fn(&mut World) -> Result + Send + Sync + 'static,
    ) -> Self {
        Self { kind, bytes: 200, apply: Arc::new(apply) }
    }

    pub(crate) fn holding(self, bytes: usize) -> Self {
        Self { bytes: self.bytes + bytes as u64, ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ChangeKind {
    Edit,
    Rule,
    Behaviours,
}

#[derive(Clone)]
pub(crate) struct Keyframe {
    pub(crate) step: u64,
    /// How many of the changes had been made.
    pub(crate) changes: usize,
    /// The window's own world, and then any that it is compared with.
    pub(crate) worlds: Arc<[Saved]>,
    pub(crate) bytes: u64,
}

impl Keyframe {
    pub(crate) fn new(worlds: Vec<Saved>, changes: usize) -> Self {
        let (step, bytes) =
            (worlds.first().map_or(0, Saved::step), worlds.iter().map(|saved| saved.bytes()).sum());
        Self { step, changes, worlds: worlds.into(), bytes }
    }
}

/// Where a run's first world came from, as far as a command line can say.
#[derive(Clone, Default)]
pub(crate) struct Origin {
    /// The beginning of a command that makes it.
    pub(crate) source: Option<CommandLine>,
    pub(crate) is_saved: bool,
    pub(crate) is_by_hand: bool,
}

/// "Step N" is the world after N steps and after every change that was made there.
#[derive(Clone, Default)]
pub(crate) struct Timeline {
    /// Tells it from the tab's other runs.
    pub(crate) run: u64,
    /// In order. There is always one for the start, once a run has begun.
    pub(crate) keyframes: Vec<Keyframe>,
    /// In order, each with its step.
    pub(crate) changes: Vec<(u64, Change)>,
    /// The furthest step that has been reached.
    pub(crate) end: u64,
    pub(crate) origin: Origin,
}

impl Timeline {
    pub(crate) fn first(&self) -> u64 {
        self.keyframes.first().map_or(0, |keyframe| keyframe.step)
    }

    /// How many changes have been made by `step`.
    pub(crate) fn changes_by(&self, step: u64) -> usize {
        self.changes.partition_point(|&(at, _)| at <= step)
    }

    /// The changes up to `step`, skipping the first `made`.
    pub(crate) fn changes_due(&self, made: usize, step: u64) -> Vec<(u64, Change)> {
        self.changes.get(made..self.changes_by(step)).unwrap_or_default().to_vec()
    }

    /// The latest keyframe that is not after `step`.
    pub(crate) fn keyframe_for(&self, step: u64) -> Option<&Keyframe> {
        self.keyframes.iter().rfind(|keyframe| keyframe.step <= step)
    }

    /// Forgets whatever came after `step`, and adds `change` there.
    pub(crate) fn branch(&mut self, step: u64, change: Change) {
        self.changes.truncate(self.changes_by(step));
        self.keyframes.retain(|keyframe| keyframe.step <= step);
        self.changes.push((step, change));
        self.end = step;
    }

    pub(crate) fn insert(&mut self, keyframe: Keyframe) {
        let place =
            self.keyframes.partition_point(|it| (it.step, it.changes) <= (keyframe.step, keyframe.changes));
        self.keyframes.insert(place, keyframe);
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.keyframes.iter().map(|keyframe| keyframe.bytes).sum::<u64>() + self.change_bytes()
    }

    pub(crate) fn change_bytes(&self) -> u64 {
        self.changes.iter().map(|(_, change)| change.bytes).sum()
    }

    /// Drops keyframes until it takes at most `budget`, leaving them closest together around `present`.
    /// No step is lost by that: it only takes longer to reach.
    pub(crate) fn thin(&mut self, budget: u64, present: u64) {
        let mut bytes = self.bytes();
        while self.keyframes.len() > MOST_KEYFRAMES || bytes > budget {
            let harm = |&index: &usize| {
                let next = self.keyframes.get(index + 1).map_or(self.end, |next| next.step);
                let distance =
                    self.keyframes[index].step.abs_diff(present) + (self.end - self.first()) / 8 + 1;
                ((u128::from(next - self.keyframes[index - 1].step) << 32) / u128::from(distance), index)
            };
            let Some(index) = (1..self.keyframes.len()).min_by_key(harm) else { return };
            bytes -= self.keyframes.remove(index).bytes;
        }
    }

    /// Makes `keyframe` the start, for a run whose changes alone have outgrown the budget.
    pub(crate) fn begin_at(&mut self, keyframe: Keyframe) {
        self.origin = Origin { is_by_hand: self.was_edited(), ..default() };
        self.changes.drain(..keyframe.changes);
        self.keyframes = vec![Keyframe { changes: 0, ..keyframe }];
    }

    /// A copy with only the keyframes that the start and `present` need.
    pub(crate) fn slimmed(&self, present: u64) -> Self {
        let nearest = self.keyframes.iter().skip(1).rfind(|keyframe| keyframe.step <= present);
        let keyframes = self.keyframes.first().into_iter().chain(nearest).cloned().collect();
        Self { keyframes, changes: self.changes.clone(), origin: self.origin.clone(), ..*self }
    }

    /// Whether anything in it was done by hand.
    pub(crate) fn was_edited(&self) -> bool {
        self.origin.is_by_hand || self.edits().next().is_some()
    }

    /// The step of each edit, in order.
    pub(crate) fn edits(&self) -> impl DoubleEndedIterator<Item = u64> {
        self.changes.iter().filter(|(_, change)| change.kind == ChangeKind::Edit).map(|&(step, _)| step)
    }

    pub(crate) fn is_last_edit_at(&self, step: u64) -> bool {
        self.edits().next_back() == Some(step)
    }

    /// The origin of the same start made again, unless it was drawn on or came from a saved world.
    pub(crate) fn origin_again(&self) -> Origin {
        let was_edited = self.edits().any(|step| step <= self.first());
        if was_edited || self.origin.is_saved {
            Origin { is_by_hand: was_edited || self.origin.is_by_hand, ..default() }
        } else {
            self.origin.clone()
        }
    }
}
