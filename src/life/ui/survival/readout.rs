//! The right panel and the caption: the latest test, density, and births and deaths.

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use super::{animation::TestAnimation, session::EarlierRuns};
use crate::{
    behaviour::BehaviourRegistry,
    language::{percent, tr, trf},
    life::{
        SurvivalBoard, SurvivalStep,
        ui::cells::{Run, SURVIVAL_TAB, ToolState, inspector_ui},
    },
    window::{
        kit::{
            plot::{Series, Trace, Unit, plot_ui},
            prelude::*,
        },
        session::{PerTab, measures::MeasurePlots},
    },
};

pub(super) fn readout_ui(
    mut regions: Regions,
    (board, run, scene): (Res<SurvivalBoard>, Res<Run<SurvivalBoard>>, Res<TestAnimation>),
    (hands, looks): (Res<PerTab<ToolState>>, Res<Looks>),
    (mut plots, registry): (ResMut<MeasurePlots<SurvivalStep>>, Res<BehaviourRegistry<SurvivalStep>>),
    mut earlier: ResMut<EarlierRuns>,
) {
    let is_short = regions.layout.is_short();
    panel_ui(&mut regions.ui("survival readout", |layout| layout.readout), |ui| {
        let alive =
            trf!("alive: {n} of {all} {all|cell|cells}", n = board.population(), all = board.area().area());
        figure_ui(ui, &percent(board.density(), 1), ACCENT, if is_short { 28.0 } else { 42.0 }, &alive);
        if let Some(traces) = run.traces.first() {
            plots_ui(ui, is_short, &board, traces, &earlier.0);
        }
        plots.ui(ui, &registry, 80.0, |_| true);

        let side = if is_short { 84.0 } else { 132.0 };
        match (hands[SURVIVAL_TAB].inspected(), scene.test) {
            (None, Some(test)) => {
                heading_ui(ui, tr("This test"));
                scene.close_up_ui(ui, side, &board, test, &looks);
                ui.vertical_centered(|ui| ui.label(emphasised(&scene.words(test).join("\n"), 14.0)));
            }
            (cell, _) => inspector_ui(ui, side, &*board, cell, &looks),
        }
        if !earlier.0.is_empty()
            && ui.vertical_centered(|ui| ui.button(tr("Forget earlier runs"))).inner.clicked()
        {
            earlier.0.clear();
        }
    });
}

fn plots_ui(ui: &mut Ui, is_short: bool, board: &SurvivalBoard, traces: &[Trace], earlier: &[Trace]) {
    let [density, births, lonely, crowded] = traces else { return };
    let before = earlier.iter().enumerate().map(|(index, trace)| Series {
        name: if index == 0 { tr("earlier runs") } else { "" },
        colour: MUTED.gamma_multiply(0.8),
        trace,
    });
    let series: Vec<_> =
        before.chain([Series { name: tr("density"), colour: ACCENT, trace: density }]).collect();
    plot_ui(ui, "density", if is_short { 84.0 } else { 150.0 }, Unit::WholeShare, &series, None);

    let toll = board.toll();
    let names = [
        trf!("{n} born", n = toll.births),
        trf!("{n} died lonely", n = toll.lonely),
        trf!("{n} died crowded", n = toll.crowded),
    ];
    let lines = [(MINT, births), (SKY, lonely), (ALARM, crowded)];
    let series: Vec<_> =
        names.iter().zip(lines).map(|(name, (colour, trace))| Series { name, colour, trace }).collect();
    plot_ui(ui, "toll", if is_short { 64.0 } else { 110.0 }, Unit::Count, &series, None);
}

pub(super) fn story_ui(mut regions: Regions, board: Res<SurvivalBoard>, scene: Res<TestAnimation>) {
    let is_time_for_hint = scene.is_played() && board.tests().is_multiple_of(6);
    let (text, is_ending) = match (board.frozen_since(), scene.test) {
        (Some(_), _) if board.population() == 0 => {
            (tr("Nothing is alive. *Draw* some founders.").into(), false)
        }
        (Some(_), _) if board.founders_are_immune() => {
            (tr("There is *no room for a first birth*, so the founders stay immune for ever.").into(), true)
        }
        (Some(tests), _) => {
            (trf!("*Frozen* after {n} {n|test|tests}: no test can change it now.", n = tests), true)
        }
        (None, Some(test)) if !is_time_for_hint => (scene.words(test).join(" "), false),
        (None, Some(_)) => (tr("Slide the *speed* up to see what a million tests build.").into(), false),
        (None, None) if board.founders_are_immune() => {
            (tr("The *founders* wear crowns: they cannot die until the first birth.").into(), false)
        }
        (None, None) => {
            (tr("*One cell at a time* is picked, and lives or dies by its neighbours.").into(), false)
        }
    };
    caption_ui(&mut regions, &text, is_ending);
}
