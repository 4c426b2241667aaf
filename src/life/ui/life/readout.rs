//! The right panel, the panes' titles and the caption: how Life is going.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Ui, vec2};

use crate::{
    behaviour::BehaviourRegistry,
    grid::Edges,
    life::{
        CellEntities, Fate, LifeBoard, LifeStep,
        editing::Cells,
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
    words::{count, plural},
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
            _ if run.rivals.is_empty() => ("population", ACCENT),
            neighbourhood => (neighbourhood.title(), neighbourhood_colour(neighbourhood)),
        };
        let ((name, colour), (size, height)) =
            (look(pointed), if is_short { (30.0, 90.0) } else { (42.0, 180.0) });
        let whose = if run.rivals.is_empty() { pointed.space().to_string() } else { format!("under {name}") };
        figure_ui(ui, &count(pointed.population()), colour, size, &format!("alive {whose}"));
        let lines = run.boards(&board).map(look).zip(&run.traces);
        let series = lines.map(|((name, colour), traces)| Series { name, colour, trace: &traces[0] });
        plot_ui(ui, "life", height, Unit::Count, &series.collect::<Vec<_>>(), None);

        plots.ui(ui, &registry, 80.0, |_| true);

        let is_by_age = &mut cell_looks[LIFE_TAB].is_by_age;
        *is_by_age ^= pressed.has(Action::Ages);
        toggle_ui(ui, "Colour by age", is_by_age);
        if *is_by_age {
            ages_ui(ui, entities.limit, board.population());
        }
        if board.edges() == Edges::Open {
            toggle_ui(ui, "Follow the pattern", &mut views[LIFE_TAB].is_fitted);
        }
        inspector_ui(ui, if is_short { 100.0 } else { 170.0 }, pointed, hands[LIFE_TAB].inspected(), &looks);
    });
}

/// The key to the colours, or why there are none.
fn ages_ui(ui: &mut Ui, limit: u64, population: u64) {
    if population > limit {
        let reason =
            if limit == 0 { "Too fast".into() } else { format!("Over {} cells: too many", count(limit)) };
        ui.label(muted(format!("{reason} to keep ages")).size(12.0));
        return;
    }
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), 15.0));
    let text = |anchor: Align2, text: String| {
        ui.painter().text(anchor.pos_in_rect(&rect), anchor, text, regular(12.0), MUTED)
    };
    let young = text(Align2::LEFT_CENTER, "newborn".into());
    let old = text(Align2::RIGHT_CENTER, plural(Palette::OLD_AGE, "step"));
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
            Some(Fate::Died { .. }) => "died out".into(),
            Some(Fate::Frozen { .. }) => format!("{}, frozen", count(board.population())),
            Some(Fate::Periodic { period, .. }) => {
                format!("{}, period {}", count(board.population()), count(period))
            }
            _ => format!("{} alive", count(board.population())),
        };
        let shown = board
            .size()
            .map_or(projection.pane, |size| projection.rect_of(&size.into()).intersect(projection.pane));
        let name = (neighbourhood.title(), neighbourhood_colour(neighbourhood));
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
        _ if !run.rivals.is_empty() => {
            ("The same start and the same numbers. Only *who counts as a neighbour* differs.".into(), false)
        }
        Some(fate) => (format!("The world *{fate}*."), true),
        None if board.population() == 0 => {
            ("Nothing is alive. *Draw* some cells or *stamp* a pattern, then press Play.".into(), false)
        }
        None => ("Every cell counts its live neighbours, and then *all change at once*.".into(), false),
    };
    caption_ui(&mut regions, &text, is_ending);
}
