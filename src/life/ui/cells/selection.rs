//! The bar over the board that acts on a selection or a stamp, and the system's clipboard.

use bevy::{ecs::system::SystemParam, math::I64Vec2, prelude::*};
use bevy_egui::{
    EguiClipboard,
    egui::{self, Align2, Button, RichText, vec2},
};

use super::{CellModel, Edit, Run, ToolState, tool_state::Tool};
use crate::{
    grid::CellRect,
    language::{tr, trf},
    life::{
        CellRule, LifeError, Pattern,
        editing::{Clip, Turn},
        formats::{PatternFile, read_pattern, to_rle_under},
    },
    window::{
        board::BoardPointer,
        kit::prelude::*,
        session::{PerTab, keyboard::Pressed},
    },
};

/// Stands in for the system's clipboard where there is none.
#[derive(Resource, Default)]
pub(super) struct LastCopied(Option<String>);

#[derive(SystemParam)]
pub(super) struct Clipboard<'w> {
    system: ResMut<'w, EguiClipboard>,
    last_copied: ResMut<'w, LastCopied>,
}

impl Clipboard<'_> {
    fn copy(&mut self, text: String) {
        self.system.set_text(&text);
        self.last_copied.0 = Some(text);
    }

    fn pattern(&mut self) -> anyhow::Result<PatternFile> {
        let text = self.system.get_text().filter(|text| !text.is_empty()).or(self.last_copied.0.clone());
        let text = text.ok_or_else(|| {
            anyhow::anyhow!(tr("the clipboard is empty: copy some cells, or a pattern as RLE"))
        })?;
        read_pattern(&text).map_err(|error| anyhow::anyhow!("the clipboard cannot be pasted: {error}"))
    }
}

/// Returns what was asked for, by the buttons and by the keys.
pub(super) fn bar_ui<B: CellModel>(
    mut regions: Regions,
    pressed: Res<Pressed>,
    board: Res<B>,
    mut hands: ResMut<PerTab<ToolState>>,
) -> Vec<Action> {
    let (hand, mut actions) = (&mut hands[B::TAB], pressed.to_vec());
    let (is_stamping, has_selection) = (hand.clip.is_some(), hand.selection.is_some());
    if !is_stamping && hand.tool != Tool::Select {
        return actions;
    }
    let on_selection = [
        (tr("All"), Action::SelectAll, tr("Select everything"), true),
        (tr("Copy"), Action::Copy, tr("Copy as RLE"), has_selection),
        (tr("Cut"), Action::Cut, tr("Cut as RLE"), has_selection),
        (tr("Paste"), Action::Paste, tr("Paste a pattern"), true),
        (tr("Delete"), Action::Delete, tr("Kill the selected cells"), has_selection),
    ];
    // Hexagons lie on a skewed grid, where these would break a pattern.
    let can_turn = !board.cell_rule().is_hexagonal();
    let on_either = [
        (tr("Turn"), Action::Turn, tr("A quarter turn clockwise")),
        (tr("Mirror"), Action::Mirror, tr("Flip left to right")),
        (tr("Flip"), Action::Flip, tr("Flip top to bottom")),
    ]
    .map(|(label, action, meaning)| (label, action, meaning, can_turn && (is_stamping || has_selection)));

    let place = (Align2::CENTER_BOTTOM, regions.layout.stage.center_bottom() - vec2(0.0, 10.0));
    let buttons = on_selection.into_iter().filter(|_| !is_stamping).chain(on_either);
    floating_ui(
        &regions.context(),
        "selection",
        place,
        |frame| frame.inner_margin(6),
        |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding) = (3.0, vec2(8.0, 7.0));
            ui.set_max_width(regions.layout.stage.width() - 24.0);
            ui.horizontal_wrapped(|ui| {
                let button = |label| Button::new(RichText::new(label).font(bold(13.0)));
                for (label, action, meaning, is_possible) in buttons {
                    if ui
                        .add_enabled(is_possible, button(label))
                        .on_hover_text(action.hint(meaning))
                        .clicked()
                    {
                        actions.push(action);
                    }
                }
                if is_stamping
                    && ui.add(button(tr("Done"))).on_hover_text(tr("Put the stamp away (Esc)")).clicked()
                {
                    hand.let_go();
                }
            });
        },
    );
    actions
}

pub(super) fn obey<B: CellModel>(
    In(actions): In<Vec<Action>>,
    (board, run, stage): (Res<B>, Res<Run<B>>, Res<BoardPointer>),
    mut hands: ResMut<PerTab<ToolState>>,
    mut clipboard: Clipboard,
    mut notice: ResMut<Notice>,
    mut edits: MessageWriter<Edit>,
) {
    let board = run.boards(&board).nth(stage.active).unwrap_or(&board);
    for action in actions {
        match act(action, board, &mut hands[B::TAB], &mut clipboard, &mut notice) {
            Ok(edit) => _ = edits.write_batch(edit),
            Err(error) => notice.complain(error),
        }
    }
}

fn act<B: CellModel>(
    action: Action,
    board: &B,
    hand: &mut ToolState,
    clipboard: &mut Clipboard,
    notice: &mut Notice,
) -> anyhow::Result<Option<Edit>> {
    let turn = match action {
        _ if board.cell_rule().is_hexagonal() => None,
        Action::Turn => Some(Turn::Clockwise),
        Action::Mirror => Some(Turn::LeftToRight),
        Action::Flip => Some(Turn::TopToBottom),
        _ => None,
    };
    match (action, turn, hand.selection.clone()) {
        (Action::SelectAll, ..) => {
            hand.take_up(Tool::Select);
            hand.selection =
                Some(board.ground().unwrap_or_else(|| board.live_bounds())).filter(|all| all.area() > 0);
        }
        (Action::Paste, ..) => pick_up(&clipboard.pattern()?, board.cell_rule(), hand, notice)?,
        (Action::Copy | Action::Cut | Action::Delete, _, Some(area)) => {
            if action != Action::Delete {
                clipboard.copy(to_rle_under(&selected(board, &area)?, board.cell_rule()));
                notice.tell(tr("copied as RLE, which other Life programs can paste too"));
            }
            return Ok(
                (action != Action::Copy).then(|| Edit::Overlay { cleared: area, added: Pattern::default() })
            );
        }
        (_, Some(turn), Some(area)) => {
            let turned = Clip::of(&selected(board, &area)?, &area)?.turned(turn)?;
            let landing = turned.area_around(area.middle());
            let added = board.space().receive(&turned.cells.shifted(landing.top_left())?)?;
            hand.selection = Some(landing.intersect(&board.space().extent()));
            return Ok(Some(Edit::Overlay { cleared: area, added }));
        }
        (_, Some(turn), None) => {
            if let Some(turned) = hand.clip.as_ref().map(|clip| clip.turned(turn)).transpose()? {
                hand.hold(turned);
            }
        }
        _ => (),
    }
    Ok(None)
}

/// The cells in `area`, unless that is a large part of a vast pattern.
fn selected(board: &impl CellModel, area: &CellRect) -> Result<Pattern, LifeError> {
    if board.is_vast() && area.area() > 100_000_000 { Err(LifeError::Vast) } else { board.within(area) }
}

/// Makes a stamp of `file`, with a word of warning if it is not meant for `rule`.
pub(super) fn pick_up(
    file: &PatternFile,
    rule: CellRule,
    hand: &mut ToolState,
    notice: &mut Notice,
) -> anyhow::Result<()> {
    anyhow::ensure!(!file.is_vast(), LifeError::Vast);
    anyhow::ensure!(!file.cells.is_empty(), tr("the pattern has no live cells"));
    let own_rule = file.rule_on(None)?;
    hand.hold(Clip::of(&file.cells, &file.cells.bounds())?);
    notice.tell(if own_rule == rule {
        tr("choose where to stamp it").into()
    } else {
        trf!(
            "choose where to stamp it. It was made for {own}, and this world runs {rule}",
            own = own_rule.to_string(),
            rule = rule.to_string()
        )
    });
    Ok(())
}

pub(super) fn frame_ui<B: CellModel>(
    mut regions: Regions,
    stage: Res<BoardPointer>,
    hands: Res<PerTab<ToolState>>,
) {
    let Some(selection) = &hands[B::TAB].selection else { return };
    let ui = regions.ui("selection frame", |layout| layout.stage);
    for projection in &stage.panes {
        let seen = selection.intersect(&projection.visible().grown(4));
        let corners = [(0, 0), (1, 0), (1, 1), (0, 1)].map(|corner| {
            projection.point_of((seen.top_left() + seen.extent() * I64Vec2::from(corner)).as_dvec2())
        });
        let frame = egui::Shape::convex_polygon(corners.into(), ACCENT.gamma_multiply(0.1), (1.5, ACCENT));
        ui.painter().with_clip_rect(projection.pane).add(frame);
    }
}
