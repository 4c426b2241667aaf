//! Ticks, stars, hearts and coins.

use bevy_egui::egui::{self, Color32, Pos2, Rect, Shape, Ui, pos2, vec2};

use crate::{
    picture::{Sign, art::Art},
    window::kit::prelude::*,
};

pub(super) fn tick_ui(ui: &Ui, centre: Pos2, size: f32, colour: Color32) {
    let points = [vec2(-1.0, 0.1), vec2(-0.3, 0.8), vec2(1.0, -0.7)].map(|point| centre + point * size);
    ui.painter().add(Shape::line(points.into(), (size * 0.4, colour)));
}

/// Three stars, of which those that were `earned` are solid and the rest hollow.
pub(super) fn stars_ui(ui: &Ui, rect: Rect, earned: u8) {
    for star in 0..3 {
        let centre = pos2(rect.left() + rect.width() * (f32::from(star) + 0.5) / 3.0, rect.center().y);
        star_ui(ui, centre, rect.height(), star < earned);
    }
}

pub(super) fn star_ui(ui: &Ui, centre: Pos2, size: f32, is_earned: bool) {
    let corner = |index: u8| {
        let reach = size * if index.is_multiple_of(2) { 0.5 } else { 0.22 };
        centre + egui::Vec2::angled(std::f32::consts::TAU * (f32::from(index) / 10.0 - 0.25)) * reach
    };
    if is_earned {
        // A star is not convex, but its points and its middle are.
        let point = |tip: u8| vec![centre, corner(2 * tip + 9), corner(2 * tip), corner(2 * tip + 1)];
        ui.painter().extend((0..5).map(|tip| Shape::convex_polygon(point(tip), ACCENT, (0.7, ACCENT))));
    } else {
        let outline = (1.5, HOVERED.lerp_to_gamma(MUTED, 0.5));
        ui.painter().add(Shape::closed_line((0..10).map(corner).collect(), outline));
    }
}

/// Paints `sign` so that it is `size` across, though on a board it may take only a corner of its cell.
pub(super) fn sign_ui(ui: &Ui, looks: &Looks, sign: Sign, (centre, size): (Pos2, f32), tint: Color32) {
    let (x, y, part) = sign.extent();
    let cell =
        Rect::from_center_size(centre - vec2(x, y) * size / part / 2.0, egui::Vec2::splat(size / part));
    looks.paint(ui, Art::Sign(sign), cell, tint);
}
