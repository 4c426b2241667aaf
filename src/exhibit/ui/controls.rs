//! What every part of the Story tab is built from.

use std::sync::Arc;

use bevy::prelude::Res;
use bevy_egui::egui::{
    self, Align, Button, Color32, FontId, Galley, Response, RichText, Ui, text::LayoutJob, vec2,
};

use crate::{
    exhibit::Exhibit,
    window::{kit::prelude::*, session::Tab},
};

pub(super) const STORY_TAB: Tab = Tab("story");
pub(super) const PLANNER_TAB: Tab = Tab("planner");

pub(super) fn is_exhibit_shown(tab: Res<Tab>) -> bool {
    [STORY_TAB, PLANNER_TAB].contains(&tab)
}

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

/// Fills `ui` with `contents`, which are given a factor for their size. It is below 1 if they would not fit, as with
/// large text in a long language. They scroll if they would have to shrink by more than a quarter.
pub(super) fn shrinking_ui(
    ui: &mut Ui,
    exhibit: &Exhibit,
    margin: egui::Vec2,
    contents: impl FnOnce(&mut Ui, f32),
) {
    // Within one visit it only falls, so that the controls do not jump about.
    let window = ui.ctx().viewport_rect().size().round();
    let (id, occasion) = (ui.id().with("fit"), (exhibit.visits, exhibit.script.language, window));
    let kept = ui.data(|data| data.get_temp(id)).filter(|&(then, _)| occasion.eq(&then));
    let (mut fit, room) = (kept.map_or(1.0, |(_, fit)| fit), ui.available_height() - 2.0 * margin.y);
    // A phone's text is already as small as it may be.
    let least = if is_compact(ui) && window.min_elem() < 400.0 { 1.0 } else { 0.75 };
    padded_ui(
        ui,
        egui::ScrollArea::vertical().id_salt((exhibit.visits, &exhibit.page.line.key)),
        margin,
        |ui| {
            contents(ui, fit);
            if ui.min_rect().height() > room + 1.0 && fit > least {
                fit = (fit * (room / ui.min_rect().height()).sqrt().min(0.97)).max(least);
                ui.ctx().request_repaint();
            }
        },
    );
    ui.data_mut(|data| data.insert_temp(id, (occasion, fit)));
}

/// `text` in `font`, or in as much smaller a one as fits it in `room` with no word broken.
pub(super) fn fitted_text(
    ui: &Ui,
    text: &str,
    font: FontId,
    colour: Color32,
    room: egui::Vec2,
    halign: Align,
) -> Arc<Galley> {
    let lay_out = |step: u8| {
        let font = FontId { size: font.size * (1.0 - 0.06 * f32::from(step)), ..font.clone() };
        ui.painter().layout_job(LayoutJob { halign, ..LayoutJob::simple(text.into(), font, colour, room.x) })
    };
    let fits = |galley: &Arc<Galley>| {
        let mut broken = galley.rows.iter().rev().skip(1).filter_map(|row| row.glyphs.last());
        galley.size().y <= room.y && broken.all(|last| !last.chr.is_alphabetic())
    };
    (0..6).map(lay_out).find(fits).unwrap_or_else(|| lay_out(6))
}
