//! The right panel: the figures of one point, and the city that is being varied.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui::Ui};

use super::{
    session::{Experiment, Lab, LabIntent, city_as_base},
    settings::title_of,
};
use crate::{
    lab::{Ending, Setting, Sweep},
    window::{
        PerTab, Tab, UiSet,
        layout::{Regions, panel_ui},
        notice::Notice,
        tabs::Opened,
        theme::{ACCENT, bold},
        widgets::{button_ui, figure_ui, heading_ui, muted, row_ui},
    },
    words::{count, number, plural},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        city_tab_differs.pipe(readout_ui).in_set(UiSet::Readout).run_if(resource_equals(Tab::Lab)),
    );
}

fn city_tab_differs(world: &World) -> bool {
    let plan = &world.resource::<Lab>().plan;
    let [city, base] = [city_as_base(world), plan.base.clone()].map(|mut settings| {
        plan.varied.iter().for_each(|(setting, _)| setting.release(&mut settings));
        settings
    });
    world.resource::<PerTab<Opened>>()[Tab::City].0 && city != base
}

fn readout_ui(
    In(city_tab_differs): In<bool>,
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
        if city_tab_differs
            && button_ui(ui, "Use the City tab's settings", ui.available_width(), false).clicked()
        {
            intents.write(LabIntent::AdoptCity);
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
    fact_ui(ui, "Settled", format!("{} of {}", runs.settled(), runs.runs));
    fact_ui(
        ui,
        "Mean steps to settle",
        runs.settled_at.value().map_or("–".into(), |steps| number(steps.round())),
    );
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
        Ending::Moving => format!("It was at {figure}, and still moving."),
    });
    button_ui(ui, "Watch it", ui.available_width(), false).clicked()
}

fn held_in_words(sweep: &Sweep) -> String {
    let Sweep { base, axes, catalogue, .. } = sweep;
    let on = sweep.behaviours_in_use();
    let behaviours: Vec<_> = base.behaviours.iter().map(|choice| choice.to_string()).collect();
    let facts = [
        (Setting::Size, format!("{} houses", base.size)),
        (Setting::Empty, format!("{} empty", base.empty)),
        (Setting::Mix, format!("colours {}", base.mix)),
        (Setting::Threshold, format!("at least {} alike", base.rule.threshold)),
        (Setting::MinAlike, format!("at least {} alike", plural(base.rule.min_alike, "neighbour"))),
        (Setting::Neighbourhood, format!("{} neighbourhood", base.neighbourhood.title())),
        (Setting::Edges, base.edges.to_string()),
        (
            Setting::With,
            if behaviours.is_empty() {
                "no other behaviours".into()
            } else {
                format!("with {}", behaviours.join(" and "))
            },
        ),
    ];
    let told = facts.into_iter().filter_map(|(setting, fact)| {
        let (name, is_varied) = (setting.name(), axes.iter().any(|axis| axis.setting == setting));
        match catalogue.overrider(&name, on.iter().copied()) {
            Some(behaviour) => Some(format!("{name} has no effect under {}", behaviour.name)),
            None => (!is_varied).then_some(fact),
        }
    });
    told.collect::<Vec<_>>().join(", ")
}
