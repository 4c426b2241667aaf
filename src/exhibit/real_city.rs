//! The true map of Sacramento as a board of the story. It shows districts, and gives no real person a face.

use bevy::prelude::*;

use crate::{
    city::{
        census_map::CensusZone,
        map_city::NamedMap,
        map_raster::{rasterise, shade, whole_and_core},
    },
    grid::{CellRect, Position, Size},
    picture::{BACKDROP, BoardImage, Contents, LOT, Pose, Rgb, Style, Texels, heat},
};

/// The map is divided into so many cells only so that it can be zoomed as a board is.
const CELLS: Size = Size::CLASSIC;

pub(super) struct RealCity {
    pub(super) board_image: BoardImage,
    /// The Black share of all its people, and of the district where that is highest.
    pub(super) shares: [f64; 2],
}

impl RealCity {
    pub(super) fn new() -> Result<Self> {
        let map = NamedMap::sacramento()?;
        let zones =
            map.zones(&map.file.counts(&["black".into(), "total".into()])?, std::num::NonZeroU32::MIN);
        let counts = zones.iter().map(|zone| [0, 1].map(|column| f64::from(zone.people[column])));
        let [black, all] = counts.clone().fold([0.0; 2], |sum, zone| [sum[0] + zone[0], sum[1] + zone[1]]);
        let highest = counts.clone().map(|[black, all]| black / all).fold(0.0, f64::max);
        let shades = counts.map(|[black, all]| if all > 0.0 { heat(black / all / highest) } else { LOT });

        let (shades, [_, core]) = ([BACKDROP].into_iter().chain(shades).collect(), whole_and_core(&zones));
        let view = Rect::from_center_size(core.center(), Vec2::splat(core.size().min_element()));
        let board_image = BoardImage::new(Some(CELLS.into()), Districts { zones, shades, view });
        Ok(Self { board_image, shares: [black / all, highest] })
    }
}

struct Districts {
    zones: Vec<CensusZone>,
    shades: Vec<Rgb>,
    view: Rect,
}

impl Contents for Districts {
    fn poses(&self, _: &CellRect, _: Style, _: bool) -> Vec<(Position, Pose)> {
        Vec::new()
    }

    fn seen_from_afar(&self, texels: &Texels, _: Style) -> Vec<Rgb> {
        self.scenery(&texels.area, uvec2(texels.columns.len() as u32, texels.rows.len() as u32))
    }

    fn has_scenery(&self) -> bool {
        true
    }

    fn scenery(&self, cells: &CellRect, pixels: UVec2) -> Vec<Rgb> {
        let cell = self.view.size() / CELLS.width() as f32;
        let corner = self.view.min + cells.top_left().as_vec2() * cell;
        let part = Rect::from_corners(corner, corner + cells.extent().as_vec2() * cell);
        shade(&rasterise(&self.zones, part, pixels), pixels.x as usize, &self.shades)
    }
}
