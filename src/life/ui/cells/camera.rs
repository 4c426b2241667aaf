//! Keeps the view on a board of cells, or on a pattern as it spreads and travels.

use bevy::prelude::*;

use super::{CellModel, Run};
use crate::{
    grid::CellRect,
    picture::framing,
    window::{
        board::{BoardPointer, view::View},
        kit::looks::Looks,
        session::{PerTab, clock::Pace},
    },
};

/// Above this many steps a second, a gliding view would be left behind.
const FASTEST_WITH_GLIDE: f64 = 240.0;

/// Jumps to where all of a new world can be seen.
pub(super) fn show_all<B: CellModel>(world: &mut World) {
    let subject = subject(world.resource::<Run<B>>(), world.resource(), &CellRect::default());
    let view = &mut world.resource_mut::<PerTab<View>>()[B::TAB];
    let has_pin = view.has_pin;
    *view = View::default();
    (view.subject, view.has_pin) = (subject, has_pin);
}

pub(super) fn follow<B: CellModel>(
    (board, run): (Res<B>, Res<Run<B>>),
    (stage, looks, pace): (Res<BoardPointer>, Res<Looks>, Res<Pace>),
    mut views: ResMut<PerTab<View>>,
    mut framed_at: Local<Option<u64>>,
) {
    let view = &mut views[B::TAB];
    (view.panes, view.is_boundless) = (1 + run.rivals.len(), board.ground().is_none());
    view.is_hexagonal = board.cell_rule().is_hexagonal();
    view.glides = looks.has_motion && pace.wanted.is_none_or(|speed| speed <= FASTEST_WITH_GLIDE);
    // A fitted view is reframed only after a step, so that drawing does not move the board under the pointer.
    let step = view.is_fitted.then(|| board.steps_made());
    if !stage.is_held
        && (std::mem::replace(&mut *framed_at, step) != step || step.is_none() || board.ground().is_some())
    {
        view.subject = subject(&run, &board, &view.subject);
    }
}

fn subject<B: CellModel>(run: &Run<B>, board: &B, present: &CellRect) -> CellRect {
    board.ground().unwrap_or_else(|| {
        let live =
            run.boards(board).fold(CellRect::default(), |live, board| live.union(&board.live_bounds()));
        framing(&live.intersect(&CellRect::plane()), present)
    })
}
