//! How a city looks in a picture.

use bevy::prelude::*;

use super::{Houses, Mood, scenery::Scenery};
use crate::{
    grid::{CellRect, Colour, Position, Size},
    picture::{BoardImage, Contents, KeyEntry, Marking, Pose, Rgb, Style, Texels, art::Face},
};

pub(super) fn board_image(world: &World) -> BoardImage {
    let houses = world.resource::<Houses>();
    let resident =
        |house| Some((houses.colour_at(house)?, world.get::<Mood>(houses.resident_at(house)?)?.is_happy()));
    let (size, scenery) = (houses.size(), Scenery::of(world));
    BoardImage::new(
        Some(size.into()),
        Residents { size, houses: size.positions().map(resident).collect(), scenery },
    )
}

struct Residents {
    size: Size,
    /// In reading order.
    houses: Vec<Option<(Colour, bool)>>,
    scenery: Scenery,
}

impl Contents for Residents {
    fn poses(&self, in_view: &CellRect, _: Style, _: bool) -> Vec<(Position, Pose)> {
        let size = self.scenery.resident_size();
        let pose_at = |house| match self.resident(house).filter(|_| !self.scenery.hides_residents) {
            Some((colour, is_happy)) => {
                Some(Pose::new(self.scenery.figure(colour, Face::of(is_happy)), [255; 3], size))
            }
            None => self.scenery.bare_pose(house),
        };
        in_view.cells().filter_map(|house| Some((house, pose_at(house)?))).collect()
    }

    fn seen_from_afar(&self, texels: &Texels, style: Style) -> Vec<Rgb> {
        self.scenery.seen_from_afar(texels, style.palette, |house| Some(self.resident(house)?.0))
    }

    fn has_scenery(&self) -> bool {
        self.scenery.has_ground()
    }

    fn scenery(&self, cells: &CellRect, pixels: UVec2) -> Vec<Rgb> {
        self.scenery.ground(cells, pixels)
    }

    fn markings(&self) -> &[Marking] {
        self.scenery.markings()
    }

    fn key(&self) -> Vec<KeyEntry> {
        [self.scenery.key(), self.scenery.census_key()].concat()
    }

    fn resident(&self, house: Position) -> Option<(Colour, bool)> {
        self.houses[self.size.place_of(house)?]
    }
}
