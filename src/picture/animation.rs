//! An animated GIF, written a frame at a time.

use std::io::{self, Write};

use bevy::platform::collections::HashMap;
use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};
use image::RgbImage;

use super::Rgb;

/// Browsers slow down a GIF of more frames a second than this.
pub(crate) const FASTEST_ANIMATION: u32 = 50;
/// In hundredths of a second.
const LAST_FRAME_HOLD: u16 = 150;
/// The index of a pixel that is as in the frame before.
const UNCHANGED: u8 = 255;

/// A GIF being written. It keeps only two frames in memory.
pub(crate) struct Animation<W: Write> {
    /// The output, held here until the first frame gives the size that the header needs.
    out: Option<W>,
    encoder: Option<Encoder<W>>,
    frames_a_second: u64,
    written: u64,
    /// The latest frame, as pixels and as encoded. It is written late, since the last frame has a longer delay.
    waiting: Option<(RgbImage, Frame<'static>)>,
}

impl<W: Write> Animation<W> {
    pub(crate) fn new(out: W, frames_a_second: u32) -> Self {
        let frames_a_second = frames_a_second.clamp(1, FASTEST_ANIMATION).into();
        Self { out: Some(out), encoder: None, frames_a_second, written: 0, waiting: None }
    }

    /// Every frame must have the size of the first.
    pub(crate) fn add(&mut self, image: RgbImage) -> io::Result<()> {
        if let Some(out) = self.out.take() {
            let encoder =
                Encoder::new(out, image.width() as u16, image.height() as u16, &[]).map_err(unwrapped)?;
            self.encoder.insert(encoder).set_repeat(Repeat::Infinite).map_err(unwrapped)?;
        }
        let next = frame(&image, self.waiting.as_ref().map(|(before, _)| before));
        self.write_waiting(0)?;
        self.waiting = Some((image, next));
        Ok(())
    }

    pub(crate) fn finish(&mut self) -> io::Result<()> {
        self.write_waiting(LAST_FRAME_HOLD)?;
        self.encoder.take().map_or(Ok(()), |encoder| encoder.into_inner().map_err(unwrapped)?.flush())
    }

    fn write_waiting(&mut self, least_delay: u16) -> io::Result<()> {
        let Some((encoder, (_, frame))) = self.encoder.as_mut().zip(self.waiting.take()) else {
            return Ok(());
        };
        // Delays are whole hundredths of a second, so most speeds need a mix of two delays.
        let start_of = |frame: u64| (100 * frame + self.frames_a_second / 2) / self.frames_a_second;
        let delay = least_delay.max((start_of(self.written + 1) - start_of(self.written)) as u16);
        self.written += 1;
        encoder.write_frame(&Frame { delay, ..frame }).map_err(unwrapped)
    }
}

fn unwrapped(error: EncodingError) -> io::Error {
    if let EncodingError::Io(error) = error { error } else { io::Error::other(error) }
}

/// The pixels that differ from `before`, in their commonest colours. The art is flat colours with soft
/// edges, so those that are left out are close to one that is kept, and nothing flickers.
fn frame(image: &RgbImage, before: Option<&RgbImage>) -> Frame<'static> {
    let pixels: &[Rgb] = image.as_chunks().0;
    let before: Option<&[Rgb]> = before.map(|before| before.as_chunks().0);
    let changed = || {
        pixels
            .iter()
            .enumerate()
            .map(|(at, pixel)| Some(pixel).filter(|_| before.is_none_or(|it| it[at] != *pixel)))
    };

    let mut counts = HashMap::<Rgb, u32>::new();
    changed().flatten().for_each(|&pixel| *counts.entry(pixel).or_default() += 1);
    let mut colours: Vec<_> = counts.keys().copied().collect();
    colours.sort_unstable_by_key(|colour| (std::cmp::Reverse(counts[colour]), *colour));
    let palette = &colours[..colours.len().min(UNCHANGED.into())];
    let nearest = |colour: &Rgb| {
        let gap =
            |other: &Rgb| (0..3).map(|at| u32::from(colour[at].abs_diff(other[at])).pow(2)).sum::<u32>();
        (0..palette.len()).min_by_key(|&index| gap(&palette[index])).unwrap_or(0) as u8
    };
    let indices: HashMap<_, _> = colours.iter().map(|colour| (*colour, nearest(colour))).collect();

    let mut channels = palette.concat();
    channels.resize(3 * 256, 0);
    Frame {
        width: image.width() as u16,
        height: image.height() as u16,
        dispose: DisposalMethod::Keep,
        transparent: Some(UNCHANGED),
        palette: Some(channels),
        buffer: changed().map(|pixel| pixel.map_or(UNCHANGED, |pixel| indices[pixel])).collect(),
        ..Frame::default()
    }
}
