//! The control for a parameter that is some cells. While it is picking, clicks on the board go to it.

use bevy_egui::egui::{self, Id, Key, Ui};

use super::{
    fields::{Commit, field_ui},
    widgets::{button_ui, muted},
};
use crate::{
    behaviour::{Parameter, Places, Value},
    grid::Position,
    language::{tr, trf},
};

/// The field that is picking, in egui's memory.
#[derive(Clone, Copy)]
pub(crate) struct PlacePicker {
    field: Id,
    /// The pass in which the field was last shown.
    pass: u64,
    clicked: Option<Position>,
}

impl PlacePicker {
    /// A field that is out of sight has stopped picking.
    pub(crate) fn active(context: &egui::Context) -> Option<Self> {
        let picker = context.data(|data| data.get_temp::<Self>(Id::NULL));
        picker.filter(|picker| picker.pass + 1 >= context.cumulative_pass_nr())
    }

    pub(crate) fn answer(self, context: &egui::Context, cell: Position) {
        context.data_mut(|data| data.insert_temp(Id::NULL, Self { clicked: Some(cell), ..self }));
        context.request_repaint();
    }
}

/// With `is_new`, it starts picking if there are no places yet.
pub(super) fn places_ui(ui: &mut Ui, parameter: &Parameter, value: &mut Option<Value>, is_new: bool) {
    let (field, pass) = (ui.id().with(parameter.name), ui.ctx().cumulative_pass_nr());
    let mut places = if let Some(Value::Places(places)) = *value { places } else { Places::default() };
    let picker = PlacePicker::active(ui.ctx()).filter(|picker| picker.field == field);
    if let Some(cell) = picker.and_then(|picker| picker.clicked) {
        let others = places.iter().copied().filter(|&place| place != cell);
        places = Places::new(others.chain((!places.contains(&cell)).then_some(cell))).unwrap_or(places);
    }
    let read = |text: &str| text.parse::<Places>().map_err(|error| error.to_string());
    field_ui(ui, tr(parameter.label), &mut places, Commit::OnEnter, read);
    *value = (!places.is_empty()).then_some(Value::Places(places));

    let was_picking = picker.is_some() && !ui.input(|input| input.key_pressed(Key::Escape));
    let label = if was_picking { tr("Done") } else { tr("Place on the board") };
    let is_clicked = button_ui(ui, label, ui.available_width(), was_picking).clicked();
    if was_picking != is_clicked || is_new && places.is_empty() {
        let help = trf!(
            "Click the board to add one, or to take one away. There may be {most}.",
            most = Places::MOST
        );
        ui.label(muted(help).size(12.5));
        ui.data_mut(|data| data.insert_temp(Id::NULL, PlacePicker { field, pass, clicked: None }));
    } else if picker.is_some() {
        ui.data_mut(|data| data.remove::<PlacePicker>(Id::NULL));
    }
}
