//! The buttons that leave a scene, and a kiosk's choice of language.

use bevy_egui::egui::{self, Rect, Ui, pos2, vec2};

use super::{badges::tick_ui, controls::big_button_ui};
use crate::{
    exhibit::{Exhibit, Place, Way},
    language::Language,
    window::kit::prelude::*,
};

/// Fills a row from the right: the buttons, and then a dot for each scene of the series.
pub(super) fn way_ui(ui: &mut Ui, exhibit: &Exhibit, language: &mut Language, scale: f32) -> Option<Way> {
    let Place::Scene(present) = exhibit.place else { return None };
    let (script, series, mut going) = (&exhibit.script, exhibit.series_of(present), None);
    ui.spacing_mut().item_spacing.x = 8.0 * scale;
    if exhibit.patience.is_some() {
        egui::Popup::menu(&globe_button_ui(ui, *language, scale)).show(|ui| {
            fit_width(ui, 480.0 * scale);
            languages_ui(ui, language, scale);
        });
    }
    let ways = exhibit.ways();
    // Long words on a phone would push a button out of sight.
    let width_of = |(name, _): &(&str, _)| {
        ui.painter().layout_no_wrap(script.word(name).into(), bold(17.5 * scale), TEXT)
    };
    let needed: f32 = ways.iter().map(|way| width_of(way).size().x + 30.0 * scale).sum();
    let button_scale = scale * 0.92 * (ui.available_width() / needed).min(1.0);
    for (name, way) in ways {
        going = big_button_ui(ui, script.word(name), button_scale, false).clicked().then_some(way).or(going);
    }

    let room = ui.available_rect_before_wrap();
    let pitch = (room.width() / series.len() as f32).min(target_height(ui, 46.0 * scale));
    if series.len() < 2 || pitch < if is_compact(ui) { FINGER } else { 18.0 } {
        return going;
    }
    for (place, &index) in series.iter().enumerate() {
        let centre = pos2(room.left() + pitch * (place as f32 + 0.5), room.center().y);
        let (fill, ink) = if index == present { (ACCENT, BACKDROP) } else { (PANEL, TEXT) };
        // The dots take no keyboard focus, since Contents leads to the same scenes.
        let reach = Rect::from_center_size(centre, vec2(pitch, room.height()));
        let dot = ui.interact(reach, ui.id().with(index), egui::Sense::CLICK);
        going = dot.clicked().then_some(Way::To(Place::Scene(index))).or(going);
        let fill = if dot.hovered() && index != present { HOVERED } else { fill };
        ui.painter().circle_filled(centre, pitch * 0.45, fill);
        if exhibit.has_finished(index) {
            tick_ui(ui, centre, pitch * 0.2, if index == present { ink } else { MINT });
        } else {
            ui.painter().text(centre, egui::Align2::CENTER_CENTER, place + 1, bold(pitch * 0.42), ink);
        }
    }
    going
}

fn globe_button_ui(ui: &mut Ui, language: Language, scale: f32) -> egui::Response {
    let paint = |ui: &Ui, rect: Rect, _| {
        let (centre, radius) = (rect.left_center() + vec2(19.0 * scale, 0.0), 10.0 * scale);
        for width in [radius, 0.42 * radius] {
            ui.painter().add(egui::Shape::ellipse_stroke(centre, vec2(width, radius), (1.3, TEXT)));
        }
        ui.painter().hline(centre.x - radius..=centre.x + radius, centre.y, (1.3, TEXT));
        let (at, code) = (centre + vec2(radius + 6.0 * scale, 0.0), language.code().to_uppercase());
        ui.painter().text(at, egui::Align2::LEFT_CENTER, code, bold(16.0 * scale), TEXT);
    };
    choice_ui(ui, language.name(), vec2(70.0, 48.0) * scale, false, paint)
}

/// A button for each language, under its own name.
pub(super) fn languages_ui(ui: &mut Ui, language: &mut Language, scale: f32) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 6.0 * scale;
        let size = vec2(share_of_row(ui, Language::ALL.len()).min(130.0 * scale), 44.0 * scale);
        for option in Language::ALL {
            let paint = |ui: &Ui, rect: Rect, colour| {
                ui.painter().text(
                    rect.center(),
                    egui::Align2::CENTER_CENTER,
                    option.name(),
                    bold(17.0 * scale),
                    colour,
                );
            };
            if choice_ui(ui, option.name(), size, option == *language, paint).clicked() {
                *language = option;
            }
        }
    });
}
