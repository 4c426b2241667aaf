//! How a model of the user's looks in a picture: agents on shaded ground.

use crate::{
    grid::{CellRect, Colour, Position, Size},
    picture::{
        BoardImage, Contents, LOT, Pose, Rgb, Style, Texels,
        art::{Art, Face},
        ground_paint,
    },
};

/// `shades` are in reading order, from 0 to 1. Of agents who share a cell, the one with the rarest colour is shown.
pub(super) fn board_image(
    size: Size,
    agents: impl Iterator<Item = (Position, Colour)>,
    shades: Option<Vec<f64>>,
) -> BoardImage {
    let agents: Vec<_> = agents.filter_map(|(cell, colour)| Some((size.place_of(cell)?, colour))).collect();
    let counts = Colour::ALL.map(|colour| agents.iter().filter(|agent| agent.1 == colour).count());
    let mut colours = vec![None; size.area() as usize];
    for (place, colour) in agents {
        colours[place] =
            colours[place].into_iter().chain([colour]).min_by_key(|it| (counts[it.index()], *it));
    }
    let shades = shades.into_iter().flatten().map(|shade| (shade * 255.0).round() as u8).collect();
    BoardImage::new(Some(size.into()), Agents { size, colours, shades })
}

struct Agents {
    size: Size,
    colours: Vec<Option<Colour>>,
    shades: Vec<u8>,
}

impl Agents {
    fn ground(&self, cell: Position) -> Rgb {
        ground_paint(self.shade(cell).unwrap_or(0))
    }
}

impl Contents for Agents {
    fn poses(&self, in_view: &CellRect, _: Style, _: bool) -> Vec<(Position, Pose)> {
        let pose_at = |cell| {
            let agent = self
                .resident(cell)
                .map(|(colour, _)| Pose::new(Art::Resident(colour, Face::Smiling), [255; 3], 92));
            Pose { ground: Some(self.ground(cell)), ..agent.unwrap_or(Pose::new(Art::Tile, LOT, 0)) }
        };
        in_view.cells().map(|cell| (cell, pose_at(cell))).collect()
    }

    fn seen_from_afar(&self, texels: &Texels, style: Style) -> Vec<Rgb> {
        let paint =
            |cell| self.resident(cell).map_or(self.ground(cell), |(colour, _)| style.palette.paint(colour));
        texels.cells().map(paint).collect()
    }

    fn is_shaded(&self) -> bool {
        true
    }

    fn resident(&self, cell: Position) -> Option<(Colour, bool)> {
        Some((self.colours[self.size.place_of(cell)?]?, true))
    }

    fn shade(&self, cell: Position) -> Option<u8> {
        self.shades.get(self.size.place_of(cell)?).copied()
    }
}
