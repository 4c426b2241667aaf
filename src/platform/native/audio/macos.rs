//! Sound on macOS, which plays a WAV file from memory.

use std::cell::RefCell;

use objc2::{AnyThread, rc::Retained};
use objc2_app_kit::NSSound;
use objc2_foundation::NSData;

use crate::platform::SAMPLE_RATE;

thread_local! {
    /// Each is kept until it has ended.
    static PLAYING: RefCell<Vec<Retained<NSSound>>> = const { RefCell::new(Vec::new()) };
}

/// Call it on the main thread, whose run loop hears that a sound has ended.
pub(crate) fn play(samples: Vec<i16>) {
    let sound = NSSound::initWithData(NSSound::alloc(), &NSData::with_bytes(&wav(&samples)));
    PLAYING.with_borrow_mut(|playing| {
        playing.retain(|sound| sound.isPlaying());
        playing.extend(sound.filter(|sound| sound.play()));
    });
}

fn wav(samples: &[i16]) -> Vec<u8> {
    let length = 2 * samples.len() as u32;
    let (pcm_in_one_channel, two_bytes_of_16_bits) = ([1, 0, 1, 0], [2, 0, 16, 0]);
    let header = [
        *b"RIFF",
        (36 + length).to_le_bytes(),
        *b"WAVE",
        *b"fmt ",
        16u32.to_le_bytes(),
        pcm_in_one_channel,
        SAMPLE_RATE.to_le_bytes(),
        (2 * SAMPLE_RATE).to_le_bytes(),
        two_bytes_of_16_bits,
        *b"data",
        length.to_le_bytes(),
    ];
    header.into_iter().flatten().chain(samples.iter().flat_map(|sample| sample.to_le_bytes())).collect()
}
