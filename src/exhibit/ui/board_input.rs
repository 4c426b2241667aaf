//! Turns taps, drags and keys on a scene's first board into the exhibit's input.

use bevy::prelude::*;
use bevy_egui::egui::{self, Key, Pos2, Rect, Response, Ui};

use super::controls::is_unclaimed;
use crate::{
    exhibit::{Exhibit, Input, Touch},
    grid::Position,
    window::{
        board::view::{Projection, View},
        kit::arrows::take_arrows,
    },
};

const ARROWS: [Key; 4] = [Key::ArrowLeft, Key::ArrowRight, Key::ArrowUp, Key::ArrowDown];

#[derive(Resource)]
pub(super) struct BoardInput {
    /// Where the boards and the chart go.
    pub(super) room: Rect,
    /// The value of `Exhibit::visits` that this state belongs to. A new visit resets it.
    pub(super) visit: u64,
    /// The camera of the first board, the only one that can be zoomed.
    pub(super) view: View,
    pub(super) projections: Vec<Projection>,
    /// The resident last tapped. It shows its reason, and moves if an empty house is tapped next.
    pub(super) chosen: Option<Position>,
    /// Where the chosen resident is on screen, while it is being dragged.
    pub(super) dragged_to: Option<Pos2>,
    /// The cell that the exhibit was last told a tap would land on.
    aimed: Option<Position>,
    /// Where the pointer was last seen in a drag that will end by building.
    building_at: Option<Pos2>,
    /// The cell under the pointer, on a board where that shows a resident's reason.
    pub(super) pointed: Option<Position>,
    /// The cells that the present stroke has touched.
    stroke: Vec<Position>,
    pub(super) keyboard: Position,
}

impl BoardInput {
    pub(super) fn new(room: Rect, visit: u64) -> Self {
        Self {
            room,
            visit,
            view: default(),
            projections: vec![],
            chosen: None,
            dragged_to: None,
            aimed: None,
            building_at: None,
            pointed: None,
            stroke: vec![],
            keyboard: default(),
        }
    }

    /// The input that a tap, or Enter, on `cell` gives.
    fn tap(&mut self, cell: Position, exhibit: &Exhibit) -> Option<Input> {
        let is_lived_in = exhibit.page.boards[0].board_image.resident(cell).is_some();
        if exhibit.page.touch.takes_taps() {
            return Some(Input::Tap(cell));
        }
        let before = std::mem::replace(&mut self.chosen, is_lived_in.then_some(cell));
        before.filter(|_| !is_lived_in).map(|from| Input::Carry { from, to: cell })
    }

    pub(super) fn read(&mut self, ui: &Ui, response: &Response, exhibit: &Exhibit) -> Vec<Input> {
        let (projection, bounds, mut inputs) =
            (self.projections[0], exhibit.page.boards[0].board_image.bounds(), Vec::new());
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
        let is_built =
            |cell: &Position| exhibit.page.tray.as_ref().is_some_and(|tray| tray.built.contains(cell));
        let first = origin.and_then(on_board);
        let begins_building = match exhibit.page.touch {
            Touch::Builds => first.is_some() && self.view.is_fitted,
            _ => exhibit.page.touch.builds() && first.is_some_and(|cell| is_built(&cell)),
        };
        if touch.is_some() {
            (self.chosen, self.dragged_to, self.building_at) = (None, None, None);
        } else if begins_building || self.building_at.is_some() && response.dragged() {
            // A building that is dragged is taken back, and built again where it is dropped.
            inputs.extend(first.filter(is_built).map(Input::Tap));
            self.building_at = pointer.or(self.building_at);
        } else if let Some(point) = self.building_at.take() {
            inputs.extend(on_board(pointer.unwrap_or(point)).filter(|cell| !is_built(cell)).map(Input::Tap));
        } else if exhibit.page.touch == Touch::Taps && response.dragged() {
            // A fast drag crosses several cells in a frame.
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
            let is_lived_in =
                |&house: &Position| exhibit.page.boards[0].board_image.resident(house).is_some();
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
        self.follow_arrows(ui, response, exhibit);

        let by_keys = response.has_focus().then_some(self.keyboard);
        let aimed = self.building_at.or(response.hover_pos()).and_then(on_board).or(by_keys);
        let can_build = exhibit.page.touch.builds()
            && exhibit.page.tray.iter().flat_map(|tray| &tray.cards).any(|card| card.is_affordable);
        self.pointed =
            aimed.filter(|_| exhibit.page.tray.is_some() && !can_build && !exhibit.page.is_refusing);
        if std::mem::replace(&mut self.aimed, aimed) != aimed
            || self.building_at.is_some() && !inputs.is_empty()
        {
            inputs.push(Input::Aim(aimed));
        }
        if exhibit.page.touch.builds() && self.dragged_to.is_none() {
            self.chosen = None;
        }
        inputs
    }

    fn follow_arrows(&mut self, ui: &Ui, response: &Response, exhibit: &Exhibit) {
        let bounds = exhibit.page.boards[0].board_image.bounds();
        if exhibit.page.dials.is_empty() && ARROWS.into_iter().any(|key| is_unclaimed(ui, key)) {
            response.request_focus();
            // Otherwise egui would use the same arrow key to move the focus on.
            ui.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
        } else if response.has_focus() {
            let next = self.keyboard.offset(take_arrows(ui, response, true));
            self.keyboard = if bounds.contains(next) { next } else { self.keyboard };
        }
    }
}
