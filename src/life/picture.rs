//! How a board of cells looks in a picture.

use bevy::{platform::collections::HashMap, prelude::*};

use super::{Age, CellRule, CellSet, LifeRule, Pattern, Space, editing::Cells};
use crate::{
    grid::{CellRect, Colour, Position, Size},
    picture::{
        BoardImage, Contents, LOT, Palette, Pose, Rgb, Style, Texels,
        art::{Art, Face},
        blend,
    },
};

pub(crate) fn board_image<B: Cells>(world: &World, ground: Option<CellRect>, is_immune: bool) -> BoardImage {
    let board = world.resource::<B>();
    let mut entities = world.try_query_filtered::<(&Position, &Colour, &Age), With<B::Cell>>();
    let looks = entities.iter_mut().flat_map(|query| query.iter(world));
    let looks = looks.map(|(&cell, &colour, &age)| (cell, (colour, age))).collect();
    let (live, rule, space) = (board.cell_set(), board.cell_rule(), board.space());
    let live = live.brought_home().map_or(live, CellSet::Tiles);
    BoardImage::new(ground, LiveCells { live, rule, space, looks, is_immune })
}

/// An image of `live` on a board of this `size`, in which no cell is shown as about to die.
pub(crate) fn image_of_drawing(live: Pattern, size: Size) -> BoardImage {
    let (rule, space) = (LifeRule::new([], 0..=8, default()).unwrap_or_default().into(), Space::Walls(size));
    let live = CellSet::Tiles(live);
    BoardImage::new(Some(size.into()), LiveCells { live, rule, space, looks: default(), is_immune: false })
}

/// Whether a cell under `rule` has a face that tells its fate. With a wide neighbourhood that would cost too much.
pub(crate) fn has_telling_faces(rule: CellRule) -> bool {
    rule.radius() <= 2 && !rule.is_hexagonal()
}

pub(crate) const fn plain_art(rule: CellRule) -> Art {
    if rule.is_hexagonal() { Art::Hexagon } else { Art::Tile }
}

struct LiveCells {
    live: CellSet,
    rule: CellRule,
    space: Space,
    looks: HashMap<Position, (Colour, Age)>,
    is_immune: bool,
}

impl LiveCells {
    fn state(&self, cell: Position) -> u8 {
        match &self.live {
            CellSet::Tiles(cells) => cells.state(cell),
            CellSet::Tree(tree) => tree.is_alive(cell).into(),
        }
    }

    fn paint(&self, cell: Position, style: Style) -> Rgb {
        match self.looks.get(&cell) {
            _ if self.rule.states() > 2 => Palette::paint_for_state(self.state(cell), self.rule.states()),
            Some((_, age)) if style.is_by_age => Palette::paint_for_age(age.0),
            known => style.palette.paint(known.map_or(Colour::Green, |&(colour, _)| colour)),
        }
    }

    fn will_live(&self, cell: Position) -> bool {
        let is_alive =
            |&offset: &IVec2| self.space.beside(cell, offset).is_some_and(|it| self.state(it) == 1);
        self.is_immune || self.rule.lives(true, self.rule.offsets().into_iter().filter(is_alive))
    }
}

impl Contents for LiveCells {
    fn poses(&self, in_view: &CellRect, style: Style, has_faces: bool) -> Vec<(Position, Pose)> {
        let pose_at = |cell| {
            let has_face = has_faces && has_telling_faces(self.rule) && self.state(cell) == 1;
            let art = if has_face { Art::Cell(Face::of(self.will_live(cell))) } else { plain_art(self.rule) };
            Pose { is_crowned: self.is_immune, ..Pose::new(art, self.paint(cell, style), 100) }
        };
        self.live.within(in_view).unwrap_or_default().cells().map(|cell| (cell, pose_at(cell))).collect()
    }

    fn seen_from_afar(&self, texels: &Texels, style: Style) -> Vec<Rgb> {
        let (plain, are_single) = (style.palette.paint(Colour::Green), texels.are_single_cells());
        let paint = |(shade, cell): (u8, _)| match shade {
            0 => LOT,
            _ if are_single => self.paint(cell, style),
            _ if self.rule.states() > 2 => Palette::paint_for_state(self.state(cell), self.rule.states()),
            _ => blend(LOT, plain, shade),
        };
        self.live.shade(texels).into_iter().zip(texels.cells()).map(paint).collect()
    }

    fn occupied(&self) -> CellRect {
        self.live.bounds()
    }

    fn has_floor(&self) -> bool {
        true
    }

    fn is_hexagonal(&self) -> bool {
        self.rule.is_hexagonal()
    }
}
