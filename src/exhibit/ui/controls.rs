//! What every part of the Story tab is built from.

use bevy_egui::egui::{self, Button, Response, RichText, Ui, vec2};

use crate::window::{kit::prelude::*, session::Tab};

pub(super) const STORY_TAB: Tab = Tab("story");

/// The scales of the layout and of its text, relative to a 1280×720 window.
pub(super) fn scales(regions: &mut Regions, looks: &Looks) -> (f32, f32) {
    if regions.layout.is_compact {
        // The layout's zoom has allowed for the size of text.
        return (0.72, 0.72);
    }
    let room = regions.context().viewport_rect().size();
    let scale = (room.x / 1280.0).min(room.y / 720.0);
    (scale, scale * looks.scale as f32 / 100.0)
}

/// Whether `key` went down with no control to take it.
pub(super) fn is_unclaimed(ui: &Ui, key: egui::Key) -> bool {
    ui.memory(|memory| memory.focused().is_none() && memory.top_modal_layer().is_none())
        && ui.input(|input| input.key_pressed(key))
}

/// A button that is large enough for a touch screen.
pub(super) fn big_button_ui(ui: &mut Ui, label: &str, scale: f32, is_leading: bool) -> Response {
    let label = RichText::new(label).font(bold(19.0 * scale));
    let button =
        if is_leading { Button::new(label.color(BACKDROP)).fill(ACCENT) } else { Button::new(label) };
    let (padding, least_width) = if is_compact(ui) { (10.0, 80.0) } else { (18.0, 110.0) };
    ui.spacing_mut().button_padding = vec2(padding, 8.0) * scale;
    let size = vec2(least_width * scale, target_height(ui, 52.0 * scale));
    ui.add(button.min_size(size).corner_radius(12.0 * scale))
}
