//! The left panel: the rule, the neighbourhoods, and the next soup.

use bevy::prelude::*;
use bevy_egui::egui::{Button, Popup, RichText, Ui};

use super::{
    gallery::Gallery,
    session::{Draft, LifeIntent, longest_stride},
};
use crate::{
    behaviour::BehaviourRegistry,
    grid::{Neighbourhood, fresh_seed},
    language::{count, tr, trf},
    life::{
        LifeBoard, LifeSettings, LifeStep, Surface,
        editing::Cells,
        ui::cells::{Edit, Run, cell_rule_ui, edges_ui},
    },
    window::{
        kit::{
            behaviours::{behaviours_ui, page_ui},
            prelude::*,
        },
        session::keyboard::Pressed,
    },
    words::capitalised,
};

const SIDES: &[u32] = &[8, 12, 16, 24, 32, 40, 50, 64, 100, 150, 256, 400, 700, 1024, 2048, 4096, 8192];
const MOST_COMPARED: usize = 4;

pub(super) fn settings_ui(
    mut regions: Regions,
    (board, run): (Res<LifeBoard>, Res<Run<LifeBoard>>),
    registry: Res<BehaviourRegistry<LifeStep>>,
    (pressed, looks): (Res<Pressed>, Res<Looks>),
    (mut draft, mut gallery): (ResMut<Draft>, ResMut<Gallery>),
    mut is_waiting: Local<bool>,
    (mut intents, mut edits): (MessageWriter<LifeIntent>, MessageWriter<Edit>),
) {
    let ui = &mut regions.ui("life settings", |layout| layout.settings);
    *is_waiting &= !draft.is_changed();
    let stride_ui =
        |ui: &mut Ui| stride_ui(ui, run.stride, longest_stride(&board)).map(LifeIntent::SetStride);
    footer_ui(ui, |ui| {
        // Where HashLife can leap, the stride is the main control, and must not scroll out of sight.
        if board.can_hash() {
            intents.write_batch(stride_ui(ui));
        }
        waiting_ui(ui, *is_waiting, tr("These changes need a new soup."));
        ui.horizontal(|ui| {
            let width = share_of_row(ui, 2);
            let soup = apply_button_ui(ui, tr("New soup"), width, *is_waiting)
                .on_hover_text(Action::New.hint(tr("Cells at random")));
            if soup.clicked() || pressed.has(Action::New) && !has_refusal(ui) {
                let is_new_seed = *is_waiting && draft.seed != board.clock().seed();
                intents
                    .write(LifeIntent::NewSoup { seed: if is_new_seed { draft.seed } else { fresh_seed() } });
            }
            if apply_button_ui(ui, tr("Clear"), width, false)
                .on_hover_text(tr("An empty board to draw on"))
                .clicked()
            {
                intents.write(LifeIntent::Clear);
            }
        });
    });
    panel_ui(ui, |ui| {
        let (catalogue, selection) = (&registry.catalogue, registry.selection());
        if page_ui(ui, catalogue, selection) {
            edits.write_batch(behaviours_ui(ui, catalogue, selection).map(Edit::SetBehaviours));
            return;
        }
        let shown: Vec<_> = run.boards(&board).map(|board| board.rule().neighbourhood()).collect();
        gallery.is_open |= button_ui(ui, tr("Gallery of rules…"), ui.available_width(), false).clicked();
        let (mut compared, own) = (None, board.cell_rule());
        let rule =
            cell_rule_ui(ui, (own, Some(board.space())), &looks, |ui| compared = compared_ui(ui, &shown));
        // Only counts can be compared.
        if rule.is_some_and(|rule| rule.counts().is_none()) && shown.len() > 1 {
            compared = Some(shown[..1].to_vec());
        } else {
            edits.write_batch(rule.map(Edit::SetRule));
        }
        match compared.as_deref() {
            Some(&[alone]) if shown.len() == 1 => _ = edits.write(Edit::SetRule(own.cut_to(alone))),
            compared => {
                _ = intents.write_batch(compared.map(|compared| LifeIntent::Compare(compared.to_vec())))
            }
        }
        heading_ui(ui, tr("Edges"));
        let plain = board.space().surface().is_none().then(|| board.edges());
        intents
            .write_batch(edges_ui(ui, plain, tr("Endless")).map(|edges| LifeIntent::SetEdges(edges, None)));
        if own.radius() == 1 && shown.len() == 1 {
            intents.write_batch(
                surface_ui(ui, board.space().surface()).map(|it| LifeIntent::SetEdges(it.edges(), Some(it))),
            );
        }
        if !board.can_hash() {
            intents.write_batch(stride_ui(ui));
        }
        // Bypassed, since a change to `draft` is taken to mean a new world, and clears `is_waiting`.
        *is_waiting |= soup_ui(ui, draft.bypass_change_detection());
    });
}

/// Returns the neighbourhoods that were asked for in place of those `shown`.
fn compared_ui(ui: &mut Ui, shown: &[Neighbourhood]) -> Option<Vec<Neighbourhood>> {
    let mut is_comparing = shown.len() > 1;
    let title = match shown {
        [alone] => trf!("Its {cells} neighbours", cells = alone.cells()),
        _ => tr("Choose two to four").into(),
    };
    heading_ui(ui, &title);
    let clicked = neighbourhoods_ui(ui, |other| shown.contains(&other));
    let is_toggled = toggle_ui(ui, tr("Compare side by side"), &mut is_comparing).changed();
    let others = |left_out| shown.iter().copied().filter(move |&other| other != left_out);
    let wanted: Vec<_> = match (clicked, is_comparing) {
        (Some(clicked), false) => vec![clicked],
        (Some(clicked), true) if shown.contains(&clicked) => others(clicked).collect(),
        (Some(clicked), true) => others(clicked).take(MOST_COMPARED - 1).chain([clicked]).collect(),
        (None, _) if !is_toggled => return None,
        (None, false) => vec![shown[0]],
        (None, true) => {
            let others = Neighbourhood::ALL.iter().copied().filter(|&other| other != shown[0]);
            [shown[0]].into_iter().chain(others).take(MOST_COMPARED).collect()
        }
    };
    (wanted != shown).then_some(wanted)
}

/// Returns the surface that was chosen.
fn surface_ui(ui: &mut Ui, present: Option<Surface>) -> Option<Surface> {
    let surfaces = [
        Surface::Klein { is_upright: false, is_shifted: false },
        Surface::Cross,
        Surface::Sphere,
        Surface::Shifted(IVec2::new(7, 0)),
        Surface::Tube { is_upright: false },
        Surface::Strip { is_upright: false },
    ];
    let title = |surface: Surface| capitalised(tr(surface.name()));
    let button = row_ui(ui, tr("Stranger"), 29.0, |ui| {
        let label = RichText::new(present.map_or(tr("Choose…").into(), title)).font(regular(14.0));
        ui.add_sized([ui.available_width().min(150.0), 29.0], Button::new(label).truncate())
    });
    let menu = Popup::menu(&button).show(|ui| {
        fit_menu(ui, 220.0);
        surfaces.into_iter().filter(|&surface| menu_item_ui(ui, &title(surface), "").clicked()).last()
    });
    menu?.inner
}

/// Returns the stride that was chosen.
fn stride_ui(ui: &mut Ui, stride: u64, longest: u64) -> Option<u64> {
    let (mut power, most) = (stride.ilog2(), longest.ilog2());
    let shown = if power <= 20 { count(stride) } else { format!("2^{power}") };
    slider_ui(ui, tr("Steps at a time"), shown, &mut power, 0..=most);
    Some(1 << power.min(most)).filter(|&wanted| wanted != stride)
}

/// Returns whether anything was changed.
fn soup_ui(ui: &mut Ui, draft: &mut LifeSettings) -> bool {
    heading_ui(ui, tr("For a new soup"));
    let check =
        |size| LifeSettings { size, ..LifeSettings::classic(0) }.check().map_err(|error| error.to_string());
    share_slider_ui(ui, tr("Alive at the start"), &mut draft.fill)
        | size_ui(ui, &mut draft.size, SIDES, Commit::AsTyped, check)
        | seed_ui(ui, &mut draft.seed, Commit::AsTyped)
}
