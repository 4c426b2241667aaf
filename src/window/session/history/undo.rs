//! Undo and redo. Each goes to a whole timeline, so a future that was branched away from is not lost.

use bevy::prelude::*;

use super::{History, present_step, report_drawing, stacks::Checkpoint, state::history, steps::restore_for};
use crate::window::session::driver::Driver;

impl Checkpoint {
    /// `None` before the tab's first run.
    pub(crate) fn now(world: &World, driver: &dyn Driver) -> Option<Self> {
        let (timeline, step) = (&History::of(world, driver.tab()).timeline, present_step(world, driver));
        let checkpoint = || Self { timeline: timeline.slimmed(step), step, panels: driver.panels(world) };
        (!timeline.keyframes.is_empty()).then(checkpoint)
    }

    pub(crate) fn go_back(self, world: &mut World, driver: &dyn Driver) -> Result {
        let history = history(world, driver.tab());
        (history.timeline, history.gesture) = (self.timeline, None);
        history.unreported_drawing = history.timeline.is_last_edit_at(self.step).then_some(self.step);
        let restored = restore_for(world, driver, self.step);
        (self.panels)(world);
        restored
    }
}

/// Undoes if `is_back`, and otherwise redoes.
pub(crate) fn travel(world: &mut World, driver: &dyn Driver, is_back: bool) -> Result {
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
