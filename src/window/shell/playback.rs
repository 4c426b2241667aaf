//! The window's clock: runs the model on screen from `FixedUpdate`, at the chosen speed.

use std::time::Duration;

use bevy::{platform::time::Instant, prelude::*};

use crate::window::{
    board::pin::Pins,
    kit::redraw::Redraw,
    session::{
        PerTab, Tab,
        clock::{
            ApplyIntents, MOST_TICKS_A_SECOND, Pace, Playback, PlaybackIntent, Seek, attempt, restart_tick,
        },
        history::{self, History},
        tabs::shown_driver,
    },
};

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<PlaybackIntent>()
        .add_systems(PreUpdate, (obey.after(ApplyIntents).before(Seek), set_timestep.after(Seek)))
        .add_systems(FixedUpdate, tick);
}

fn obey(world: &mut World) {
    let intents: Vec<_> = world.resource_mut::<Messages<PlaybackIntent>>().drain().collect();
    let tab = *world.resource::<Tab>();
    let Some(driver) = shown_driver(world) else { return };
    for intent in intents {
        let stride = driver.stride(world);
        let end_of_leap = stride.map(|stride| history::present_step(world, driver).saturating_add(stride));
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
            PlaybackIntent::Step if let Some(last_step) = end_of_leap => {
                (playback.is_playing, playback.is_hurrying, playback.last_step) =
                    (true, true, Some(last_step));
            }
            PlaybackIntent::Step => {
                playback.is_playing = false;
                attempt(world, |world| history::advance(world, driver, 1));
            }
            PlaybackIntent::Back => {
                playback.is_playing = false;
                history::seek(
                    world,
                    tab,
                    history::present_step(world, driver).saturating_sub(stride.unwrap_or(1)),
                );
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
                attempt(world, |world| driver.replay(world));
                restart_tick(world);
            }
            PlaybackIntent::SetSpeed(speed) => {
                playback.speed = speed.min(driver.speeds().len() - 1);
                restart_tick(world);
            }
        }
    }
}

/// The steps a second that are due, or `None` if the clock should stand still.
fn wanted_speed(world: &mut World) -> Option<f64> {
    let tab = *world.resource::<Tab>();
    let driver = shown_driver(world)?;
    let is_seeking = History::of(world, tab).target.is_some();
    let is_at_rest = is_seeking || driver.is_at_rest(world) && !history::is_past(world, driver);
    let step = driver.model().step(world);
    let (step_noun, stride) = (driver.step_noun(world), driver.stride(world).filter(|&stride| stride > 1));
    let mut pace = world.resource_mut::<Pace>();
    (pace.step, pace.step_noun, pace.stride) = (step, step_noun, stride);

    let playback = &mut world.resource_mut::<PerTab<Playback>>()[tab];
    if playback.last_step.take_if(|last| step >= *last && !is_seeking).is_some() {
        playback.is_playing = false;
    }
    playback.is_hurrying &= playback.is_playing && playback.last_step.is_some();
    if playback.is_hurrying && !playback.is_held && !is_seeking {
        return Some(f64::INFINITY);
    }
    (playback.is_playing && !playback.is_held && !is_at_rest).then(|| driver.speeds()[playback.speed])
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
    if let Some(mut redraw) = world.get_resource_mut::<Redraw>() {
        redraw.request();
    }
}

fn tick(world: &mut World) {
    let speed = wanted_speed(world).filter(|_| !world.resource::<Pace>().has_click_waiting);
    let Some(speed) = speed else { return restart_tick(world) };
    let tab = *world.resource::<Tab>();
    let Some(driver) = shown_driver(world) else { return };
    let (began, first) = (Instant::now(), driver.model().step(world));
    let budget = driver.frame_budget().saturating_sub(world.resource::<Pace>().spent_this_frame);

    let due = (speed / MOST_TICKS_A_SECOND).round().max(1.0) as u64;
    let due = due.saturating_mul(driver.stride(world).unwrap_or(1));
    let last_step = world.resource::<PerTab<Playback>>()[tab].last_step;
    let target = first.saturating_add(due).min(last_step.unwrap_or(u64::MAX));
    loop {
        let steps = target - driver.model().step(world);
        attempt(world, |world| history::advance(world, driver, steps));
        if wanted_speed(world).is_none() || driver.model().step(world) >= target || began.elapsed() >= budget
        {
            break;
        }
    }

    let mut pace = world.resource_mut::<Pace>();
    let made = pace.step.saturating_sub(first);
    pace.sample.iter_mut().for_each(|(_, steps)| *steps += made);
    pace.spent_this_frame += began.elapsed();
    if pace.spent_this_frame >= driver.frame_budget() {
        restart_tick(world);
    }
}
