//! Asks whether anyone is there, before a kiosk starts over.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, RichText};

use super::controls::{big_button_ui, scales};
use crate::{
    exhibit::{Exhibit, Line},
    window::kit::{prelude::*, spoken::announce},
};

pub(super) fn ask_ui(mut regions: Regions, looks: Res<Looks>, exhibit: Res<Exhibit>) {
    let Some(seconds) = exhibit.countdown() else { return };
    let (script, (_, scale)) = (&exhibit.script, scales(&mut regions, &looks));
    let place = (Align2::CENTER_CENTER, regions.layout.page.center());
    floating_ui(
        &regions.context(),
        "still there",
        place,
        |frame| frame.stroke((2.0, ACCENT)).inner_margin(18),
        |ui| {
            fit_width(ui, 400.0 * scale);
            ui.vertical_centered(|ui| {
                announce(&ui.label(RichText::new(script.word("still-there")).font(bold(34.0 * scale))));
                ui.label(emphasised(
                    &script.say(&Line::new("still-there.seconds").with("seconds", seconds)),
                    20.0 * scale,
                ));
                // Any touch counts as an answer, so the button needs no handler.
                big_button_ui(ui, script.word("still-there.yes"), scale, true);
            });
        },
    );
}
