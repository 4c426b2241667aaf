//! The window's clock: runs the model on screen from `FixedUpdate`, at the chosen speed.

use std::time::{Duration, Instant};

use bevy::prelude::*;

use super::{
    PerTab, Tab,
    history::{self, History, Origin, Panels, Pins, Seek},
    wakefulness::Wakefulness,
};
use crate::{
    behaviour::{Choice, message_of},
    formats::SavedWorld,
    model::{ModelId, Setup},
    text::CommandLine,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<PerTab<Playback>>()
        .add_plugins(history::plugin)
        .init_resource::<Pace>()
        .add_message::<PlaybackIntent>()
        .add_systems(PreUpdate, (obey.after(ApplyIntents).before(Seek), set_timestep.after(Seek)))
        .add_systems(FixedUpdate, tick);
}

/// Where each model applies what its controls asked for: once a frame, between steps.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct ApplyIntents;

/// Leaves time to draw sixty frames a second.
pub(super) const USUAL_FRAME_BUDGET: Duration = Duration::from_millis(12);
/// Above this many steps a second, several steps share a tick.
pub(super) const MOST_TICKS_A_SECOND: f64 = 240.0;

/// How the window runs one model.
#[expect(clippy::type_complexity, reason = "each field is a signature, and is clearest in full")]
pub(crate) struct Driver {
    pub(super) kind: ModelId,
    pub(super) title: &'static str,
    /// Help's heading and text.
    pub(super) about: (&'static str, &'static str),
    /// What the pointer does on its board.
    pub(super) gestures: &'static [(&'static str, &'static str)],
    pub(super) tools: Tools,
    pub(super) open: &'static (dyn Fn(&mut World, &Setup) -> Result + Sync),
    pub(super) resume: &'static (dyn Fn(&mut World, &SavedWorld) -> Result + Sync),
    /// For a model whose `open` leaves the behaviours as they were.
    pub(super) set_behaviours: Option<fn(&mut World, &[Choice]) -> Result>,
    /// Starts to plot a measure, given its place in the catalogue.
    pub(super) plot: fn(&mut World, usize),
    pub(super) plotted: &'static (dyn Fn(&World) -> Vec<usize> + Sync),
    /// Steps a second at each stop of the slider. The last is infinite: as fast as possible.
    pub(super) speeds: &'static [f64],
    pub(super) first_speed: usize,
    /// The most of each frame that steps may take. Bevy would otherwise catch up without limit, and
    /// slow steps would freeze the window.
    pub(super) frame_budget: Duration,
    /// What a step is called.
    pub(super) step_noun: fn(&World) -> &'static str,
    /// Its main figure in a few words, such as "74% alike".
    pub(super) headline: &'static (dyn Fn(&World) -> String + Sync),
    /// Whether more steps would change nothing, so that the clock may as well wait.
    pub(super) is_at_rest: &'static (dyn Fn(&World) -> bool + Sync),
    /// Makes from one step to the number given, taking no more than a moment if it can.
    pub(super) advance: &'static (dyn Fn(&mut World, u64) -> Result + Sync),
    /// Starts the same world again, under the present rule.
    pub(super) replay: &'static (dyn Fn(&mut World) -> Result + Sync),
    /// Does something in the window's world, and in any that it is compared with.
    pub(super) in_each_world: fn(&mut World, &dyn Fn(&mut World) -> Result) -> Result,
    pub(super) snapshot: &'static (dyn Fn(&mut World) -> Vec<SavedWorld> + Sync),
    pub(super) restore: fn(&mut World, &[SavedWorld]) -> Result,
    /// Brings the plots up to date. In the past, which is the flag, it only moves their cursor.
    pub(super) record: &'static (dyn Fn(&mut World, bool) + Sync),
    pub(super) panels: &'static (dyn Fn(&World) -> Panels + Sync),
    /// Completes the command for a run's origin with the present rule, behaviours and seed.
    pub(super) command: &'static (dyn Fn(&World, &Origin) -> Option<CommandLine> + Sync),
}

impl Driver {
    pub(super) const fn tab(&'static self) -> Tab {
        Tab::Model(self)
    }
}

/// What can be done to a board by hand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tools {
    None,
    Residents,
    Cells,
}

pub(super) const fn driver(tab: Tab) -> Option<&'static Driver> {
    if let Tab::Model(driver) = tab { Some(driver) } else { None }
}

/// Whether the tab on screen has a board that steps.
pub(super) fn has_clock(tab: Res<Tab>) -> bool {
    driver(*tab).is_some()
}

#[derive(Default)]
pub(super) struct Playback {
    pub(super) is_playing: bool,
    /// Stops the clock for a moment, such as while someone is being carried.
    pub(super) is_held: bool,
    /// The step at which to pause, once.
    pub(super) last_step: Option<u64>,
    /// An index into the driver's speeds.
    pub(super) speed: usize,
}

#[derive(Message, Clone, Copy, Debug)]
pub(super) enum PlaybackIntent {
    PlayOrPause,
    Step,
    Back,
    GoTo(u64),
    Replay,
    Undo,
    Redo,
    Pin,
    SetSpeed(usize),
}

/// How the model on screen is really running.
#[derive(Resource, Default)]
pub(super) struct Pace {
    pub(super) step: u64,
    pub(super) step_noun: &'static str,
    /// The steps a second being asked for, or `None` while the clock is stopped.
    pub(super) wanted: Option<f64>,
    /// The steps a second made lately.
    pub(super) measured: Option<f64>,
    /// When the present measurement began, and the steps made since.
    sample: Option<(Instant, u64)>,
    spent_this_frame: Duration,
    /// The panels see a click only after the frame's steps, so a frame that brings one makes none.
    pub(super) has_click_waiting: bool,
}

fn obey(world: &mut World) {
    let intents: Vec<_> = world.resource_mut::<Messages<PlaybackIntent>>().drain().collect();
    let tab = *world.resource::<Tab>();
    let Some(driver) = driver(tab) else { return };
    for intent in intents {
        let playback = &mut world.resource_mut::<PerTab<Playback>>()[tab];
        match intent {
            PlaybackIntent::PlayOrPause => {
                playback.is_playing = !playback.is_playing;
                if playback.is_playing {
                    // Nobody wants to wait two seconds to see that Play worked.
                    let mut time = world.resource_mut::<Time<Fixed>>();
                    let most_of_a_tick = time.timestep().mul_f64(0.9);
                    time.accumulate_overstep(most_of_a_tick);
                }
            }
            PlaybackIntent::Step => {
                playback.is_playing = false;
                attempt(world, |world| history::advance(world, driver, 1));
            }
            PlaybackIntent::Back => {
                playback.is_playing = false;
                let step = world.resource::<PerTab<History>>()[tab].target.unwrap_or(driver.kind.step(world));
                history::seek(world, tab, step.saturating_sub(1));
            }
            PlaybackIntent::GoTo(step) => {
                playback.is_playing = false;
                history::seek(world, tab, step);
            }
            PlaybackIntent::Undo | PlaybackIntent::Redo => {
                playback.is_playing = false;
                attempt(world, |world| {
                    history::travel(world, driver, matches!(intent, PlaybackIntent::Undo))
                });
            }
            PlaybackIntent::Pin => attempt(world, |world| {
                history::finish_seeking(world, driver).map(|()| Pins::toggle(world, driver))
            }),
            PlaybackIntent::Replay => {
                attempt(world, driver.replay);
                restart_tick(world);
            }
            PlaybackIntent::SetSpeed(speed) => {
                playback.speed = speed.min(driver.speeds.len() - 1);
                restart_tick(world);
            }
        }
    }
}

/// Makes the next step wait a whole timestep, so that a new start can be seen.
pub(super) fn restart_tick(world: &mut World) {
    world.resource_mut::<Time<Fixed>>().discard_overstep(Duration::MAX);
}

/// Runs something that can fail. A failure pauses the model and is shown.
pub(super) fn attempt(world: &mut World, operation: impl FnOnce(&mut World) -> Result) {
    if let Err(error) = operation(world) {
        let tab = *world.resource::<Tab>();
        world.resource_mut::<PerTab<Playback>>()[tab].is_playing = false;
        world.resource_mut::<super::notice::Notice>().complain(message_of(&error));
    }
}

/// The steps a second that are due, or `None` if the clock should stand still.
fn wanted_speed(world: &mut World) -> Option<f64> {
    let tab = *world.resource::<Tab>();
    let driver = driver(tab)?;
    let is_seeking = world.resource::<PerTab<History>>()[tab].target.is_some();
    let is_at_rest = is_seeking || (driver.is_at_rest)(world) && !history::is_past(world, driver);
    let step = driver.kind.step(world);
    let step_noun = (driver.step_noun)(world);
    let mut pace = world.resource_mut::<Pace>();
    (pace.step, pace.step_noun) = (step, step_noun);

    let playback = &mut world.resource_mut::<PerTab<Playback>>()[tab];
    if playback.last_step.take_if(|last| step >= *last && !is_seeking).is_some() {
        playback.is_playing = false;
    }
    (playback.is_playing && !playback.is_held && !is_at_rest).then(|| driver.speeds[playback.speed])
}

fn set_timestep(world: &mut World) {
    let wanted = wanted_speed(world);
    let mut pace = world.resource_mut::<Pace>();
    pace.spent_this_frame = Duration::ZERO;
    if std::mem::replace(&mut pace.wanted, wanted) != wanted {
        (pace.sample, pace.measured) = (None, None);
    }
    let Some(speed) = wanted else { return };

    let (began, steps) = *pace.sample.get_or_insert((Instant::now(), 0));
    if began.elapsed() > Duration::from_millis(700) && steps > 0 {
        (pace.sample, pace.measured) =
            (Some((Instant::now(), 0)), Some(steps as f64 / began.elapsed().as_secs_f64()));
    }
    // As fast as possible is more ticks than any frame can hold: the budget ends them.
    let ticks_a_second = if speed.is_finite() { speed.min(MOST_TICKS_A_SECOND) } else { 1e7 };
    world.resource_mut::<Time<Fixed>>().set_timestep_hz(ticks_a_second);
    if let Some(mut wakefulness) = world.get_resource_mut::<Wakefulness>() {
        wakefulness.wake();
    }
}

fn tick(world: &mut World) {
    let speed = wanted_speed(world).filter(|_| !world.resource::<Pace>().has_click_waiting);
    let Some(speed) = speed else { return restart_tick(world) };
    let tab = *world.resource::<Tab>();
    let Some(driver) = driver(tab) else { return };
    let (began, first) = (Instant::now(), driver.kind.step(world));
    let budget = driver.frame_budget.saturating_sub(world.resource::<Pace>().spent_this_frame);

    let due = (speed / MOST_TICKS_A_SECOND).round().max(1.0) as u64;
    let last_step = world.resource::<PerTab<Playback>>()[tab].last_step;
    let target = first.saturating_add(due).min(last_step.unwrap_or(u64::MAX));
    loop {
        let steps = target - driver.kind.step(world);
        attempt(world, |world| history::advance(world, driver, steps));
        if wanted_speed(world).is_none() || driver.kind.step(world) >= target || began.elapsed() >= budget {
            break;
        }
    }

    let mut pace = world.resource_mut::<Pace>();
    let made = pace.step.saturating_sub(first);
    pace.sample.iter_mut().for_each(|(_, steps)| *steps += made);
    pace.spent_this_frame += began.elapsed();
    if pace.spent_this_frame >= driver.frame_budget {
        restart_tick(world);
    }
}
