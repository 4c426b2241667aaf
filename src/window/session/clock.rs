//! The state of the window's clock, and the intents that controls send between steps.

use std::time::Duration;

use bevy::{platform::time::Instant, prelude::*};

use super::{PerTab, Tab};
use crate::{behaviour::message_of, window::kit::notice::Notice};

/// Where each model applies what its controls asked for: once a frame, between steps.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ApplyIntents;

/// Above this many steps a second, several steps share a tick.
pub(crate) const MOST_TICKS_A_SECOND: f64 = 240.0;

#[derive(Default)]
pub(crate) struct Playback {
    pub(crate) is_playing: bool,
    /// Stops the clock for a moment, such as while someone is being carried.
    pub(crate) is_held: bool,
    /// The step at which to pause, once.
    pub(crate) last_step: Option<u64>,
    /// Whether to reach that step as fast as possible.
    pub(crate) is_hurrying: bool,
    /// An index into the driver's speeds.
    pub(crate) speed: usize,
}

#[derive(Message, Clone, Copy, Debug)]
pub(crate) enum PlaybackIntent {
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
pub(crate) struct Pace {
    pub(crate) step: u64,
    pub(crate) step_noun: &'static str,
    /// The steps that are made in place of each, if more than one.
    pub(crate) stride: Option<u64>,
    /// The steps a second being asked for, or `None` while the clock is stopped.
    pub(crate) wanted: Option<f64>,
    /// The steps a second made lately.
    pub(crate) measured: Option<f64>,
    /// When the present measurement began, and the steps made since.
    pub(crate) sample: Option<(Instant, u64)>,
    pub(crate) spent_this_frame: Duration,
    /// The panels see a click only after the frame's steps, so a frame that brings one makes none.
    pub(crate) has_click_waiting: bool,
}

/// Makes the next step wait a whole timestep, so that a new start can be seen.
pub(crate) fn restart_tick(world: &mut World) {
    world.resource_mut::<Time<Fixed>>().discard_overstep(Duration::MAX);
}

/// Runs something that can fail. A failure pauses the model and is shown.
pub(crate) fn attempt(world: &mut World, operation: impl FnOnce(&mut World) -> Result) {
    if let Err(error) = operation(world) {
        let tab = *world.resource::<Tab>();
        world.resource_mut::<PerTab<Playback>>()[tab].is_playing = false;
        world.resource_mut::<Notice>().complain(message_of(&error));
    }
}

/// Has `apply` carry out every message of its type, in [`ApplyIntents`].
pub(crate) fn add_intents<M: Message>(app: &mut App, apply: fn(&mut World, M) -> Result) {
    app.add_message::<M>().add_systems(PreUpdate, applying(apply).in_set(ApplyIntents));
}

/// A system that takes every message of its type, and has `apply` carry it out.
pub(crate) fn applying<M: Message>(apply: fn(&mut World, M) -> Result) -> impl Fn(&mut World) {
    move |world| {
        let intents: Vec<_> = world.resource_mut::<Messages<M>>().drain().collect();
        intents.into_iter().for_each(|intent| attempt(world, |world| apply(world, intent)));
    }
}

/// Where the world on screen is brought to the step that was asked for.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Seek;
