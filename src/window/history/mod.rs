//! Going back: every step of the run on screen can be reached again, and every change undone.

mod bar;
mod drawn;
#[cfg(test)]
mod fault_tests;
mod pin;
mod replay;
#[cfg(test)]
mod tests;
pub(crate) mod timeline;
pub(crate) mod undo;

use std::time::{Duration, Instant};

use bevy::prelude::*;

pub(super) use self::{
    bar::timeline_ui,
    drawn::{Drawn, report_drawing},
    pin::{Pins, plugin as pin_plugin},
    replay::{Audience, Progress, Replay},
    timeline::{Change, Deed, Keyframe, Origin, Timeline},
    undo::{Panels, travel},
};
use super::{
    PerTab, Tab,
    playback::{ApplyIntents, Driver, Playback, attempt, driver, restart_tick},
    tabs::Drivers,
    wakefulness::Wakefulness,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<PerTab<History>>().add_message::<Drawn>().add_systems(
        PreUpdate,
        (go_on_seeking, report_finished_strokes).chain().in_set(Seek).after(ApplyIntents),
    );
}

/// Where the world on screen is brought to the step that was asked for.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Seek;

/// A keyframe is taken once the steps since the last would take this long to replay.
const LONGEST_REPLAY: Duration = Duration::from_millis(15);
/// Or, if that is longer, once they would take this many times as long as a keyframe does.
const REPLAY_PER_KEYFRAME: u32 = 8;
const SEEKING_PER_FRAME: Duration = Duration::from_millis(40);

pub(super) struct History {
    pub(super) timeline: Timeline,
    /// The step that is being sought. It may take several frames.
    pub(super) target: Option<u64>,
    /// How many runs have been begun.
    runs: u64,
    /// The step of a drawing that has changed since it was last sent as [`Drawn`].
    unreported_drawing: Option<u64>,
    undo: undo::Stacks,
    /// What has been done since the last place that Undo would go back to.
    gesture: Option<Deed>,
    since_keyframe: Duration,
    pub(super) keyframe_cost: Duration,
    budget: u64,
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

fn history(world: &mut World, tab: Tab) -> &mut History {
    &mut world.resource_mut::<PerTab<History>>().into_inner()[tab]
}

/// Whether the run is known to go on past the step that is shown.
pub(super) fn is_past(world: &World, driver: &'static Driver) -> bool {
    driver.kind.step(world) < world.resource::<PerTab<History>>()[driver.tab()].timeline.end
}

fn take_keyframe(world: &mut World, driver: &'static Driver) -> Keyframe {
    let began = Instant::now();
    let (worlds, step) = ((driver.snapshot)(world), driver.kind.step(world));
    let history = history(world, driver.tab());
    (history.keyframe_cost, history.since_keyframe) = (began.elapsed(), Duration::ZERO);
    Keyframe::new(worlds, history.timeline.changes_by(step))
}

/// Replaces the run with the one that `start` makes. Undo brings the old one back.
pub(super) fn begin(
    world: &mut World,
    driver: &'static Driver,
    origin: Origin,
    start: impl FnOnce(&mut World) -> Result,
) -> Result {
    finish_seeking(world, driver)?;
    report_drawing(world, driver);
    let before = undo::Checkpoint::now(world, driver);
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
pub(super) fn begin_again(world: &mut World, driver: &'static Driver, origin: Origin) {
    let end = driver.kind.step(world);
    let history = self::history(world, driver.tab());
    (history.runs, history.unreported_drawing) = (history.runs + 1, None);
    history.timeline = Timeline { run: history.runs, end, origin, ..default() };
    let keyframe = take_keyframe(world, driver);
    let history = self::history(world, driver.tab());
    (history.timeline.keyframes, history.gesture) = (vec![keyframe], None);
    (driver.record)(world, false);
}

/// Has the next change be undone by itself, and not along with the one before.
pub(super) fn begin_gesture(world: &mut World, tab: Tab) {
    history(world, tab).gesture = None;
}

/// Makes a change. In the past it starts a new future. One that fails leaves no trace.
pub(super) fn act(world: &mut World, driver: &'static Driver, change: Change) -> Result {
    finish_seeking(world, driver)?;
    let is_new_gesture = history(world, driver.tab()).gesture != Some(change.what) || is_past(world, driver);
    let before = is_new_gesture.then(|| undo::Checkpoint::now(world, driver)).flatten();
    let step = driver.kind.step(world);
    if let Err(error) = (driver.in_each_world)(world, &*change.apply) {
        // It may have been half done.
        restore_for(world, driver, step)?;
        return Err(error);
    }
    let history = self::history(world, driver.tab());
    history.undo.remember(before);
    history.gesture = Some(change.what);
    history.timeline.branch(step, change);
    history.unreported_drawing = history.timeline.is_last_edit_at(step).then_some(step);
    if history.timeline.change_bytes() > history.budget / 2 {
        let keyframe = take_keyframe(world, driver);
        self::history(world, driver.tab()).timeline.begin_at(keyframe);
    }
    (driver.record)(world, false);
    Ok(())
}

/// Makes from one step to `most`, and whatever changes were made where they end. A step that fails
/// is taken back.
pub(super) fn advance(world: &mut World, driver: &'static Driver, most: u64) -> Result {
    finish_seeking(world, driver)?;
    report_drawing(world, driver);
    let outcome = make_steps(world, driver, most);
    if outcome.is_err() {
        // The first error is the one to show.
        let _ = finish_seeking(world, driver);
    }
    let (step, is_past) = (driver.kind.step(world), is_past(world, driver));
    let timeline = &mut history(world, driver.tab()).timeline;
    timeline.end = timeline.end.max(step);
    (driver.record)(world, is_past);
    outcome
}

fn make_steps(world: &mut World, driver: &'static Driver, most: u64) -> Result {
    let (from, began) = (driver.kind.step(world), Instant::now());
    let timeline = &history(world, driver.tab()).timeline;
    let made = timeline.changes_by(from);
    let stop =
        timeline.changes.get(made).map(|&(step, _)| step).or(Some(timeline.end).filter(|&end| end > from));
    let outcome = (driver.advance)(world, stop.map_or(most, |stop| most.min(stop - from)));
    let step = driver.kind.step(world);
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

/// Makes the changes after the first `made`, as far as `step`.
fn make_changes(world: &mut World, driver: &'static Driver, made: usize, step: u64) -> Result {
    let timeline = &history(world, driver.tab()).timeline;
    let due = timeline.changes.get(made..timeline.changes_by(step)).unwrap_or_default().to_vec();
    due.iter().try_for_each(|(_, change)| (driver.in_each_world)(world, &*change.apply))
}

/// Asks for `step`, or the nearest one that the run has.
pub(super) fn seek(world: &mut World, tab: Tab, step: u64) {
    let history = history(world, tab);
    (history.target, history.gesture) =
        (Some(step.clamp(history.timeline.first(), history.timeline.end)), None);
}

/// Puts back the keyframe from which `step` is reached, and asks for that step.
fn restore_for(world: &mut World, driver: &'static Driver, step: u64) -> Result {
    let history = history(world, driver.tab());
    let Some(keyframe) = history.timeline.keyframe_for(step).cloned() else { return Ok(()) };
    (history.target, history.since_keyframe) = (Some(step), Duration::ZERO);
    (driver.restore)(world, &keyframe.worlds)?;
    make_changes(world, driver, keyframe.changes, keyframe.step)
}

fn go_on_seeking(world: &mut World) {
    if let Some(driver) = driver(*world.resource::<Tab>()) {
        attempt(world, |world| seek_for(world, driver, SEEKING_PER_FRAME));
    }
}

/// Not in the middle of a stroke, since a large world's snapshot is slow.
fn report_finished_strokes(world: &mut World) {
    for driver in world.resource::<Drivers>().clone().0 {
        if !world.resource::<PerTab<Playback>>()[driver.tab()].is_held {
            report_drawing(world, driver);
        }
    }
}

pub(super) fn finish_seeking(world: &mut World, driver: &'static Driver) -> Result {
    seek_for(world, driver, Duration::MAX)
}

fn seek_for(world: &mut World, driver: &'static Driver, patience: Duration) -> Result {
    let Some(target) = history(world, driver.tab()).target else { return Ok(()) };
    report_drawing(world, driver);
    let step = driver.kind.step(world);
    let is_keyframe_nearer =
        history(world, driver.tab()).timeline.keyframe_for(target).is_some_and(|it| it.step > step);
    let mut outcome =
        if target < step || is_keyframe_nearer { restore_for(world, driver, target) } else { Ok(()) };
    history(world, driver.tab()).target.take_if(|_| outcome.is_err());
    let began = Instant::now();
    // A step that fails makes the one before it the target.
    while let Some(target) = history(world, driver.tab()).target {
        let left = target.saturating_sub(driver.kind.step(world));
        if left == 0 {
            history(world, driver.tab()).target = None;
        } else if began.elapsed() < patience {
            outcome = outcome.and(make_steps(world, driver, left));
        } else {
            break;
        }
    }
    (driver.record)(world, true);
    restart_tick(world);
    world.get_resource_mut::<Wakefulness>().iter_mut().for_each(|wakefulness| wakefulness.wake());
    outcome
}
