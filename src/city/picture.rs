//! How a city looks in a picture.

use bevy::prelude::*;

use super::{Houses, Mood};
use crate::{
    grid::{CellRect, Colour, Position, Size},
    picture::{
        BoardImage, Contents, LOT, Pose, Rgb, Style, Texels,
        art::{Art, Face},
    },
};

pub(super) fn board_image(world: &World) -> BoardImage {
    let houses = world.resource::<Houses>();
    let resident =
        |house| Some((houses.colour_at(house)?, world.get::<Mood>(houses.resident_at(house)?)?.is_happy()));
    let size = houses.size();
    BoardImage::new(Some(size.into()), Residents { size, houses: size.positions().map(resident).collect() })
}

struct Residents {
    size: Size,
    /// In reading order.
    houses: Vec<Option<(Colour, bool)>>,
}

impl Contents for Residents {
    fn poses(&self, in_view: &CellRect, _: Style, _: bool) -> Vec<(Position, Pose)> {
        let pose_at = |house| match self.resident(house) {
            Some((colour, is_happy)) => Pose::new(Art::Resident(colour, Face::of(is_happy)), [255; 3], 100),
            None => Pose::new(Art::Tile, LOT, 72),
        };
        in_view.cells().map(|house| (house, pose_at(house))).collect()
    }

    fn seen_from_afar(&self, texels: &Texels, style: Style) -> Vec<Rgb> {
        let paint = |house| self.resident(house).map_or(LOT, |(colour, _)| style.palette.paint(colour));
        texels.cells().map(paint).collect()
    }

    fn resident(&self, house: Position) -> Option<(Colour, bool)> {
        self.houses[self.size.place_of(house)?]
    }
}
