//! How a stranger surface is glued together: arrows along its edges, and a sentence.

use bevy::prelude::*;
use bevy_egui::egui::{self, Color32, Pos2, Rect};

use crate::{
    language::tr,
    life::{LifeBoard, Surface, editing::Cells},
    window::{board::BoardPointer, kit::prelude::*},
};

pub(super) fn surface_in_words(surface: Surface) -> &'static str {
    match surface {
        Surface::Klein { .. } | Surface::Cross | Surface::Sphere => {
            tr("Edges of one colour are glued together, *so that their arrows agree*.")
        }
        Surface::Shifted(_) => tr("Edges of one colour are glued together, *so that their arrows meet*."),
        Surface::Tube { .. } => {
            tr("The two edges are glued together, and the world has *no end the other way*.")
        }
        Surface::Strip { .. } => tr("There is a wall on each side, and *no end the other way*."),
    }
}

/// An edge, from its arrow's tail to its head, and how far along it the arrow is.
struct Edge([Pos2; 2], Color32, f32);

/// The edges of a `board` that is so many `cells` across and down.
fn edges_of(surface: Surface, board: Rect, cells: Vec2) -> Vec<Edge> {
    let (top, bottom) = ([board.left_top(), board.right_top()], [board.left_bottom(), board.right_bottom()]);
    let (left, right) = ([board.left_top(), board.left_bottom()], [board.right_top(), board.right_bottom()]);
    let reversed =
        |[tail, head]: [Pos2; 2], is_twisted: bool| if is_twisted { [head, tail] } else { [tail, head] };
    let pair = |one, other, colour, shift: f32| {
        [Edge(one, colour, 0.5), Edge(other, colour, (0.5 - shift).rem_euclid(1.0))]
    };
    let (is_twisted, shift) = match surface {
        Surface::Tube { .. } | Surface::Strip { .. } => return Vec::new(),
        Surface::Sphere => {
            return pair(top, left, SKY, 0.0).into_iter().chain(pair(right, bottom, ALARM, 0.0)).collect();
        }
        Surface::Klein { is_upright, .. } => ([!is_upright, is_upright], Vec2::ZERO),
        Surface::Cross => ([true; 2], Vec2::ZERO),
        Surface::Shifted(shift) => ([false; 2], shift.as_vec2() / cells),
    };
    let level = pair(top, reversed(bottom, is_twisted[0]), SKY, shift.x);
    level.into_iter().chain(pair(left, reversed(right, is_twisted[1]), ALARM, shift.y)).collect()
}

pub(super) fn joins_ui(mut regions: Regions, board: Res<LifeBoard>, stage: Res<BoardPointer>) {
    let projection = &stage.projection;
    let Some((surface, size)) = board.space().surface().zip(board.size()).filter(|_| projection.lean == 0.0)
    else {
        return;
    };
    let painter =
        regions.ui("joins", |layout| layout.stage).painter().with_clip_rect(projection.pane.expand(8.0));
    let cells = UVec2::new(size.width(), size.height()).as_vec2();
    for Edge([tail, head], colour, along) in edges_of(surface, projection.rect_of(&size.into()), cells) {
        let (middle, way) = (tail.lerp(head, along), 7.0 * (head - tail).normalized());
        let corners = vec![middle + way, middle - way + way.rot90(), middle - way - way.rot90()];
        painter.line_segment([tail, head], (2.0, colour));
        painter.add(egui::Shape::convex_polygon(corners, colour, (1.0, BACKDROP)));
    }
}
