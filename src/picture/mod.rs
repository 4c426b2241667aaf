//! How the models look, without a renderer: palettes, the art, fonts, and boards and charts as pixels.

mod animation;
pub(crate) mod art;
mod axes;
mod board_image;
mod caption;
mod framing;
mod key;
mod lettering;
mod marking;
mod painter;
mod palette;
mod plot;
mod poster;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod raster;
mod sign;
pub(crate) mod svg;
pub(crate) mod texels;

pub(crate) use animation::{Animation, FASTEST_ANIMATION};
pub(crate) use axes::{Axes, centred, slot};
pub(crate) use board_image::{BoardImage, Contents, LayerChoice, Overlays, Pose, Style};
pub(crate) use caption::Caption;
pub(crate) use framing::framing;
pub(crate) use key::KeyEntry;
pub(crate) use marking::Marking;
pub(crate) use painter::{Painter, write_png};
pub(crate) use palette::{BACKDROP, LOT, Palette, Rgb, blend, ground_paint, heat};
pub(crate) use plot::Plot;
#[cfg(any(feature = "window", test))]
pub(crate) use plot::PlotLine;
pub(crate) use poster::{Extras, Poster};
pub use sign::Sign;
pub(crate) use texels::Texels;

pub(crate) mod fonts {
    pub(crate) static REGULAR: &[u8] = include_bytes!("../../assets/fonts/Inter-Regular.otf");
    pub(crate) static BOLD: &[u8] = include_bytes!("../../assets/fonts/Inter-SemiBold.otf");
}
