//! A switch for each registered behaviour, and a slider for each of its parameters.

use bevy_egui::egui::{RichText, Ui};

use super::{
    file_field::file_ui,
    places_field::places_ui,
    theme::MUTED,
    widgets::{both, heading_ui, muted, segments_ui, slider_ui, toggle_ui},
};
use crate::{
    behaviour::{Catalogue, Choice, Listing, Parameter, Selection, Value},
    language::{localised, tr, tr_in, trf},
    words::name_as_title,
};

/// Options that would take more room than this as buttons are a slider.
const MOST_LETTERS_IN_A_ROW: usize = 26;

/// The choice between a panel's own settings and its behaviours. Returns whether the latter are on show.
/// They are at first if any is a user's own, and whenever one comes on.
pub(crate) fn page_ui(ui: &mut Ui, catalogue: &Catalogue, selection: &Selection) -> bool {
    if catalogue.behaviours.is_empty() {
        return false;
    }
    let (id, on) = (ui.id().with("page"), selection.on().count());
    let has_own = catalogue.behaviours.len() > catalogue.built_in;
    let (was_shown, were_on) = ui.data(|data| data.get_temp(id)).unwrap_or((has_own, 0));
    let mut is_shown = was_shown || on > were_on;
    let label = if on > 0 { trf!("Behaviours: {on}", on = on) } else { tr("Behaviours").into() };
    segments_ui(ui, &mut is_shown, &[(false, tr("Settings")), (true, &label)]);
    ui.data_mut(|data| data.insert_temp(id, (is_shown, on)));
    is_shown
}

/// Returns the behaviours that were asked for in place of `selection`.
pub(crate) fn behaviours_ui(
    ui: &mut Ui,
    catalogue: &Catalogue,
    selection: &Selection,
) -> Option<Vec<Choice>> {
    let mut wanted = selection.clone();
    let (built_in, all) = (catalogue.built_in, catalogue.behaviours.len());
    for (heading, behaviours) in [(tr("Yours"), built_in..all), (tr("Built in"), 0..built_in)] {
        if built_in > 0 && all > built_in {
            heading_ui(ui, heading);
        }
        for behaviour in behaviours {
            let listing = &catalogue.behaviours[behaviour];
            let rivals =
                selection.on().filter(|&other| listing.conflict_with(&catalogue.behaviours[other]).is_some());
            let rivals: Vec<_> = rivals.collect();
            let titles: Vec<_> = rivals.iter().map(|&rival| tr(&catalogue.behaviours[rival].title)).collect();
            ui.push_id(listing.name, |ui| behaviour_ui(ui, listing, &titles, &mut wanted.0[behaviour]));
            if wanted.is_on(behaviour) {
                rivals.into_iter().for_each(|rival| wanted.0[rival] = None);
            }
        }
    }
    catalogue.meet_needs(&mut wanted, selection);
    (wanted != *selection).then(|| catalogue.choices(&wanted))
}

fn behaviour_ui(ui: &mut Ui, listing: &Listing, rivals: &[&str], values: &mut Option<Vec<Option<Value>>>) {
    let (id, mut is_on) = (ui.id(), values.is_some());
    let switch = toggle_ui(ui, tr(&listing.title), &mut is_on);
    if switch.changed() {
        // The sliders are where they were left.
        let remembered = ui.data(|data| data.get_temp(id));
        *values = is_on.then(|| remembered.unwrap_or_else(|| listing.usual_values()));
    }
    let description = format!("{}.", tr(listing.description).trim_end_matches('.'));
    let Some(values) = values else {
        let instead = if rivals.is_empty() {
            String::new()
        } else {
            let others = rivals.iter().map(|&title| trf!("“{title}”", title = title)).reduce(both);
            format!("\n{}", trf!("It takes the place of {others}.", others = others.unwrap_or_default()))
        };
        switch.on_hover_text(format!("{description}{instead}"));
        return;
    };
    ui.add_space(-4.0);
    ui.label(muted(description).size(12.5));
    let optional = listing.parameters.iter().filter(|parameter| parameter.usual.is_none()).count();
    let mut is_unfolded = optional <= 2 || ui.data(|data| data.get_temp::<bool>(id)).unwrap_or(false);
    for (parameter, value) in listing.parameters.iter().zip(values.iter_mut()) {
        if parameter.is_places() {
            places_ui(ui, parameter, value, switch.changed());
        } else if is_unfolded || value.is_some() {
            parameter_ui(ui, parameter, value);
        }
    }
    if optional > 2 {
        let label =
            RichText::new(if is_unfolded { tr("Fewer") } else { tr("More…") }).color(MUTED).size(12.5);
        is_unfolded ^= ui.button(label).clicked();
        ui.data_mut(|data| data.insert_temp(id, is_unfolded));
    }
    ui.data_mut(|data| data.insert_temp(id, values.clone()));
    ui.separator();
}

pub(crate) fn parameter_ui(ui: &mut Ui, parameter: &Parameter, value: &mut Option<Value>) {
    if parameter.is_switch() {
        let mut is_on = *value == Some(parameter.most);
        if toggle_ui(ui, tr(parameter.label), &mut is_on).changed() {
            *value = Some(if is_on { parameter.most } else { parameter.least });
        }
        return;
    }
    if parameter.is_file() {
        return file_ui(ui, parameter, value);
    }
    let title = |option: &Value| tr_in("option", &name_as_title(&option.to_string())).to_owned();
    let names: Vec<_> = parameter.options.iter().map(title).collect();
    if !names.is_empty()
        && names.len() * names.iter().map(String::len).fold(0, usize::max) <= MOST_LETTERS_IN_A_ROW
    {
        let options: Vec<_> =
            parameter.options.iter().zip(&names).map(|(&it, name)| (Some(it), &name[..])).collect();
        ui.label(muted(tr(parameter.label)));
        segments_ui(ui, value, &options);
        return;
    }
    let unset = parameter.usual.is_none().then_some(None);
    let stops: Vec<_> = unset.into_iter().chain(parameter.stops(100).into_iter().map(Some)).collect();
    let last = stops.len() as u32 - 1;
    let mut index = (stops.partition_point(|stop| stop < value) as u32).min(last);
    let shown = value.map_or(tr("not set").into(), localised);
    if slider_ui(ui, tr(parameter.label), shown, &mut index, 0..=last) {
        *value = stops[index as usize];
    }
}
