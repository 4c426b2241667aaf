//! What a cell of a city is used for, and the zone that it lies in.

use std::{fmt, num::NonZeroU16};

/// What a cell of the city is used for. Nobody lives on any but [`Housing`](Self::Housing), or moves there,
/// and it counts for nothing as a neighbour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Land {
    /// A house, empty or not.
    #[default]
    Housing,
    /// Printed `~`.
    Water,
    /// Printed `^`.
    Park,
    /// Beyond the city's limits. Printed `_`.
    Outside,
}

impl Land {
    pub(crate) const UNBUILT: [Self; 3] = [Self::Water, Self::Park, Self::Outside];

    /// What stands for it on a printed board, where nobody lives.
    pub(crate) const fn letter(self) -> char {
        [' ', '~', '^', '_'][self as usize]
    }

    pub(crate) fn unbuilt_from_letter(letter: char) -> Option<Self> {
        Self::UNBUILT.into_iter().find(|land| land.letter() == letter)
    }
}

impl fmt::Display for Land {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["a house", "water", "a park", "outside the city"][*self as usize])
    }
}

/// A district, such as a census tract. Segregation is measured over zones where a city has any.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Zone(NonZeroU16);

impl Zone {
    /// Zones are numbered from 1, so 0 gives `None`.
    pub fn new(number: u16) -> Option<Self> {
        NonZeroU16::new(number).map(Self)
    }

    /// Its number. In a city from a map, that is its place in the file.
    pub const fn number(self) -> u16 {
        self.0.get()
    }

    /// The place of `zone` in a list that begins with the houses that are in none.
    pub(crate) fn index(zone: Option<Self>) -> usize {
        zone.map_or(0, |zone| zone.number().into())
    }
}
