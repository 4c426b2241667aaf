//! How a board of cells looks in a picture.

use bevy::{platform::collections::HashMap, prelude::*};

use super::{Age, LifeRule, Pattern, Space, editing::Cells};
use crate::{
    grid::{CellRect, Colour, Position, Size},
    picture::{
        BoardImage, Contents, LOT, Palette, Pose, Rgb, Style, Texels,
        art::{Art, Face},
        blend,
    },
};

pub(super) fn board_image<B: Cells>(world: &World, ground: Option<CellRect>, is_immune: bool) -> BoardImage {
    let board = world.resource::<B>();
    let mut entities = world.try_query_filtered::<(&Position, &Colour, &Age), With<B::Cell>>();
    let looks = entities.iter_mut().flat_map(|query| query.iter(world));
    let looks = looks.map(|(&cell, &colour, &age)| (cell, (colour, age))).collect();
    let (live, rule, space) = (board.live_cells().into_owned(), board.rule(), board.space());
    BoardImage::new(ground, LiveCells { live, rule, space, looks, is_immune })
}

/// An image of `live` on a board of this `size`, in which no cell is shown as about to die.
pub(crate) fn image_of_drawing(live: Pattern, size: Size) -> BoardImage {
    let (rule, space) = (LifeRule::new([], 0..=8, default()).unwrap_or_default(), Space::Walls(size));
    BoardImage::new(Some(size.into()), LiveCells { live, rule, space, looks: default(), is_immune: false })
}

struct LiveCells {
    live: Pattern,
    rule: LifeRule,
    space: Space,
    looks: HashMap<Position, (Colour, Age)>,
    is_immune: bool,
}

impl LiveCells {
    fn paint(&self, cell: Position, style: Style) -> Rgb {
        match self.looks.get(&cell) {
            Some((_, age)) if style.is_by_age => Palette::paint_for_age(age.0),
            known => style.palette.paint(known.map_or(Colour::Green, |&(colour, _)| colour)),
        }
    }

    fn will_live(&self, cell: Position) -> bool {
        let around = self.rule.neighbourhood().offsets().filter_map(|offset| self.space.beside(cell, offset));
        let neighbours = around.filter(|&other| self.live.contains(other)).count();
        self.is_immune || self.rule.outcome(true, neighbours as u8).is_alive()
    }
}

impl Contents for LiveCells {
    fn poses(&self, in_view: &CellRect, style: Style, has_faces: bool) -> Vec<(Position, Pose)> {
        let pose_at = |cell| {
            let art = if has_faces { Art::Cell(Face::of(self.will_live(cell))) } else { Art::Tile };
            Pose { is_crowned: self.is_immune, ..Pose::new(art, self.paint(cell, style), 100) }
        };
        self.live.within(in_view).cells().map(|cell| (cell, pose_at(cell))).collect()
    }

    fn seen_from_afar(&self, texels: &Texels, style: Style) -> Vec<Rgb> {
        let (plain, are_single) = (style.palette.paint(Colour::Green), texels.are_single_cells());
        let paint = |(shade, cell): (u8, _)| match shade {
            0 => LOT,
            _ if are_single => self.paint(cell, style),
            _ => blend(LOT, plain, shade),
        };
        texels.shade_tiles(self.live.tiles()).into_iter().zip(texels.cells()).map(paint).collect()
    }

    fn occupied(&self) -> CellRect {
        self.live.bounds()
    }

    fn has_floor(&self) -> bool {
        true
    }
}
