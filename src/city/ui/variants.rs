//! The settings that papers differ in: whose model, the order of turns, and the radius.

use bevy_egui::egui::{Popup, Ui};
use clap::ValueEnum;

use super::session::CityIntent;
use crate::{
    city::{Houses, UpdateOrder, like::Like},
    grid::Neighbourhood,
    language::tr,
    window::kit::{
        modal::fit_width,
        widgets::{button_ui, heading_ui, menu_item_ui, muted, segments_ui, slider_ui},
    },
};

pub(super) fn variants_ui(ui: &mut Ui, order: UpdateOrder, houses: &Houses) -> Option<CityIntent> {
    heading_ui(ui, tr("Order of turns"));
    let reordered = order_ui(ui, order).map(CityIntent::SetOrder);
    heading_ui(ui, tr("Other models"));
    let widened =
        radius_ui(ui, houses.neighbourhood()).map(|square| CityIntent::Reshape(houses.edges(), square));
    reordered.or(widened).or(like_ui(ui).map(CityIntent::Like))
}

fn order_ui(ui: &mut Ui, mut order: UpdateOrder) -> Option<UpdateOrder> {
    use UpdateOrder::*;
    let is_changed = segments_ui(ui, &mut order, &[(Reading, tr("Reading")), (Shuffled, tr("Shuffled"))])
        | segments_ui(ui, &mut order, &[(InTurn, tr("In turn")), (Random, tr("Random"))]);
    let meaning = match order {
        Reading => tr("Everyone is judged. Then the unhappy move, from the top row down."),
        Shuffled => tr("Everyone is judged. Then the unhappy move, in a random order."),
        InTurn => tr("Each has one turn, in a random order, is judged then, and moves at once."),
        Random => tr("Each turn goes to anyone at all, who is judged then and moves at once."),
    };
    ui.label(muted(meaning).size(12.5));
    is_changed.then_some(order)
}

fn radius_ui(ui: &mut Ui, neighbourhood: Neighbourhood) -> Option<Neighbourhood> {
    let mut radius = neighbourhood.radius();
    let is_square = Neighbourhood::SQUARES.contains(&neighbourhood);
    let shown = if is_square { radius.to_string() } else { "–".into() };
    let is_moved =
        slider_ui(ui, tr("Radius of a square"), shown, &mut radius, 1..=Neighbourhood::SQUARES.len() as u32);
    Neighbourhood::of_radius(radius).filter(|_| is_moved)
}

fn like_ui(ui: &mut Ui) -> Option<Like> {
    let button = button_ui(ui, tr("A city like…"), ui.available_width(), false);
    let menu = Popup::from_toggle_button_response(&button).gap(6.0).show(|ui| {
        fit_width(ui, 260.0);
        ui.spacing_mut().item_spacing.y = 0.0;
        Like::value_variants()
            .iter()
            .copied()
            .filter(|like| menu_item_ui(ui, tr(like.title()), "").clicked())
            .last()
    });
    button.on_hover_text(tr("A new city with the settings of another program, or of a paper"));
    menu?.inner
}
