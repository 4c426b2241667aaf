//! Charts as pixels, for viewers that show no SVG.

use std::io;

use resvg::usvg;
use tiny_skia::{Pixmap, Transform};

use super::fonts;

/// Pixels to each unit of the SVG, which keeps a chart sharp on a dense screen.
const DENSITY: f32 = 2.0;

/// A PNG of `svg`, and the width at which to show it.
pub(crate) fn to_png(svg: &str) -> io::Result<(Vec<u8>, u32)> {
    let mut options = usvg::Options::default();
    let database = options.fontdb_mut();
    [fonts::REGULAR, fonts::BOLD].into_iter().for_each(|font| database.load_font_data(font.to_vec()));
    database.set_sans_serif_family("Inter");

    let tree = usvg::Tree::from_str(svg, &options).map_err(io::Error::other)?;
    let (width, height) = (tree.size().width(), tree.size().height());
    let mut pixmap =
        Pixmap::new((width * DENSITY) as u32, (height * DENSITY) as u32).ok_or(io::ErrorKind::InvalidData)?;
    resvg::render(&tree, Transform::from_scale(DENSITY, DENSITY), &mut pixmap.as_mut());
    Ok((pixmap.encode_png().map_err(io::Error::other)?, width as u32))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_drawn_with_no_font_from_the_system() {
        let svg = r#"<svg xmlns="http://www.w3.org/2000/svg" width="60" height="20" font-family="system-ui, sans-serif"><text y="15">1–10</text></svg>"#;
        let picture = image::load_from_memory(&to_png(svg).unwrap().0).unwrap().to_rgba8();
        assert!(picture.pixels().filter(|pixel| pixel[3] > 127).count() > 50);
    }
}
