//! The key to a board's colours, and how it is set under a picture.

use bevy::math::vec2;
use tiny_skia::{Pixmap, PixmapPaint, Rect, Transform};

use super::{
    Palette, Rgb,
    art::{Art, brush},
    heat,
    lettering::Lettering,
};

/// One thing in a key. They are set in a row, which wraps.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum KeyEntry {
    Words(String),
    Figure(Art, String),
    Swatch(Rgb, String),
    /// The [`heat`] ramp, between the values at its two ends.
    Ramp(String, String),
}

const INK: Rgb = [0xc9, 0xcf, 0xdb];

/// The key for a picture of this `width`, on a transparent ground. `None` if it is empty.
pub(super) fn draw_key(entries: &[KeyEntry], palette: Palette, width: u32) -> Option<Pixmap> {
    let size = (width as f32 / 55.0).max(11.0).round();
    let (line, room) = ((1.7 * size).round(), width as f32 - 1.5 * size);
    let width_of = |text: &str| Lettering::regular(size, INK).width_of(text);

    // Long words are set one by one, so that they wrap.
    let entries = entries.iter().flat_map(|entry| match entry {
        KeyEntry::Words(text) if width_of(text) > room => {
            text.split(' ').map(|word| (KeyEntry::Words(word.into()), 0.3)).collect()
        }
        _ => vec![(entry.clone(), 1.1)],
    });
    let (mut rows, mut right): (Vec<(f32, Vec<_>)>, _) = (Vec::new(), f32::INFINITY);
    for (entry, gap) in entries {
        let width = match &entry {
            KeyEntry::Words(text) => width_of(text),
            KeyEntry::Figure(_, text) | KeyEntry::Swatch(_, text) => 1.6 * size + width_of(text),
            KeyEntry::Ramp(low, high) => width_of(low) + 9.0 * size + width_of(high),
        };
        if right + width > room {
            rows.push((0.0, Vec::new()));
            right = 0.0;
        }
        let row = rows.last_mut()?;
        row.1.push((right, entry));
        (row.0, right) = (right + width, right + width + gap * size);
    }

    let mut pixmap =
        Pixmap::new(width, (rows.len() as f32 * line + size / 2.0) as u32).filter(|_| !rows.is_empty())?;
    for (index, (row_width, row)) in rows.into_iter().enumerate() {
        let mut pen = Pen { pixmap: &mut pixmap, size, top: index as f32 * line + size / 2.0 };
        for (left, entry) in row {
            pen.set(&entry, (left + (width as f32 - row_width).max(0.0) / 2.0).round(), palette);
        }
    }
    Some(pixmap)
}

/// Draws on one row of a key.
struct Pen<'a> {
    pixmap: &'a mut Pixmap,
    size: f32,
    top: f32,
}

impl Pen<'_> {
    fn set(&mut self, entry: &KeyEntry, left: f32, palette: Palette) {
        let size = self.size;
        match entry {
            KeyEntry::Words(text) => _ = self.write(text, left),
            KeyEntry::Figure(art, text) => {
                if let Some(figure) = art.sketch(palette, (1.25 * size) as u32) {
                    let (how, place) = (PixmapPaint::default(), Transform::identity());
                    self.pixmap.draw_pixmap(left as i32, self.top as i32, figure.as_ref(), &how, place, None);
                }
                self.write(text, left + 1.6 * size);
            }
            KeyEntry::Swatch(paint, text) => {
                self.fill(left, (1.2 * size).round(), *paint);
                self.write(text, left + 1.6 * size);
            }
            KeyEntry::Ramp(low, high) => {
                let start = (self.write(low, left) + size / 2.0).round();
                for along in 0..8 * size as u32 {
                    self.fill(start + along as f32, 1.0, heat(f64::from(along as f32 / (8.0 * size - 1.0))));
                }
                self.write(high, start + 8.5 * size);
            }
        }
    }

    /// Returns where the text ends.
    fn write(&mut self, text: &str, left: f32) -> f32 {
        let lettering = Lettering::regular(self.size, INK);
        lettering.write(self.pixmap, text, vec2(left, self.top + self.size), 0.0);
        left + lettering.width_of(text)
    }

    fn fill(&mut self, left: f32, width: f32, paint: Rgb) {
        if let Some(rect) = Rect::from_xywh(left, self.top.round(), width, (1.2 * self.size).round()) {
            self.pixmap.fill_rect(rect, &brush(paint, 1.0), Transform::identity(), None);
        }
    }
}
