//! Rings, dots and lines over a board.

use bevy::math::{UVec2, Vec2};
use tiny_skia::{FillRule, PathBuilder, Pixmap, PixmapPaint, Stroke, Transform};

use super::{
    Rgb,
    art::{Art, DOT, RING, brush, side_of_cell},
};
use crate::grid::Position;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Marking {
    /// [`Art::Ring`], [`Art::Dot`], [`Art::Side`], or an [`Art::Sign`], which has its own colours.
    Sign(Art, Position, Rgb),
    /// From the middle of one cell to the middle of another, which may be off the board.
    Line([Position; 2], Rgb),
}

impl Marking {
    /// A sign is at least this many pixels across, however small a cell is.
    pub(crate) const SMALLEST_SIGN: f32 = 7.0;

    /// In pixels, where a cell has this `pitch`.
    pub(crate) fn line_width(pitch: f32) -> f32 {
        (pitch / 9.0).max(1.0)
    }
}

/// The markings on a transparent ground, for a board that starts at the top left. `None` if there are none.
pub(super) fn draw_markings(markings: &[Marking], size: UVec2, pitch: f32) -> Option<Pixmap> {
    let mut pixmap = markings.first().and_then(|_| Pixmap::new(size.x, size.y))?;
    let middle = |cell: Position| (Vec2::new(cell.x as f32, cell.y as f32) + 0.5) * pitch;
    let (half, place) = (pitch.max(Marking::SMALLEST_SIGN) / 2.0, Transform::identity());
    for &marking in markings {
        let mut path = PathBuilder::new();
        let (paint, stroke) = match marking {
            Marking::Sign(art @ Art::Sign(_), cell, _) => {
                let corner = (middle(cell) - half).round().as_ivec2();
                let sign = art.sketch(Default::default(), (2.0 * half) as u32)?;
                pixmap.draw_pixmap(corner.x, corner.y, sign.as_ref(), &PixmapPaint::default(), place, None);
                continue;
            }
            Marking::Sign(Art::Side(across, down), cell, paint) => {
                let to_cell =
                    Transform::from_scale(half, half).post_translate(middle(cell).x, middle(cell).y);
                path.push_path(&side_of_cell(across, down)?.transform(to_cell)?);
                (paint, None)
            }
            Marking::Sign(art, cell, paint) => {
                let (radius, width) =
                    if art == Art::Ring { (RING.0, Some(RING.1 * half)) } else { (DOT, None) };
                path.push_circle(middle(cell).x, middle(cell).y, radius * half);
                (paint, width)
            }
            Marking::Line([from, to], paint) => {
                path.move_to(middle(from).x, middle(from).y);
                path.line_to(middle(to).x, middle(to).y);
                (paint, Some(Marking::line_width(pitch)))
            }
        };
        let (Some(path), paint) = (path.finish(), brush(paint, 1.0)) else { continue };
        match stroke {
            Some(width) => {
                pixmap.stroke_path(&path, &paint, &Stroke { width, ..Stroke::default() }, place, None)
            }
            None => pixmap.fill_path(&path, &paint, FillRule::Winding, place, None),
        }
    }
    Some(pixmap)
}
