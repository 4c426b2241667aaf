//! How the models look, without a renderer: palettes and the residents' art.

#[cfg(feature = "window")]
pub(crate) mod art;
mod palette;

pub(crate) use palette::{Palette, Rgb};
