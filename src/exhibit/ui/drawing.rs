//! Draws a scene's boards as sprites, animated for moves, unhappiness and success.

use std::f64::consts::PI;

use bevy::{math::DVec2, platform::collections::HashMap, prelude::*};

use super::board_input::BoardInput;
use crate::{
    exhibit::{Exhibit, TICK},
    grid::Position,
    picture::{
        Style,
        art::{Art, Face},
    },
    window::{
        board::{
            canvas::{BoardSprite, Canvas, Layer},
            view::place_of,
        },
        kit::{
            looks::Looks,
            redraw::Redraw,
            theme::{LOT, colour32},
        },
    },
};

/// How long the wave of jumps that marks a success takes to cross a board.
const CHEER_SECONDS: f64 = 1.6;

pub(super) fn draw_boards(
    (exhibit, board_input, looks): (Res<Exhibit>, Res<BoardInput>, Res<Looks>),
    time: Res<Time<Real>>,
    mut canvas: ResMut<Canvas>,
    mut redraw: ResMut<Redraw>,
) {
    let (page, style) = (&exhibit.page, Style { palette: looks.palette, is_by_age: false });
    let along = (exhibit.since_tick.div_duration_f64(TICK) / 0.85).min(1.0);
    let is_travelling = looks.has_motion && along < 1.0 && page.is_running;
    let cheer = exhibit.since_success.map(|since| since.as_secs_f64() / CHEER_SECONDS);
    let cheer = cheer
        .filter(|&cheer| cheer < 1.0 && looks.has_motion && board_input.view.is_fitted && !page.is_sober);
    for (board, projection) in
        page.boards.iter().zip(&board_input.projections).filter(|_| board_input.visit == exhibit.visits)
    {
        let came_from: HashMap<_, _> = board.journeys.iter().copied().filter(|_| is_travelling).collect();
        let (bounds, is_close) = (board.board_image.bounds(), projection.points_per_cell() >= 16.0);
        let in_view = projection.visible().intersect(&bounds);
        let lot = |cell, scale| BoardSprite {
            tint: LOT,
            scale,
            layer: Layer::Ground,
            ..BoardSprite::new(Art::Tile, place_of(cell))
        };
        match (board.board_image.has_floor(), is_close) {
            (true, true) => in_view.cells().for_each(|cell| canvas.draw(projection, lot(cell, 1.0))),
            (true, false) => canvas.draw_ground(projection, &bounds, LOT),
            _ => (),
        }
        if board.board_image.has_scenery() {
            let state = (exhibit.visits, &page.line.key);
            canvas.draw_scenery(projection, &in_view, state, |pixels| {
                board.board_image.scenery(&in_view, pixels)
            });
        }
        canvas.draw_markings(projection, &in_view, &board.markings);

        for (cell, mut pose) in board.board_image.poses(&in_view, style, projection.points_per_cell() >= 10.0)
        {
            if let (Art::Resident(colour, _), true) = (pose.art, board.uprooted.contains(&cell)) {
                pose.art = Art::Resident(colour, Face::Frowning);
            }
            let figure =
                BoardSprite { tint: colour32(pose.tint), ..BoardSprite::new(pose.art, place_of(cell)) };
            let lifted = board_input.dragged_to.filter(|_| board_input.chosen == Some(cell));
            let lifted = lifted.map(|point| (projection.place_at(point) - 0.5, 1.25));
            let lively = match (
                lifted.or(came_from.get(&cell).map(|&from| hop(from, cell, along))),
                pose.art,
                cheer,
            ) {
                (Some((place, scale)), Art::Resident(colour, _), _) => {
                    canvas.draw(projection, lot(cell, 0.72));
                    // Whoever is being dragged shows how they would feel in the empty house below.
                    let below = board_input
                        .dragged_to
                        .filter(|_| lifted.is_some())
                        .map(|point| projection.cell_at(point));
                    let below =
                        below.filter(|&to| bounds.contains(to) && board.board_image.resident(to).is_none());
                    let face =
                        below.map_or(Face::Wondering, |to| Face::of(board.happy_moves.contains(&[cell, to])));
                    BoardSprite {
                        scale,
                        layer: Layer::Airborne,
                        ..BoardSprite::new(Art::Resident(colour, face), place)
                    }
                }
                (_, Art::Resident(_, Face::Frowning), _)
                    if projection.points_per_cell() >= 30.0
                        && looks.has_motion
                        && board_input.view.is_fitted =>
                {
                    figure.fretting(Some(time.elapsed_secs_f64() * 0.6))
                }
                (_, Art::Resident(..) | Art::Cell(_), Some(cheer)) if is_close => {
                    let turn = f64::from(cell.x + cell.y) / (bounds.width() + bounds.height()) as f64;
                    let height = (((cheer - 0.7 * turn) / 0.3).clamp(0.0, 1.0) * PI).sin();
                    BoardSprite { scale: 1.0 + 0.25 * height as f32, tilt: 0.25 * height as f32, ..figure }
                }
                // A cell in trouble has the white rim that an unhappy resident has.
                (_, Art::Cell(Face::Frowning), _) if is_close => {
                    canvas.draw(
                        projection,
                        BoardSprite { scale: 1.08, ..BoardSprite::new(Art::Tile, place_of(cell)) },
                    );
                    canvas.draw(projection, BoardSprite { scale: 0.9, layer: Layer::Worn, ..figure });
                    continue;
                }
                _ => {
                    canvas.draw_pose(projection, cell, pose);
                    continue;
                }
            };
            canvas.draw(projection, lively);
            redraw.request();
        }
    }
}

/// The place and size of someone who is part of the way `along` a move.
fn hop(from: Position, to: Position, along: f64) -> (DVec2, f32) {
    let (height, eased) = ((along * PI).sin(), along * along * (3.0 - 2.0 * along));
    (place_of(from).lerp(place_of(to), eased) - DVec2::Y * height, 1.0 + 0.3 * height as f32)
}
