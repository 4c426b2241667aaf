//! How a world looks at one moment, as plain data that outlives it.

use bevy::{platform::collections::HashMap, prelude::*};

use super::{
    LOT, Palette, Rgb,
    art::{Art, Face},
    palette::ground_paint,
    texels::Texels,
};
use crate::{
    grid::{CellRect, Colour, Position, Size},
    life::{Age, LifeRule, Pattern, Space, editing::Cells},
};

/// The viewer's choices that bear on a picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Style {
    pub(crate) palette: Palette,
    pub(crate) is_by_age: bool,
}

#[derive(Clone)]
pub(crate) struct Portrait {
    /// The board, unless it is the whole plane.
    pub(crate) ground: Option<CellRect>,
    sitters: Sitters,
}

#[derive(Clone)]
enum Sitters {
    /// For each house in reading order, its resident's colour and whether they are happy.
    Residents(Vec<Option<(Colour, bool)>>),
    /// For each cell in reading order, any agent's colour, and the ground's shade if it has one.
    Agents { colours: Vec<Option<Colour>>, shades: Vec<u8> },
    Cells {
        live: Pattern,
        rule: LifeRule,
        space: Space,
        looks: HashMap<Position, (Colour, Age)>,
        is_immune: bool,
    },
}

/// What stands in one cell.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Pose {
    pub(crate) art: Art,
    pub(crate) tint: Rgb,
    /// Its size, in percent of the cell.
    pub(crate) size: u8,
    pub(crate) is_crowned: bool,
    /// The colour that fills the cell behind it.
    pub(crate) ground: Option<Rgb>,
}

impl Portrait {
    /// `houses` are in reading order, each with its resident's colour and whether they are happy.
    pub(crate) fn of_residents(size: Size, houses: Vec<Option<(Colour, bool)>>) -> Self {
        Self { ground: Some(size.into()), sitters: Sitters::Residents(houses) }
    }

    pub(crate) fn of_cells(
        board: &impl Cells,
        looks: HashMap<Position, (Colour, Age)>,
        ground: Option<CellRect>,
        is_immune: bool,
    ) -> Self {
        let (live, rule, space) = (board.live_cells().into_owned(), board.rule(), board.space());
        Self { ground, sitters: Sitters::Cells { live, rule, space, looks, is_immune } }
    }

    /// `shades` are in reading order, from 0 to 1. Of agents who share a cell, the last colour is shown.
    pub(crate) fn of_agents(
        size: Size,
        agents: impl Iterator<Item = (Position, Colour)>,
        shades: Option<Vec<f64>>,
    ) -> Self {
        let mut colours = vec![None; size.area() as usize];
        for (cell, colour) in agents.filter(|&(cell, _)| size.contains(cell)) {
            let shown = &mut colours[cell.y as usize * size.width() as usize + cell.x as usize];
            *shown = Some(colour).max(*shown);
        }
        let shades = shades.into_iter().flatten().map(|shade| (shade * 255.0).round() as u8).collect();
        Self { ground: Some(size.into()), sitters: Sitters::Agents { colours, shades } }
    }

    /// The colour of any agent at `cell`, and the shade of the ground there.
    pub(crate) fn agent_and_shade(&self, cell: Position) -> (Option<Colour>, Option<u8>) {
        let (Sitters::Agents { colours, shades }, Some(ground)) = (&self.sitters, &self.ground) else {
            return (None, None);
        };
        let place =
            ground.contains(cell).then(|| cell.y as usize * ground.width() as usize + cell.x as usize);
        place.map_or((None, None), |place| (colours[place], shades.get(place).copied()))
    }

    /// The one colour of a cell of agents.
    pub(crate) fn paint_from_afar(&self, cell: Position, style: Style) -> Rgb {
        let (colour, shade) = self.agent_and_shade(cell);
        colour.map_or(ground_paint(shade.unwrap_or(0)), |colour| style.palette.paint(colour))
    }

    /// Cells that are not about to meet their fate, on a board of this `size`.
    pub(crate) fn of_drawing(live: Pattern, size: Size) -> Self {
        let rule = LifeRule::new([], 0..=8, default()).unwrap_or_default();
        let sitters =
            Sitters::Cells { live, rule, space: Space::Walls(size), looks: default(), is_immune: false };
        Self { ground: Some(size.into()), sitters }
    }

    /// The smallest rectangle that shows it all.
    pub(crate) fn bounds(&self) -> CellRect {
        match (&self.ground, &self.sitters) {
            (None, Sitters::Cells { live, .. }) => live.bounds(),
            (ground, _) => ground.clone().unwrap_or_default(),
        }
    }

    /// Whether each cell has a ground of its own colour.
    pub(crate) fn is_shaded(&self) -> bool {
        matches!(self.sitters, Sitters::Agents { .. })
    }

    /// Whether its figures stand on one sheet of ground, rather than on the backdrop.
    pub(crate) fn has_floor(&self) -> bool {
        matches!(self.sitters, Sitters::Cells { .. })
    }

    /// The colour of whoever lives at `house`, and whether they are happy.
    pub(crate) fn resident(&self, house: Position) -> Option<(Colour, bool)> {
        if let Sitters::Residents(houses) = &self.sitters { self.resident_at(houses, house) } else { None }
    }

    fn resident_at(&self, houses: &[Option<(Colour, bool)>], house: Position) -> Option<(Colour, bool)> {
        let ground = self.ground.as_ref().filter(|ground| ground.contains(house))?;
        houses[house.y as usize * ground.width() as usize + house.x as usize]
    }

    fn paint_of_cell(looks: &HashMap<Position, (Colour, Age)>, cell: Position, style: Style) -> Rgb {
        match looks.get(&cell) {
            Some((_, age)) if style.is_by_age => Palette::paint_for_age(age.0),
            known => style.palette.paint(known.map_or(Colour::Green, |&(colour, _)| colour)),
        }
    }

    /// Whatever stands among the cells `in_view`, which are on the ground. Cells have faces if `has_faces`.
    pub(crate) fn poses(&self, in_view: &CellRect, style: Style, has_faces: bool) -> Vec<(Position, Pose)> {
        let pose = |art, tint, size| Pose { art, tint, size, is_crowned: false, ground: None };
        match &self.sitters {
            Sitters::Residents(houses) => {
                let pose_at = |house| match self.resident_at(houses, house) {
                    Some((colour, is_happy)) => {
                        pose(Art::Resident(colour, Face::of(is_happy)), [255; 3], 100)
                    }
                    None => pose(Art::Tile, LOT, 72),
                };
                in_view.cells().map(|house| (house, pose_at(house))).collect()
            }
            Sitters::Agents { .. } => {
                let pose_at = |cell| {
                    let (colour, shade) = self.agent_and_shade(cell);
                    let ground = Some(ground_paint(shade.unwrap_or(0)));
                    let figure =
                        colour.map(|colour| pose(Art::Resident(colour, Face::Smiling), [255; 3], 92));
                    Pose { ground, ..figure.unwrap_or(pose(Art::Tile, LOT, 0)) }
                };
                in_view.cells().map(|cell| (cell, pose_at(cell))).collect()
            }
            Sitters::Cells { live, rule, space, looks, is_immune } => {
                let will_live = |cell: Position| {
                    let around =
                        rule.neighbourhood().offsets().filter_map(|offset| space.beside(cell, offset));
                    *is_immune
                        || rule
                            .outcome(true, around.filter(|&other| live.contains(other)).count() as u8)
                            .is_alive()
                };
                let pose_at = |cell| {
                    let art = if has_faces { Art::Cell(Face::of(will_live(cell))) } else { Art::Tile };
                    Pose { is_crowned: *is_immune, ..pose(art, Self::paint_of_cell(looks, cell, style), 100) }
                };
                live.within(in_view).cells().map(|cell| (cell, pose_at(cell))).collect()
            }
        }
    }

    /// The colour of each texel, in reading order, for a board seen from too far for figures.
    pub(crate) fn seen_from_afar(&self, texels: &Texels, style: Style) -> Vec<Rgb> {
        let cells = texels
            .rows
            .iter()
            .flat_map(|&y| texels.columns.iter().map(move |&x| Position::new(x as i32, y as i32)));
        match &self.sitters {
            Sitters::Residents(houses) => cells
                .map(|house| {
                    self.resident_at(houses, house).map_or(LOT, |(colour, _)| style.palette.paint(colour))
                })
                .collect(),
            Sitters::Agents { .. } => cells.map(|cell| self.paint_from_afar(cell, style)).collect(),
            Sitters::Cells { live, looks, .. } => {
                let (plain, are_single) = (style.palette.paint(Colour::Green), texels.are_single_cells());
                let paint = |(shade, cell): (u8, _)| match shade {
                    0 => LOT,
                    _ if are_single => Self::paint_of_cell(looks, cell, style),
                    _ => super::palette::blend(LOT, plain, shade),
                };
                texels.shade(live.tiles()).into_iter().zip(cells).map(paint).collect()
            }
        }
    }
}
