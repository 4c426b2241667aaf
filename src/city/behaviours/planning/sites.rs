//! Where each thing stands and how far it reaches. A resource exists while its behaviour is on.

use crate::prelude::*;

#[derive(Resource, Clone)]
pub(super) struct Schools {
    pub(super) at: Places,
    pub(super) reach: u32,
}

#[derive(Resource, Clone)]
pub(super) struct Parks {
    pub(super) at: Places,
    pub(super) reach: u32,
}

#[derive(Resource, Clone)]
pub(super) struct Blocks {
    pub(super) at: Places,
    pub(super) reach: u32,
    /// How many colours share the houses.
    pub(super) colours: u32,
}

#[derive(Resource, Clone, Default)]
pub(super) struct Bridges {
    pub(super) at: Places,
}

impl Blocks {
    /// Unlike the others, a block is square.
    pub(super) fn contain(&self, house: Position) -> bool {
        self.at.iter().any(|it| it.x.abs_diff(house.x).max(it.y.abs_diff(house.y)) <= self.reach)
    }
}

/// The houses of the squares that go `reach` cells each way from `places`, in reading order.
pub(super) fn houses_about(places: &[Position], reach: u32, houses: &Houses) -> Vec<Position> {
    let span = -(reach as i32)..=reach as i32;
    let offsets = || span.clone().flat_map(|y| span.clone().map(move |x| ivec2(x, y)));
    let cells = places.iter().flat_map(|place| offsets().map(|offset| place.offset(offset)));
    let mut found: Vec<_> = cells.filter(|&cell| houses.land_at(cell) == Land::Housing).collect();
    found.sort_unstable();
    found.dedup();
    found
}

/// The houses that `places` [reach](Places::reach), in reading order.
pub(super) fn houses_near(places: &Places, reach: u32, houses: &Houses) -> Vec<Position> {
    houses_about(places, reach, houses).into_iter().filter(|&house| places.reach(house, reach)).collect()
}

/// A `sign` at each of `places`, and a border around the houses that they serve.
pub(super) fn draw(
    places: &Places,
    sign: Sign,
    served: &[Position],
    [red, green, blue]: [u8; 3],
) -> Vec<Mark> {
    let border = Mark::border(served).into_iter().map(|mark| mark.painted(red, green, blue));
    border.chain(places.iter().map(|&place| Mark::sign(place, sign))).collect()
}
