//! `Mark`: what a behaviour draws over the city.

use std::collections::BTreeSet;

use bevy::prelude::*;

use super::{CityStep, Houses};
use crate::{
    behaviour::{BehaviourError, BehaviourRegistry, Subroutine},
    grid::{Edges, Position},
    picture::{Marking, Rgb, Sign, art::Art},
};

/// Something that a behaviour [draws](crate::behaviour::Behaviour::marks) over the city. It is white until
/// [`painted`](Self::painted).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mark(Marking);

impl Mark {
    /// A ring around `house`.
    pub const fn ring(house: Position) -> Self {
        Self(Marking::Sign(Art::Ring, house, [255; 3]))
    }

    /// A dot on `house`.
    pub const fn dot(house: Position) -> Self {
        Self(Marking::Sign(Art::Dot, house, [255; 3]))
    }

    /// A small picture on `cell`. It has its own colours.
    pub const fn sign(cell: Position, sign: Sign) -> Self {
        Self(Marking::Sign(Art::Sign(sign), cell, [255; 3]))
    }

    /// A line around the outside of `cells`, as a mark for each side of a cell.
    pub fn border(cells: &[Position]) -> Vec<Self> {
        let inside: BTreeSet<_> = cells.iter().collect();
        let sides = cells.iter().flat_map(|&cell| [(0, -1), (1, 0), (0, 1), (-1, 0)].map(|way| (cell, way)));
        let outer = sides.filter(|&(cell, (x, y))| !inside.contains(&cell.offset(ivec2(x, y))));
        outer.map(|(cell, (x, y))| Self(Marking::Sign(Art::Side(x as i8, y as i8), cell, [255; 3]))).collect()
    }

    /// A line between two houses. It goes across the edge of a torus if that is shorter.
    pub const fn tie(one: Position, other: Position) -> Self {
        Self(Marking::Line([one, other], [255; 3]))
    }

    /// The same in an sRGB colour.
    pub const fn painted(self, red: u8, green: u8, blue: u8) -> Self {
        Self(match self.0 {
            sign @ Marking::Sign(Art::Sign(_), ..) => sign,
            Marking::Sign(art, house, _) => Marking::Sign(art, house, [red, green, blue]),
            Marking::Line(ends, _) => Marking::Line(ends, [red, green, blue]),
        })
    }

    /// A tie across an edge is drawn from both ends. A mark that is off the board is not drawn.
    fn markings(self, houses: &Houses) -> [Option<Marking>; 2] {
        let (size, is_torus) = (houses.size(), houses.edges() == Edges::Torus);
        let ([from, to], paint) = match self.0 {
            Marking::Sign(_, house, _) => return [size.contains(house).then_some(self.0), None],
            Marking::Line(ends, _) if !ends.iter().all(|&end| size.contains(end)) => return [None; 2],
            Marking::Line(ends, paint) => (ends, paint),
        };
        let (direct, sides) =
            (ivec2(to.x - from.x, to.y - from.y), ivec2(size.width() as i32, size.height() as i32));
        let way = IVec2::select((2 * direct.abs()).cmpgt(sides), direct - direct.signum() * sides, direct);
        if !is_torus || way == direct {
            return [Some(self.0), None];
        }
        [[from, from.offset(way)], [to.offset(-way), to]].map(|ends| Some(Marking::Line(ends, paint)))
    }
}

/// Each system that gives marks, with its behaviour's place in the catalogue and its name.
#[derive(Resource, Default)]
pub(super) struct Markers(pub(super) Vec<(usize, &'static str, Subroutine<(), Vec<Mark>>)>);

/// What was last drawn.
#[derive(Resource, Clone, Default, PartialEq)]
pub(crate) struct Marks {
    pub(crate) markings: Vec<Marking>,
    /// The name of each system that gave any, and the colour of its first.
    pub(crate) key: Vec<(&'static str, Rgb)>,
}

/// Brings the [`Marks`] up to date. No step does, since only pictures need them.
pub(crate) fn take_marks(world: &mut World) -> Result<(), BehaviourError> {
    let Some(mut markers) = world.get_resource_mut::<Markers>().map(|mut it| std::mem::take(&mut it.0))
    else {
        return Ok(());
    };
    let mut marks = Marks::default();
    for (behaviour, name, marker) in &mut markers {
        if world.resource::<BehaviourRegistry<CityStep>>().selection().is_on(*behaviour) {
            let given = marker.call::<CityStep>((), world).unwrap_or_default();
            let paint = |&Mark(Marking::Sign(.., paint) | Marking::Line(_, paint)): &Mark| (*name, paint);
            marks.key.extend(given.first().map(paint));
            marks
                .markings
                .extend(given.into_iter().flat_map(|mark| mark.markings(world.resource())).flatten());
        }
    }
    world.insert_resource(Markers(markers));
    world.insert_resource(marks);
    world.resource_mut::<BehaviourRegistry<CityStep>>().take_fault()
}
