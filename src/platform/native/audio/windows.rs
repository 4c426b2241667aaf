//! Sound on Windows, which mixes the streams itself. `PlaySound` would cut one sound short for the next.
#![expect(unsafe_code, reason = "waveOut is a C interface")]

use std::{ptr::null_mut, time::Duration};

use windows_sys::Win32::Media::Audio::{
    CALLBACK_NULL, WAVE_FORMAT_PCM, WAVE_MAPPER, WAVEFORMATEX, WAVEHDR, waveOutClose, waveOutOpen,
    waveOutPrepareHeader, waveOutReset, waveOutUnprepareHeader, waveOutWrite,
};

use crate::platform::{SAMPLE_RATE, native::threads};

pub(crate) fn play(samples: Vec<i16>) {
    _ = threads::spawn(move || play_to_the_end(samples));
}

fn play_to_the_end(mut samples: Vec<i16>) {
    const HEADER_SIZE: u32 = size_of::<WAVEHDR>() as u32;
    let format = WAVEFORMATEX {
        wFormatTag: WAVE_FORMAT_PCM as u16,
        nChannels: 1,
        nSamplesPerSec: SAMPLE_RATE,
        nAvgBytesPerSec: 2 * SAMPLE_RATE,
        nBlockAlign: 2,
        wBitsPerSample: 16,
        cbSize: 0,
    };
    let mut header = WAVEHDR {
        dwBufferLength: 2 * samples.len() as u32,
        lpData: samples.as_mut_ptr().cast(),
        ..WAVEHDR::default()
    };
    let (mut device, header) = (null_mut(), &raw mut header);
    // SAFETY: the header and the samples outlive `waveOutReset`, which takes them back from the device.
    unsafe {
        if waveOutOpen(&mut device, WAVE_MAPPER, &format, 0, 0, CALLBACK_NULL) != 0 {
            return;
        }
        if waveOutPrepareHeader(device, header, HEADER_SIZE) == 0 {
            waveOutWrite(device, header, HEADER_SIZE);
            threads::sleep(Duration::from_secs(1) + Duration::from_secs(samples.len() as u64) / SAMPLE_RATE);
            waveOutReset(device);
            waveOutUnprepareHeader(device, header, HEADER_SIZE);
        }
        waveOutClose(device);
    }
}
