//! The land and the zone of every cell of a city: all of its board that no step changes.

use std::sync::Arc;

use super::{Land, Zone, census_map::CensusMap};
use crate::grid::{Colour, Size};

/// Cells are given by their places in reading order. The default is all housing, with no zones, at any size.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Terrain {
    land: Plane<Land>,
    /// A cell that stops being a house keeps its zone, and has it again if it is built on.
    zones: Plane<Option<Zone>>,
    /// The map that the zones are from.
    pub(crate) census: Option<Arc<CensusMap>>,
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

    /// The census's name for those of `colour`, if it has one.
    pub(crate) fn group_name(&self, colour: Colour) -> Option<&str> {
        self.census.as_ref()?.groups.get(colour.index()).map(String::as_str)
    }

    /// The census's name for `zone`, or else its number.
    pub(crate) fn zone_name(&self, zone: Zone) -> String {
        let named = self.census.as_ref().and_then(|census| census.zone(zone));
        named.map_or_else(|| zone.number().to_string(), |zone| zone.name.clone())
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
