//! How many residents of each colour live in each zone, or in each block.

use std::collections::BTreeMap;

use super::{Houses, Zone};
use crate::grid::{Colour, Position};

pub(crate) type ByColour = [u32; Colour::ALL.len()];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct ZoneCount {
    pub(crate) houses: u32,
    pub(crate) residents: ByColour,
}

impl ZoneCount {
    pub(crate) fn share_of(&self, colour: Colour) -> Option<f64> {
        let everyone: u32 = self.residents.iter().sum();
        (everyone > 0).then(|| f64::from(self.residents[colour.index()]) / f64::from(everyone))
    }
}

/// By [`Zone::index`], so the first is of the houses that are in no zone.
pub(crate) fn count_zones(houses: &Houses) -> Vec<ZoneCount> {
    let highest = houses.terrain.zones().iter().max().copied().flatten();
    let mut counts = vec![ZoneCount::default(); Zone::index(highest) + 1];
    for house in houses.size().positions().filter(|&cell| houses.is_house(cell)) {
        let count = &mut counts[Zone::index(houses.zone_at(house))];
        count.houses += 1;
        houses.colour_at(house).into_iter().for_each(|colour| count.residents[colour.index()] += 1);
    }
    counts
}

/// The zones or blocks over which segregation is measured: each make-up, and how many have it. No index depends
/// on where they lie, and a million blocks have few make-ups.
#[derive(Default)]
pub(crate) struct Districts(pub(super) BTreeMap<ByColour, u32>);

impl Districts {
    /// The houses that are in no zone are one more.
    pub(crate) fn of_zones(houses: &Houses) -> Self {
        count_zones(houses).into_iter().map(|zone| zone.residents).collect()
    }

    /// The zones, or if there are none, blocks of this `side`.
    pub(crate) fn of(houses: &Houses, side: u32) -> Self {
        if houses.terrain.has_zones() {
            return Self::of_zones(houses);
        }
        let size = houses.size();
        let blocks_from = |top: u32| {
            let mut blocks = vec![ByColour::default(); size.width().div_ceil(side) as usize];
            for y in top..size.height().min(top.saturating_add(side)) {
                for x in 0..size.width() {
                    if let Some(colour) = houses.colour_at(Position::new(x as i32, y as i32)) {
                        blocks[(x / side) as usize][colour.index()] += 1;
                    }
                }
            }
            blocks
        };
        (0..size.height()).step_by(side as usize).flat_map(blocks_from).collect()
    }
}

impl FromIterator<ByColour> for Districts {
    fn from_iter<I: IntoIterator<Item = ByColour>>(districts: I) -> Self {
        let mut counted = Self::default();
        districts.into_iter().for_each(|residents| *counted.0.entry(residents).or_default() += 1);
        counted
    }
}
