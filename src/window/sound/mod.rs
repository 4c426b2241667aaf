//! Plays each [`Sound`] that is written, unless sound is off.

mod synth;

use bevy::{ecs::system::NonSendMarker, prelude::*};

pub(crate) use self::synth::Sound;
use super::kit::looks::Looks;
use crate::platform::audio;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Sound>().add_systems(Last, play);
}

/// It runs on the main thread, as macOS wants.
fn play(mut sounds: MessageReader<Sound>, looks: Res<Looks>, mut turn: Local<usize>, _: NonSendMarker) {
    if let Some(sound) = sounds.read().max().filter(|_| looks.has_sound) {
        audio::play(sound.samples(*turn));
        *turn += 1;
    }
}
