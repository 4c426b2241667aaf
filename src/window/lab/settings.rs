//! The left panel: what to vary, what to chart, and how far the sweep has come.

use bevy::prelude::*;
use bevy_egui::egui::{self, ComboBox, Ui};

use super::{
    session::{LabIntent, sweep_of},
    state::{Experiment, Lab},
};
use crate::{
    behaviour::{Catalogue, Listing},
    grid::fresh_seed,
    lab::{LabPlan, Setting},
    language::{tr, trf},
    model::{ModelId, Models},
    window::kit::prelude::*,
    words::name_as_title,
};

const RUNS: &[u32] = &[1, 2, 3, 5, 10, 20, 30, 50, 100];
const STEP_LIMITS: &[u64] = &[0, 1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000];

/// Something that the lab offers to vary.
struct Offer {
    setting: Setting,
    title: String,
    values: String,
}

fn offers(catalogue: &Catalogue) -> Vec<Offer> {
    let offer = |setting, title: &str, values: String| Offer { setting, title: title.into(), values };
    let own =
        catalogue.settings.iter().map(|it| offer(Setting::Own(it.name), tr(it.label), it.offered.clone()));
    // Behaviours that take each other's place make the best comparison.
    let rivals =
        |one: &Listing| catalogue.behaviours.iter().filter(|it| it.conflict_with(one).is_some()).count();
    let mut compared: Vec<_> = catalogue.behaviours.iter().collect();
    compared.sort_by_key(|it| std::cmp::Reverse(rivals(it)));
    let names = ["none"].into_iter().chain(compared.iter().map(|it| it.name).take(4));
    let with = offer(Setting::With, tr("Behaviour"), names.collect::<Vec<_>>().join(","));
    let parameters = catalogue.behaviours.iter().flat_map(|listing| {
        listing.parameters.iter().map(|parameter| {
            let title = format!("{}: {}", tr(&listing.title), parameter.name);
            offer(Setting::Parameter(listing.name, parameter.name), &title, parameter.offered())
        })
    });
    own.chain(Some(with).filter(|_| !catalogue.behaviours.is_empty())).chain(parameters).collect()
}

/// What the panel calls `setting`.
pub(crate) fn title_of(setting: Setting, catalogue: &Catalogue) -> String {
    offers(catalogue)
        .into_iter()
        .find(|offer| offer.setting == setting)
        .map_or(setting.name(), |offer| offer.title)
}

pub(super) fn settings_ui(
    mut regions: Regions,
    models: Res<Models>,
    mut lab: ResMut<Lab>,
    mut intents: MessageWriter<LabIntent>,
) {
    let ui = &mut regions.ui("lab settings", |layout| layout.settings);
    let Lab { plan, catalogue, figure, experiment, .. } = &mut *lab;
    let (before, catalogue) = (plan.clone(), &*catalogue);
    footer_ui(ui, |ui| _ = intents.write_batch(actions_ui(ui, plan, experiment.as_ref())));
    panel_ui(ui, |ui| {
        heading_ui(ui, tr("The experiment"));
        let options: Vec<_> =
            models.0.iter().map(|&model| (model, tr(&name_as_title(model.name())).into())).collect();
        let mut model = plan.model;
        intents.write_batch(menu_ui(ui, "model", &mut model, &options).then_some(LabIntent::Choose(model)));
        varied_ui(ui, plan, catalogue);
        heading_ui(ui, tr("Measure"));
        if figure_menu_ui(ui, figure, plan.model, catalogue) {
            let has_it = |it: &Experiment| it.sweep.columns().iter().any(|column| column.name == *figure);
            intents.write_batch((!experiment.as_ref().is_some_and(has_it)).then_some(LabIntent::Run));
        }
        heading_ui(ui, tr("At each value"));
        plan.runs = labelled_stops_ui(ui, tr("Runs"), plan.runs, RUNS);
        plan.steps = labelled_stops_ui(ui, tr("Steps in a run"), plan.steps, STEP_LIMITS);
        seed_ui(ui, &mut plan.base.seed, Commit::OnEnter);
    });
    intents.write_batch((*plan != before).then_some(LabIntent::Run));
}

fn menu_ui<T: Clone + PartialEq>(ui: &mut Ui, name: &str, chosen: &mut T, options: &[(T, String)]) -> bool {
    let before = chosen.clone();
    let shown = options.iter().find(|(option, _)| option == chosen).map_or("", |(_, title)| title);
    let text = |title: &str| egui::RichText::new(title).font(regular(14.0));
    ComboBox::from_id_salt(name)
        .width(ui.available_width())
        .height(480.0)
        .truncate()
        .selected_text(text(shown))
        .show_ui(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for (option, title) in options {
                ui.selectable_value(chosen, option.clone(), text(title));
            }
        });
    *chosen != before
}

fn varied_ui(ui: &mut Ui, plan: &mut LabPlan, catalogue: &Catalogue) {
    let offers = offers(catalogue);
    let mut view = (plan.varied.len(), plan.is_over_time);
    let views = [((1, false), tr("Curve")), ((1, true), tr("Over time")), ((2, false), tr("Heat map"))];
    if segments_ui(ui, &mut view, &views[..if offers.len() > 1 { 3 } else { 2 }]) {
        let axes = view.0;
        plan.is_over_time = view.1;
        let second = offers.get(2).into_iter().chain(&offers).find(|offer| offer.setting != plan.varied[0].0);
        plan.varied.extend(second.map(|offer| (offer.setting, offer.values.clone())));
        plan.varied.truncate(axes);
        plan.runs = if axes == 1 { plan.runs.max(10) } else { plan.runs.min(5) };
    }
    for index in 0..plan.varied.len() {
        let way = [tr("Vary, across"), tr("Vary, upwards")][index];
        heading_ui(ui, if plan.is_over_time { tr("A line for each") } else { way });
        let is_free = |offer: &&Offer| {
            plan.varied.iter().enumerate().all(|(at, (it, _))| at == index || *it != offer.setting)
        };
        let options: Vec<_> =
            offers.iter().filter(is_free).map(|offer| (offer.setting, offer.title.clone())).collect();
        let (mut setting, mut values) = plan.varied[index].clone();
        ui.push_id(index, |ui| {
            if menu_ui(ui, "setting", &mut setting, &options) {
                let chosen = offers.iter().filter(|offer| offer.setting == setting);
                values = chosen.map(|offer| &offer.values[..]).collect();
            }
            field_ui(ui, tr("Values"), &mut values, Commit::OnEnter, |text| {
                let mut tried = plan.clone();
                tried.varied[index] = (setting, text.into());
                sweep_of(&tried, "", catalogue).map(|_| text.to_owned())
            });
        })
        .response
        .on_hover_text(tr("A range such as 0..100:5, or a list such as 30,50,70. Enter runs it"));
        plan.varied[index] = (setting, values);
    }
}

fn figure_menu_ui(ui: &mut Ui, figure: &mut &'static str, model: ModelId, catalogue: &Catalogue) -> bool {
    let names =
        model.columns().0.iter().map(|column| column.name).chain(catalogue.measures.iter().map(|it| it.name));
    menu_ui(
        ui,
        "figure",
        figure,
        &names.map(|name| (name, tr(&name_as_title(name)).into())).collect::<Vec<_>>(),
    )
}

fn actions_ui(ui: &mut Ui, plan: &mut LabPlan, experiment: Option<&Experiment>) -> Option<LabIntent> {
    if let Some(experiment) = experiment.filter(|experiment| experiment.is_running()) {
        let (done, all) = (experiment.rows.len() as u64, experiment.sweep.jobs());
        ui.ctx().request_repaint_after_secs(0.1);
        let words = trf!("{done} of {all} {all|run|runs}", done = done, all = all);
        if progress_ui(ui, words, done as f32 / all as f32, tr("Stop")) {
            experiment.stop();
        }
        return None;
    }
    let is_finished = experiment.is_some_and(Experiment::is_finished);
    let row = ui.horizontal(|ui| {
        let width = share_of_row(ui, 2);
        if apply_button_ui(ui, tr("Run again"), width, !is_finished)
            .on_hover_text(tr("With new seeds"))
            .clicked()
        {
            plan.base.seed = fresh_seed();
        }
        export_menu_ui(&button_if_ui(ui, is_finished, tr("Export…"), width))
    });
    row.inner.map(LabIntent::Export)
}
