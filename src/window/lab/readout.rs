//! The right panel: the figures of one point, and the settings that are held the same.

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use super::{
    session::{LabIntent, tab_as_base},
    settings::title_of,
    state::{Experiment, Lab},
};
use crate::{
    behaviour::without_content,
    lab::{Ending, Setting, Sweep},
    language::{Language, localised, number, tr, trf},
    window::{
        kit::prelude::*,
        session::{
            PerTab,
            opening::Opened,
            tabs::{TabInfo, Tabs},
        },
    },
};

/// The title of the model's tab, if its settings are not the sweep's.
pub(super) fn tab_that_differs(world: &World) -> Option<&'static str> {
    let plan = &world.resource::<Lab>().plan;
    let TabInfo { tab, title, .. } = world.resource::<Tabs>().named(plan.model.name()).ok()?;
    world.resource::<PerTab<Opened>>()[tab].0.then_some(())?;
    let [shown, base] = [tab_as_base(world), plan.base.clone()].map(|mut setup| {
        plan.varied.iter().for_each(|(setting, _)| setting.release(&mut setup));
        setup
    });
    (shown != base).then_some(title)
}

pub(super) fn readout_ui(
    In(tab_that_differs): In<Option<&'static str>>,
    mut regions: Regions,
    lab: Res<Lab>,
    mut notice: ResMut<Notice>,
    mut intents: MessageWriter<LabIntent>,
) {
    panel_ui(&mut regions.ui("lab readout", |layout| layout.readout), |ui| {
        if let Some(experiment) = &lab.experiment {
            let column = experiment.column(lab.figure);
            let mean =
                |point: usize| experiment.summary.points[point].figure(column).value().unwrap_or(f64::MIN);
            let highest =
                (0..experiment.sweep.points()).max_by(|&one, &other| mean(one).total_cmp(&mean(other)));
            heading_ui(ui, if lab.pointed.is_some() { tr("This point") } else { tr("The highest point") });
            let (point, run) = lab.pointed.unwrap_or((highest.unwrap_or(0), 0));
            point_ui(ui, experiment, column, point);
            if run_ui(ui, experiment, column, point, run) {
                intents.write(LabIntent::Watch { point, run });
            }
            heading_ui(ui, tr("Held the same"));
            ui.label(muted(held_in_words(&experiment.sweep)).line_height(Some(19.0)));
        }
        if let Some(title) = tab_that_differs
            && button_ui(
                ui,
                &trf!("Use the {tab} tab's settings", tab = tr(title)),
                ui.available_width(),
                false,
            )
            .clicked()
        {
            intents.write(LabIntent::AdoptTab);
        }
        if let Some(experiment) = &lab.experiment
            && button_ui(ui, tr("Copy the command"), ui.available_width(), false).clicked()
        {
            ui.ctx().copy_text(experiment.sweep.command().to_string());
            notice.tell(tr("copied the command that makes this sweep in a terminal"));
        }
    });
}

fn fact_ui(ui: &mut Ui, label: &str, value: String) {
    row_ui(ui, label, 18.0, |ui| ui.label(bevy_egui::egui::RichText::new(value).font(bold(14.0))));
}

fn point_ui(ui: &mut Ui, Experiment { sweep, summary, .. }: &Experiment, column: usize, point: usize) {
    let (runs, unit) = (&summary.points[point], sweep.columns()[column].unit);
    let (mean, show) = (runs.figure(column), |figure| localised(unit.in_words(figure)));
    let interval = match (mean.margin(), mean.band()) {
        (Some(_), Some([low, high])) => {
            trf!("95% interval: {low} to {high}", low = show(low), high = show(high))
        }
        _ => tr("One run gives no interval").into(),
    };
    let meaning = trf!("is the mean of {n} {n|run|runs}", n = mean.count());
    figure_ui(ui, &mean.value().map_or("–".into(), show), ACCENT, 42.0, &format!("{meaning}\n{interval}"));
    for (axis, stop) in sweep.axes.iter().zip(sweep.stops_at(point)) {
        fact_ui(ui, &title_of(axis.setting, &sweep.catalogue), localised(axis.stops[stop].in_words()));
    }
    if sweep.can_settle() {
        let steps = runs.settled_at.value().map_or("–".into(), |steps| number(steps.round()));
        fact_ui(ui, tr("Settled"), trf!("{some} of {all}", some = runs.settled(), all = runs.runs));
        fact_ui(ui, tr("Mean steps to settle"), steps);
    }
}

/// Returns whether the run is to be watched.
fn run_ui(ui: &mut Ui, experiment: &Experiment, column: usize, point: usize, run: u32) -> bool {
    let Some(row) = experiment.rows.iter().find(|row| (row.point, row.run) == (point, run)) else {
        return false;
    };
    heading_ui(ui, &trf!("Run {run}", run = run));
    let figure = row.figures[column]
        .map_or(tr("blank").into(), |it| localised(experiment.sweep.columns()[column].unit.in_words(it)));
    ui.label(match row.ending {
        Ending::Settled(step) => {
            trf!("It settled at step {step}, at {figure}.", step = step, figure = figure)
        }
        Ending::Stuck => trf!("It got stuck at {figure}, with some unhappy.", figure = figure),
        Ending::Moving if !experiment.sweep.can_settle() => trf!("It ended at {figure}.", figure = figure),
        Ending::Moving => trf!("It was at {figure}, and still moving.", figure = figure),
    });
    button_ui(ui, tr("Watch it"), ui.available_width(), false).clicked()
}

fn held_in_words(sweep: &Sweep) -> String {
    let Sweep { base, axes, catalogue, .. } = sweep;
    let on = sweep.behaviours_in_use();
    let behaviours = base.behaviours.iter().map(|choice| choice.to_string());
    let own = catalogue.settings.iter().filter_map(|setting| {
        let value = without_content(base.values.get(setting.name).unwrap_or(&setting.usual));
        let fact = match Language::in_force() {
            // The names are English words, and those that a command takes.
            Language::English => format!("{} {value}", setting.name),
            _ => format!("{} ({})", tr(setting.label), localised(value)),
        };
        (!value.is_empty()).then_some((Setting::Own(setting.name), fact))
    });
    let with = behaviours.reduce(both).map(|names| (Setting::With, trf!("with {names}", names = names)));
    let facts = own.chain(with);
    let told = facts.filter_map(|(setting, fact)| {
        let name = setting.name();
        let is_varied = axes.iter().any(|axis| catalogue.are_one_setting(&axis.setting.name(), &name));
        match catalogue.overrider(&name, on.iter().copied()) {
            Some(behaviour) => Some(trf!(
                "{name} has no effect under {behaviour}",
                name = &name[..],
                behaviour = behaviour.name
            )),
            None => (!is_varied).then_some(fact),
        }
    });
    told.collect::<Vec<_>>().join(", ")
}
