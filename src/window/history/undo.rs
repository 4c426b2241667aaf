//! Undo and redo. Each goes to a whole timeline, so a future that was branched away from is not lost.

use std::{collections::VecDeque, sync::Arc};

use bevy::{platform::collections::HashSet, prelude::*};

use super::{History, Timeline, history, report_drawing, restore_for, timeline::MOST_BYTES};
use crate::window::{PerTab, playback::Driver};

const MOST_CHECKPOINTS: usize = 200;

/// Puts a tab's plots and panels back as they were.
pub(crate) type Panels = Box<dyn FnOnce(&mut World) + Send + Sync>;

pub(super) struct Checkpoint {
    timeline: Timeline,
    step: u64,
    panels: Panels,
}

impl Checkpoint {
    /// `None` before the tab's first run.
    pub(super) fn now(world: &World, driver: &'static Driver) -> Option<Self> {
        let History { timeline, target, .. } = &world.resource::<PerTab<History>>()[driver.tab()];
        let step = target.unwrap_or(driver.kind.step(world));
        (!timeline.keyframes.is_empty()).then(|| Self {
            timeline: timeline.slimmed(step),
            step,
            panels: (driver.panels)(world),
        })
    }

    pub(super) fn go_back(self, world: &mut World, driver: &'static Driver) -> Result {
        let history = history(world, driver.tab());
        (history.timeline, history.gesture) = (self.timeline, None);
        history.unreported_drawing = history.timeline.is_last_edit_at(self.step).then_some(self.step);
        let restored = restore_for(world, driver, self.step);
        (self.panels)(world);
        restored
    }
}

#[derive(Default)]
pub(super) struct Stacks {
    past: VecDeque<Checkpoint>,
    undone: Vec<Checkpoint>,
}

impl Stacks {
    /// Notes how things stood before something new was done.
    pub(super) fn remember(&mut self, checkpoint: Option<Checkpoint>) {
        if let Some(checkpoint) = checkpoint {
            self.undone.clear();
            self.push(checkpoint);
        }
    }

    fn push(&mut self, checkpoint: Checkpoint) {
        self.past.push_back(checkpoint);
        // Checkpoints share most of their snapshots and changes, which count once.
        let (mut seen, mut bytes) = (HashSet::new(), 0);
        let mut fits = |checkpoint: &&Checkpoint| {
            let Timeline { keyframes, changes, .. } = &checkpoint.timeline;
            let keyframes = keyframes.iter().map(|it| (Arc::as_ptr(&it.worlds).addr(), it.bytes));
            let shared =
                keyframes.chain(changes.iter().map(|(_, it)| (Arc::as_ptr(&it.apply).addr(), it.bytes)));
            bytes += shared.filter(|&(address, _)| seen.insert(address)).map(|(_, bytes)| bytes).sum::<u64>();
            bytes += size_of_val(&changes[..]) as u64;
            bytes <= MOST_BYTES
        };
        let kept = self.past.iter().rev().take(MOST_CHECKPOINTS).take_while(|it| fits(it)).count().max(1);
        self.past.drain(..self.past.len() - kept);
    }
}

impl History {
    pub(crate) fn can_undo(&self) -> bool {
        !self.undo.past.is_empty()
    }

    pub(crate) fn can_redo(&self) -> bool {
        !self.undo.undone.is_empty()
    }
}

/// Undoes if `is_back`, and otherwise redoes.
pub(crate) fn travel(world: &mut World, driver: &'static Driver, is_back: bool) -> Result {
    report_drawing(world, driver);
    let present = Checkpoint::now(world, driver);
    let stacks = &mut history(world, driver.tab()).undo;
    let target = if is_back { stacks.past.pop_back() } else { stacks.undone.pop() };
    let Some((target, present)) = target.zip(present) else { return Ok(()) };
    if is_back {
        stacks.undone.push(present)
    } else {
        stacks.push(present)
    }
    target.go_back(world, driver)
}
