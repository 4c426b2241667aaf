//! Making steps, and reaching an earlier one by replaying from a keyframe.

use std::time::Duration;

use bevy::{platform::time::Instant, prelude::*};

use super::{Keyframe, is_past, report_drawing, state::history};
use crate::window::{
    kit::redraw::Redraw,
    session::{
        Tab,
        clock::{attempt, restart_tick},
        driver::Driver,
        tabs::shown_driver,
    },
};

/// A keyframe is taken once the steps since the last would take this long to replay.
const LONGEST_REPLAY: Duration = Duration::from_millis(15);

/// Or, if that is longer, once they would take this many times as long as a keyframe does.
const REPLAY_PER_KEYFRAME: u32 = 8;

const SEEKING_PER_FRAME: Duration = Duration::from_millis(40);

pub(super) fn take_keyframe(world: &mut World, driver: &dyn Driver) -> Keyframe {
    let began = Instant::now();
    let (worlds, step) = (driver.snapshot(world), driver.model().step(world));
    let history = history(world, driver.tab());
    (history.keyframe_cost, history.since_keyframe) = (began.elapsed(), Duration::ZERO);
    Keyframe::new(worlds, history.timeline.changes_by(step))
}

/// Makes from one step to `most`, and whatever changes were made where they end. A step that fails
/// is taken back.
pub(crate) fn advance(world: &mut World, driver: &dyn Driver, most: u64) -> Result {
    finish_seeking(world, driver)?;
    report_drawing(world, driver);
    let outcome = make_steps(world, driver, most);
    if outcome.is_err() {
        // The first error is the one to show.
        let _ = finish_seeking(world, driver);
    }
    let (step, is_past) = (driver.model().step(world), is_past(world, driver));
    let timeline = &mut history(world, driver.tab()).timeline;
    timeline.end = timeline.end.max(step);
    driver.record(world, is_past);
    outcome
}

fn make_steps(world: &mut World, driver: &dyn Driver, most: u64) -> Result {
    let (from, began) = (driver.model().step(world), Instant::now());
    let timeline = &history(world, driver.tab()).timeline;
    let made = timeline.changes_by(from);
    let stop =
        timeline.changes.get(made).map(|&(step, _)| step).or(Some(timeline.end).filter(|&end| end > from));
    let outcome = driver.advance(world, stop.map_or(most, |stop| most.min(stop - from)));
    let step = driver.model().step(world);
    if let Err(error) = outcome.and_then(|()| make_changes(world, driver, made, step)) {
        // The step may be half made, and its figures wrong.
        if restore_for(world, driver, step.saturating_sub(1).max(from)).is_err() {
            history(world, driver.tab()).target = None;
        }
        return Err(error);
    }

    let history = history(world, driver.tab());
    history.timeline.end = history.timeline.end.max(step);
    history.since_keyframe += began.elapsed();
    if history.timeline.keyframe_for(step).is_some_and(|keyframe| keyframe.step > from) {
        history.since_keyframe = Duration::ZERO;
    } else if history.since_keyframe > LONGEST_REPLAY.max(history.keyframe_cost * REPLAY_PER_KEYFRAME) {
        let keyframe = take_keyframe(world, driver);
        let history = self::history(world, driver.tab());
        history.timeline.insert(keyframe);
        history.timeline.thin(history.budget, step);
    }
    Ok(())
}

/// Applies the timeline's changes up to `step`, skipping the first `made`.
fn make_changes(world: &mut World, driver: &dyn Driver, made: usize, step: u64) -> Result {
    let due = history(world, driver.tab()).timeline.changes_due(made, step);
    due.iter().try_for_each(|(_, change)| driver.in_each_world(world, &*change.apply))
}

/// Asks for `step`, or the nearest one that the run has.
pub(crate) fn seek(world: &mut World, tab: Tab, step: u64) {
    let history = history(world, tab);
    (history.target, history.gesture) =
        (Some(step.clamp(history.timeline.first(), history.timeline.end)), None);
}

/// Puts back the keyframe from which `step` is reached, and asks for that step.
pub(super) fn restore_for(world: &mut World, driver: &dyn Driver, step: u64) -> Result {
    let history = history(world, driver.tab());
    let Some(keyframe) = history.timeline.keyframe_for(step).cloned() else { return Ok(()) };
    (history.target, history.since_keyframe) = (Some(step), Duration::ZERO);
    driver.restore(world, &keyframe.worlds)?;
    make_changes(world, driver, keyframe.changes, keyframe.step)
}

pub(super) fn go_on_seeking(world: &mut World) {
    if let Some(driver) = shown_driver(world) {
        attempt(world, |world| seek_for(world, driver, SEEKING_PER_FRAME));
    }
}

pub(crate) fn finish_seeking(world: &mut World, driver: &dyn Driver) -> Result {
    seek_for(world, driver, Duration::MAX)
}

fn seek_for(world: &mut World, driver: &dyn Driver, patience: Duration) -> Result {
    let Some(target) = history(world, driver.tab()).target else { return Ok(()) };
    report_drawing(world, driver);
    let step = driver.model().step(world);
    let is_keyframe_nearer =
        history(world, driver.tab()).timeline.keyframe_for(target).is_some_and(|it| it.step > step);
    let mut outcome =
        if target < step || is_keyframe_nearer { restore_for(world, driver, target) } else { Ok(()) };
    history(world, driver.tab()).target.take_if(|_| outcome.is_err());
    let began = Instant::now();
    // A step that fails makes the one before it the target.
    while let Some(target) = history(world, driver.tab()).target {
        let left = target.saturating_sub(driver.model().step(world));
        if left == 0 {
            history(world, driver.tab()).target = None;
        } else if began.elapsed() < patience {
            outcome = outcome.and(make_steps(world, driver, left));
        } else {
            break;
        }
    }
    driver.record(world, true);
    restart_tick(world);
    world.get_resource_mut::<Redraw>().iter_mut().for_each(|redraw| redraw.request());
    outcome
}
