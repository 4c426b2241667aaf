//! The window's clock and intents, with no window.

use std::time::{Duration, Instant};

use bevy::{
    app::Plugins,
    prelude::*,
    time::{TimePlugin, TimeUpdateStrategy},
};

use super::{
    board::View,
    kit::notice::Notice,
    session::{
        self, PerTab, Tab,
        clock::{Pace, Playback, PlaybackIntent},
        opening::open,
    },
    shell::playback,
};
use crate::model::Opening;

/// An app in which each update is a `frame` long.
pub(crate) fn playing<Marker>(tabs: impl Plugins<Marker>, opening: Opening, frame: Duration) -> App {
    let mut app = App::new();
    app.add_plugins((TimePlugin, session::plugin, playback::plugin, tabs))
        .init_resource::<Notice>()
        .init_resource::<PerTab<View>>()
        .insert_resource(TimeUpdateStrategy::ManualDuration(frame));
    open(app.world_mut(), opening);
    app.update();
    app
}

pub(crate) fn send(app: &mut App, intent: impl Message) {
    app.world_mut().write_message(intent);
    app.update();
}

#[track_caller]
pub(crate) fn update_until(app: &mut App, is_so: impl Fn(&World) -> bool) {
    let began = Instant::now();
    while !is_so(app.world()) {
        assert!(began.elapsed() < Duration::from_secs(300), "it never came about");
        app.update();
    }
}

/// Plays at the driver's `speed`th speed, and goes on for a few frames after it should have stopped.
pub(crate) fn run_until(app: &mut App, last_step: u64, speed: usize) {
    let tab = *app.world().resource::<Tab>();
    app.world_mut().resource_mut::<PerTab<Playback>>()[tab].last_step = Some(last_step);
    send(app, PlaybackIntent::SetSpeed(speed));
    for _ in 0..100_000 {
        app.update();
        if app.world().resource::<Pace>().wanted.is_none() {
            break;
        }
    }
    (0..5).for_each(|_| app.update());
    assert_eq!(app.world().resource::<Pace>().step, last_step);
}
