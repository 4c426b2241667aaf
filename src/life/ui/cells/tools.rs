//! What the pointer does to a board of cells: inspect, draw, erase, select and stamp.

use bevy::prelude::*;
use bevy_egui::egui::{self, CursorIcon};

use super::{CellModel, Edit, Run, ToolState, library::Library, live_paint, tool_state::Tool};
use crate::{
    grid::CellRect,
    language::tr,
    picture::art::{Art, Face},
    window::{
        board::{
            BoardPointer,
            toolbar::{Icon, Undoing, tool_ui, toolbar_ui},
            view::View,
        },
        kit::prelude::*,
        session::{PerTab, clock::Playback, keyboard::Pressed},
    },
};

pub(super) fn tools_ui<B: CellModel>(
    mut regions: Regions,
    (looks, pressed): (Res<Looks>, Res<Pressed>),
    (mut hands, mut library): (ResMut<PerTab<ToolState>>, ResMut<Library>),
    mut stage: ResMut<BoardPointer>,
    mut undoing: Undoing,
) {
    let hand = &mut hands[B::TAB];
    let pen = Icon::Art(Art::Cell(Face::Smiling), live_paint(&looks));
    toolbar_ui(&mut regions, &looks, &mut stage, |ui| {
        let chosen = |ui: &mut egui::Ui, icon, label, action: Action, meaning, is_chosen| {
            tool_ui(ui, &looks, icon, label, &action.hint(meaning), is_chosen) || pressed.has(action)
        };
        for (tool, icon, label, action, meaning) in [
            (Tool::Move, Icon::HAND, tr("Move"), Action::Hand, tr("Drag the board, or tap a cell to ask it")),
            (
                Tool::Draw,
                pen,
                tr("Draw"),
                Action::Draw,
                tr("Bring cells to life, or start on a live one to erase"),
            ),
            (Tool::Erase, Icon::ERASER, tr("Erase"), Action::Erase, tr("Kill cells")),
            (Tool::Select, Icon::SELECTION, tr("Select"), Action::Select, tr("Copy, paste, turn and flip")),
        ] {
            if chosen(ui, icon, label, action, meaning, tool == hand.tool && hand.clip.is_none()) {
                hand.take_up(tool);
            }
        }
        library.is_open ^= chosen(
            ui,
            Icon::STAMP,
            tr("Stamp"),
            Action::Library,
            tr("Well-known patterns"),
            hand.clip.is_some(),
        );
        if undoing.ui(ui, &looks) || pressed.has(Action::Undo) || pressed.has(Action::Redo) {
            hand.selection = None;
        }
    });
}

pub(super) fn use_tool<B: CellModel>(
    mut regions: Regions,
    (board, run, stage): (Res<B>, Res<Run<B>>, Res<BoardPointer>),
    mut hands: ResMut<PerTab<ToolState>>,
    (mut views, mut playbacks): (ResMut<PerTab<View>>, ResMut<PerTab<Playback>>),
    mut notice: ResMut<Notice>,
    mut edits: MessageWriter<Edit>,
) {
    let (hand, context, extent) = (&mut hands[B::TAB], regions.context(), board.space().extent());
    hand.hovered = stage.cell().filter(|&cell| extent.contains(cell));
    hand.anchor = stage.pressed.or(hand.anchor);

    match (hand.stamp(&stage), hand.tool) {
        (Some((clip, area, _)), _) if stage.is_released && hand.hovered.is_some() => {
            match clip.cells.shifted(area.top_left()) {
                Ok(added) => _ = edits.write(Edit::Overlay { cleared: default(), added }),
                Err(error) => notice.complain(error),
            }
        }
        (Some(_), _) => (),
        (None, _) if !stage.is_held => (),
        (None, Tool::Move) => {
            views[B::TAB].pan(stage.drag, &stage.projection);
            hand.tapped = hand.hovered.filter(|_| stage.drag == egui::Vec2::ZERO);
        }
        (None, Tool::Draw | Tool::Erase) => {
            let cells: Vec<_> = stage.brushed().into_iter().filter(|&cell| extent.contains(cell)).collect();
            if let (Some(&first), Some(touched)) = (cells.first(), run.boards(&board).nth(stage.active)) {
                let begins_stroke = hand.stroke.is_none();
                // Zoomed out, a single cell cannot be aimed at, so starting on a live one does not erase.
                let is_on_live_cell = touched.state(first) == 1 && stage.projection.points_per_cell() >= 4.0;
                let is_alive = *hand.stroke.get_or_insert(hand.tool == Tool::Draw && !is_on_live_cell);
                edits.write(Edit::Paint { cells, is_alive, begins_stroke });
            }
        }
        (None, Tool::Select) => {
            let pointed = stage.pointer.map(|pointer| stage.projection.cell_at(pointer));
            if let Some((from, to)) = hand.anchor.zip(pointed) {
                let area = CellRect::from(from).union(&to.into()).intersect(&extent);
                hand.selection = (area.area() > 0 && from != to).then_some(area);
            }
        }
    }
    if stage.is_held {
        playbacks[B::TAB].is_held = !stage.is_released && hand.tool != Tool::Move;
    } else {
        (hand.anchor, hand.stroke) = (None, None);
    }
    if stage.is_released {
        hand.stroke = None;
    }
    if context.input(|input| input.key_pressed(egui::Key::Escape)) {
        hand.let_go();
    }

    if stage.cell().is_some() {
        context.set_cursor_icon(match hand.tool {
            _ if hand.clip.is_some() => CursorIcon::Copy,
            Tool::Move if stage.is_held => CursorIcon::Grabbing,
            Tool::Move => CursorIcon::Grab,
            Tool::Draw | Tool::Erase | Tool::Select => CursorIcon::Crosshair,
        });
    }
}

/// Outlines the inspected cell's neighbours, on whichever side of a torus they lie.
pub(super) fn outline_ui<B: CellModel>(
    mut regions: Regions,
    (board, run): (Res<B>, Res<Run<B>>),
    stage: Res<BoardPointer>,
    hands: Res<PerTab<ToolState>>,
) {
    const WIDEST_OUTLINED: u32 = 30;
    let board =
        run.boards(&board).nth(stage.active).filter(|board| board.cell_rule().radius() <= WIDEST_OUTLINED);
    if let Some((cell, board)) = hands[B::TAB].asked_about().zip(board) {
        let around =
            board.cell_rule().offsets().into_iter().filter_map(|offset| board.space().beside(cell, offset));
        stage.outline(
            &regions.ui("neighbours", |layout| layout.stage),
            &around.chain([cell]).collect::<Vec<_>>(),
        );
    }
}
