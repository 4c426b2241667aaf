//! Beginning a run, and changing one by hand.

use bevy::prelude::*;

use super::{
    Change, Origin, Timeline, finish_seeking, is_past, report_drawing,
    stacks::Checkpoint,
    state::history,
    steps::{restore_for, take_keyframe},
};
use crate::window::session::{Tab, clock::restart_tick, driver::Driver};

/// Replaces the run with the one that `start` makes. Undo brings the old one back.
pub(crate) fn begin(
    world: &mut World,
    driver: &dyn Driver,
    origin: Origin,
    start: impl FnOnce(&mut World) -> Result,
) -> Result {
    finish_seeking(world, driver)?;
    report_drawing(world, driver);
    let before = Checkpoint::now(world, driver);
    if let Err(error) = start(world) {
        before.into_iter().try_for_each(|before| before.go_back(world, driver))?;
        return Err(error);
    }
    history(world, driver.tab()).undo.remember(before);
    begin_again(world, driver, origin);
    restart_tick(world);
    Ok(())
}

/// Makes the world as it stands the start of the run.
pub(crate) fn begin_again(world: &mut World, driver: &dyn Driver, origin: Origin) {
    let end = driver.model().step(world);
    let history = self::history(world, driver.tab());
    (history.runs, history.unreported_drawing) = (history.runs + 1, None);
    history.timeline = Timeline { run: history.runs, end, origin, ..default() };
    let keyframe = take_keyframe(world, driver);
    let history = self::history(world, driver.tab());
    (history.timeline.keyframes, history.gesture) = (vec![keyframe], None);
    driver.record(world, false);
}

/// Has the next change be undone by itself, and not along with the one before.
pub(crate) fn begin_gesture(world: &mut World, tab: Tab) {
    history(world, tab).gesture = None;
}

/// Applies and records a change. After a rewind it drops the later steps. A failed change leaves no trace.
pub(crate) fn act(world: &mut World, driver: &dyn Driver, change: Change) -> Result {
    finish_seeking(world, driver)?;
    let is_new_gesture = history(world, driver.tab()).gesture != Some(change.kind) || is_past(world, driver);
    let before = is_new_gesture.then(|| Checkpoint::now(world, driver)).flatten();
    let step = driver.model().step(world);
    if let Err(error) = driver.in_each_world(world, &*change.apply) {
        // The change may have been partly applied.
        restore_for(world, driver, step)?;
        return Err(error);
    }
    let history = self::history(world, driver.tab());
    history.undo.remember(before);
    history.gesture = Some(change.kind);
    history.timeline.branch(step, change);
    history.unreported_drawing = history.timeline.is_last_edit_at(step).then_some(step);
    if history.timeline.change_bytes() > history.budget / 2 {
        let keyframe = take_keyframe(world, driver);
        self::history(world, driver.tab()).timeline.begin_at(keyframe);
    }
    driver.record(world, false);
    Ok(())
}
