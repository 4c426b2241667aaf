//! A city's board as plain data, with no entities.

use std::{
    fmt::{self, Write},
    sync::Arc,
};

use super::{CityError, Land, Mix, Zone, error::check_size, terrain::Terrain};
use crate::grid::{Colour, Position, Random, Share, Size};

/// Who lives where, and on what land, as plain data: a city to start from, or a copy of one to print or compare.
///
/// It displays as rows of `R`, `G`, spaces and the signs of [`Land`], each at full width and ending in a newline.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct CityMap {
    size: Size,
    houses: Vec<Option<Colour>>,
    pub(super) terrain: Arc<Terrain>,
}

impl CityMap {
    /// A map on which every house is empty.
    pub fn empty(size: Size) -> Result<Self, CityError> {
        check_size(size)?;
        Ok(Self::from_houses(size, vec![None; size.area() as usize], Arc::default()))
    }

    pub(super) fn from_houses(size: Size, houses: Vec<Option<Colour>>, terrain: Arc<Terrain>) -> Self {
        debug_assert_eq!(houses.len() as u64, size.area());
        Self { size, houses, terrain }
    }

    /// The size of the city.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The colour of whoever lives at `house`.
    pub fn get(&self, house: Position) -> Option<Colour> {
        self.houses[self.size.place_of(house)?]
    }

    /// Fills or empties `house`. Nobody can be put on land that is not housing.
    pub fn set(&mut self, house: Position, colour: Option<Colour>) -> Result<(), CityError> {
        let place = self.size.place_of(house).filter(|&it| colour.is_none() || self.terrain.is_house(it));
        self.houses[place.ok_or(CityError::NoSuchHouse(house))?] = colour;
        Ok(())
    }

    /// What `cell` is used for. Beyond the board it is outside the city.
    pub fn land_at(&self, cell: Position) -> Land {
        self.size.place_of(cell).map_or(Land::Outside, |place| self.terrain.land(place))
    }

    /// Changes what `cell` is used for. Whoever lived there leaves the city, unless it stays a house.
    pub fn set_land(&mut self, cell: Position, land: Land) -> Result<(), CityError> {
        let place = self.size.place_of(cell).ok_or(CityError::NoSuchHouse(cell))?;
        self.terrain.set_land(self.size, place, land);
        self.houses[place].take_if(|_| land != Land::Housing);
        Ok(())
    }

    /// The zone of `house`, if it is a house and has one.
    pub fn zone_at(&self, house: Position) -> Option<Zone> {
        self.terrain.zone(self.size.place_of(house)?)
    }

    /// Puts `house` in a zone, or in none.
    pub fn set_zone(&mut self, house: Position, zone: Option<Zone>) -> Result<(), CityError> {
        let place = self.size.place_of(house).ok_or(CityError::NoSuchHouse(house))?;
        self.terrain.set_zone(self.size, place, zone);
        Ok(())
    }

    /// The rows of houses, from the top. Land that is not housing holds `None`, as an empty house does.
    pub fn rows(&self) -> impl Iterator<Item = &[Option<Colour>]> {
        self.houses.chunks(self.size.width() as usize)
    }

    /// Every resident, in reading order.
    pub fn residents(&self) -> impl Iterator<Item = (Position, Colour)> {
        self.size.positions().zip(&self.houses).filter_map(|(house, &colour)| Some((house, colour?)))
    }

    /// The places in reading order of the empty houses.
    pub(super) fn vacancies(&self) -> impl Iterator<Item = u32> {
        let is_vacant = |&place: &usize| self.houses[place].is_none() && self.terrain.is_house(place);
        (0..self.houses.len()).filter(is_vacant).map(|place| place as u32)
    }

    /// The rows as text, with `vacant` for an empty house.
    pub(super) fn lines(&self, vacant: char) -> impl Iterator<Item = String> {
        let letter = move |place: usize| match self.terrain.land(place) {
            Land::Housing => self.houses[place].map_or(vacant, Colour::letter),
            unbuilt => unbuilt.letter(),
        };
        let width = self.size.width() as usize;
        (0..self.houses.len()).step_by(width).map(move |first| (first..first + width).map(letter).collect())
    }

    /// The same residents on another `terrain`, less any whose houses have gone.
    pub(crate) fn on_terrain(mut self, terrain: Arc<Terrain>) -> Self {
        (0..self.houses.len())
            .filter(|&place| !terrain.is_house(place))
            .for_each(|place| self.houses[place] = None);
        Self { terrain, ..self }
    }

    /// The same land with other residents, who are yet to be shuffled.
    pub(crate) fn peopled(mut self, empty: Share, mix: &Mix) -> Self {
        let houses = self.size.area() - u64::from(self.terrain.unbuilt_count());
        let counts = Colour::ALL.into_iter().zip(mix.divide((houses - empty.part_of(houses)) as u32));
        let mut colours = counts.flat_map(|(colour, count)| std::iter::repeat_n(colour, count as usize));
        for place in (0..self.houses.len()).filter(|&place| self.terrain.is_house(place)) {
            self.houses[place] = colours.next();
        }
        self
    }

    /// The board as its census has it, with each zone's residents yet to be shuffled. `None` if it has no
    /// census, or one that does not fit its zones.
    pub(crate) fn as_in_census(&self) -> Option<Self> {
        let census =
            self.terrain.census.as_ref().filter(|it| (2..=Colour::ALL.len()).contains(&it.groups.len()))?;
        let mut left: Vec<_> = census.zones.iter().map(|zone| zone.residents).collect();
        let mut map = Self::from_houses(self.size, vec![None; self.houses.len()], self.terrain.clone());
        for (place, zone) in self.terrain.zones().iter().enumerate() {
            map.terrain.set_land(self.size, place, zone.map_or(Land::Outside, |_| Land::Housing));
            let Some(zone) = zone else { continue };
            let mut colours = Colour::ALL.into_iter().zip(left.get_mut(usize::from(zone.number()) - 1)?);
            if let Some((colour, left)) = colours.find(|(_, left)| **left > 0) {
                (map.houses[place], *left) = (Some(colour), *left - 1);
            }
        }
        left.as_flattened().iter().all(|&left| left == 0).then_some(map)
    }

    /// Shuffles the residents among the houses for which `part` gives the same number, given their zone.
    pub(super) fn shuffle(&mut self, part: impl Fn(Option<Zone>) -> usize, random: &mut Random) {
        let terrain = &self.terrain;
        let homes = (0..self.houses.len()).filter(|&place| terrain.is_house(place));
        let homes = homes.map(|place| (place, part(terrain.zone(place))));
        let mut parts: Vec<Vec<_>> = Vec::new();
        for (place, part) in homes.clone() {
            parts.resize(parts.len().max(part + 1), Vec::new());
            parts[part].push(self.houses[place]);
        }
        parts.iter_mut().for_each(|part| random.shuffle(part));
        homes.for_each(|(place, part)| self.houses[place] = parts[part].pop().flatten());
    }
}

impl fmt::Display for CityMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.lines(' ').try_for_each(|line| f.write_str(&line).and_then(|()| f.write_char('\n')))
    }
}
