//! Sound on Linux. ALSA is loaded at the first sound, so neither building nor running needs it.
#![expect(unsafe_code, reason = "ALSA is a C library")]

use std::{
    ffi::{c_char, c_int, c_long, c_uint, c_ulong, c_void},
    ptr::null_mut,
    sync::{
        LazyLock,
        mpsc::{self, Receiver, SyncSender},
    },
};

use libloading::Library;

use crate::platform::{SAMPLE_RATE, native::threads};

/// The samples in one write. A new sound can join between two writes.
const CHUNK: usize = SAMPLE_RATE as usize / 100;
/// A second of silence keeps the device open for the next of a series of sounds.
const SILENT_CHUNKS: u32 = 100;
const LATENCY_IN_MICROSECONDS: c_uint = 60_000;

// From alsa/pcm.h.
const STREAM_PLAYBACK: c_int = 0;
const NONBLOCK: c_int = 1;
const ACCESS_RW_INTERLEAVED: c_int = 3;
const FORMAT_S16: c_int = if cfg!(target_endian = "little") { 2 } else { 3 };

pub(crate) fn play(samples: Vec<i16>) {
    static MIXER: LazyLock<SyncSender<Vec<i16>>> = LazyLock::new(|| {
        let (sender, sounds) = mpsc::sync_channel(4);
        _ = threads::spawn(move || _ = serve(&sounds));
        sender
    });
    // It fails if there is no ALSA, or if the device has stalled.
    _ = MIXER.try_send(samples);
}

/// Sleeps until there is a sound. It tries the device again for each, since one may have been plugged in.
fn serve(sounds: &Receiver<Vec<i16>>) -> Result<(), libloading::Error> {
    let alsa = Alsa::load()?;
    for first in sounds {
        if let Some(device) = Device::open(&alsa) {
            mix(first, sounds, |chunk| device.write(chunk));
        }
    }
    Ok(())
}

/// Writes `waiting`, and any `sounds` that come meanwhile, until there is a long silence or a write fails.
fn mix(mut waiting: Vec<i16>, sounds: &Receiver<Vec<i16>>, mut write: impl FnMut(&[i16]) -> bool) {
    let mut silent_chunks = 0;
    while silent_chunks < SILENT_CHUNKS {
        for sound in sounds.try_iter() {
            waiting.resize(waiting.len().max(sound.len()), 0);
            waiting.iter_mut().zip(sound).for_each(|(sum, sample)| *sum = sum.saturating_add(sample));
        }
        silent_chunks = if waiting.is_empty() { silent_chunks + 1 } else { 0 };
        waiting.resize(waiting.len().max(CHUNK), 0);
        if !write(waiting.drain(..CHUNK).as_slice()) {
            return;
        }
    }
}

type Pcm = *mut c_void;
/// It takes a file, a line, a function, an error, a format and a `va_list`.
type ErrorHandler = extern "C" fn(*const c_char, c_int, *const c_char, c_int, *const c_char, *mut c_void);

struct Alsa {
    open: unsafe extern "C" fn(*mut Pcm, *const c_char, c_int, c_int) -> c_int,
    nonblock: unsafe extern "C" fn(Pcm, c_int) -> c_int,
    set_params: unsafe extern "C" fn(Pcm, c_int, c_int, c_uint, c_uint, c_int, c_uint) -> c_int,
    writei: unsafe extern "C" fn(Pcm, *const c_void, c_ulong) -> c_long,
    recover: unsafe extern "C" fn(Pcm, c_int, c_int) -> c_int,
    close: unsafe extern "C" fn(Pcm) -> c_int,
}

impl Alsa {
    /// It also stops ALSA from printing its errors, on this thread.
    fn load() -> Result<Self, libloading::Error> {
        extern "C" fn ignore(
            _: *const c_char,
            _: c_int,
            _: *const c_char,
            _: c_int,
            _: *const c_char,
            _: *mut c_void,
        ) {
        }
        // SAFETY: the types are those of ALSA's headers, and the library is never unloaded.
        unsafe {
            let library = Box::leak(Box::new(Library::new("libasound.so.2")?));
            library.get::<unsafe extern "C" fn(ErrorHandler) -> *mut c_void>(b"snd_lib_error_set_local")?(
                ignore,
            );
            Ok(Self {
                open: *library.get(b"snd_pcm_open")?,
                nonblock: *library.get(b"snd_pcm_nonblock")?,
                set_params: *library.get(b"snd_pcm_set_params")?,
                writei: *library.get(b"snd_pcm_writei")?,
                recover: *library.get(b"snd_pcm_recover")?,
                close: *library.get(b"snd_pcm_close")?,
            })
        }
    }
}

/// The default device, which is open until this is dropped.
struct Device<'a>(&'a Alsa, Pcm);

impl<'a> Device<'a> {
    fn open(alsa: &'a Alsa) -> Option<Self> {
        let (mut pcm, channels, may_resample) = (null_mut(), 1, 1);
        // SAFETY: `pcm` is used only once it has been opened.
        unsafe {
            // A device that is busy is not waited for, but writes do wait.
            if (alsa.open)(&mut pcm, c"default".as_ptr(), STREAM_PLAYBACK, NONBLOCK) < 0 {
                return None;
            }
            let device = Self(alsa, pcm);
            let is_ready = (alsa.nonblock)(pcm, 0) >= 0
                && (alsa.set_params)(
                    pcm,
                    FORMAT_S16,
                    ACCESS_RW_INTERLEAVED,
                    channels,
                    SAMPLE_RATE,
                    may_resample,
                    LATENCY_IN_MICROSECONDS,
                ) >= 0;
            is_ready.then_some(device)
        }
    }

    /// Returns whether the device still works. After an underrun it does, and these samples are lost.
    fn write(&self, samples: &[i16]) -> bool {
        let (&Self(alsa, pcm), is_silent) = (self, 1);
        // SAFETY: the device is open, and a frame of its one channel is one sample.
        unsafe {
            let written = (alsa.writei)(pcm, samples.as_ptr().cast(), samples.len() as c_ulong);
            written >= 0 || (alsa.recover)(pcm, written as c_int, is_silent) >= 0
        }
    }
}

impl Drop for Device<'_> {
    fn drop(&mut self) {
        // SAFETY: the device is open, and is not used again.
        unsafe { (self.0.close)(self.1) };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sound_joins_one_that_is_playing_and_a_second_of_silence_ends_them() {
        let ((sender, sounds), mut heard) = (mpsc::channel(), Vec::new());
        mix(vec![100; 1000], &sounds, |chunk| {
            if heard.is_empty() {
                sender.send(vec![7; 960]).unwrap();
            }
            heard.extend_from_slice(chunk);
            true
        });
        assert!(heard == [vec![100; 480], vec![107; 520], vec![7; 440], vec![0; 48_000]].concat());
    }
}
