//! Names the object under the pointer.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, RichText, vec2};

use crate::{
    grid::{CellRect, Position},
    language::{tr, trf},
    life::{
        CellRule, LifeBoard, Pattern,
        objects::{Object, REACH_OF_A_LOOK, object_at},
        ui::cells::{LIFE_TAB, Run, ToolState},
    },
    window::{
        board::BoardPointer,
        kit::prelude::*,
        session::{PerTab, clock::Pace},
    },
    words::capitalised,
};

/// Above this many steps a second, nothing stays under the pointer for long enough.
const FASTEST: f64 = 15.0;

/// The last question, and its answer.
#[derive(Default)]
pub(super) struct Asked(Option<(Position, Pattern, CellRule)>, Option<(Object, Pattern)>);

pub(super) fn label_ui(
    mut regions: Regions,
    (board, run): (Res<LifeBoard>, Res<Run<LifeBoard>>),
    (stage, hands, pace): (Res<BoardPointer>, Res<PerTab<ToolState>>, Res<Pace>),
    mut asked: Local<Asked>,
) {
    let board = run.boards(&board).nth(stage.active).unwrap_or(&board);
    let is_still = pace.wanted.is_none_or(|speed| speed <= FASTEST) && run.stride == 1 && !stage.is_held;
    let Some(cell) = hands[LIFE_TAB].asked_about().filter(|_| is_still) else { return };
    let (nearby, rule) = (
        board.pattern_in(&CellRect::from(cell).grown(REACH_OF_A_LOOK)).unwrap_or_default(),
        board.cell_rule(),
    );
    if asked.0.as_ref().is_none_or(|it| (it.0, &it.1, it.2) != (cell, &nearby, rule)) {
        *asked = Asked(None, object_at(cell, &nearby, rule));
        asked.0 = Some((cell, nearby, rule));
    }
    let Some((object, cells)) = &asked.1 else { return };

    let (frame, pane) = (stage.projection.rect_of(&cells.bounds()).expand(4.0), stage.projection.pane);
    let ui = regions.ui("object", |layout| layout.stage);
    ui.painter().with_clip_rect(pane).rect_stroke(frame, 6, (1.5, SKY), egui::StrokeKind::Outside);
    let kind = match (object.period, object.speed()) {
        (period, Some((speed, way))) => {
            trf!(
                "{kind} of period {period}, {speed} {way}",
                kind = tr(object.kind()),
                period = period,
                speed = speed,
                way = tr(way)
            )
        }
        (1, None) => tr(object.kind()).into(),
        (period, None) => trf!("{kind} of period {period}", kind = tr(object.kind()), period = period),
    };
    let mut lines = egui::text::LayoutJob::default();
    let code = object.apgcode.as_deref().filter(|code| code.len() <= 60).unwrap_or_default();
    let name = object.title(rule).map(tr).unwrap_or_default();
    let parts =
        [(name, bold(16.0), SKY), (&capitalised(&kind), regular(14.0), TEXT), (code, regular(12.5), MUTED)];
    for (words, font, colour) in parts.into_iter().filter(|(words, ..)| !words.is_empty()) {
        let start = if lines.is_empty() { "" } else { "\n" };
        RichText::new(format!("{start}{words}")).font(font).color(colour).append_to(
            &mut lines,
            ui.style(),
            default(),
            default(),
        );
    }
    let words = ui.painter().layout_job(lines);
    let is_high = frame.top() - words.size().y - 30.0 < pane.top();
    let (anchor, at) = if is_high {
        (Align2::CENTER_TOP, frame.center_bottom() + vec2(0.0, 14.0))
    } else {
        (Align2::CENTER_BOTTOM, frame.center_top() - vec2(0.0, 14.0))
    };
    let label = anchor.anchor_size(at, words.size());
    let label = label.translate(
        (pane.shrink(12.0).min - label.min).max(egui::Vec2::ZERO)
            + (pane.shrink(12.0).max - label.max).min(egui::Vec2::ZERO),
    );
    ui.painter().rect_filled(label.expand2(vec2(10.0, 7.0)), 8, PANEL.gamma_multiply(0.96));
    ui.painter().galley(label.min, words, TEXT);
}
