//! Which part of a board is on screen.
//!
//! The arithmetic is in `f64` and sprites are placed in pixels, because an `f32` camera cannot
//! tell one cell from the next a billion cells from home.

use bevy::math::{DVec2, I64Vec2};
use bevy_egui::egui::{self, Pos2, Rect, pos2};

use crate::grid::{CellRect, Position, Size};

/// From this size up, cells are a whole number of pixels, so that all of them look alike.
const SMALLEST_SPRITE: f64 = 6.0;
/// More sprites than this cost more than the rest of the frame.
const MOST_SPRITES: u64 = 12_000;
const LARGEST_CELL_IN_POINTS: f64 = 160.0;
const MARGIN_IN_POINTS: f64 = 8.0;
/// A pane narrower than this, as on a phone, has almost no margin.
const NARROW_PANE: f32 = 400.0;

/// The top left and bottom right corners of the box around some cells, each row of which lies `lean` left of the last.
fn corners(cells: &CellRect, lean: f64) -> (DVec2, DVec2) {
    let (corner, far_corner) = (cells.top_left().as_dvec2(), (cells.top_left() + cells.extent()).as_dvec2());
    (corner - DVec2::X * lean * (far_corner.y - 1.0), far_corner - DVec2::X * lean * corner.y)
}

/// The top left corner of a cell.
pub(crate) fn place_of(cell: Position) -> DVec2 {
    DVec2::new(cell.x.into(), cell.y.into())
}

/// One tab's camera.
pub(crate) struct View {
    /// What there is to look at. The model keeps it up to date.
    pub(crate) subject: CellRect,
    /// Whether the view keeps the whole subject in sight, until someone pans or zooms.
    pub(crate) is_fitted: bool,
    /// Whether there is more to the world than the subject, so that the view may leave it behind.
    pub(crate) is_boundless: bool,
    /// Whether a fitted view eases after a subject that has changed, rather than jump.
    pub(crate) glides: bool,
    /// How many boards are seen side by side.
    pub(crate) panes: usize,
    /// Whether a pinned moment takes one more pane, before the boards.
    pub(crate) has_pin: bool,
    /// The share of the stage's width that the tab keeps for itself, beside the board.
    pub(crate) aside: f32,
    /// The height that it keeps under the board, in points.
    pub(crate) footer: f32,
    /// Whether the cells are hexagons, so that each row lies half a cell left of the one above.
    pub(crate) is_hexagonal: bool,
    /// Whether the view has ever been fitted. The first fit jumps instead of gliding.
    is_placed: bool,
    centre_in_cells: DVec2,
    pixels_per_cell: f64,
}

impl Default for View {
    fn default() -> Self {
        Self {
            subject: Size::CLASSIC.into(),
            is_fitted: true,
            is_boundless: false,
            glides: false,
            panes: 1,
            has_pin: false,
            aside: 0.0,
            footer: 0.0,
            is_hexagonal: false,
            is_placed: false,
            centre_in_cells: DVec2::ZERO,
            pixels_per_cell: 1.0,
        }
    }
}

impl View {
    /// Where cells fall in `pane`.
    pub(crate) fn project(&self, pane: Rect, pixels_per_point: f32) -> Projection {
        let cell = if self.pixels_per_cell < SMALLEST_SPRITE {
            self.pixels_per_cell
        } else {
            self.pixels_per_cell.floor()
        };
        let origin = (to_pixels(pane.center(), pixels_per_point) - self.centre_in_cells * cell).round();
        Projection {
            pane,
            pixels_per_point,
            pixels_per_cell: cell,
            origin_in_pixels: origin,
            lean: self.lean(),
        }
    }

    const fn lean(&self) -> f64 {
        if self.is_hexagonal { 0.5 } else { 0.0 }
    }

    /// Fits the subject if asked to, and otherwise stops it from being lost off screen.
    /// A view that glides covers `ease` of the way. Returns whether it has further to go.
    pub(crate) fn settle(&mut self, pane: Rect, pixels_per_point: f32, ease: f64) -> bool {
        let (corner, far_corner) = corners(&self.subject, self.lean());
        if !self.is_fitted {
            let farthest = DVec2::splat(Position::FARTHEST.into());
            let (low, high) = if self.is_boundless { (-farthest, farthest) } else { (corner, far_corner) };
            self.centre_in_cells = self.centre_in_cells.clamp(low, high);
            return false;
        }
        let (centre, scale) = ((corner + far_corner) / 2.0, self.fitting_scale(pane, pixels_per_point));
        let growth = scale / self.pixels_per_cell;
        let is_near = centre.distance(self.centre_in_cells) * scale < 1.0 && (growth - 1.0).abs() < 0.005;
        let is_first = !std::mem::replace(&mut self.is_placed, true);
        if is_first || is_near || !self.glides {
            (self.centre_in_cells, self.pixels_per_cell) = (centre, scale);
            return false;
        }
        self.centre_in_cells = self.centre_in_cells.lerp(centre, ease);
        self.pixels_per_cell *= growth.powf(ease);
        true
    }

    fn fitting_scale(&self, pane: Rect, pixels_per_point: f32) -> f64 {
        let room = (DVec2::new(pane.width().into(), pane.height().into())
            - 2.0 * if pane.width() < NARROW_PANE { 1.0 } else { MARGIN_IN_POINTS })
        .max(DVec2::ONE);
        let (corner, far_corner) = corners(&self.subject, self.lean());
        let extent = (far_corner - corner).max(DVec2::ONE);
        (room / extent).min_element().min(LARGEST_CELL_IN_POINTS) * f64::from(pixels_per_point)
    }

    pub(crate) fn pan(&mut self, by: egui::Vec2, from: &Projection) {
        if by != egui::Vec2::ZERO {
            self.centre_in_cells -= to_pixels(by.to_pos2(), from.pixels_per_point) / from.pixels_per_cell;
            self.is_fitted = false;
        }
    }

    /// Zooms so that whatever is under `pivot` stays there.
    pub(crate) fn zoom(&mut self, factor: f64, pivot: Pos2, from: &Projection) {
        let fitting = self.fitting_scale(from.pane, from.pixels_per_point);
        let smallest =
            if self.is_boundless { fitting.min(1.0) / 4.0 } else { fitting / 2.0 }.min(self.pixels_per_cell);
        let largest = (LARGEST_CELL_IN_POINTS * f64::from(from.pixels_per_point)).max(smallest);
        self.pixels_per_cell = (self.pixels_per_cell * factor).clamp(smallest, largest);

        let pivot_from_centre = to_pixels((pivot - from.pane.center()).to_pos2(), from.pixels_per_point);
        let now = self.project(from.pane, from.pixels_per_point).pixels_per_cell;
        self.centre_in_cells += pivot_from_centre * (1.0 / from.pixels_per_cell - 1.0 / now);
        self.is_fitted = false;
    }
}

fn to_pixels(point: Pos2, pixels_per_point: f32) -> DVec2 {
    DVec2::new(point.x.into(), point.y.into()) * f64::from(pixels_per_point)
}

/// The mapping between cells and the window for one pane, in one frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Projection {
    pub(crate) pane: Rect,
    pub(crate) pixels_per_point: f32,
    pub(crate) pixels_per_cell: f64,
    origin_in_pixels: DVec2,
    /// How far left of the row above each row lies, in cells.
    pub(crate) lean: f64,
}

impl Projection {
    pub(crate) fn point_of(&self, place_in_cells: DVec2) -> Pos2 {
        self.upright_point_of(place_in_cells - DVec2::X * self.lean * (place_in_cells.y - 0.5))
    }

    fn upright_point_of(&self, place_in_cells: DVec2) -> Pos2 {
        let point = (self.origin_in_pixels + place_in_cells * self.pixels_per_cell)
            / f64::from(self.pixels_per_point);
        pos2(point.x as f32, point.y as f32)
    }

    pub(crate) fn place_at(&self, point: Pos2) -> DVec2 {
        let place = (to_pixels(point, self.pixels_per_point) - self.origin_in_pixels) / self.pixels_per_cell;
        place + DVec2::X * self.lean * place.y.floor()
    }

    pub(crate) fn cell_at(&self, point: Pos2) -> Position {
        let cell = self.place_at(point).floor();
        Position::new(cell.x as i32, cell.y as i32)
    }

    pub(crate) fn rect_of(&self, cells: &CellRect) -> Rect {
        let (corner, far_corner) = corners(cells, self.lean);
        Rect::from_min_max(self.upright_point_of(corner), self.upright_point_of(far_corner))
    }

    /// The same, for cells that are counted from `origin`.
    pub(crate) fn counting_from(&self, origin: I64Vec2) -> Self {
        let origin = origin.as_dvec2() - DVec2::X * self.lean * origin.y as f64;
        Self { origin_in_pixels: self.origin_in_pixels + origin * self.pixels_per_cell, ..*self }
    }

    pub(crate) fn points_per_cell(&self) -> f32 {
        self.pixels_per_cell as f32 / self.pixels_per_point
    }

    /// The cells that are wholly or partly in the pane.
    pub(crate) fn visible(&self) -> CellRect {
        let (min, max) = (self.place_at(self.pane.min).floor(), self.place_at(self.pane.max).ceil());
        CellRect { columns: min.x as i64..max.x as i64, rows: min.y as i64..max.y as i64 }
    }

    /// Whether `count` cells are few enough and large enough to be a sprite each.
    pub(crate) fn suits_sprites(&self, count: u64) -> bool {
        self.pixels_per_cell >= SMALLEST_SPRITE && count <= MOST_SPRITES
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PANE: Rect = Rect { min: pos2(300.0, 50.0), max: pos2(1100.0, 790.0) };

    fn fitted(subject: CellRect, pixels_per_point: f32) -> View {
        let mut view = View { subject, ..View::default() };
        view.settle(PANE, pixels_per_point, 1.0);
        view
    }

    #[test]
    fn a_fitted_board_is_whole_and_fills_most_of_the_pane() {
        for (size, scale) in [("50", 1.0), ("1000x30", 1.5), ("7x4096", 2.0)] {
            let board = CellRect::from(size.parse::<Size>().unwrap());
            let rect = fitted(board.clone(), scale).project(PANE, scale).rect_of(&board);
            assert!(PANE.contains_rect(rect) && (rect.size() / PANE.size()).max_elem() > 0.9, "{size}");
        }
    }

    #[test]
    fn a_new_view_starts_in_place_and_glides_only_afterwards() {
        let mut view = View { glides: true, ..View::default() };
        assert!(!view.settle(PANE, 1.0, 0.1));
        assert_eq!(view.project(PANE, 1.0), fitted(view.subject.clone(), 1.0).project(PANE, 1.0));
        view.subject = view.subject.grown(50);
        assert!(view.settle(PANE, 1.0, 0.1));
    }

    #[test]
    fn zooming_keeps_the_cell_under_the_cursor_even_far_from_home() {
        for offset in [0, 1_000_000_000] {
            let mut view =
                fitted(CellRect { columns: offset..offset + 50, rows: -offset..50 - offset }, 1.25);
            let cursor =
                view.project(PANE, 1.25).point_of(corners(&view.subject, 0.0).0 + DVec2::new(9.5, 40.5));
            for _ in 0..12 {
                view.zoom(1.2, cursor, &view.project(PANE, 1.25));
                assert_eq!(
                    view.project(PANE, 1.25).cell_at(cursor),
                    Position::new(offset as i32 + 9, 40 - offset as i32)
                );
            }
        }
    }
}
