//! One cell and its neighbours, enlarged in a panel.

use bevy::math::IVec2;
use bevy_egui::egui::{Rect, Shape, StrokeKind, Ui, Vec2, vec2};

use super::theme;
use crate::grid::Neighbourhood;

/// Lays out a neighbourhood in a square of `side` points. `paint` draws whatever is at an offset
/// from the middle, and says whether there is a cell there at all.
pub(crate) fn close_up_ui(
    ui: &mut Ui,
    side: f32,
    neighbourhood: Neighbourhood,
    paint: impl Fn(&Ui, IVec2, Rect) -> bool,
) {
    let (_, area) = ui.allocate_space(vec2(ui.available_width(), side));
    let pitch = (side / (2 * neighbourhood.radius() + 1) as f32).floor();
    for offset in neighbourhood.offsets().chain([IVec2::ZERO]) {
        let centre = area.center().round() + pitch * vec2(offset.x as f32, offset.y as f32);
        let lot = Rect::from_center_size(centre, Vec2::splat(pitch - (pitch / 5.0).floor().min(4.0)));
        let ground = ui.painter().add(Shape::Noop);
        if paint(ui, offset, lot.shrink((pitch * 0.07).round())) {
            ui.painter().set(ground, Shape::rect_filled(lot, pitch / 7.0, theme::LOT));
        }
        if offset == IVec2::ZERO {
            ui.painter().rect_stroke(lot, pitch / 7.0, (1.5, theme::ACCENT), StrokeKind::Middle);
        }
    }
}
