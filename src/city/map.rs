//! A city's board as plain data, with no entities.

use std::fmt::{self, Write};

use super::{CityError, error::check_size};
use crate::grid::{Colour, Position, Size};

/// Who lives where, as plain data: a city to start from, or a copy of one to print or compare.
///
/// It displays as rows of `R`, `G` and spaces, each at full width and ending in a newline.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct CityMap {
    size: Size,
    houses: Vec<Option<Colour>>,
}

impl CityMap {
    /// A map on which every house is empty.
    pub fn empty(size: Size) -> Result<Self, CityError> {
        check_size(size)?;
        Ok(Self { size, houses: vec![None; size.area() as usize] })
    }

    pub(super) fn from_houses(size: Size, houses: Vec<Option<Colour>>) -> Self {
        debug_assert_eq!(houses.len() as u64, size.area());
        Self { size, houses }
    }

    /// The size of the city.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The colour of whoever lives at `house`.
    pub fn get(&self, house: Position) -> Option<Colour> {
        self.houses[self.index(house)?]
    }

    /// Fills or empties `house`.
    pub fn set(&mut self, house: Position, colour: Option<Colour>) -> Result<(), CityError> {
        let index = self.index(house).ok_or(CityError::NoSuchHouse(house))?;
        self.houses[index] = colour;
        Ok(())
    }

    /// The rows of houses, from the top.
    pub fn rows(&self) -> impl Iterator<Item = &[Option<Colour>]> {
        self.houses.chunks(self.size.width() as usize)
    }

    /// Every resident, in reading order.
    pub fn residents(&self) -> impl Iterator<Item = (Position, Colour)> {
        self.size.positions().zip(&self.houses).filter_map(|(house, &colour)| Some((house, colour?)))
    }

    fn index(&self, house: Position) -> Option<usize> {
        self.size.contains(house).then(|| house.y as usize * self.size.width() as usize + house.x as usize)
    }
}

impl fmt::Display for CityMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut line = String::new();
        for row in self.rows() {
            line.clear();
            line.extend(row.iter().map(|house| house.map_or(' ', Colour::letter)));
            f.write_str(&line)?;
            f.write_char('\n')?;
        }
        Ok(())
    }
}
