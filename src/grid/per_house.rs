//! Data that a behaviour keeps for each house, such as its rent.

use std::ops::{Index, IndexMut};

use bevy::prelude::*;

use super::{Keepable, Keeper, Position, Random, Size};

/// One `T` for every house, such as its rent. [`Behaviour::house_data`](crate::behaviour::Behaviour::house_data)
/// makes it.
///
/// Indexing panics for a position that is not in the city.
#[derive(Resource, Clone, Debug, Reflect)]
pub struct PerHouse<T: Keepable> {
    width: u32,
    values: Vec<T>,
}

/// A house that is about to be given its [`PerHouse`] value.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Lot {
    /// Where it is.
    pub house: Position,
    /// The size of the city.
    pub size: Size,
    /// Random numbers of its own.
    pub random: Random,
}

impl<T: Keepable> PerHouse<T> {
    /// How snapshots keep it.
    pub(crate) fn keeper() -> Keeper {
        let mut keeper = Keeper::of_resource::<Self>(|_| ());
        keeper.fits =
            |saved, room| saved.downcast_ref::<Self>().zip(room.size).is_some_and(|(it, size)| it.fits(size));
        keeper
    }

    pub(crate) fn new(size: Size, values: Vec<T>) -> Self {
        Self { width: size.width(), values }
    }

    /// The value of `house`, if there is such a house.
    pub fn get(&self, house: Position) -> Option<&T> {
        self.values.get(self.place(house))
    }

    /// Every house and its value, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = (Position, &T)> {
        houses(self.width).zip(&self.values)
    }

    /// As [`iter`](Self::iter), to change them.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = (Position, &mut T)> {
        houses(self.width).zip(&mut self.values)
    }

    fn fits(&self, size: Size) -> bool {
        (self.width, self.values.len() as u64) == (size.width(), size.area())
    }

    fn place(&self, house: Position) -> usize {
        let is_in_city = (house.x as u32) < self.width && house.y >= 0;
        if is_in_city { house.y as usize * self.width as usize + house.x as usize } else { usize::MAX }
    }
}

fn houses(width: u32) -> impl Iterator<Item = Position> {
    (0..).flat_map(move |y| (0..width as i32).map(move |x| Position::new(x, y)))
}

impl<T: Keepable> Index<Position> for PerHouse<T> {
    type Output = T;

    fn index(&self, house: Position) -> &T {
        &self.values[self.place(house)]
    }
}

impl<T: Keepable> IndexMut<Position> for PerHouse<T> {
    fn index_mut(&mut self, house: Position) -> &mut T {
        let place = self.place(house);
        &mut self.values[place]
    }
}

/// A way to read each kind of house data without knowing its type, for the window.
#[derive(Resource, Default)]
pub(crate) struct HouseData(pub(crate) Vec<HouseDatum>);

#[derive(Clone, Copy)]
pub(crate) struct HouseDatum {
    pub(crate) name: &'static str,
    /// `None` while its behaviour is off.
    pub(crate) at: fn(&World, Position) -> Option<&dyn PartialReflect>,
}
