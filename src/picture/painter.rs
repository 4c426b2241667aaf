//! Boards as pixels, with the window's art and no renderer.

use std::io::{self, Write};

use bevy::{
    math::{DVec2, UVec2},
    platform::collections::HashMap,
};
use image::{RgbImage, codecs::png::PngEncoder};

use super::{BACKDROP, BoardImage, LOT, Pose, Rgb, Style, art::Art, framing, palette::blend, texels::Texels};
use crate::grid::CellRect;

/// Below this many pixels a cell is a plain square, as in the window.
const SMALLEST_FIGURE: f64 = 6.0;
const SMALLEST_CELL_FACE: f64 = 10.0;

/// Paints one picture, or the frames of a run: all of one size, with a view that keeps the world in sight.
pub(crate) struct Painter {
    longest_side: u32,
    style: Style,
    size: Option<UVec2>,
    view: CellRect,
    /// A cell's side in pixels, and a cache of each pose drawn at that size.
    stamps: (u32, HashMap<Pose, Vec<Rgb>>),
}

impl Painter {
    /// The lengths that the longer side may have, in pixels.
    pub(crate) const SIDES: std::ops::RangeInclusive<u32> = 16..=8192;
    pub(crate) const USUAL_PICTURE: u32 = 1000;
    pub(crate) const USUAL_FRAME: u32 = 600;

    pub(crate) fn new(longest_side: u32, style: Style) -> Self {
        Self { longest_side, style, size: None, view: CellRect::default(), stamps: (0, HashMap::new()) }
    }

    pub(crate) fn paint(&mut self, board_image: &BoardImage) -> RgbImage {
        self.view = board_image.ground.clone().unwrap_or_else(|| framing(&board_image.bounds(), &self.view));
        let extent = self.view.extent().as_dvec2();
        let fitted =
            (extent * f64::from(self.longest_side) / extent.max_element()).round().as_uvec2().max(UVec2::ONE);
        let size = *self.size.get_or_insert(fitted);
        let pitch = if size == fitted {
            f64::from(self.longest_side) / extent.max_element()
        } else {
            (size.as_dvec2() / extent).min_element()
        };
        let used = (extent * pitch).round().as_uvec2().clamp(UVec2::ONE, size);
        let corner = (size - used) / 2;

        let outside = if board_image.ground.is_some() { BACKDROP } else { LOT };
        let mut image = RgbImage::from_pixel(size.x, size.y, image::Rgb(outside));
        let pixels = image.as_chunks_mut().0;
        let start_of = |at: UVec2| ((corner.y + at.y) * size.x + corner.x + at.x) as usize;
        if pitch < SMALLEST_FIGURE {
            let count = used.min(extent.min(DVec2::splat(f64::from(u32::MAX))).as_uvec2());
            let texels = board_image.seen_from_afar(&Texels::new(&self.view, count), self.style);
            for y in 0..used.y {
                let row = &texels[(y * count.y / used.y * count.x) as usize..];
                let line = pixels[start_of(UVec2::new(0, y))..].iter_mut().zip(0..used.x);
                line.for_each(|(pixel, x)| *pixel = row[(x * count.x / used.x) as usize]);
            }
            return image;
        }

        let ground = if board_image.has_floor() { LOT } else { BACKDROP };
        (0..used.y).for_each(|y| pixels[start_of(UVec2::new(0, y))..][..used.x as usize].fill(ground));
        // Shaded cells overlap by a pixel where they must, so that no gap shows between them.
        let side =
            (if board_image.is_shaded() { pitch.ceil() } else { pitch } as u32).min(used.min_element());
        // The cache is emptied on a zoom, and when it grows large, since ages have a hundred colours.
        if self.stamps.0 != side || self.stamps.1.len() as u64 * u64::from(side).pow(2) > 30_000_000 {
            self.stamps = (side, HashMap::new());
        }
        for (cell, pose) in board_image.poses(&self.view, self.style, pitch >= SMALLEST_CELL_FACE) {
            let place = DVec2::new(cell.x.into(), cell.y.into()) - self.view.top_left().as_dvec2();
            let at = (place * pitch).round().as_uvec2().min(used - side);
            let stamp = self.stamps.1.entry(pose).or_insert_with(|| stamp(pose, ground, side, self.style));
            for (y, row) in (0..).zip(stamp.chunks(side as usize)) {
                pixels[start_of(at + UVec2::new(0, y))..][..row.len()].copy_from_slice(row);
            }
        }
        image
    }
}

fn stamp(pose: Pose, ground: Rgb, side: u32, style: Style) -> Vec<Rgb> {
    let mut pixels = vec![pose.ground.unwrap_or(ground); (side * side) as usize];
    let crown = pose.is_crowned.then_some((Art::Crown, [255; 3], 100));
    for (art, tint, size) in
        [(pose.art, pose.tint, pose.size)].into_iter().filter(|_| pose.size > 0).chain(crown)
    {
        let margin = (side * (100 - u32::from(size)) + 100) / 200;
        for (x, y, &image::Rgba([red, green, blue, opacity])) in
            art.draw(style.palette, side - 2 * margin).enumerate_pixels()
        {
            let tinted = std::array::from_fn(|at| {
                (u32::from([red, green, blue][at]) * u32::from(tint[at]) / 255) as u8
            });
            let pixel = &mut pixels[((y + margin) * side + x + margin) as usize];
            *pixel = blend(*pixel, tinted, opacity);
        }
    }
    pixels
}

pub(crate) fn write_png(image: &RgbImage, out: &mut dyn Write) -> io::Result<()> {
    image.write_with_encoder(PngEncoder::new(out)).map_err(|error| match error {
        image::ImageError::IoError(error) => error,
        other => io::Error::other(other),
    })
}
