//! A scene's boards: laying them out, touching the first, and drawing them.

use std::f64::consts::PI;

use bevy::{math::DVec2, platform::collections::HashMap, prelude::*};
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Align2, Key, Pos2, Rect, Response, Sense, StrokeKind, Ui, UiBuilder, pos2, vec2},
};

use super::{big_button_ui, chart::chart_ui, is_unclaimed, scales};
use crate::{
    exhibit::{Exhibit, Input, Place, TICK, Touch},
    grid::Position,
    picture::{
        Style,
        art::{Art, Face},
    },
    window::{
        Tab, UiSet,
        board::{Canvas, DrawBoard, Figure, Layer, Projection, View, place_of},
        layout::Regions,
        looks::Looks,
        theme::{ACCENT, BACKDROP, LOT, TEXT, bold, colour32},
        wakefulness::Wakefulness,
    },
};

pub(super) fn plugin(app: &mut App) {
    let is_shown =
        |tab: Res<Tab>, exhibit: Res<Exhibit>| *tab == Tab::Story && exhibit.place != Place::Contents;
    app.insert_resource(Easel::new(Rect::ZERO, 0))
        .add_systems(EguiPrimaryContextPass, boards_ui.in_set(UiSet::Tools).run_if(is_shown))
        .add_systems(PostUpdate, draw_boards.in_set(DrawBoard).run_if(is_shown));
}

const ARROWS: [Key; 4] = [Key::ArrowLeft, Key::ArrowRight, Key::ArrowUp, Key::ArrowDown];

#[derive(Resource)]
pub(super) struct Easel {
    /// Where the boards and the chart go.
    pub(super) room: Rect,
    /// The visit to a scene that the rest belongs to.
    visit: u64,
    /// Of the first board, which alone can be zoomed.
    view: View,
    projections: Vec<Projection>,
    /// Whoever was last tapped: to be asked why, or to be put in the next empty house that is.
    chosen: Option<Position>,
    /// Where the chosen one is, while they are being dragged.
    dragged_to: Option<Pos2>,
    /// The cells that the present stroke has touched.
    stroke: Vec<Position>,
    keyboard: Position,
}

impl Easel {
    fn new(room: Rect, visit: u64) -> Self {
        Self {
            room,
            visit,
            view: default(),
            projections: vec![],
            chosen: None,
            dragged_to: None,
            stroke: vec![],
            keyboard: default(),
        }
    }

    /// What a tap, or Enter, on `cell` comes to.
    fn tap(&mut self, cell: Position, exhibit: &Exhibit) -> Option<Input> {
        let is_lived_in = exhibit.page.boards[0].portrait.resident(cell).is_some();
        if exhibit.page.touch == Touch::Taps {
            return Some(Input::Tap(cell));
        }
        let before = std::mem::replace(&mut self.chosen, is_lived_in.then_some(cell));
        before.filter(|_| !is_lived_in).map(|from| Input::Carry { from, to: cell })
    }

    fn feel(&mut self, ui: &Ui, response: &Response, exhibit: &Exhibit) -> Vec<Input> {
        let (projection, bounds, mut inputs) =
            (self.projections[0], exhibit.page.boards[0].portrait.bounds(), Vec::new());
        let (pinch, wheel, touch) =
            ui.input(|input| (input.zoom_delta(), input.smooth_scroll_delta.y, input.multi_touch()));
        let factor = f64::from(pinch * (wheel / 220.0).exp());
        if let Some(pivot) =
            touch.map(|touch| touch.center_pos).or(response.hover_pos()).filter(|_| factor != 1.0)
        {
            self.view.zoom(factor, pivot, &projection);
        }
        let pointer = response.interact_pointer_pos();
        let origin = ui.input(|input| input.pointer.press_origin()).filter(|_| response.drag_started());
        let on_board = |point: Pos2| {
            Some(projection.cell_at(point))
                .filter(|&cell| bounds.contains(cell) && projection.pane.contains(point))
        };
        if touch.is_some() {
            (self.chosen, self.dragged_to) = (None, None);
        } else if exhibit.page.touch == Touch::Taps && response.dragged() {
            // A quick hand crosses several cells in a frame.
            let path = pointer.into_iter().flat_map(|to| {
                let from = origin.unwrap_or(to - response.drag_delta());
                (0..=64u8).map(move |part| from.lerp(to, f32::from(part) / 64.0))
            });
            for cell in path.filter_map(on_board) {
                if !self.stroke.contains(&cell) {
                    self.stroke.push(cell);
                    inputs.push(Input::Tap(cell));
                }
            }
        } else if response.dragged() {
            let is_lived_in = |&house: &Position| exhibit.page.boards[0].portrait.resident(house).is_some();
            self.chosen = origin.map_or(self.chosen, on_board).filter(is_lived_in);
            self.dragged_to =
                pointer.filter(|_| self.chosen.is_some_and(|house| exhibit.page.can_lift(house)));
            if self.dragged_to.is_none() && !self.view.is_fitted {
                self.view.pan(response.drag_delta(), &projection);
            }
        } else {
            self.stroke.clear();
            if let (Some(point), Some(from)) = (self.dragged_to.take(), self.chosen) {
                inputs.extend(on_board(pointer.unwrap_or(point)).map(|to| Input::Carry { from, to }));
                self.chosen = None;
            } else if response.clicked() {
                let cell = if response.clicked_by(egui::PointerButton::Primary) {
                    pointer.and_then(on_board)
                } else {
                    Some(self.keyboard)
                };
                inputs.extend(cell.and_then(|cell| self.tap(cell, exhibit)));
            }
        }
        if exhibit.page.dials.is_empty() && ARROWS.into_iter().any(|key| is_unclaimed(ui, key)) {
            response.request_focus();
            // Or the same key would pass the focus on.
            ui.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
        } else if response.has_focus() {
            let filter = egui::EventFilter { horizontal_arrows: true, vertical_arrows: true, ..default() };
            ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, filter));
            let presses = |key| ui.input(|input| input.num_presses(key)) as i32;
            let way = IVec2::new(
                presses(Key::ArrowRight) - presses(Key::ArrowLeft),
                presses(Key::ArrowDown) - presses(Key::ArrowUp),
            );
            self.keyboard = Some(self.keyboard.offset(way))
                .filter(|&cell| bounds.contains(cell))
                .unwrap_or(self.keyboard);
        }
        inputs
    }
}

fn boards_ui(
    mut regions: Regions,
    looks: Res<Looks>,
    mut exhibit: ResMut<Exhibit>,
    mut easel: ResMut<Easel>,
) {
    let ((scale, text_scale), room) = (scales(&mut regions, &looks), easel.room);
    if easel.visit != exhibit.visits {
        *easel = Easel::new(room, exhibit.visits);
    }
    let mut ui = regions.ui("story boards", |_| room.expand(10.0 * scale));
    let (page, script) = (&exhibit.page, &exhibit.script);
    let (slots, caption_height) = (page.boards.len() + usize::from(page.chart.is_some()), 44.0 * text_scale);
    let side = (room.width() / slots.max(1) as f32).min(room.height() - caption_height).max(1.0);
    let slot = |index: usize| {
        let middle = room.center().x + side * (index as f32 - (slots - 1) as f32 / 2.0);
        Rect::from_center_size(pos2(middle, room.center().y - caption_height / 2.0), egui::Vec2::splat(side))
    };
    easel.projections.clear();
    for (index, board) in page.boards.iter().enumerate() {
        let mut fitted = View::default();
        let view = if index == 0 { &mut easel.view } else { &mut fitted };
        view.subject = board.portrait.bounds();
        view.settle(slot(index), ui.pixels_per_point(), 1.0);
        let projection = view.project(slot(index), ui.pixels_per_point());
        easel.projections.push(projection);

        let why = easel.chosen.filter(|_| index == 0).and_then(|house| board.why(house));
        let words = script.say(why.as_ref().unwrap_or(&board.caption));
        let caption = ui.painter().layout(
            words,
            bold(19.0 * text_scale),
            TEXT,
            if slots == 1 { room.width() } else { side },
        );
        let foot = if slots == 1 {
            projection.rect_of(&board.portrait.bounds()).bottom().min(slot(index).bottom())
        } else {
            slot(index).bottom()
        };
        ui.painter().galley(
            Align2::CENTER_TOP
                .anchor_size(pos2(slot(index).center().x, foot + 12.0 * scale), caption.size())
                .min,
            caption,
            TEXT,
        );
    }
    if let Some(chart) = &page.chart {
        chart_ui(&ui, slot(slots - 1).shrink(8.0), chart, script, scale);
    }
    let Some(&projection) = easel.projections.first() else { return };

    let response = ui.interact(projection.pane, ui.id().with("board"), Sense::click_and_drag());
    let inputs = easel.feel(&ui, &response, &exhibit);
    if response
        .hover_pos()
        .is_some_and(|point| page.touch == Touch::Taps || page.can_lift(projection.cell_at(point)))
    {
        ui.ctx().set_cursor_icon(egui::CursorIcon::PointingHand);
    }
    let marks = [
        (page.boards[0].spotlight, ACCENT),
        (easel.chosen, ACCENT),
        (response.has_focus().then_some(easel.keyboard), TEXT),
    ];
    for (cell, colour) in marks.into_iter().filter_map(|(cell, colour)| Some((cell?, colour))) {
        let (rect, painter) =
            (projection.rect_of(&cell.into()), ui.painter().with_clip_rect(projection.pane.expand(4.0)));
        painter.rect_stroke(rect, rect.width() / 8.0, (6.0, BACKDROP), StrokeKind::Middle);
        painter.rect_stroke(rect, rect.width() / 8.0, (3.5, colour), StrokeKind::Middle);
    }
    if !easel.view.is_fitted {
        let corner = &mut ui.new_child(
            UiBuilder::new().max_rect(Rect::from_min_size(projection.pane.min, vec2(300.0, 60.0) * scale)),
        );
        easel.view.is_fitted = big_button_ui(corner, script.word("fit"), scale, false).clicked();
    }
    inputs.into_iter().for_each(|input| exhibit.handle(input));
}

/// How long a wave of joy takes to cross a board.
const CHEER_SECONDS: f64 = 1.6;

fn draw_boards(
    (exhibit, easel, looks): (Res<Exhibit>, Res<Easel>, Res<Looks>),
    time: Res<Time<Real>>,
    mut canvas: ResMut<Canvas>,
    mut wakefulness: ResMut<Wakefulness>,
) {
    let (page, style) = (&exhibit.page, Style { palette: looks.palette, is_by_age: false });
    let along = (exhibit.since_tick.div_duration_f64(TICK) / 0.85).min(1.0);
    let is_travelling = looks.has_motion && along < 1.0 && page.is_running;
    let cheer = exhibit.since_success.map(|since| since.as_secs_f64() / CHEER_SECONDS);
    let cheer =
        cheer.filter(|&cheer| cheer < 1.0 && looks.has_motion && easel.view.is_fitted && !page.is_sober);
    for (board, projection) in
        page.boards.iter().zip(&easel.projections).filter(|_| easel.visit == exhibit.visits)
    {
        let came_from: HashMap<_, _> = board.journeys.iter().copied().filter(|_| is_travelling).collect();
        let (bounds, is_close) = (board.portrait.bounds(), projection.points_per_cell() >= 16.0);
        let in_view = projection.visible().intersect(&bounds);
        let lot = |cell, scale| Figure {
            tint: LOT,
            scale,
            layer: Layer::Ground,
            ..Figure::new(Art::Tile, place_of(cell))
        };
        match (board.portrait.has_floor(), is_close) {
            (true, true) => in_view.cells().for_each(|cell| canvas.draw(projection, lot(cell, 1.0))),
            (true, false) => canvas.draw_ground(projection, &bounds, LOT),
            _ => (),
        }
        for (cell, pose) in board.portrait.poses(&in_view, style, projection.points_per_cell() >= 10.0) {
            let figure = Figure { tint: colour32(pose.tint), ..Figure::new(pose.art, place_of(cell)) };
            let lifted = easel.dragged_to.filter(|_| easel.chosen == Some(cell));
            let lifted = lifted.map(|point| (projection.place_at(point) - 0.5, 1.25));
            let lively = match (
                lifted.or(came_from.get(&cell).map(|&from| hop(from, cell, along))),
                pose.art,
                cheer,
            ) {
                (Some((place, scale)), Art::Resident(colour, _), _) => {
                    canvas.draw(projection, lot(cell, 0.72));
                    Figure {
                        scale,
                        layer: Layer::Airborne,
                        ..Figure::new(Art::Resident(colour, Face::Wondering), place)
                    }
                }
                (_, Art::Resident(_, Face::Frowning), _)
                    if projection.points_per_cell() >= 30.0 && looks.has_motion && easel.view.is_fitted =>
                {
                    figure.fretting(Some(time.elapsed_secs_f64() * 0.6))
                }
                (_, Art::Resident(..) | Art::Cell(_), Some(cheer)) if is_close => {
                    let turn = f64::from(cell.x + cell.y) / (bounds.width() + bounds.height()) as f64;
                    let height = (((cheer - 0.7 * turn) / 0.3).clamp(0.0, 1.0) * PI).sin();
                    Figure { scale: 1.0 + 0.25 * height as f32, tilt: 0.25 * height as f32, ..figure }
                }
                _ => {
                    canvas.draw_pose(projection, cell, pose);
                    continue;
                }
            };
            canvas.draw(projection, lively);
            wakefulness.wake();
        }
    }
}

/// The place and size of someone who is part of the way `along` a move.
fn hop(from: Position, to: Position, along: f64) -> (DVec2, f32) {
    let (height, eased) = ((along * PI).sin(), along * along * (3.0 - 2.0 * along));
    (place_of(from).lerp(place_of(to), eased) - DVec2::Y * height, 1.0 + 0.3 * height as f32)
}
