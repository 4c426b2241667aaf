//! A line of text as a path, so that pictures can have words on every platform.

use skrifa::{
    FontRef, MetadataProvider,
    instance::{LocationRef, Size},
    outline::OutlinePen,
};
use tiny_skia::{Path, PathBuilder};

use super::fonts;

/// `text` with its baseline starting at the origin, and its width. A blank text has no path.
pub(super) fn lettering(text: &str, size: f32) -> (Option<Path>, f32) {
    let Ok(font) = FontRef::new(fonts::REGULAR) else { return (None, 0.0) };
    let (size, place) = (Size::new(size), LocationRef::default());
    let (glyphs, outlines, metrics) =
        (font.charmap(), font.outline_glyphs(), font.glyph_metrics(size, place));
    let mut pen = Pen { path: PathBuilder::new(), left: 0.0 };
    for glyph in text.chars().map(|letter| glyphs.map(letter).unwrap_or_default()) {
        _ = outlines.get(glyph).map(|outline| outline.draw((size, place), &mut pen));
        pen.left += metrics.advance_width(glyph).unwrap_or_default();
    }
    (pen.path.finish(), pen.left)
}

/// Moves each glyph to its place in the line. In a font, y is up.
struct Pen {
    path: PathBuilder,
    left: f32,
}

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.left + x, -y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.left + x, -y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.path.quad_to(self.left + x1, -y1, self.left + x, -y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.path.cubic_to(self.left + x1, -y1, self.left + x2, -y2, self.left + x, -y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
