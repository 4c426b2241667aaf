//! Drawing any model's board, and pointing at it.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::session::{Record, is_shown};
use crate::{
    grid::Position,
    window::{
        board::{BoardPointer, Canvas, DrawBoard, Undoing, View, toolbar_ui},
        kit::{UiSet, layout::Regions, looks::Looks},
        session::{PerTab, Tab},
    },
};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Inspected>()
        .add_systems(EguiPrimaryContextPass, tools_ui.in_set(UiSet::Tools).run_if(is_shown))
        .add_systems(PostUpdate, draw_board.in_set(DrawBoard).run_if(is_shown));
}

#[derive(Resource, Default)]
pub(crate) struct Inspected {
    pointed: Option<Position>,
    /// A finger leaves no pointer behind, so the last cell that was pressed stands in.
    pressed: Option<Position>,
}

impl Inspected {
    pub(crate) fn cell(&self) -> Option<Position> {
        self.pointed.or(self.pressed)
    }
}

fn tools_ui(
    mut regions: Regions,
    (tab, looks, mut undoing): (Res<Tab>, Res<Looks>, Undoing),
    (mut stage, mut views, mut inspected): (ResMut<BoardPointer>, ResMut<PerTab<View>>, ResMut<Inspected>),
) {
    toolbar_ui(&mut regions, &looks, &mut stage, |ui| _ = undoing.ui(ui, &looks));
    let view = &mut views[*tab];
    if stage.is_held && stage.drag != bevy_egui::egui::Vec2::ZERO {
        view.pan(stage.drag, &stage.projection);
    }
    let is_on_board = |cell: &Position| view.subject.contains(*cell);
    inspected.pointed = stage.cell().filter(is_on_board);
    inspected.pressed = stage.pressed.or(inspected.pressed).filter(is_on_board);
    stage.outline(&regions.ui("inspected", |layout| layout.stage), inspected.cell().as_slice());
}

fn draw_board(
    (tab, stage, looks, records): (Res<Tab>, Res<BoardPointer>, Res<Looks>, Res<PerTab<Record>>),
    mut canvas: ResMut<Canvas>,
) {
    let Record { board_image: Some(board_image), images_taken, .. } = &records[*tab] else { return };
    canvas.draw_image(&stage.projection, board_image, looks.style(&default()), (*tab, images_taken));
}
