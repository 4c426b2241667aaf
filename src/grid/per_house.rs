//! A value for each house or cell of a board.

use std::ops::{Index, IndexMut};

use bevy::prelude::*;

use super::{Keepable, Position, Size, SnapshotCodec};

/// One `T` for every house, such as its rent. [`Behaviour::house_data`](crate::behaviour::Behaviour::house_data)
/// makes it.
///
/// Indexing panics for a position that is not in the city.
#[derive(Resource, Clone, Debug, Reflect)]
pub struct PerHouse<T: Keepable> {
    width: u32,
    values: Vec<T>,
}

impl<T: Keepable> PerHouse<T> {
    /// How snapshots keep it.
    pub(crate) fn codec() -> SnapshotCodec {
        let mut codec = SnapshotCodec::of_resource::<Self>(|_| ());
        codec.fits =
            |saved, room| saved.downcast_ref::<Self>().zip(room.size).is_some_and(|(it, size)| it.fits(size));
        codec
    }

    pub(crate) fn new(size: Size, values: Vec<T>) -> Self {
        Self { width: size.width(), values }
    }

    /// The size of the board.
    pub fn size(&self) -> Size {
        Size::new(self.width, self.values.len() as u32 / self.width.max(1)).unwrap_or(Size::CLASSIC)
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
