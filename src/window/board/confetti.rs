//! The confetti of a celebration, in the residents' shapes. egui paints it, so that it is sharp at any zoom.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Color32, ColorImage, LayerId, Mesh, Rect, TextureHandle, emath::Rot2, pos2, vec2},
};

use super::presence::{CELEBRATION_SECONDS, Celebration, Presence};
use crate::{
    grid::{Colour, scramble},
    picture::art::{Art, Face},
    window::kit::{UiSet, layout::Regions, looks::Looks},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, confetti_ui.in_set(UiSet::Overlays));
}

/// How many pieces there are, by the number of stars.
const PIECES: [u64; 4] = [44, 44, 70, 150];

fn confetti_ui(
    mut regions: Regions,
    (presence, looks): (Res<Presence>, Res<Looks>),
    mut shapes: Local<Option<[TextureHandle; 6]>>,
) {
    let Some(Celebration { began, stars, area }) = presence.celebration else { return *shapes = None };
    let (context, seconds) = (regions.context(), presence.since(began));
    let side = area.size().min_elem() * if stars == 3 { 0.04 } else { 0.032 };
    let shapes = shapes.get_or_insert_with(|| {
        let pixels = (1.5 * side * context.pixels_per_point()).clamp(8.0, 256.0) as u32;
        Colour::ALL.map(|colour| {
            let shape = Art::Resident(colour, Face::Blank { is_unhappy: false }).draw(looks.palette, pixels);
            let image = ColorImage::from_rgba_unmultiplied([pixels as usize; 2], &shape);
            context.load_texture("confetti", image, egui::TextureOptions::LINEAR)
        })
    });
    let painter = context.layer_painter(LayerId::new(egui::Order::Middle, "confetti".into()));
    for (kind, shape) in (0..).zip(shapes.iter()) {
        let mut mesh = Mesh::with_texture(shape.id());
        for piece in (kind..PIECES[usize::from(stars)]).step_by(Colour::ALL.len()) {
            let dice = scramble(began.to_bits() ^ piece).to_le_bytes().map(|byte| f32::from(byte) / 255.0);
            mesh.append(piece_at(seconds, dice, (area, side), shape));
        }
        painter.add(mesh);
    }
    context.request_repaint();
}

/// One piece, which is thrown from a bottom corner, slows, and flutters down. `dice` are from 0 to 1.
fn piece_at(seconds: f32, dice: [f32; 8], (area, side): (Rect, f32), shape: &TextureHandle) -> Mesh {
    let [corner, across, up, delay, size, spin, phase, weight] = dice;
    let flown = (seconds - 0.35 * delay).max(0.0);
    let (thrown, sway) = (1.0 - (-4.5 * flown).exp(), (4.0 * flown + 6.3 * phase).sin());
    let x = (0.04 + 0.6 * across + 0.02 * sway) * thrown;
    let y = 1.0 - (0.55 + 0.5 * up) * thrown + (0.05 + 0.04 * weight) * flown * (1.0 + 0.5 * flown);
    let middle = area.lerp_inside(vec2(if corner < 0.5 { x } else { 1.0 - x }, y));
    // It seems to turn over, about once a second.
    let size = side * (0.7 + 0.5 * size) * vec2(1.0, 0.7 + 0.3 * (6.0 * flown + 6.3 * spin).cos());
    let opacity =
        (flown / 0.08).min((CELEBRATION_SECONDS - seconds) / 0.7).min((1.0 - y) / 0.1).clamp(0.0, 1.0);

    let (mut mesh, whole) =
        (Mesh::with_texture(shape.id()), Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)));
    mesh.add_rect_with_uv(
        Rect::from_center_size(middle, size),
        whole,
        Color32::WHITE.gamma_multiply(opacity),
    );
    mesh.rotate(Rot2::from_angle(6.3 * phase + 6.0 * (spin - 0.5) * flown), middle);
    mesh
}
