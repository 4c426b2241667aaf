//! Boards as pixels, with the window's art and no renderer.

use std::io::{self, Write};

use bevy::{
    math::{DVec2, UVec2},
    platform::collections::HashMap,
};
use image::{RgbImage, codecs::png::PngEncoder, imageops};
use tiny_skia::Pixmap;

use super::{
    BACKDROP, BoardImage, LOT, Pose, Rgb, Style, art::Art, framing, key::draw_key, marking::draw_markings,
    palette::blend, texels::Texels,
};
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
    stamps: (u32, HashMap<Pose, Vec<(Rgb, u8)>>),
}

impl Painter {
    /// The lengths that the longer side may have, in pixels.
    pub(crate) const SIDES: std::ops::RangeInclusive<u32> = 16..=8192;
    pub(crate) const USUAL_PICTURE: u32 = 1000;
    pub(crate) const USUAL_FRAME: u32 = 600;

    pub(crate) fn new(longest_side: u32, style: Style) -> Self {
        Self { longest_side, style, size: None, view: CellRect::default(), stamps: (0, HashMap::new()) }
    }

    /// The size of the picture that it would paint.
    pub(super) fn size_for(mut self, board_image: &BoardImage) -> UVec2 {
        self.frame(board_image).0
    }

    /// How far right of the last row each row above it lies, in cells.
    fn lean(board_image: &BoardImage) -> f64 {
        if board_image.is_hexagonal() { 0.5 } else { 0.0 }
    }

    fn extent(&self, board_image: &BoardImage) -> DVec2 {
        let extent = self.view.extent().as_dvec2();
        extent + DVec2::X * Self::lean(board_image) * (extent.y - 1.0)
    }

    /// Moves the view to the board. Returns the picture's size, the board's size if it were alone, and the key.
    fn frame(&mut self, board_image: &BoardImage) -> (UVec2, UVec2, Option<Pixmap>) {
        self.view = board_image.ground.clone().unwrap_or_else(|| framing(&board_image.bounds(), &self.view));
        let (extent, longest) = (self.extent(board_image), self.longest_side);
        let fitted = (extent * f64::from(longest) / extent.max_element()).round().as_uvec2().max(UVec2::ONE);

        // A picture grows to hold its key until it is square, and after that the board shrinks.
        let key_width = self.size.map_or(fitted.x.max(longest / 2), |size| size.x);
        let key = draw_key(&board_image.key(), self.style.palette, key_width)
            .filter(|key| key.height() < self.size.map_or(longest / 2, |size| size.y));
        let with_key = key.as_ref().map(|key| UVec2::new(key_width, longest.min(fitted.y + key.height())));
        (*self.size.get_or_insert(with_key.unwrap_or(fitted)), fitted, key)
    }

    pub(crate) fn paint(&mut self, board_image: &BoardImage) -> RgbImage {
        let (size, fitted, key) = self.frame(board_image);
        let (extent, longest) = (self.extent(board_image), self.longest_side);
        let room = size - UVec2::new(0, key.as_ref().map_or(0, Pixmap::height));

        let pitch = if room == fitted {
            f64::from(longest) / extent.max_element()
        } else {
            (room.as_dvec2() / extent).min_element()
        };
        let used = (extent * pitch).round().as_uvec2().clamp(UVec2::ONE, room);
        let pixels = if pitch < SMALLEST_FIGURE {
            self.mosaic(board_image, used)
        } else {
            self.figures(board_image, used, pitch)
        };
        let mut board = RgbImage::from_raw(used.x, used.y, pixels.into_flattened()).unwrap_or_default();
        draw_markings(board_image.markings(), used, pitch as f32)
            .iter()
            .for_each(|it| lay_over(&mut board, 0, it));
        if used == size {
            return board;
        }

        let outside = if board_image.ground.is_some() { BACKDROP } else { LOT };
        let (mut image, corner) =
            (RgbImage::from_pixel(size.x, size.y, image::Rgb(outside)), (room - used) / 2);
        imageops::replace(&mut image, &board, corner.x.into(), corner.y.into());
        key.iter().for_each(|key| lay_over(&mut image, room.y, key));
        image
    }

    fn mosaic(&self, board_image: &BoardImage, size: UVec2) -> Vec<Rgb> {
        let extent = self.view.extent().as_dvec2();
        let width =
            ((f64::from(size.x) * extent.x / self.extent(board_image).x).round() as u32).clamp(1, size.x);
        let count = size.with_x(width).min(extent.min(DVec2::splat(f64::from(u32::MAX))).as_uvec2());
        let texels = board_image.seen_from_afar(&Texels::new(&self.view, count), self.style);
        let mut pixels = Vec::with_capacity(size.element_product() as usize);
        for y in 0..size.y {
            let row = &texels[(y * count.y / size.y * count.x) as usize..];
            let indent = (size.x - width) * (count.y - 1 - y * count.y / size.y) / (count.y - 1).max(1);
            let along = |x: u32| x.checked_sub(indent).filter(|&x| x < width);
            pixels.extend((0..size.x).map(|x| along(x).map_or(LOT, |x| row[(x * count.x / width) as usize])));
        }
        pixels
    }

    fn figures(&mut self, board_image: &BoardImage, size: UVec2, pitch: f64) -> Vec<Rgb> {
        let ground =
            (!board_image.has_scenery()).then_some(if board_image.has_floor() { LOT } else { BACKDROP });
        let mut pixels = match ground {
            Some(ground) => vec![ground; size.element_product() as usize],
            None => board_image.scenery(&self.view, size),
        };
        // Shaded cells overlap by a pixel where they must, so that no gap shows between them.
        let side =
            (if board_image.is_shaded() { pitch.ceil() } else { pitch } as u32).min(size.min_element());
        // The cache is emptied on a zoom, and when it grows large, since ages have a hundred colours.
        if self.stamps.0 != side || self.stamps.1.len() as u64 * u64::from(side).pow(2) > 30_000_000 {
            self.stamps = (side, HashMap::new());
        }
        for (cell, pose) in board_image.poses(&self.view, self.style, pitch >= SMALLEST_CELL_FACE) {
            let place = DVec2::new(cell.x.into(), cell.y.into()) - self.view.top_left().as_dvec2();
            let place =
                place + DVec2::X * Self::lean(board_image) * (self.view.height() as f64 - 1.0 - place.y);
            let (at, pose) = (
                (place * pitch).round().as_uvec2().min(size - side),
                Pose { ground: pose.ground.or(ground), ..pose },
            );
            let stamp = self.stamps.1.entry(pose).or_insert_with(|| stamp(pose, side, self.style));
            for (y, row) in (at.y..).zip(stamp.chunks(side as usize)) {
                let under = pixels[(y * size.x + at.x) as usize..].iter_mut();
                under.zip(row).for_each(|(pixel, &(paint, opacity))| *pixel = blend(*pixel, paint, opacity));
            }
        }
        pixels
    }
}

/// Each pixel's colour and opacity. It is opaque if the pose has a ground.
fn stamp(pose: Pose, side: u32, style: Style) -> Vec<(Rgb, u8)> {
    let mut pixels = vec![pose.ground.map_or(([0; 3], 0), |ground| (ground, 255)); (side * side) as usize];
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
            *pixel =
                if pixel.1 == 0 { (tinted, opacity) } else { (blend(pixel.0, tinted, opacity), pixel.1) };
        }
    }
    pixels
}

/// Lays `over`, which is as wide as `image`, on its rows from `top` down.
pub(super) fn lay_over(image: &mut RgbImage, top: u32, over: &Pixmap) {
    let under = image.pixels_mut().skip((top * over.width()) as usize);
    for (pixel, over) in under.zip(over.pixels().iter().map(|pixel| pixel.demultiply())) {
        pixel.0 = blend(pixel.0, [over.red(), over.green(), over.blue()], over.alpha());
    }
}

pub(crate) fn write_png(image: &RgbImage, out: &mut dyn Write) -> io::Result<()> {
    image.write_with_encoder(PngEncoder::new(out)).map_err(|error| match error {
        image::ImageError::IoError(error) => error,
        other => io::Error::other(other),
    })
}
