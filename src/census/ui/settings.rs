//! The left panel: what to take a census of, how far it has come, and saving it.

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use super::session::{CensusIntent, CensusSession, Job};
use crate::{
    census::CensusSettings,
    grid::Neighbourhood,
    language::{tr, trf},
    life::{LifeRule, ui::cells::cell_rule_ui},
    window::kit::prelude::*,
};

const SIDES: &[u32] = &[5, 6, 7, 8, 10, 12, 16, 20, 25, 32, 40, 50, 64, 100, 200];
const STEP_LIMITS: &[u64] = &[1, 2, 3, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000];
/// A census of a box up to this size is quick, and follows the controls as they move.
const LARGEST_LIVE_BOX: u32 = 4;

pub(super) fn settings_ui(
    mut regions: Regions,
    looks: Res<Looks>,
    mut session: ResMut<CensusSession>,
    mut intents: MessageWriter<CensusIntent>,
) {
    let ui = &mut regions.ui("census settings", |layout| layout.settings);
    footer_ui(ui, |ui| _ = intents.write_batch(actions_ui(ui, &mut session)));

    let CensusSession { draft, rule, taking, .. } = &mut *session;
    let before = draft.clone();
    panel_ui(ui, |ui| {
        rules_ui(ui, draft, rule, &looks);
        limits_ui(ui, draft);
    });
    if *draft != before {
        *taking = None;
        intents.write_batch((draft.box_side <= LARGEST_LIVE_BOX).then_some(CensusIntent::Take));
    }
}

fn rules_ui(ui: &mut Ui, draft: &mut CensusSettings, rule: &mut LifeRule, looks: &Looks) {
    let mut chosen: Vec<_> = draft.rules.iter().map(|rule| rule.neighbourhood()).collect();
    let mut clicked = None;
    let asked = cell_rule_ui(ui, (draft.in_force(draft.widest_rule()), None), looks, |ui| {
        heading_ui(ui, tr("Under these neighbourhoods"));
        clicked = neighbourhoods_ui(ui, |other| chosen.contains(&other));
    });
    if let Some(shapes) = asked.filter(|rule| rule.as_life_rule().is_none()) {
        return *draft = draft.clone().under(shapes);
    }
    if let Some(asked) = asked.and_then(|rule| rule.as_life_rule()) {
        draft.cell_rule = None;
        // A rule that was typed or named brings its neighbourhood along.
        if !chosen.contains(&asked.neighbourhood()) {
            chosen.push(asked.neighbourhood());
        }
        *rule = asked;
    }
    if let Some(clicked) = clicked {
        let is_kept =
            |other: &Neighbourhood| chosen.contains(other) != (*other == clicked) || chosen == [*other];
        chosen = Neighbourhood::ALL.iter().copied().filter(is_kept).collect();
    }
    if asked.is_some() || clicked.is_some() {
        draft.rules = chosen.into_iter().map(|neighbourhood| rule.cut_to(neighbourhood)).collect();
    }
}

fn limits_ui(ui: &mut Ui, draft: &mut CensusSettings) {
    heading_ui(ui, &trf!("A box of {n} {n|pattern|patterns}", n = draft.patterns()));
    let boxes = [(2, "2×2"), (3, "3×3"), (4, "4×4"), (5, "5×5")];
    let narrowest = draft.size.width().min(draft.size.height());
    let fitting = boxes.partition_point(|&(side, _)| side <= narrowest).max(1);
    segments_ui(ui, &mut draft.box_side, &boxes[..fitting]);
    draft.box_side = draft.box_side.min(narrowest);

    heading_ui(ui, tr("Each alone on a torus"));
    let before = draft.clone();
    let check =
        |size, steps| CensusSettings { size, steps, ..before.clone() }.check().map_err(|it| it.to_string());
    size_ui(ui, &mut draft.size, SIDES, Commit::OnEnter, |size| check(size, before.steps));
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        field_ui(ui, tr("Steps"), &mut draft.steps, Commit::OnEnter, |text| {
            let steps = text.trim().parse().map_err(|_| tr("write a whole number"))?;
            check(before.size, steps).map(|()| steps)
        });
        draft.steps = stops_ui(ui, tr("Steps"), draft.steps, STEP_LIMITS).unwrap_or(draft.steps);
    });
}

fn actions_ui(ui: &mut Ui, session: &mut CensusSession) -> Option<CensusIntent> {
    for (job, verb) in [(&mut session.saving, tr("Saving")), (&mut session.taking, tr("Counting"))] {
        if let Some(running) = job {
            ui.ctx().request_repaint();
            if running.is_slow() {
                let is_cancelled = job_ui(ui, running, verb);
                job.take_if(|_| is_cancelled);
                return None;
            }
        }
    }
    let is_shown = session.census.as_ref().is_some_and(|census| *census.settings() == session.draft);
    if !is_shown && session.taking.is_none() {
        waiting_ui(ui, true, tr("These settings need a new census."));
        return apply_button_ui(ui, tr("Take the census"), ui.available_width(), true)
            .clicked()
            .then_some(CensusIntent::Take);
    }
    export_menu_ui(&button_ui(ui, tr("Export…"), ui.available_width(), false)).map(CensusIntent::Export)
}

/// Returns whether it was cancelled.
fn job_ui(ui: &mut Ui, job: &Job, verb: &str) -> bool {
    let (done, seconds) = job.outlook();
    let words = seconds.map_or(verb.into(), |seconds| match seconds.ceil() as u64 {
        seconds @ ..120 => trf!("{work}: {n} {n|second|seconds} left", work = verb, n = seconds),
        seconds => trf!("{work}: {n} minutes left", work = verb, n = seconds / 60),
    });
    progress_ui(ui, words, done, tr("Cancel"))
}
