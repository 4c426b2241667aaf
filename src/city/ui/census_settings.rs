//! What the left panel has for a city that was founded on a census.

use bevy_egui::egui::{RichText, Ui};

use super::session::CityIntent;
use crate::{
    city::{Shuffle, census_map::CensusMap},
    grid::fresh_seed,
    language::{tr, trf},
    window::kit::prelude::*,
};

pub(super) fn census_ui(ui: &mut Ui, census: &CensusMap) -> Option<CityIntent> {
    heading_ui(ui, tr("A real place"));
    ui.label(RichText::new(tr(&census.title)).font(bold(16.5)));
    let scale = match census.scale.get() {
        1 => tr("Each resident is one person.").into(),
        people => trf!("Each resident stands for {people} people.", people = people),
    };
    let about = trf!(
        "{scale} Its {zones} {zones|zone|zones} are drawn as large as their populations. The frowns come from the \
         rule, and not from the people.",
        scale = scale,
        zones = census.zones.len(),
    );

    ui.label(muted(about).size(13.0));
    let small_print =
        census.on_borders().map(|it| format!("{it}.")).into_iter().chain([tr(&census.credit).into()]);
    ui.label(muted(small_print.collect::<Vec<_>>().join(" ")).size(12.0));
    let leave = button_ui(ui, tr("Leave for a blank city"), ui.available_width(), false);
    leave.clicked().then_some(CityIntent::LeaveMap)
}

pub(super) fn census_footer_ui(ui: &mut Ui, is_new_pressed: bool) -> Option<CityIntent> {
    let row = ui.horizontal(|ui| {
        let width = share_of_row(ui, 2);
        let mut is_clicked =
            |label, hint: &str| button_ui(ui, label, width, false).on_hover_text(hint).clicked();
        let census =
            is_clicked(tr("The census"), tr("Put everyone back in their own zone, on the land as it was"));
        let shuffle =
            is_clicked(tr("Shuffle"), &Action::New.hint(tr("Shuffle everyone over the whole city")));
        census.then_some(Shuffle::WithinZones).or((shuffle || is_new_pressed).then_some(Shuffle::Everywhere))
    });
    row.inner.map(|shuffle| CityIntent::FromCensus { shuffle, seed: fresh_seed() })
}
