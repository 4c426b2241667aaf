//! Data that a behaviour keeps for each house, such as its rent.

use bevy::{prelude::*, reflect::TypeInfo};

use crate::grid::{Position, Random, Size};

/// A house that is about to be given its [`PerHouse`](super::PerHouse) value.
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

/// A way to read each kind of house data without knowing its type, for the window and tables.
#[derive(Resource, Default)]
pub(crate) struct HouseData(pub(crate) Vec<HouseDatum>);

#[derive(Clone, Copy)]
pub(crate) struct HouseDatum {
    pub(crate) name: &'static str,
    pub(crate) behaviour: &'static str,
    pub(crate) type_info: &'static TypeInfo,
    /// `None` while its behaviour is off.
    pub(crate) at: fn(&World, Position) -> Option<&dyn PartialReflect>,
}
