//! The places that Undo and Redo go to, within a limit on memory.

use std::{collections::VecDeque, sync::Arc};

use bevy::platform::collections::HashSet;

use super::{Timeline, timeline::MOST_BYTES};
use crate::window::session::driver::Panels;

const MOST_CHECKPOINTS: usize = 200;

pub(crate) struct Checkpoint {
    pub(super) timeline: Timeline,
    pub(super) step: u64,
    pub(super) panels: Panels,
}

#[derive(Default)]
pub(crate) struct Stacks {
    pub(super) past: VecDeque<Checkpoint>,
    pub(super) undone: Vec<Checkpoint>,
}

impl Stacks {
    /// Notes how things stood before something new was done.
    pub(crate) fn remember(&mut self, checkpoint: Option<Checkpoint>) {
        if let Some(checkpoint) = checkpoint {
            self.undone.clear();
            self.push(checkpoint);
        }
    }

    pub(crate) fn push(&mut self, checkpoint: Checkpoint) {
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
