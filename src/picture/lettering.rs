//! Text as paths, so that pictures can have words on every platform.

use bevy::math::Vec2;
use skrifa::{
    FontRef, MetadataProvider,
    instance::{LocationRef, Size},
    outline::OutlinePen,
};
use tiny_skia::{FillRule, Path, PathBuilder, Pixmap, Transform};

use super::{Rgb, art::brush, fonts};

pub(super) const BRIGHT: Rgb = [0xee, 0xf0, 0xf4];
pub(super) const MUTED: Rgb = [0x9d, 0xa5, 0xb5];
pub(super) const ACCENT: Rgb = [0xf4, 0xc4, 0x4e];

/// A font, a size in pixels and a colour.
#[derive(Clone, Copy)]
pub(super) struct Lettering {
    font: &'static [u8],
    pub(super) size: f32,
    paint: Rgb,
}

impl Lettering {
    pub(super) fn regular(size: f32, paint: Rgb) -> Self {
        Self { font: fonts::REGULAR, size, paint }
    }

    pub(super) fn bold(size: f32, paint: Rgb) -> Self {
        Self { font: fonts::BOLD, size, paint }
    }

    pub(super) fn width_of(self, text: &str) -> f32 {
        outline(self.font, text, self.size).1
    }

    /// The same, made smaller if `text` would be wider than `width`.
    pub(super) fn fitting(self, text: &str, width: f32) -> Self {
        Self { size: self.size * (width / self.width_of(text)).min(1.0), ..self }
    }

    /// Breaks `text` at blanks. A word that is wider than `width` has a line to itself.
    pub(super) fn wrap(self, text: &str, width: f32) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for word in text.split(' ') {
            match lines.last_mut() {
                Some(line) if word.is_empty() || self.width_of(&format!("{line} {word}")) <= width => {
                    *line = format!("{line} {word}");
                }
                _ => lines.push(word.into()),
            }
        }
        lines
    }

    /// `foot` is on the baseline: at the start of the text if `along` is 0, and at its end if 1.
    pub(super) fn write(self, pixmap: &mut Pixmap, text: &str, foot: Vec2, along: f32) {
        if let (Some(path), width) = outline(self.font, text, self.size) {
            let place = Transform::from_translate(foot.x - along * width, foot.y.round());
            pixmap.fill_path(&path, &brush(self.paint, 1.0), FillRule::Winding, place, None);
        }
    }
}

/// `text` with its baseline starting at the origin, and its width. A blank text has no path.
fn outline(font: &[u8], text: &str, size: f32) -> (Option<Path>, f32) {
    let Ok(font) = FontRef::new(font) else { return (None, 0.0) };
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
