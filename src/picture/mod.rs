//! How the models look, without a renderer: palettes, the art, fonts, and boards and charts as pixels.

pub(crate) mod art;
mod palette;
pub(crate) mod raster;
pub(crate) mod svg;
pub(crate) mod texels;

pub(crate) use palette::{Palette, Rgb, heat};

pub(crate) mod fonts {
    pub(crate) static REGULAR: &[u8] = include_bytes!("../../assets/fonts/Inter-Regular.otf");
    pub(crate) static BOLD: &[u8] = include_bytes!("../../assets/fonts/Inter-SemiBold.otf");
}
