//! Lays out a scene's boards with their captions, and sends input on the first board to the exhibit.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Align2, Rect, Sense, StrokeKind, UiBuilder, WidgetInfo, WidgetType, pos2, vec2},
};

use super::{
    board_input::BoardInput,
    chart::chart_ui,
    controls::{big_button_ui, fitted_text, is_exhibit_shown, scales},
    drawing::draw_boards,
    sounds::answer_changes,
};
use crate::{
    exhibit::{Exhibit, Line, Place},
    window::{
        board::{canvas::DrawBoard, view::View},
        kit::{
            prelude::*,
            spoken::{announce, painted_text_ui},
        },
        session::Tab,
    },
};

pub(super) fn plugin(app: &mut App) {
    let is_shown =
        |tab: Res<Tab>, exhibit: Res<Exhibit>| is_exhibit_shown(tab) && !exhibit.page.boards.is_empty();
    app.insert_resource(BoardInput::new(Rect::ZERO, 0))
        .add_systems(EguiPrimaryContextPass, boards_ui.in_set(UiSet::Tools).run_if(is_shown))
        .add_systems(PostUpdate, (answer_changes, draw_boards).chain().in_set(DrawBoard).run_if(is_shown));
}

fn boards_ui(
    mut regions: Regions,
    looks: Res<Looks>,
    mut exhibit: ResMut<Exhibit>,
    mut board_input: ResMut<BoardInput>,
) {
    let ((scale, text_scale), room) = (scales(&mut regions, &looks), board_input.room);
    if board_input.visit != exhibit.visits {
        *board_input = BoardInput::new(room, exhibit.visits);
    }
    let mut ui = regions.ui("story boards", |_| room.expand(10.0 * scale));
    let (page, script) = (&exhibit.page, &exhibit.script);
    // Half the width of a phone is too little for a chart, so there it goes under the boards.
    let (room, chart_below) =
        if page.chart.is_some() && regions.layout.is_compact && room.aspect_ratio() < 1.5 {
            let (above, below) = room.split_top_bottom_at_fraction(0.52);
            (above, Some(below))
        } else {
            (room, None)
        };
    let slots = page.boards.len() + usize::from(page.chart.is_some() && chart_below.is_none());
    let caption_height = if exhibit.place == Place::Attract { 0.0 } else { 50.0 * text_scale };
    let gap = if regions.layout.is_compact { 12.0 } else { 48.0 } * scale / (slots.max(2) - 1) as f32;
    // The boards go in as many columns as makes them largest.
    let side_in = |columns: usize| {
        let height = room.height() / slots.div_ceil(columns).max(1) as f32 - caption_height;
        ((room.width() + gap) / columns as f32 - gap).min(height).max(1.0)
    };
    let least_columns = if regions.layout.is_compact { 1 } else { slots.max(1) };
    let columns = (least_columns..=slots).max_by_key(|&columns| side_in(columns) as u32).unwrap_or(1);
    let (side, rows) = (side_in(columns), slots.div_ceil(columns));
    let slot = |index: usize| {
        if slots == 1 {
            return room.with_max_y((room.bottom() - caption_height).max(room.top() + 1.0));
        }
        let from_middle = |place: usize, count: usize| place as f32 - (count - 1) as f32 / 2.0;
        let way = vec2(from_middle(index % columns, columns), from_middle(index / columns, rows));
        let middle = room.center() + way * vec2(side + gap, side + caption_height);
        Rect::from_center_size(middle - vec2(0.0, caption_height / 2.0), egui::Vec2::splat(side))
    };
    board_input.projections.clear();
    for (index, board) in page.boards.iter().enumerate() {
        let mut fitted = View::default();
        let view = if index == 0 { &mut board_input.view } else { &mut fitted };
        view.subject = board.board_image.bounds();
        view.settle(slot(index), ui.pixels_per_point(), 1.0);
        let projection = view.project(slot(index), ui.pixels_per_point());
        board_input.projections.push(projection);
        if exhibit.place == Place::Attract {
            return;
        }

        let why = board_input
            .chosen
            .or(board_input.pointed)
            .filter(|_| index == 0)
            .and_then(|house| board.why(house));
        let words = script.say(why.as_ref().unwrap_or(&board.caption));
        let font = bold(if regions.layout.is_compact { 16.0 } else { 19.0 } * text_scale);
        let width = if slots == 1 { room.width() } else { side + gap / 2.0 };
        let caption = fitted_text(
            &ui,
            &words,
            font,
            egui::Color32::PLACEHOLDER,
            vec2(width, caption_height),
            egui::Align::Center,
        );
        let foot = if slots == 1 {
            projection.rect_of(&board.board_image.bounds()).bottom().min(slot(index).bottom())
        } else {
            slot(index).bottom()
        };
        let top =
            pos2(slot(index).center().x, foot + if regions.layout.is_compact { 2.0 } else { 9.0 * scale });
        let rect = Align2::CENTER_TOP.anchor_size(top, caption.size());
        let spoken = painted_text_ui(&ui, index, rect, caption.text());
        if !page.is_running {
            announce(&spoken);
        }
        ui.painter().galley(top, caption, if page.is_refusing && why.is_none() { ALARM } else { TEXT });
    }
    if let Some(chart) = &page.chart {
        let card = chart_below.map_or_else(|| slot(slots - 1).shrink(8.0), |it| it.shrink2(vec2(6.0, 0.0)));
        chart_ui(&ui, card, chart, script, scale);
    }
    let Some(&projection) = board_input.projections.first() else { return };

    let response = ui.interact(projection.pane, ui.id().with("board"), Sense::click_and_drag());
    let inputs = board_input.read(&ui, &response, &exhibit);
    response.widget_info(|| {
        let cell = board_input.keyboard;
        let line = Line::new("board").with("row", cell.y + 1).with("column", cell.x + 1);
        let who = script.say(&page.boards[0].occupant(cell));
        WidgetInfo::labeled(WidgetType::Button, true, format!("{} {who}", script.say(&line)))
    });
    let is_handle = |point| page.touch.takes_taps() || page.can_lift(projection.cell_at(point));
    if response.hover_pos().is_some_and(is_handle) {
        ui.ctx().set_cursor_icon(egui::CursorIcon::PointingHand);
    }
    let marks = [
        (page.boards[0].spotlight, ACCENT),
        (board_input.chosen, ACCENT),
        (response.has_focus().then_some(board_input.keyboard), TEXT),
    ];
    for (cell, colour) in marks.into_iter().filter_map(|(cell, colour)| Some((cell?, colour))) {
        let (rect, painter) =
            (projection.rect_of(&cell.into()), ui.painter().with_clip_rect(projection.pane.expand(4.0)));
        painter.rect_stroke(rect, rect.width() / 8.0, (6.0, BACKDROP), StrokeKind::Middle);
        painter.rect_stroke(rect, rect.width() / 8.0, (3.5, colour), StrokeKind::Middle);
    }
    if !board_input.view.is_fitted {
        let corner = &mut ui.new_child(
            UiBuilder::new().max_rect(Rect::from_min_size(projection.pane.min, vec2(300.0, 60.0) * scale)),
        );
        board_input.view.is_fitted = big_button_ui(corner, script.word("fit"), scale, false).clicked();
    }
    inputs.into_iter().for_each(|input| exhibit.handle(input));
}
