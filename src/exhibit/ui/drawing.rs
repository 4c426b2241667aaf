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
            Presence,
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

pub(super) fn draw_boards(
    (exhibit, board_input, looks): (Res<Exhibit>, Res<BoardInput>, Res<Looks>),
    (presence, time): (Res<Presence>, Res<Time<Real>>),
    mut canvas: ResMut<Canvas>,
    mut redraw: ResMut<Redraw>,
) {
    let (page, style) = (&exhibit.page, Style { palette: looks.palette, is_by_age: false });
    let along = (exhibit.since_tick.div_duration_f64(TICK) / 0.85).min(1.0);
    let is_travelling = looks.has_motion && along < 1.0 && page.is_running;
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

        // Hops and whoever is carried may leave a fitted board's pane, and must not be cut off there.
        let mut roomy = *projection;
        if board_input.view.is_fitted {
            roomy.pane = roomy.pane.expand(projection.points_per_cell().clamp(20.0, 40.0));
        }
        let is_lived_in = |house| bounds.contains(house) && board.board_image.resident(house).is_some();
        for (cell, mut pose) in board.board_image.poses(&in_view, style, projection.points_per_cell() >= 10.0)
        {
            if let (Art::Resident(colour, _), true) = (pose.art, board.uprooted.contains(&cell)) {
                pose.art = Art::Resident(colour, Face::Frowning);
            }
            let figure = BoardSprite {
                tint: colour32(pose.tint),
                scale: f32::from(pose.size) / 100.0,
                ..BoardSprite::new(pose.art, place_of(cell))
            };
            let dragged_to = board_input.dragged_to.filter(|_| board_input.chosen == Some(cell));
            match (pose.art, dragged_to, came_from.get(&cell)) {
                (Art::Resident(..), Some(point), _) => {
                    canvas.draw(projection, lot(cell, 0.72));
                    // Whoever is being dragged shows how they would feel in the empty house below.
                    let below =
                        Some(projection.cell_at(point)).filter(|&to| bounds.contains(to) && !is_lived_in(to));
                    let face =
                        below.map_or(Face::Wondering, |to| Face::of(board.happy_moves.contains(&[cell, to])));
                    let figure = BoardSprite::new(pose.art.with_face(face), projection.place_at(point) - 0.5);
                    canvas.draw(
                        &roomy,
                        presence.dangling(BoardSprite { scale: 1.25, layer: Layer::Carried, ..figure }),
                    );
                }
                (Art::Resident(..), _, Some(&from)) => {
                    canvas.draw(projection, lot(cell, 0.72));
                    let (place, scale) = hop(from, cell, along);
                    let figure = BoardSprite::new(pose.art.with_face(Face::Wondering), place);
                    canvas.draw(&roomy, BoardSprite { scale, layer: Layer::Airborne, ..figure });
                    redraw.request();
                }
                (Art::Resident(_, Face::Frowning), ..)
                    if projection.points_per_cell() >= 30.0
                        && looks.has_motion
                        && board_input.view.is_fitted =>
                {
                    let figure = figure.fretting(Some(time.elapsed_secs_f64() * 0.6));
                    presence.draw(&mut canvas, &roomy, (cell, figure), is_lived_in);
                    redraw.request();
                }
                // A cell in trouble has the white rim that an unhappy resident has.
                (Art::Cell(Face::Frowning), ..) if is_close => {
                    canvas.draw(
                        projection,
                        BoardSprite { scale: 1.08, ..BoardSprite::new(Art::Tile, place_of(cell)) },
                    );
                    let figure = BoardSprite { scale: 0.9, layer: Layer::Worn, ..figure };
                    presence.draw(&mut canvas, &roomy, (cell, figure), is_lived_in);
                }
                _ if pose.art.face().is_some() && !pose.is_crowned => {
                    presence.draw(&mut canvas, &roomy, (cell, figure), is_lived_in);
                }
                _ => canvas.draw_pose(projection, cell, pose),
            }
        }
        if presence.is_lively(projection) {
            redraw.request();
        }
    }
}

/// The place and size of someone who is part of the way `along` a move.
fn hop(from: Position, to: Position, along: f64) -> (DVec2, f32) {
    let (height, eased) = ((along * PI).sin(), along * along * (3.0 - 2.0 * along));
    (place_of(from).lerp(place_of(to), eased) - DVec2::Y * height, 1.0 + 0.3 * height as f32)
}
