//! The attract loop's board, which fills the screen, and the invitation over it.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, RichText};

use super::{
    board_input::BoardInput,
    controls::{big_button_ui, scales},
    way::languages_ui,
};
use crate::{
    exhibit::{Exhibit, Place},
    language::Language,
    window::kit::{prelude::*, spoken::announce},
};

pub(super) fn attract_ui(
    mut regions: Regions,
    looks: Res<Looks>,
    (mut exhibit, mut language): (ResMut<Exhibit>, ResMut<Language>),
    mut board_input: ResMut<BoardInput>,
) {
    let whole = regions.layout.page;
    exhibit.reshape(whole.aspect_ratio());
    if exhibit.place != Place::Attract {
        return;
    }
    // A board is drawn in whole pixels to a cell, so one that only fitted would leave a margin.
    board_input.room = whole.scale_from_center(1.08);
    let ((_, scale), mut chosen) = (scales(&mut regions, &looks), *language);
    let scale = if regions.layout.is_compact { (whole.width() / 520.0).clamp(scale, 1.0) } else { scale };
    let place = (Align2::CENTER_BOTTOM, whole.center_bottom() - egui::vec2(0.0, 0.07 * whole.height()));
    let card =
        |frame: egui::Frame| frame.fill(BACKDROP.gamma_multiply(0.96)).inner_margin(16).corner_radius(20);
    floating_ui(&regions.context(), "invitation", place, card, |ui| {
        fit_width(ui, 520.0 * scale);
        ui.vertical_centered(|ui| {
            let script = &exhibit.script;
            ui.label(RichText::new(script.word("attract.title")).font(bold(50.0 * scale)));
            // The card keeps its size from one model's words to the next.
            ui.allocate_ui(egui::vec2(ui.available_width(), 88.0 * scale), |ui| {
                ui.set_min_height(88.0 * scale);
                announce(&ui.label(emphasised(&exhibit.page.words(script), 20.0 * scale)));
            });
            // Any touch ends the loop, so the button needs no handler.
            big_button_ui(ui, script.word("attract.start"), 1.15 * scale, true);
        });
        ui.add_space(4.0);
        languages_ui(ui, &mut chosen, scale);
    });
    language.set_if_neq(chosen);
}
