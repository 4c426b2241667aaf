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
    window::{
        kit::prelude::*,
        session::{
            PerTab,
            opening::Opened,
            tabs::{TabInfo, Tabs},
        },
    },
    words::{count, number, plural},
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
            heading_ui(ui, if lab.pointed.is_some() { "This point" } else { "The highest point" });
            let (point, run) = lab.pointed.unwrap_or((highest.unwrap_or(0), 0));
            point_ui(ui, experiment, column, point);
            if run_ui(ui, experiment, column, point, run) {
                intents.write(LabIntent::Watch { point, run });
            }
            heading_ui(ui, "Held the same");
            ui.label(muted(held_in_words(&experiment.sweep)).line_height(Some(19.0)));
        }
        if let Some(title) = tab_that_differs
            && button_ui(ui, &format!("Use the {title} tab's settings"), ui.available_width(), false)
                .clicked()
        {
            intents.write(LabIntent::AdoptTab);
        }
        if let Some(experiment) = &lab.experiment
            && button_ui(ui, "Copy the command", ui.available_width(), false).clicked()
        {
            ui.ctx().copy_text(experiment.sweep.command().to_string());
            notice.tell("copied the command that makes this sweep in a terminal");
        }
    });
}

fn fact_ui(ui: &mut Ui, label: &str, value: String) {
    row_ui(ui, label, 18.0, |ui| ui.label(bevy_egui::egui::RichText::new(value).font(bold(14.0))));
}

fn point_ui(ui: &mut Ui, Experiment { sweep, summary, .. }: &Experiment, column: usize, point: usize) {
    let (runs, unit) = (&summary.points[point], sweep.columns()[column].unit);
    let mean = runs.figure(column);
    let interval = match (mean.margin(), mean.band()) {
        (Some(_), Some([low, high])) => {
            format!("\n95% interval: {} to {}", unit.in_words(low), unit.in_words(high))
        }
        _ => "\nOne run gives no interval".into(),
    };
    let shown = mean.value().map_or("–".into(), |mean| unit.in_words(mean));
    figure_ui(ui, &shown, ACCENT, 42.0, &format!("is the mean of {}{interval}", plural(mean.count(), "run")));
    for (axis, stop) in sweep.axes.iter().zip(sweep.stops_at(point)) {
        fact_ui(ui, &title_of(axis.setting, &sweep.catalogue), axis.stops[stop].in_words());
    }
    if sweep.can_settle() {
        let steps = runs.settled_at.value().map_or("–".into(), |steps| number(steps.round()));
        fact_ui(ui, "Settled", format!("{} of {}", runs.settled(), runs.runs));
        fact_ui(ui, "Mean steps to settle", steps);
    }
}

/// Returns whether the run is to be watched.
fn run_ui(ui: &mut Ui, experiment: &Experiment, column: usize, point: usize, run: u32) -> bool {
    let Some(row) = experiment.rows.iter().find(|row| (row.point, row.run) == (point, run)) else {
        return false;
    };
    heading_ui(ui, &format!("Run {run}"));
    let figure =
        row.figures[column].map_or("blank".into(), |it| experiment.sweep.columns()[column].unit.in_words(it));
    ui.label(match row.ending {
        Ending::Settled(step) => format!("It settled at step {}, at {figure}.", count(step)),
        Ending::Stuck => format!("It got stuck at {figure}, with some unhappy."),
        Ending::Moving if !experiment.sweep.can_settle() => format!("It ended at {figure}."),
        Ending::Moving => format!("It was at {figure}, and still moving."),
    });
    button_ui(ui, "Watch it", ui.available_width(), false).clicked()
}

fn held_in_words(sweep: &Sweep) -> String {
    let Sweep { base, axes, catalogue, .. } = sweep;
    let on = sweep.behaviours_in_use();
    let behaviours: Vec<_> = base.behaviours.iter().map(|choice| choice.to_string()).collect();
    let own = catalogue.settings.iter().filter_map(|setting| {
        let value = without_content(base.values.get(setting.name).unwrap_or(&setting.usual));
        (!value.is_empty()).then(|| (Setting::Own(setting.name), format!("{} {value}", setting.name)))
    });
    let with =
        (!behaviours.is_empty()).then(|| (Setting::With, format!("with {}", behaviours.join(" and "))));
    let facts = own.chain(with);
    let told = facts.filter_map(|(setting, fact)| {
        let name = setting.name();
        let is_varied = axes.iter().any(|axis| catalogue.are_one_setting(&axis.setting.name(), &name));
        match catalogue.overrider(&name, on.iter().copied()) {
            Some(behaviour) => Some(format!("{name} has no effect under {}", behaviour.name)),
            None => (!is_varied).then_some(fact),
        }
    });
    told.collect::<Vec<_>>().join(", ")
}
