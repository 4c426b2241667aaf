//! Pointer input on the board. It comes through egui, so input that a panel or menu takes is left out.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Key, PointerButton, Pos2, Sense},
};

use super::{Projection, View, place_of};
use crate::{
    grid::Position,
    window::{
        kit::{UiSet, layout::Regions, places_field::PlacePicker, shortcuts::Action, theme},
        session::{PerTab, Tab, keyboard::Pressed},
    },
};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<PerTab<View>>()
        .init_resource::<BoardPointer>()
        .add_systems(EguiPrimaryContextPass, stage_ui.in_set(UiSet::Stage));
}

const ZOOM_STEP: f64 = 1.5;
const GLIDE_SECONDS: f64 = 0.2;
const KEY_PAN_POINTS_A_SECOND: f32 = 700.0;

/// What the pointer did on the board in this pass, for the model's tools to act on.
#[derive(Resource)]
pub(crate) struct BoardPointer {
    /// The projection of the pane that the pointer is in.
    pub(crate) projection: Projection,
    pub(crate) panes: Vec<Projection>,
    /// The projection of the pinned moment, which cannot be edited.
    pub(crate) pinned: Option<Projection>,
    /// The parts of the stage that the [`View`] keeps from the board.
    pub(crate) aside: egui::Rect,
    pub(crate) footer: egui::Rect,
    /// The index of the pane that the pointer is in.
    pub(crate) active: usize,
    /// Where the pointer is, if it is over the board or was pressed there.
    pub(crate) pointer: Option<Pos2>,
    /// The cell on which the main button has just gone down.
    pub(crate) pressed: Option<Position>,
    /// Whether the main button is down, or was until this moment.
    pub(crate) is_held: bool,
    pub(crate) is_released: bool,
    /// How far the pointer has come since the last pass, with the main button down.
    pub(crate) drag: egui::Vec2,
    /// The cell that the pointer was on in the last pass, with the main button down.
    came_from: Option<Position>,
    /// Asked for by the toolbar, and carried out in the next pass.
    pub(crate) requests: Vec<Action>,
}

impl Default for BoardPointer {
    fn default() -> Self {
        Self {
            projection: View::default().project(egui::Rect::ZERO, 1.0),
            panes: Vec::new(),
            pinned: None,
            aside: egui::Rect::ZERO,
            footer: egui::Rect::ZERO,
            active: 0,
            pointer: None,
            pressed: None,
            is_held: false,
            is_released: false,
            drag: egui::Vec2::ZERO,
            came_from: None,
            requests: Vec::new(),
        }
    }
}

impl BoardPointer {
    /// The cell under the pointer, unless a drag has taken the pointer off the board.
    pub(crate) fn cell(&self) -> Option<Position> {
        self.pointer
            .filter(|&pointer| self.projection.pane.contains(pointer))
            .map(|pointer| self.projection.cell_at(pointer))
    }

    /// The cells that a brush has just passed over, with no gaps however fast it moved.
    pub(crate) fn brushed(&self) -> Vec<Position> {
        const LONGEST_STROKE: f64 = 20_000.0;
        let (Some(from), Some(to), true) = (self.came_from.or(self.cell()), self.cell(), self.is_held) else {
            return Vec::new();
        };
        let steps = (place_of(to) - place_of(from)).abs().max_element().min(LONGEST_STROKE);
        let along =
            |step| place_of(from).lerp(place_of(to), f64::from(step) / steps.max(1.0)).round().as_ivec2();
        (0..=steps as u32).map(along).map(|cell| Position::new(cell.x, cell.y)).collect()
    }

    /// Draws a line around `cells`, which need not touch.
    pub(crate) fn outline(&self, ui: &egui::Ui, cells: &[Position]) {
        if self.projection.lean == 0.0 {
            return self.draw_sides(ui, &outer_sides(cells), 1.0);
        }
        let (painter, pitch) =
            (ui.painter().with_clip_rect(self.projection.pane), self.projection.points_per_cell());
        for &cell in cells {
            painter.circle_stroke(
                self.projection.point_of(place_of(cell) + 0.5),
                0.45 * pitch,
                (1.5, theme::ACCENT),
            );
        }
    }

    /// The line reaches so many points to each side.
    pub(crate) fn draw_sides(&self, ui: &egui::Ui, sides: &[Side], reach: f32) {
        let on_screen = |ends: &Side| {
            egui::Rect::from_points(&ends.map(|corner| self.projection.point_of(place_of(corner))))
        };
        for (thickness, colour) in [(reach + 1.0, theme::BACKDROP), (reach, theme::ACCENT)] {
            ui.painter().with_clip_rect(self.projection.pane).extend(
                sides
                    .iter()
                    .map(|side| egui::Shape::rect_filled(on_screen(side).expand(thickness), 1, colour)),
            );
        }
    }
}

/// A side of a cell, from the top left corner of one cell to that of another.
pub(crate) type Side = [Position; 2];

/// The sides of `cells` that face no other of them.
pub(crate) fn outer_sides(cells: &[Position]) -> Vec<Side> {
    const SIDES: [(IVec2, [IVec2; 2]); 4] = [
        (IVec2::NEG_Y, [IVec2::ZERO, IVec2::X]),
        (IVec2::X, [IVec2::X, IVec2::ONE]),
        (IVec2::Y, [IVec2::Y, IVec2::ONE]),
        (IVec2::NEG_X, [IVec2::ZERO, IVec2::Y]),
    ];
    let mut sorted = cells.to_vec();
    sorted.sort_unstable();
    let sides = cells
        .iter()
        .flat_map(|&cell| SIDES.map(|(way, ends)| (cell.offset(way), ends.map(|end| cell.offset(end)))));
    sides.filter(|(faced, _)| sorted.binary_search(faced).is_err()).map(|(_, side)| side).collect()
}

fn stage_ui(
    mut regions: Regions,
    tab: Res<Tab>,
    pressed: Res<Pressed>,
    mut views: ResMut<PerTab<View>>,
    mut stage: ResMut<BoardPointer>,
) {
    let ui = regions.ui("stage", |layout| layout.stage);
    let view = &mut views[*tab];
    let (board, aside) = ui.max_rect().split_left_right_at_fraction(1.0 - view.aside);
    let (board, footer) = board.split_top_bottom_at_y(board.bottom() - view.footer);
    let response = ui.interact(board, ui.id().with("board"), Sense::CLICK | Sense::DRAG);
    let (mut panes, scale) =
        (divide(response.rect, view.panes + usize::from(view.has_pin)), ui.pixels_per_point());
    let pinned = view.has_pin.then(|| panes.remove(0));
    // A drag stays in the pane where it began.
    let pointed =
        response.hover_pos().filter(|_| !ui.input(|input| input.pointer.any_down()) || !stage.is_held);
    let active = pointed.and_then(|point| panes.iter().position(|pane| pane.contains(point)));
    let active = active.unwrap_or(stage.active).min(panes.len() - 1);
    let pane = panes[active];
    let was_at = stage.cell().filter(|_| stage.is_held && !stage.is_released);

    view.settle(pane, scale, 0.0);
    let requests = std::mem::take(&mut stage.requests);
    for action in pressed.iter().chain(&requests) {
        match action {
            Action::ZoomIn => view.zoom(ZOOM_STEP, pane.center(), &view.project(pane, scale)),
            Action::ZoomOut => view.zoom(1.0 / ZOOM_STEP, pane.center(), &view.project(pane, scale)),
            Action::Fit => view.is_fitted = true,
            _ => (),
        }
    }
    let began_at = ui.input(|input| input.pointer.press_origin()).or(response.hover_pos());
    let on_pin =
        pinned.filter(|pinned| began_at.is_some_and(|point| pinned.contains(point)) && !stage.is_held);
    navigate(&ui, &response, on_pin.unwrap_or(pane), view);
    if on_pin.is_some() && response.dragged_by(PointerButton::Primary) {
        view.pan(response.drag_delta(), &view.project(pane, scale));
    }
    // The view does not glide while the user is drawing.
    let elapsed = if stage.is_held { 0.0 } else { ui.input(|input| input.stable_dt.min(0.1)) };
    if view.settle(pane, scale, 1.0 - (-f64::from(elapsed) / GLIDE_SECONDS).exp()) {
        ui.ctx().request_repaint();
    }
    let projection = view.project(pane, scale);

    let is_pinching = ui.input(|input| input.multi_touch().is_some());
    let (is_down, origin) = ui.input(|input| (input.pointer.primary_down(), input.pointer.press_origin()));
    let is_down_here = is_down && response.is_pointer_button_down_on() && !is_pinching && on_pin.is_none();
    let was_down = stage.is_held && !stage.is_released;
    // A quick tap is pressed and released between two frames.
    let is_held = is_down_here || was_down || response.clicked() && on_pin.is_none();
    let pointer = response.interact_pointer_pos().or(response.hover_pos());
    let pressed = origin.or(pointer).filter(|_| is_held && !was_down).map(|point| projection.cell_at(point));
    *stage = BoardPointer {
        projection,
        panes: panes.iter().map(|&pane| view.project(pane, scale)).collect(),
        pinned: pinned.map(|pane| view.project(pane, scale)),
        aside,
        footer,
        active,
        pointer,
        pressed,
        is_held,
        is_released: is_held && !is_down_here,
        drag: if is_down_here { response.drag_delta() } else { egui::Vec2::ZERO },
        came_from: pressed.or(was_at),
        requests: Vec::new(),
    };
    if let Some(picker) = PlacePicker::active(ui.ctx()) {
        let cell = stage.cell().filter(|&cell| view.subject.contains(cell) && cell.x >= 0 && cell.y >= 0);
        stage.outline(&ui, cell.as_slice());
        cell.filter(|_| response.clicked()).into_iter().for_each(|cell| picker.answer(ui.ctx(), cell));
        // The tools see nothing of it.
        *stage = BoardPointer {
            projection,
            panes: stage.panes.clone(),
            pinned: stage.pinned,
            aside,
            footer,
            active,
            ..default()
        };
    }
}

/// One pane, two side by side, or more in rows of two. Each of several has room for a title above.
fn divide(stage: egui::Rect, panes: usize) -> Vec<egui::Rect> {
    if panes < 2 {
        return vec![stage];
    }
    let size = stage.size() / egui::vec2(2.0, panes.div_ceil(2) as f32);
    let pane = |index: usize| {
        let corner = stage.min + size * egui::vec2((index % 2) as f32, (index / 2) as f32);
        egui::Rect::from_min_max(corner + egui::vec2(4.0, 28.0), corner + size - egui::vec2(4.0, 0.0))
    };
    (0..panes).map(pane).collect()
}

/// The wheel, a pinch, the other buttons and the arrow keys, which work with any tool.
fn navigate(ui: &egui::Ui, response: &egui::Response, pane: egui::Rect, view: &mut View) {
    let project = |view: &View| view.project(pane, ui.pixels_per_point());
    let (wheel, pinch, touch) =
        ui.input(|input| (input.smooth_scroll_delta(), input.zoom_delta(), input.multi_touch()));

    let touch = touch.filter(|touch| response.rect.contains(touch.start_pos));
    if let Some(pivot) = touch.map(|touch| touch.center_pos).or(response.hover_pos()) {
        let factor = f64::from(pinch * (wheel.y / 220.0).exp());
        if factor != 1.0 {
            view.zoom(factor, pivot, &project(view));
        }
        view.pan(touch.map_or(egui::vec2(wheel.x, 0.0), |touch| touch.translation_delta), &project(view));
    }
    if response.dragged_by(PointerButton::Secondary) || response.dragged_by(PointerButton::Middle) {
        view.pan(response.drag_delta(), &project(view));
    }
    if ui.memory(|memory| memory.focused().is_none()) {
        let way = ui.input(|input| {
            let held = |key| f32::from(input.key_down(key) || input.key_pressed(key));
            let way = egui::vec2(
                held(Key::ArrowLeft) - held(Key::ArrowRight),
                held(Key::ArrowUp) - held(Key::ArrowDown),
            );
            way * input.stable_dt.min(0.05)
        });
        if way != egui::Vec2::ZERO {
            view.pan(way * KEY_PAN_POINTS_A_SECOND, &project(view));
            ui.ctx().request_repaint();
        }
    }
}
