//! One cell up close, and what the rule will make of it.

use bevy::math::IVec2;
use bevy_egui::egui::{Color32, Rect, Ui};

use super::{CellModel, live_paint};
use crate::{
    grid::Position,
    life::Outcome,
    picture::art::{Art, Face},
    window::kit::{
        close_up::close_up_ui,
        looks::Looks,
        widgets::{emphasised, heading_ui, muted, point_at, reserved_text_ui},
    },
    words::plural,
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
    heading_ui(ui, "This cell");
    let Some(cell) = cell.filter(|&cell| board.space().extent().contains(cell)) else {
        close_up_ui(ui, side, board.rule().neighbourhood(), |_, _, _| true);
        let advice = format!("{} any cell\nto learn its fate.", point_at(ui));
        return words_ui(ui, &advice);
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
        Outcome::Lonely | Outcome::Crowded if board.is_immune() => "is a founder, and safe",
        outcome => outcome.in_words(),
    };
    let when = if B::IS_SYNCHRONOUS { "Next step" } else { "If picked" };
    let neighbours = live_neighbours_in_words(board.live_neighbours(cell));
    words_ui(ui, &format!("It has {neighbours}.\n{when} it *{fate}*."));
    ui.vertical_centered(|ui| ui.label(muted(format!("Row {}, column {}", cell.y, cell.x)).size(13.0)));
}

fn words_ui(ui: &mut Ui, words: &str) {
    ui.vertical_centered(|ui| reserved_text_ui(ui, emphasised(words, 14.5), emphasised("\n", 14.5)));
}

pub(crate) fn live_neighbours_in_words(count: u8) -> String {
    if count == 0 { "no live neighbours".into() } else { plural(count, "live neighbour") }
}
