//! What the left panel has for a city that was founded on a census.

use bevy_egui::egui::{RichText, Ui};

use super::session::CityIntent;
use crate::{
    city::{Shuffle, census_map::CensusMap},
    grid::fresh_seed,
    window::kit::prelude::*,
    words::{count, plural},
};

pub(super) fn census_ui(ui: &mut Ui, census: &CensusMap) -> Option<CityIntent> {
    heading_ui(ui, "A real place");
    ui.label(RichText::new(&census.title).font(bold(16.5)));
    let scale = match census.scale.get() {
        1 => "Each resident is one person.".into(),
        people => format!("Each resident stands for {} people.", count(people)),
    };
    let zones = plural(census.zones.len() as u64, "zone");
    let about = format!(
        "{scale} Its {zones} are drawn as large as their populations. The frowns come from the rule, and not \
         from the people."
    );

    ui.label(muted(about).size(13.0));
    let small_print =
        census.on_borders().map(|it| format!("{it}.")).into_iter().chain([census.credit.clone()]);
    ui.label(muted(small_print.collect::<Vec<_>>().join(" ")).size(12.0));
    let leave = button_ui(ui, "Leave for a blank city", ui.available_width(), false);
    leave.clicked().then_some(CityIntent::LeaveMap)
}

pub(super) fn census_footer_ui(ui: &mut Ui, is_new_pressed: bool) -> Option<CityIntent> {
    let row = ui.horizontal(|ui| {
        let width = share_of_row(ui, 2);
        let mut is_clicked =
            |label, hint: &str| button_ui(ui, label, width, false).on_hover_text(hint).clicked();
        let census = is_clicked("The census", "Put everyone back in their own zone, on the land as it was");
        let shuffle = is_clicked("Shuffle", &Action::New.hint("Shuffle everyone over the whole city"));
        census.then_some(Shuffle::WithinZones).or((shuffle || is_new_pressed).then_some(Shuffle::Everywhere))
    });
    row.inner.map(|shuffle| CityIntent::FromCensus { shuffle, seed: fresh_seed() })
}
