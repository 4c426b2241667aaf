//! The right panel, the panes' titles and the caption: how Life is going.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Ui, vec2};

use super::joins::surface_in_words;
use crate::{
    behaviour::BehaviourRegistry,
    grid::CellRect,
    language::{count, tr, trf, with_article},
    life::{
        CellEntities, Fate, LifeBoard, LifeStep,
        editing::Cells,
        space::Space,
        ui::cells::{LIFE_TAB, Run, ToolState, inspector_ui},
    },
    picture::Palette,
    window::{
        board::{BoardPointer, pane_title_ui, view::View},
        kit::{
            looks::CellLooks,
            plot::{Series, Unit, plot_ui},
            prelude::*,
        },
        session::{PerTab, keyboard::Pressed, measures::MeasurePlots},
    },
};

pub(super) fn readout_ui(
    mut regions: Regions,
    (board, run, entities): (Res<LifeBoard>, Res<Run<LifeBoard>>, Res<CellEntities<LifeBoard>>),
    (stage, hands, looks, pressed): (Res<BoardPointer>, Res<PerTab<ToolState>>, Res<Looks>, Res<Pressed>),
    (mut plots, registry): (ResMut<MeasurePlots<LifeStep>>, Res<BehaviourRegistry<LifeStep>>),
    (mut cell_looks, mut views): (ResMut<PerTab<CellLooks>>, ResMut<PerTab<View>>),
) {
    let is_short = regions.layout.is_short();
    let pointed = run.boards(&board).nth(stage.active).unwrap_or(&board);
    panel_ui(&mut regions.ui("life readout", |layout| layout.readout), |ui| {
        let look = |board: &LifeBoard| match board.rule().neighbourhood() {
            _ if run.rivals.is_empty() => (tr("population"), ACCENT),
            neighbourhood => (tr(neighbourhood.title()), neighbourhood_colour(neighbourhood)),
        };
        let ((name, colour), (size, height)) =
            (look(pointed), if is_short { (30.0, 90.0) } else { (42.0, 180.0) });
        let meaning = match pointed.space() {
            _ if !run.rivals.is_empty() => trf!("alive under {name}", name = name),
            _ if pointed.cell_rule().states() > 2 => tr("alive or fading").into(),
            Space::Open => tr("alive on the open plane").into(),
            Space::Torus(size) => trf!("alive on {size} torus", size = with_article(size)),
            Space::Walls(size) => trf!("alive within {size} walls", size = size.to_string()),
            Space::Surface(_, surface) => {
                trf!("alive, in this world: {surface}", surface = tr(surface.name()))
            }
        };
        figure_ui(ui, &count(pointed.population()), colour, size, &meaning);
        let lines = run.boards(&board).map(look).zip(&run.traces);
        let series = lines.map(|((name, colour), traces)| Series { name, colour, trace: &traces[0] });
        plot_ui(ui, "life", height, Unit::Count, &series.collect::<Vec<_>>(), None);

        plots.ui(ui, &registry, 80.0, |_| true);

        let is_by_age = &mut cell_looks[LIFE_TAB].is_by_age;
        *is_by_age ^= pressed.has(Action::Ages);
        // Cells that fade are coloured by their state.
        if board.cell_rule().states() == 2 {
            toggle_ui(ui, tr("Colour by age"), is_by_age);
            if *is_by_age {
                ages_ui(ui, entities.limit, board.population());
            }
        }
        if board.size().is_none() {
            toggle_ui(ui, tr("Follow the pattern"), &mut views[LIFE_TAB].is_fitted);
        }
        inspector_ui(ui, if is_short { 100.0 } else { 170.0 }, pointed, hands[LIFE_TAB].inspected(), &looks);
    });
}

/// The key to the colours, or why there are none.
fn ages_ui(ui: &mut Ui, limit: u64, population: u64) {
    if population > limit {
        let reason = match limit {
            0 => tr("Too fast to keep ages").into(),
            _ => trf!("Over {limit} cells: too many to keep ages", limit = limit),
        };
        ui.label(muted(reason).size(12.0));
        return;
    }
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), 15.0));
    let text = |anchor: Align2, text: String| {
        ui.painter().text(anchor.pos_in_rect(&rect), anchor, text, regular(12.0), MUTED)
    };
    let young = text(Align2::LEFT_CENTER, tr("newborn").into());
    let old = text(Align2::RIGHT_CENTER, trf!("{steps} {steps|step|steps}", steps = Palette::OLD_AGE));
    let bar = rect.with_min_x(young.right() + 8.0).with_max_x(old.left() - 8.0).shrink2(vec2(0.0, 3.0));
    let ages = [0, 1, 3, 6, 12, 25, 50, Palette::OLD_AGE];
    for (index, age) in ages.into_iter().enumerate() {
        let width = bar.width() / ages.len() as f32;
        let left = bar.left() + width * index as f32;
        let swatch = bar.with_min_x(left).with_max_x(left + width - 2.0);
        ui.painter().rect_filled(swatch, 2, colour32(Palette::paint_for_age(age)));
    }
}

pub(super) fn titles_ui(
    mut regions: Regions,
    board: Res<LifeBoard>,
    run: Res<Run<LifeBoard>>,
    stage: Res<BoardPointer>,
) {
    let ui = regions.ui("pane titles", |layout| layout.stage);
    for (board, projection) in run.boards(&board).zip(&stage.panes).filter(|_| !run.rivals.is_empty()) {
        let neighbourhood = board.rule().neighbourhood();
        let state = match board.fate() {
            Some(Fate::Died { .. }) => tr("died out").into(),
            Some(Fate::Frozen { .. }) => trf!("{n}, frozen", n = board.population()),
            Some(Fate::Periodic { period, .. }) => {
                trf!("{n}, period {period}", n = board.population(), period = period)
            }
            _ => trf!("{n} alive", n = board.population()),
        };
        let shown = board
            .size()
            .map_or(projection.pane, |size| projection.rect_of(&size.into()).intersect(projection.pane));
        let name = (tr(neighbourhood.title()), neighbourhood_colour(neighbourhood));
        pane_title_ui(&ui, projection, shown.top(), name, &state);
    }
}

pub(super) fn story_ui(
    mut regions: Regions,
    board: Res<LifeBoard>,
    run: Res<Run<LifeBoard>>,
    registry: Res<BehaviourRegistry<LifeStep>>,
) {
    let (text, is_ending) = match board.fate().filter(|_| !registry.any_is_on()) {
        _ if !run.rivals.is_empty() => (
            tr("The same start and the same numbers. Only *who counts as a neighbour* differs.").into(),
            false,
        ),
        Some(fate) => (fate_in_words(fate), true),
        None if board.population() == 0 => {
            (tr("Nothing is alive. *Draw* some cells or *stamp* a pattern, then press Play.").into(), false)
        }
        None if let Some(surface) = board.space().surface() => (surface_in_words(surface).into(), false),
        None if board.is_hashed() && !CellRect::plane().covers(&board.bounds()) => (
            tr("It has spread *past the edge of what can be shown*. All of it is still run and counted.")
                .into(),
            false,
        ),
        None if board.is_hashed() => (
            tr("*HashLife* works out each different square once, and leaps over the steps between.").into(),
            false,
        ),
        None => (tr("Every cell counts its live neighbours, and then *all change at once*.").into(), false),
    };
    caption_ui(&mut regions, &text, is_ending);
}

fn fate_in_words(fate: Fate) -> String {
    match fate {
        Fate::Died { at } => trf!("The world *died out at step {step}*.", step = at),
        Fate::Frozen { since } => trf!("The world *has been frozen since step {step}*.", step = since),
        Fate::Periodic { since, period } => {
            trf!(
                "The world *has been periodic since step {step}, with period {period}*.",
                step = since,
                period = period
            )
        }
        Fate::Travelling { since, period, shift } => {
            let IVec2 { x, y } = shift.abs();
            let across = if shift.x < 0 { trf!("{n} left", n = x) } else { trf!("{n} right", n = x) };
            let along = if shift.y < 0 { trf!("{n} up", n = y) } else { trf!("{n} down", n = y) };
            let ways = (x > 0).then_some(across).into_iter().chain((y > 0).then_some(along)).reduce(both);
            trf!(
                "The world *has been travelling since step {step}: {ways} in each period of {n} {n|step|steps}*.",
                step = since,
                ways = ways.unwrap_or_default(),
                n = period,
            )
        }
    }
}
