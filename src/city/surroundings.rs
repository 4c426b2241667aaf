//! System parameters that find the neighbours of a house, and the empty houses near it.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{Houses, Tally};
use crate::grid::{Colour, Position};

/// Asks who lives around a house, under the city's neighbourhood and edges.
#[derive(SystemParam)]
pub struct Neighbours<'w> {
    houses: Res<'w, Houses>,
}

/// Someone who lives next door.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Neighbour {
    /// Their entity.
    pub resident: Entity,
    /// Their house.
    pub house: Position,
    /// Their colour.
    pub colour: Colour,
}

impl Neighbours<'_> {
    /// Those who live around `house`.
    pub fn of(&self, house: Position) -> impl Iterator<Item = Neighbour> {
        self.houses.around(house).filter_map(|house| {
            Some(Neighbour {
                resident: self.houses.resident_at(house)?,
                house,
                colour: self.houses.colour_at(house)?,
            })
        })
    }

    /// How many live around `house`, and how many of them have `colour`.
    pub fn tally(&self, house: Position, colour: Colour) -> Tally {
        self.houses.tally(house, colour)
    }
}

/// Asks which houses are empty.
#[derive(SystemParam)]
pub struct EmptyHouses<'w> {
    houses: Res<'w, Houses>,
}

impl EmptyHouses<'_> {
    /// Those within `distance` king's moves of `house`, nearest first, across the edges of a torus.
    pub fn near(&self, house: Position, distance: u32) -> impl Iterator<Item = Position> {
        let rings =
            (0..=distance.min(self.houses.farthest())).filter(move |_| self.houses.size().contains(house));
        rings
            .flat_map(move |ring| self.houses.ring(house, ring))
            .filter(|&house| self.houses.is_vacant(house))
    }

    /// All of them, in reading order.
    pub fn all(&self) -> impl Iterator<Item = Position> {
        self.houses.vacant()
    }
}
