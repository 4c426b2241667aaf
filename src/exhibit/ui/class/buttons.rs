//! What Contents and the ending show of lessons and result codes.

use bevy_egui::egui::{self, Id, RichText, Ui, vec2};

use crate::{
    exhibit::{Exhibit, Quiz, ui::controls::big_button_ui},
    window::kit::prelude::*,
};

/// What a button has asked for. It waits in egui's memory, so that the buttons need only read the exhibit.
#[derive(Clone, Copy)]
pub(super) enum Request {
    Results,
    UsualStory,
}

impl Request {
    pub(super) fn take(context: &egui::Context) -> Option<Self> {
        context.data_mut(|data| data.remove_temp::<Option<Self>>(Id::NULL)).flatten()
    }
}

/// The pupil's code, if they have one yet.
pub(crate) fn code_ui(ui: &mut Ui, exhibit: &Exhibit, scale: f32) {
    let (Some(code), script) = (exhibit.result_code(), &exhibit.script) else { return };
    egui::Frame::NONE.fill(LOT).corner_radius(ROUNDING).inner_margin(12.0 * scale).show(ui, |ui| {
        ui.set_width(ui.available_width().min(640.0 * scale));
        ui.spacing_mut().item_spacing = vec2(14.0, 4.0) * scale;
        ui.label(muted(script.word("code")).font(bold(15.0 * scale)));
        ui.horizontal_wrapped(|ui| {
            // Blanks let a long code wrap between its groups, and are read as hyphens are.
            let groups = RichText::new(code.replace('-', " ")).font(bold(23.0 * scale));
            ui.label(groups.color(MINT).extra_letter_spacing(0.5 * scale));
            // Nothing can be pasted in a kiosk.
            if exhibit.patience.is_none() {
                copy_ui(ui, exhibit, code, scale);
            }
        });
        ui.label(muted(script.word("code.about")).font(regular(14.0 * scale)));
    });
}

fn copy_ui(ui: &mut Ui, exhibit: &Exhibit, code: String, scale: f32) {
    let id = Id::new("visit of the last copy");
    let is_copied = ui.data(|data| data.get_temp(id)) == Some(exhibit.visits);
    let label = exhibit.script.word(if is_copied { "code.copied" } else { "code.copy" });
    if big_button_ui(ui, label, 0.75 * scale, false).clicked() {
        ui.ctx().copy_text(code);
        ui.data_mut(|data| data.insert_temp(id, exhibit.visits));
    }
}

/// The pupil's code and the teacher's buttons, for Contents.
pub(crate) fn class_buttons_ui(ui: &mut Ui, exhibit: &Exhibit, scale: f32) {
    code_ui(ui, exhibit, scale);
    if exhibit.patience.is_some() {
        return;
    }
    let buttons = [
        ("class", Request::Results, !Quiz::of(exhibit.lesson()).questions.is_empty()),
        ("lesson.leave", Request::UsualStory, exhibit.lesson().is_some()),
    ];
    ui.horizontal_wrapped(|ui| {
        for (text, request, is_offered) in buttons {
            if is_offered && big_button_ui(ui, exhibit.script.word(text), 0.8 * scale, false).clicked() {
                ui.data_mut(|data| data.insert_temp(Id::NULL, Some(request)));
                ui.ctx().request_repaint();
            }
        }
    });
}
