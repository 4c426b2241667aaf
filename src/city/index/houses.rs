//! `Houses`: who lives where, which houses are empty, and which are next to which.

use std::sync::Arc;

use bevy::{ecs::change_detection::Tick, prelude::*};

use super::{occupants::Occupants, stencil::Stencil};
use crate::{
    city::{CityMap, Land, Metric, Tally, Zone, terrain::Terrain},
    grid::{Colour, Edges, Neighbourhood, Position, Size},
};

/// The index of the city: who lives where, and which houses are empty.
///
/// It is derived from the residents' components. It is exact between system sets.
#[derive(Resource, Debug)]
pub struct Houses {
    size: Size,
    edges: Edges,
    neighbourhood: Neighbourhood,
    /// The neighbourhood's offsets, listed once because they are used so often.
    offsets: Vec<IVec2>,
    stencil: Stencil,
    /// One [`code`] a house, in reading order: the plane on which neighbours are counted.
    ///
    /// Land that is not housing is [`EMPTY`] here, so that counting need not know of it.
    pub(crate) codes: Vec<u8>,
    pub(crate) terrain: Arc<Terrain>,
    pub(crate) occupants: Occupants,
    /// Empty houses in the order that random moves have left them, or `None` for reading order.
    ///
    /// Any other edit forgets the order. Otherwise the future would depend on the order of
    /// edits, and so on the order of whatever query made them.
    pub(crate) vacancies: Option<Vec<u32>>,
    populations: [u32; Colour::ALL.len()],
    pub(crate) revision: u64,
    /// The change tick of the last bulk relocation, whose writes to `Position` need no checking.
    pub(crate) relocated_at: Tick,
}

/// The [`code`] of an empty house.
pub(crate) const EMPTY: u8 = 0;

const fn code(colour: Colour) -> u8 {
    colour.index() as u8 + 1
}

fn colour_of(code: u8) -> Option<Colour> {
    Colour::ALL.get(usize::from(code).wrapping_sub(1)).copied()
}

/// The place in reading order of a house that is known to be in a city of this `width`.
#[inline(always)]
pub(crate) const fn index_of(house: Position, width: u32) -> u32 {
    (house.y as u32).wrapping_mul(width).wrapping_add(house.x as u32)
}

/// The inverse of [`index_of`], by a multiplication, since a division for each move is measurably slower.
#[inline(always)]
pub(crate) fn house_finder(width: u32) -> impl Fn(u32) -> Position + Copy {
    let reciprocal = (1u64 << 63).div_ceil(width.into());
    move |index| {
        let y = ((u128::from(index) * u128::from(reciprocal)) >> 63) as u32;
        Position::new(index.wrapping_sub(y.wrapping_mul(width)) as i32, y as i32)
    }
}

impl Default for Houses {
    fn default() -> Self {
        Self::new(Size::CLASSIC, Edges::Torus, Neighbourhood::Moore)
    }
}

impl Houses {
    /// The size of the board.
    pub fn size(&self) -> Size {
        self.size
    }

    /// A torus or walls.
    pub fn edges(&self) -> Edges {
        self.edges
    }

    /// Who counts as a neighbour.
    pub fn neighbourhood(&self) -> Neighbourhood {
        self.neighbourhood
    }

    /// Whoever lives at `house`.
    pub fn resident_at(&self, house: Position) -> Option<Entity> {
        let index = self.index(house)?;
        (self.codes[index] != EMPTY).then(|| self.occupants.by_house()[index])
    }

    /// The colour of whoever lives at `house`.
    pub fn colour_at(&self, house: Position) -> Option<Colour> {
        colour_of(self.codes[self.index(house)?])
    }

    /// Whether `house` is a house, and nobody lives there.
    pub fn is_vacant(&self, house: Position) -> bool {
        self.index(house).is_some_and(|index| self.is_vacant_at(index))
    }

    /// What `cell` is used for. Beyond the board it is outside the city.
    #[inline]
    pub fn land_at(&self, cell: Position) -> Land {
        self.index(cell).map_or(Land::Outside, |index| self.terrain.land(index))
    }

    /// The zone of `house`, if it is a house and has one.
    pub fn zone_at(&self, house: Position) -> Option<Zone> {
        self.terrain.zone(self.index(house)?)
    }

    /// The cell `offset` away from `house`, whatever its land: across the edge of a torus, or none beyond a wall.
    pub fn beside(&self, house: Position, offset: IVec2) -> Option<Position> {
        let position = house.offset(offset);
        if self.size.contains(position) {
            Some(position)
        } else {
            (self.edges == Edges::Torus).then(|| self.size.wrap(position))
        }
    }

    /// The houses that neighbour `house`, empty or not.
    pub fn around(&self, house: Position) -> impl Iterator<Item = Position> {
        self.offsets
            .iter()
            .filter_map(move |&offset| self.beside(house, offset))
            .filter(|&it| self.is_house(it))
    }

    /// The Chebyshev distance (a diagonal step counts as one), across the edges of a torus.
    pub fn distance(&self, one: Position, other: Position) -> u32 {
        self.distance_by(one, other, Metric::King)
    }

    /// As [`distance`](Self::distance), by any `metric`.
    pub fn distance_by(&self, one: Position, other: Position, metric: Metric) -> u32 {
        metric.of(self.gap(one.x, other.x, self.size.width()), self.gap(one.y, other.y, self.size.height()))
    }

    /// Every resident and their house, in reading order, which no query promises.
    pub fn residents(&self) -> impl Iterator<Item = (Position, Entity)> {
        let houses = self.size.positions().zip(&self.codes).zip(self.occupants.by_house());
        houses.filter_map(|((house, &code), &resident)| (code != EMPTY).then_some((house, resident)))
    }

    /// The empty houses, in reading order.
    pub fn vacant(&self) -> impl Iterator<Item = Position> {
        self.size
            .positions()
            .enumerate()
            .filter_map(|(index, house)| self.is_vacant_at(index).then_some(house))
    }

    /// How many houses are empty.
    pub fn vacant_count(&self) -> u32 {
        self.codes.len() as u32 - self.terrain.unbuilt_count() - self.population()
    }

    /// How many residents there are.
    pub fn population(&self) -> u32 {
        self.populations.iter().sum()
    }

    /// How many residents have `colour`.
    pub fn population_of(&self, colour: Colour) -> u32 {
        self.populations[colour.index()]
    }

    /// A copy of the board.
    pub fn map(&self) -> CityMap {
        CityMap::from_houses(
            self.size,
            self.codes.iter().map(|&code| colour_of(code)).collect(),
            self.terrain.clone(),
        )
    }

    #[inline]
    pub(crate) fn is_house(&self, cell: Position) -> bool {
        self.land_at(cell) == Land::Housing
    }

    #[inline]
    fn is_vacant_at(&self, index: usize) -> bool {
        self.codes[index] == EMPTY && self.terrain.is_house(index)
    }

    /// How many live around `house`, and how many of them have `colour`.
    #[inline]
    pub(crate) fn tally(&self, house: Position, colour: Colour) -> Tally {
        let one_by_one = || Tally::of(colour, self.around(house).filter_map(|house| self.colour_at(house)));
        let corner = self.stencil.corner(house, self.size);
        corner.map_or_else(one_by_one, |corner| self.stencil.tally(&self.codes[corner..], code(colour)))
    }

    /// Every resident's tally, in reading order.
    pub(crate) fn tallies(&self) -> impl Iterator<Item = Tally> {
        self.size.positions().filter_map(|house| Some(self.tally(house, self.colour_at(house)?)))
    }

    /// A number that changes whenever the board or its shape does.
    pub(crate) fn revision(&self) -> u64 {
        self.revision
    }

    /// The distance between two columns, or two rows, of a side of this `length`.
    #[inline]
    pub(crate) fn gap(&self, one: i32, other: i32, length: u32) -> u32 {
        let direct = one.abs_diff(other);
        if self.edges != Edges::Torus {
            return direct;
        }
        let direct = if direct < length { direct } else { direct % length };
        direct.min(length - direct)
    }

    #[inline]
    pub(crate) fn are_neighbours(&self, one: Position, other: Position) -> bool {
        let down = self.gap(one.y, other.y, self.size.height());
        down <= self.neighbourhood.radius()
            && self
                .neighbourhood
                .contains(IVec2::new(self.gap(one.x, other.x, self.size.width()) as i32, down as i32))
    }

    /// The distance past which there is no house, wherever one starts.
    pub(crate) fn farthest(&self) -> u32 {
        let longest = self.size.width().max(self.size.height());
        if self.edges == Edges::Torus { longest / 2 } else { longest - 1 }
    }

    /// The houses at exactly `distance` from `centre`, each once.
    pub(crate) fn ring(&self, centre: Position, distance: u32) -> impl Iterator<Item = Position> {
        // Offsets stop at the walls, or half way round a torus so that no house comes twice.
        let reach = |at: i32, length: u32| {
            let (length, distance) = (length as i32, distance as i32);
            let (back, forth) = match self.edges {
                Edges::Torus => ((length - 1) / 2, length / 2),
                _ => (at, length - 1 - at),
            };
            -back.min(distance)..=forth.min(distance)
        };
        let (across, distance) = (reach(centre.x, self.size.width()), distance as i32);
        reach(centre.y, self.size.height()).flat_map(move |y| {
            let is_side = y.abs() == distance;
            let (first, stride) =
                if is_side { (*across.start(), 1) } else { (-distance, 2 * distance as usize) };
            let least = *across.start();
            let columns = (first..=*across.end()).step_by(stride).filter(move |&x| x >= least);
            columns.filter_map(move |x| self.beside(centre, IVec2::new(x, y)))
        })
    }

    fn new(size: Size, edges: Edges, neighbourhood: Neighbourhood) -> Self {
        Self {
            size,
            edges,
            neighbourhood,
            offsets: neighbourhood.offsets().collect(),
            stencil: Stencil::new(size.width() as usize, neighbourhood),
            codes: vec![EMPTY; size.area() as usize],
            terrain: default(),
            occupants: Occupants::new(size.area() as usize),
            vacancies: None,
            populations: default(),
            revision: 0,
            relocated_at: Tick::new(0),
        }
    }

    pub(crate) fn clear(&mut self, size: Size, edges: Edges, neighbourhood: Neighbourhood) {
        *self = Self { revision: self.revision + 1, ..Self::new(size, edges, neighbourhood) };
    }

    /// Replaces the board with `map`. The caller must then add its residents to `occupants`.
    pub(crate) fn refill(&mut self, map: &CityMap, edges: Edges, neighbourhood: Neighbourhood) {
        self.clear(map.size(), edges, neighbourhood);
        self.terrain = map.terrain.clone();
        for (codes, row) in self.codes.chunks_mut(map.size().width() as usize).zip(map.rows()) {
            codes.iter_mut().zip(row).for_each(|(slot, house)| *slot = house.map_or(EMPTY, code));
        }
        let count_in =
            |codes: &[u8], colour| codes.iter().fold(0u8, |sum, &one| sum + u8::from(one == code(colour)));
        self.populations = Colour::ALL
            .map(|colour| self.codes.chunks(224).map(|codes| u32::from(count_in(codes, colour))).sum());
    }

    /// The places in reading order of the houses that hold `colour`, or anyone.
    pub(crate) fn homes(&self, colour: Option<Colour>) -> Vec<u32> {
        match colour {
            Some(colour) => self.places_where(self.population_of(colour), |found| found == code(colour)),
            None => self.places_where(self.population(), |found| found != EMPTY),
        }
    }

    /// The places of the `count` houses whose codes are wanted.
    fn places_where(&self, count: u32, is_wanted: impl Fn(u8) -> bool) -> Vec<u32> {
        if count == 0 {
            return Vec::new();
        }
        // Always writing and sometimes advancing avoids a branch that cannot be predicted.
        let (mut places, mut found) = (vec![0; count as usize + 1], 0);
        for (index, &code) in self.codes.iter().enumerate() {
            places[found] = index as u32;
            found += usize::from(is_wanted(code));
        }
        places.truncate(found);
        places
    }

    pub(crate) fn reshape(&mut self, edges: Edges, neighbourhood: Neighbourhood) {
        (self.edges, self.neighbourhood) = (edges, neighbourhood);
        (self.offsets, self.stencil) =
            (neighbourhood.offsets().collect(), Stencil::new(self.size.width() as usize, neighbourhood));
        self.revision += 1;
    }

    pub(crate) fn index(&self, house: Position) -> Option<usize> {
        self.size.contains(house).then(|| index_of(house, self.size.width()) as usize)
    }

    /// Moves `resident` into `house`, and returns false if it is taken or does not exist.
    pub(crate) fn occupy(&mut self, house: Position, resident: Entity, colour: Colour) -> bool {
        let Some(index) = self.index(house).filter(|&index| self.is_vacant_at(index)) else {
            return false;
        };
        self.codes[index] = code(colour);
        self.occupants.by_house_mut()[index] = resident;
        self.populations[colour.index()] += 1;
        self.note_edit();
        true
    }

    pub(crate) fn vacate(&mut self, house: Position) {
        if let (Some(index), Some(colour)) = (self.index(house), self.colour_at(house)) {
            self.codes[index] = EMPTY;
            self.populations[colour.index()] -= 1;
            self.note_edit();
        }
    }

    /// Changes the land of `cell`, unless someone lives there.
    pub(crate) fn set_land(&mut self, cell: Position, land: Land) {
        if let Some(index) = self.index(cell).filter(|&index| self.codes[index] == EMPTY) {
            self.terrain.set_land(self.size, index, land);
            self.note_edit();
        }
    }

    pub(crate) fn set_zone(&mut self, house: Position, zone: Option<Zone>) {
        if let Some(index) = self.index(house) {
            self.terrain.set_zone(self.size, index, zone);
            self.revision += 1;
        }
    }

    fn note_edit(&mut self) {
        self.vacancies = None;
        self.revision += 1;
    }

    /// The place of `house` in reading order.
    pub(crate) fn number_of(&self, house: Position) -> u32 {
        index_of(house, self.size.width())
    }

    pub(crate) fn position_of(&self, number: u32) -> Position {
        Position::new((number % self.size.width()) as i32, (number / self.size.width()) as i32)
    }

    /// The numbers of the empty houses, for the moving rule to choose from and update.
    pub(crate) fn vacancies_mut(&mut self) -> &mut [u32] {
        let vacancies = self.take_vacancies();
        self.vacancies.insert(vacancies)
    }

    /// Follows a move that the moving rule has already entered among the vacancies.
    pub(crate) fn record_move(&mut self, from: u32, to: u32) {
        self.codes.swap(from as usize, to as usize);
        self.occupants.by_house_mut().swap(from as usize, to as usize);
        self.revision += 1;
    }

    /// Takes out the list of vacancies. The caller must put it back.
    pub(crate) fn take_vacancies(&mut self) -> Vec<u32> {
        self.vacancies.take().unwrap_or_else(|| {
            let mut places =
                self.places_where(self.codes.len() as u32 - self.population(), |code| code == EMPTY);
            places.retain(|&place| self.terrain.is_house(place as usize));
            places
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_multiplication_divides_exactly() {
        for width in [1, 2, 3, 7, 50, 1000, 4096, 4999, 8_333_333, 25_000_000] {
            for index in [0, width - 1, width, 25_000_000 / width * width - 1, 24_999_999, u32::MAX >> 1] {
                assert_eq!(
                    house_finder(width)(index),
                    Position::new((index % width) as i32, (index / width) as i32)
                );
            }
        }
    }
}
