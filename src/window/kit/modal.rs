//! Dialogs and menus that fit the window, however narrow that is.

use bevy_egui::egui::{self, Align2, Context, Frame, ModalResponse, Pos2, ScrollArea, Ui};

/// Makes a menu or a floating panel `width` wide, or as wide as the window lets it be.
pub(crate) fn fit_width(ui: &mut Ui, width: f32) {
    ui.set_width(width.min(ui.ctx().viewport_rect().width() - 36.0).max(60.0));
}

/// Makes a list of menu items `width` wide, with no gaps between them.
pub(crate) fn fit_menu(ui: &mut Ui, width: f32) {
    fit_width(ui, width);
    ui.spacing_mut().item_spacing.y = 0.0;
}

/// An area that grows to `height` before it scrolls.
pub(crate) fn scroll_beyond(height: f32) -> ScrollArea {
    ScrollArea::vertical().max_height(height).min_scrolled_height(height)
}

/// A panel that floats over the window with its `pivot` at `place`. `restyle` changes a menu's frame for it.
pub(crate) fn floating_ui(
    context: &Context,
    name: &'static str,
    (pivot, place): (Align2, Pos2),
    restyle: fn(Frame) -> Frame,
    contents: impl FnOnce(&mut Ui),
) {
    let area = egui::Area::new(name.into()).pivot(pivot).fixed_pos(place);
    area.show(context, |ui| restyle(Frame::menu(ui.style())).show(ui, contents));
}

/// The room for the contents of a dialog.
pub(crate) fn room_in_modal(context: &Context) -> egui::Vec2 {
    (context.viewport_rect().size() - egui::Vec2::splat(3.0 * f32::from(margin(context))))
        .max(egui::Vec2::splat(60.0))
}

fn margin(context: &Context) -> i8 {
    if context.viewport_rect().size().min_elem() < 480.0 { 12 } else { 24 }
}

/// A dialog whose contents scroll if they must.
pub(crate) fn modal_ui<T>(
    context: &Context,
    name: &str,
    width: f32,
    contents: impl FnOnce(&mut Ui) -> T,
) -> ModalResponse<T> {
    let (frame, room) = (Frame::menu(&context.global_style()), room_in_modal(context));
    egui::Modal::new(egui::Id::new(name)).frame(frame.inner_margin(margin(context))).show(context, |ui| {
        ui.set_width(width.min(room.x));
        scroll_beyond(room.y).show(ui, contents).inner
    })
}

/// The part of a dialog above its row of buttons. It scrolls by itself, so that the buttons stay in sight.
pub(crate) fn above_buttons_ui<T>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> T) -> T {
    let height = (room_in_modal(ui.ctx()).y - 60.0).max(50.0);
    let body = scroll_beyond(height).show(ui, contents);
    ui.add_space(6.0);
    body.inner
}
