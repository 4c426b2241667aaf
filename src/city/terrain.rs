//! The land and the zone of every cell of a city: all of its board that no step changes.

use std::sync::Arc;

use super::{Land, Zone};
use crate::grid::Size;

/// Cells are given by their places in reading order. The default is all housing, with no zones, at any size.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Terrain {
    land: Plane<Land>,
    /// A cell that stops being a house keeps its zone, and has it again if it is built on.
    zones: Plane<Option<Zone>>,
}

impl Terrain {
    #[inline]
    pub(crate) fn land(&self, place: usize) -> Land {
        self.land.get(place)
    }

    #[inline]
    pub(crate) fn is_house(&self, place: usize) -> bool {
        self.land(place) == Land::Housing
    }

    /// The zone of the house there, if there is a house.
    #[inline]
    pub(crate) fn zone(&self, place: usize) -> Option<Zone> {
        self.zones.get(place).filter(|_| self.is_house(place))
    }

    /// The zone of every cell, built on or not. It is empty if there are no zones.
    pub(crate) fn zones(&self) -> &[Option<Zone>] {
        &self.zones.values
    }

    pub(crate) fn has_zones(&self) -> bool {
        self.zones.unusual > 0
    }

    /// How many cells are not houses.
    pub(crate) fn unbuilt_count(&self) -> u32 {
        self.land.unusual
    }

    /// Whether it is all housing, with no zones.
    pub(crate) fn is_plain(&self) -> bool {
        self.unbuilt_count() == 0 && !self.has_zones()
    }

    pub(super) fn set_land(self: &mut Arc<Self>, size: Size, place: usize, land: Land) {
        if self.land(place) != land {
            Arc::make_mut(self).land.set(size, place, land);
        }
    }

    pub(super) fn set_zone(self: &mut Arc<Self>, size: Size, place: usize, zone: Option<Zone>) {
        if self.zones.get(place) != zone {
            Arc::make_mut(self).zones.set(size, place, zone);
        }
    }
}

/// A value for each cell. It takes no memory while every one is the default.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
struct Plane<T> {
    values: Vec<T>,
    /// How many are not the default.
    unusual: u32,
}

impl<T: Copy + Default + PartialEq> Plane<T> {
    #[inline]
    fn get(&self, place: usize) -> T {
        self.values.get(place).copied().unwrap_or_default()
    }

    fn set(&mut self, size: Size, place: usize, value: T) {
        self.values.resize(size.area() as usize, T::default());
        let before = std::mem::replace(&mut self.values[place], value);
        self.unusual = self.unusual + u32::from(value != T::default()) - u32::from(before != T::default());
        if self.unusual == 0 {
            self.values = Vec::new();
        }
    }
}
