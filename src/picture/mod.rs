//! How the models look, without a renderer: palettes, the art, and many cells to a pixel.

pub(crate) mod art;
mod palette;
pub(crate) mod texels;

pub(crate) use palette::{Palette, Rgb};
