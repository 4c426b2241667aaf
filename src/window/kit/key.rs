//! The key to a board's colours.

use bevy_egui::egui::{self, Color32, Rect, Response, Ui, vec2};

use super::{looks::Looks, theme::colour32, widgets::muted};
use crate::picture::{KeyEntry, heat};

/// Sets the entries in a row, which wraps.
pub(crate) fn key_ui(ui: &mut Ui, entries: &[KeyEntry], looks: &Looks) -> Response {
    let write = |ui: &mut Ui, text: &str| _ = ui.add(egui::Label::new(muted(text).size(13.0)));
    ui.spacing_mut().interact_size.y = 18.0;
    let row = ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(6.0, 2.0);
        for entry in entries {
            match entry {
                KeyEntry::Words(text) => write(ui, text),
                KeyEntry::Figure(art, text) => {
                    let (_, rect) = ui.allocate_space(vec2(16.0, 16.0));
                    looks.paint(ui, *art, rect, Color32::WHITE);
                    write(ui, text);
                }
                KeyEntry::Swatch(paint, text) => {
                    let (_, rect) = ui.allocate_space(vec2(20.0, 14.0));
                    ui.painter().rect_filled(rect.with_min_x(rect.left() + 6.0), 3, colour32(*paint));
                    write(ui, text);
                }
                KeyEntry::Ramp(low, high) => {
                    write(ui, low);
                    let (_, ramp) = ui.allocate_space(vec2(96.0, 12.0));
                    for part in (0..32u8).map(f32::from) {
                        let rect = Rect::from_min_size(ramp.min + vec2(3.0 * part, 0.0), vec2(3.0, 12.0));
                        ui.painter().rect_filled(rect, 0, colour32(heat(f64::from(part / 31.0))));
                    }
                    write(ui, high);
                }
            }
        }
    });
    row.response
}
