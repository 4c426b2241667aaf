//! A link as a QR code, for a phone to read off the screen.

use bevy_egui::egui::{self, Color32, Mesh, Rect, Ui, vec2};
use qrcode::{Color, EcLevel, QrCode};

/// The white border that readers need, in squares.
const BORDER: usize = 4;

/// `None` if the text is too long for one.
pub(super) fn encode(text: &str) -> Option<QrCode> {
    QrCode::with_error_correction_level(text, EcLevel::L).ok()
}

/// Draws it at most `side` wide, with a whole number of pixels to each square.
pub(super) fn qr_code_ui(ui: &mut Ui, code: &QrCode, side: f32) {
    let (squares, scale) = ((code.width() + 2 * BORDER) as f32, ui.pixels_per_point());
    let square = (side * scale / squares).floor().max(1.0) / scale;
    let (_, rect) = ui.allocate_space(egui::Vec2::splat(square * squares));
    let corner = ((rect.min.to_vec2() * scale).round() / scale).to_pos2();
    let mut mesh = Mesh::default();
    mesh.add_colored_rect(Rect::from_min_size(corner, rect.size()), Color32::WHITE);
    for (place, _) in code.to_colors().iter().enumerate().filter(|&(_, &colour)| colour == Color::Dark) {
        let offset = vec2((place % code.width() + BORDER) as f32, (place / code.width() + BORDER) as f32);
        let rect = Rect::from_min_size(corner + offset * square, egui::Vec2::splat(square));
        mesh.add_colored_rect(rect, Color32::BLACK);
    }
    ui.painter().add(mesh);
}
