//! The window's clock and intents, with no window.

use std::time::{Duration, Instant};

use bevy::{
    app::Plugins,
    prelude::*,
    time::{TimePlugin, TimeUpdateStrategy},
};

use super::{
    PerTab, Tab,
    board::View,
    notice::Notice,
    playback::{self, Pace, Playback, PlaybackIntent},
    tabs,
};
use crate::scenes::Opening;

/// An app in which each update is a `frame` long.
pub(super) fn playing<Marker>(session: impl Plugins<Marker>, opening: Opening, frame: Duration) -> App {
    let mut app = App::new();
    app.add_plugins((TimePlugin, tabs::plugin, playback::plugin, session))
        .init_resource::<Notice>()
        .init_resource::<PerTab<View>>()
        .insert_resource(TimeUpdateStrategy::ManualDuration(frame));
    super::open(app.world_mut(), opening);
    app.update();
    app
}

pub(super) fn send(app: &mut App, intent: impl Message) {
    app.world_mut().write_message(intent);
    app.update();
}

#[track_caller]
pub(super) fn update_until(app: &mut App, is_so: impl Fn(&World) -> bool) {
    let began = Instant::now();
    while !is_so(app.world()) {
        assert!(began.elapsed() < Duration::from_secs(300), "it never came about");
        app.update();
    }
}

/// Plays at the driver's `speed`th speed, and goes on for a few frames after it should have stopped.
pub(super) fn run_until(app: &mut App, last_step: u64, speed: usize) {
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
