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

/// It holds two frames, however many it is given.
pub(crate) struct Animation<W: Write> {
    encoder: Encoder<W>,
    shown: RgbImage,
    /// Kept back, since the last stays longer.
    waiting: Frame<'static>,
}

impl<W: Write> Animation<W> {
    /// Every later frame must have the size of the `first`.
    pub(crate) fn begin(out: W, first: RgbImage, frames_a_second: f64) -> io::Result<Self> {
        let mut encoder =
            Encoder::new(out, first.width() as u16, first.height() as u16, &[]).map_err(unwrapped)?;
        encoder.set_repeat(Repeat::Infinite).map_err(unwrapped)?;
        let delay = (100.0 / frames_a_second.min(FASTEST_ANIMATION.into())).round() as u16;
        Ok(Self { encoder, waiting: Frame { delay, ..frame(&first, None) }, shown: first })
    }

    pub(crate) fn add(&mut self, image: RgbImage) -> io::Result<()> {
        self.encoder.write_frame(&self.waiting).map_err(unwrapped)?;
        self.waiting = Frame { delay: self.waiting.delay, ..frame(&image, Some(&self.shown)) };
        self.shown = image;
        Ok(())
    }

    pub(crate) fn finish(mut self) -> io::Result<W> {
        self.waiting.delay = self.waiting.delay.max(LAST_FRAME_HOLD);
        self.encoder.write_frame(&self.waiting).map_err(unwrapped)?;
        self.encoder.into_inner().map_err(unwrapped)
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
