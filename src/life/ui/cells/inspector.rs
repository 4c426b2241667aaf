//! One cell up close, and what the rule will make of it.

use bevy::math::IVec2;
use bevy_egui::egui::{Color32, Rect, Ui};

use super::{CellModel, family_editor::paint_neighbourhood, live_paint};
use crate::{
    grid::Position,
    language::{tr, trf},
    life::{
        Outcome,
        families::{Family, RuleTable, hensel::Arrangement},
    },
    picture::{
        Palette,
        art::{Art, Face},
    },
    window::kit::{
        close_up::close_up_ui,
        looks::Looks,
        theme::{ACCENT, LOT, PANEL, colour32},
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
    close_up_ui(
        ui,
        side,
        board.cell_rule().counts().unwrap_or_default().neighbourhood(),
        |ui, offset, rect| {
            let Some(there) = board.space().beside(cell, offset) else { return false };
            if offset != IVec2::ZERO && board.state(there) == 1 {
                looks.paint(ui, Art::Tile, rect, live_paint(looks));
            }
            if offset == IVec2::ZERO || board.state(there) == 1 {
                finish(ui, offset, rect);
            }
            true
        },
    );
}

pub(crate) fn inspector_ui<B: CellModel>(
    ui: &mut Ui,
    side: f32,
    board: &B,
    cell: Option<Position>,
    looks: &Looks,
) {
    heading_ui(ui, tr("This cell"));
    let cell = cell.filter(|&cell| board.space().extent().contains(cell));
    let Some(rule) = board.cell_rule().as_life_rule() else {
        return of_another_family_ui(ui, side, board, cell, looks);
    };
    let Some(cell) = cell else {
        close_up_ui(ui, side, rule.neighbourhood(), |_, _, _| true);
        return invitation_ui(ui);
    };
    let neighbours = board.live_offsets(cell).len() as u8;
    let outcome = rule.outcome(board.state(cell) == 1, neighbours);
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
    words_ui(
        ui,
        &format!(
            "{}\n{fate}",
            trf!("It has {neighbours}.", neighbours = live_neighbours_in_words(neighbours))
        ),
    );
    place_ui(ui, cell);
}

fn of_another_family_ui(
    ui: &mut Ui,
    side: f32,
    board: &impl CellModel,
    cell: Option<Position>,
    looks: &Looks,
) {
    let (rule, (_, rect)) = (board.cell_rule(), ui.allocate_space((ui.available_width(), side).into()));
    let paint = |offset| match cell.map_or(0, |cell| board.state(cell.offset(offset))) {
        0 => LOT,
        state if rule.states() > 2 => colour32(Palette::paint_for_state(state, rule.states())),
        _ => live_paint(looks),
    };
    paint_neighbourhood(ui, rect, (rule, looks), paint);
    // The dark edge keeps the ring in sight on a pale cell.
    for stroke in [(4.0, PANEL), (1.5, ACCENT)] {
        ui.painter().circle_stroke(
            rect.center(),
            (0.3 * side / (2 * rule.radius() + 1) as f32).max(3.0),
            stroke,
        );
    }
    let Some(cell) = cell else { return invitation_ui(ui) };

    let (state, live) = (board.state(cell), board.live_offsets(cell));
    let neighbours = live_neighbours_in_words(live.len() as u32);
    let around = match rule.family() {
        _ if state > 1 => {
            trf!("It is fading: *{n} of {all}*.", n = state - 1, all = u32::from(rule.states() - 2))
        }
        Family::Table(table) if table.wolframs_number().is_some() && !table.is_isotropic() => {
            tr("Only the *three cells above* count.").into()
        }
        Family::Table(table) if table.is_isotropic() && (1..8).contains(&live.len()) => {
            let shape = Arrangement::of(live.iter().copied().map(RuleTable::digit).sum()).to_string();
            trf!("It has {neighbours}, in shape *{shape}*.", neighbours = neighbours, shape = shape)
        }
        _ => trf!("It has {neighbours}.", neighbours = neighbours),
    };
    let fate = match (state, rule.next_state(state, live.into_iter())) {
        (0, 0) => tr("stays empty"),
        (0, _) => tr("is born"),
        (1, 1) => tr("lives"),
        (1, 0) => tr("dies"),
        (_, 0) => tr("is gone"),
        _ => tr("fades"),
    };
    words_ui(ui, &format!("{around}\n{}", trf!("Next step it *{fate}*.", fate = fate)));
    place_ui(ui, cell);
}

fn invitation_ui(ui: &mut Ui) {
    let (tap, point) = (tr("Tap any cell\nto learn its fate."), tr("Point at any cell\nto learn its fate."));
    words_ui(ui, tap_or_point(ui, tap, point));
}

fn place_ui(ui: &mut Ui, cell: Position) {
    let place = trf!("Row {y}, column {x}", y = cell.y.to_string(), x = cell.x.to_string());
    ui.vertical_centered(|ui| ui.label(muted(place).size(13.0)));
}

fn words_ui(ui: &mut Ui, words: &str) {
    ui.vertical_centered(|ui| reserved_text_ui(ui, emphasised(words, 14.5), emphasised("\n", 14.5)));
}

pub(crate) fn live_neighbours_in_words(count: impl Into<u32>) -> String {
    let count = count.into();
    if count == 0 {
        tr("no live neighbours").into()
    } else {
        trf!("{n} live {n|neighbour|neighbours}", n = count)
    }
}
