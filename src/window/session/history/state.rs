//! One tab's history: its timeline, any seek in progress, and its undo stacks.

use std::time::Duration;

use bevy::prelude::*;

use super::{ChangeKind, Timeline, stacks::Stacks, timeline};
use crate::window::session::{PerTab, Tab, driver::Driver};

pub(crate) struct History {
    pub(crate) timeline: Timeline,
    /// The step that is being sought. It may take several frames.
    pub(crate) target: Option<u64>,
    /// How many runs have been begun.
    pub(super) runs: u64,
    /// The step of a drawing that has changed since it was last sent as [`Drawn`].
    pub(super) unreported_drawing: Option<u64>,
    pub(super) undo: Stacks,
    /// The kind of the last change. Further changes of that kind are undone along with it.
    pub(super) gesture: Option<ChangeKind>,
    pub(super) since_keyframe: Duration,
    pub(crate) keyframe_cost: Duration,
    pub(super) budget: u64,
}

impl Default for History {
    fn default() -> Self {
        Self {
            timeline: default(),
            target: None,
            runs: 0,
            unreported_drawing: None,
            undo: default(),
            gesture: None,
            since_keyframe: Duration::ZERO,
            keyframe_cost: Duration::ZERO,
            budget: timeline::MOST_BYTES,
        }
    }
}

pub(super) fn history(world: &mut World, tab: Tab) -> &mut History {
    &mut world.resource_mut::<PerTab<History>>().into_inner()[tab]
}

/// Whether the run is known to go on past the step that is shown.
pub(crate) fn is_past(world: &World, driver: &dyn Driver) -> bool {
    driver.model().step(world) < History::of(world, driver.tab()).timeline.end
}

/// The step that is being sought, or else the one that is shown.
pub(crate) fn present_step(world: &World, driver: &dyn Driver) -> u64 {
    History::of(world, driver.tab()).target.unwrap_or(driver.model().step(world))
}

impl History {
    pub(crate) fn of(world: &World, tab: Tab) -> &Self {
        &world.resource::<PerTab<Self>>()[tab]
    }

    pub(crate) fn can_undo(&self) -> bool {
        !self.undo.past.is_empty()
    }

    pub(crate) fn can_redo(&self) -> bool {
        !self.undo.undone.is_empty()
    }
}
