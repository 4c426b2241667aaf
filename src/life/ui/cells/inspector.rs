//! One cell up close, and what the rule will make of it.

use bevy::math::IVec2;
use bevy_egui::egui::{Color32, Rect, Ui};

use super::{CellModel, live_paint};
use crate::{
    grid::Position,
    language::{tr, trf},
    life::Outcome,
    picture::art::{Art, Face},
    window::kit::{
        close_up::close_up_ui,
        looks::Looks,
        widgets::{emphasised, heading_ui, muted, reserved_text_ui, tap_or_point},
    },
};

/// `cell` among its neighbours. `finish` paints the middle, and anything over a live neighbour, given its
/// offset from the middle and its rectangle on screen.
pub(crate) fn close_up_of_ui<B: CellModel>(
    ui: &mut Ui,
    side: f32,
    (board, cell): (&B, Position),
    looks: &Looks,
    finish: impl Fn(&Ui, IVec2, Rect),
) {
    close_up_ui(ui, side, board.rule().neighbourhood(), |ui, offset, rect| {
        let Some(there) = board.space().beside(cell, offset) else { return false };
        if offset != IVec2::ZERO && board.is_alive(there) {
            looks.paint(ui, Art::Tile, rect, live_paint(looks));
        }
        if offset == IVec2::ZERO || board.is_alive(there) {
            finish(ui, offset, rect);
        }
        true
    });
}

pub(crate) fn inspector_ui<B: CellModel>(
    ui: &mut Ui,
    side: f32,
    board: &B,
    cell: Option<Position>,
    looks: &Looks,
) {
    heading_ui(ui, tr("This cell"));
    let Some(cell) = cell.filter(|&cell| board.space().extent().contains(cell)) else {
        close_up_ui(ui, side, board.rule().neighbourhood(), |_, _, _| true);
        let (tap, point) =
            (tr("Tap any cell\nto learn its fate."), tr("Point at any cell\nto learn its fate."));
        return words_ui(ui, tap_or_point(ui, tap, point));
    };
    let outcome = board.outcome(cell);
    close_up_of_ui(ui, side, (board, cell), looks, |ui, offset, rect| {
        let face = Face::of(outcome.is_alive() || board.is_immune());
        match outcome {
            _ if offset != IVec2::ZERO => (),
            Outcome::StaysEmpty => (),
            Outcome::Born => {
                looks.paint(ui, Art::Cell(Face::Wondering), rect, live_paint(looks).gamma_multiply(0.45))
            }
            _ => {
                looks.paint(ui, Art::Cell(face), rect, live_paint(looks));
                if board.is_immune() {
                    looks.paint(ui, Art::Crown, rect, Color32::WHITE);
                }
            }
        }
    });
    let fate = match outcome {
        Outcome::Lonely | Outcome::Crowded if board.is_immune() => tr("is a founder, and safe"),
        outcome => tr(outcome.in_words()),
    };
    let fate = match B::IS_SYNCHRONOUS {
        true => trf!("Next step it *{fate}*.", fate = fate),
        false => trf!("If picked it *{fate}*.", fate = fate),
    };
    let neighbours = live_neighbours_in_words(board.live_neighbours(cell));
    words_ui(ui, &format!("{}\n{fate}", trf!("It has {neighbours}.", neighbours = neighbours)));
    let place = trf!("Row {y}, column {x}", y = cell.y.to_string(), x = cell.x.to_string());
    ui.vertical_centered(|ui| ui.label(muted(place).size(13.0)));
}

fn words_ui(ui: &mut Ui, words: &str) {
    ui.vertical_centered(|ui| reserved_text_ui(ui, emphasised(words, 14.5), emphasised("\n", 14.5)));
}

pub(crate) fn live_neighbours_in_words(count: u8) -> String {
    if count == 0 {
        tr("no live neighbours").into()
    } else {
        trf!("{n} live {n|neighbour|neighbours}", n = count)
    }
}
