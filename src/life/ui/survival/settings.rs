//! The left panel: the rule, and the next world's founders.

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use super::session::{Draft, NewWorld};
use crate::{
    behaviour::BehaviourRegistry,
    grid::{Share, fresh_seed},
    language::{tr, trf},
    life::{
        Founders, SurvivalBoard, SurvivalSettings, SurvivalStep,
        ui::cells::{Edit, edges_ui, rule_ui},
    },
    window::{
        kit::{
            behaviours::{behaviours_ui, page_ui},
            prelude::*,
        },
        session::keyboard::Pressed,
    },
};

const SIDES: &[u32] = &[4, 6, 8, 12, 16, 24, 32, 50, 75, 100, 150, 250, 400, 700, 1000, 2000];
const MOST_COUNTED_FOUNDERS: u64 = 30;

pub(super) fn settings_ui(
    mut regions: Regions,
    board: Res<SurvivalBoard>,
    registry: Res<BehaviourRegistry<SurvivalStep>>,
    pressed: Res<Pressed>,
    mut draft: ResMut<Draft>,
    (mut new_worlds, mut edits): (MessageWriter<NewWorld>, MessageWriter<Edit>),
) {
    let ui = &mut regions.ui("survival settings", |layout| layout.settings);
    let is_waiting = draft.next != draft.running;
    footer_ui(ui, |ui| {
        waiting_ui(ui, is_waiting, tr("These changes need a new world."));
        let button = apply_button_ui(ui, tr("New world"), ui.available_width(), is_waiting);
        if button.on_hover_text(Action::New.hint(tr("New founders. This run stays on the plot"))).clicked()
            || pressed.has(Action::New) && !has_refusal(ui)
        {
            let seed = if draft.next.seed == draft.running.seed { fresh_seed() } else { draft.next.seed };
            new_worlds.write(NewWorld(SurvivalSettings { seed, rule: board.rule(), ..draft.next.clone() }));
        }
    });
    panel_ui(ui, |ui| {
        let (catalogue, selection) = (&registry.catalogue, registry.selection());
        if page_ui(ui, catalogue, selection) {
            edits.write_batch(behaviours_ui(ui, catalogue, selection).map(Edit::SetBehaviours));
            return;
        }
        let rule = board.rule();
        let mut clicked = None;
        let typed = rule_ui(ui, rule, board.edges(), |ui| {
            heading_ui(ui, &trf!("Its {cells} neighbours", cells = rule.neighbourhood().cells()));
            clicked = neighbourhoods_ui(ui, |other| other == rule.neighbourhood());
        });
        edits.write_batch(
            typed
                .or(clicked.map(|neighbourhood| rule.cut_to(neighbourhood)))
                .map(|it| Edit::SetRule(it.into())),
        );
        new_world_ui(ui, &mut draft.next);
    });
}

fn new_world_ui(ui: &mut Ui, next: &mut SurvivalSettings) {
    heading_ui(ui, tr("For a new world"));
    let mut is_counted = matches!(next.founders, Founders::Count(_));
    if segments_ui(ui, &mut is_counted, &[(false, tr("A crowd")), (true, tr("Just a few"))]) {
        next.founders = if is_counted { Founders::Count(5) } else { Founders::Share(Share::percent(50)) };
    }
    match &mut next.founders {
        Founders::Share(share) => _ = share_slider_ui(ui, tr("Starting density"), share),
        Founders::Count(count) => {
            let mut founders = *count as u32;
            // Clamped to the area only when the slider moves, so a half-typed size cannot lower the count.
            if slider_ui(ui, tr("Founders"), *count, &mut founders, 1..=MOST_COUNTED_FOUNDERS as u32) {
                *count = u64::from(founders).min(next.size.area());
            }
        }
        Founders::Pattern(_) => (),
    }
    next.edges = edges_ui(ui, Some(next.edges), tr("Growing")).unwrap_or(next.edges);
    size_ui(ui, &mut next.size, SIDES, Commit::AsTyped, |size| {
        SurvivalSettings::check_area(&size.into()).map_err(|error| error.to_string())
    });
    seed_ui(ui, &mut next.seed, Commit::AsTyped);
}
