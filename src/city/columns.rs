//! What behaviours have added to residents and houses, as columns that can be read without knowing its types.

use bevy::{prelude::*, reflect::TypeInfo};

use super::{CityStep, HouseData, Houses, Preference, ResidentId};
use crate::{
    behaviour::{
        BehaviourRegistry,
        describe::{as_cell, fields},
    },
    grid::Position,
};

/// One value of a resident's or a house's, which is given by `Owner`.
pub(crate) struct DataColumn<Owner> {
    pub(crate) name: String,
    read: fn(&World, Owner) -> Option<&dyn PartialReflect>,
    /// `None` if it is the whole value.
    field: Option<usize>,
}

impl<Owner> DataColumn<Owner> {
    pub(crate) fn value<'a>(&self, world: &'a World, owner: Owner) -> Option<&'a dyn PartialReflect> {
        let whole = (self.read)(world, owner)?;
        self.field.map_or(Some(whole), |field| fields(whole)?.get(field).copied())
    }

    /// It is empty where there is no value. A resident that it refers to is written as their id.
    pub(crate) fn cell(&self, world: &World, owner: Owner) -> String {
        let id_of =
            |entity| world.get::<ResidentId>(entity).map(|id| id.number().to_string()).unwrap_or_default();
        self.value(world, owner).map(|value| as_cell(value, &id_of)).unwrap_or_default()
    }
}

/// The columns that the tables have anyway.
const TAKEN: [&str; 7] = ["step", "id", "x", "y", "colour", "happy", "threshold"];

type Source<'a, Owner> =
    (&'a str, &'a str, &'static TypeInfo, fn(&World, Owner) -> Option<&dyn PartialReflect>);

/// A column for each field of each of the `sources`, which begin with their behaviour and their name.
fn columns_of<'a, Owner>(
    world: &World,
    sources: impl Iterator<Item = Source<'a, Owner>>,
) -> Vec<DataColumn<Owner>> {
    let behaviours = world.resource::<BehaviourRegistry<CityStep>>();
    let is_on =
        |name| behaviours.catalogue.behaviour(name).ok().is_none_or(|it| behaviours.selection().is_on(it));
    let mut columns = Vec::new();
    for (behaviour, name, type_info, read) in sources.filter(|source| is_on(source.0)) {
        let fields: Vec<_> = match type_info {
            TypeInfo::Struct(info) => info.field_names().iter().map(|field| field.to_string()).collect(),
            TypeInfo::TupleStruct(info) => (0..info.field_len()).map(|field| field.to_string()).collect(),
            _ => Vec::new(),
        };
        let column = |name, field| (behaviour, DataColumn { name, read, field });
        if fields.len() > 1 {
            columns.extend(
                (0..).zip(fields).map(|(place, field)| column(format!("{name}_{field}"), Some(place))),
            );
        } else {
            columns.push(column(name.into(), None));
        }
    }
    let terrain = &world.resource::<Houses>().terrain;
    let of_place = [terrain.has_zones().then_some("zone"), terrain.census.is_some().then_some("group")];
    let taken = TAKEN.into_iter().chain(of_place.into_iter().flatten()).map(String::from);
    let names: Vec<_> = columns.iter().map(|(_, column)| column.name.clone()).chain(taken).collect();
    let named_apart = |(behaviour, column): (&str, DataColumn<Owner>)| {
        let is_ambiguous = names.iter().filter(|&name| *name == column.name).count() > 1;
        if is_ambiguous {
            DataColumn { name: format!("{behaviour}.{}", column.name), ..column }
        } else {
            column
        }
    };
    columns.into_iter().map(named_apart).collect()
}

/// Those of the behaviours that are on, and those that belong to no behaviour.
pub(crate) fn resident_columns(world: &World) -> Vec<DataColumn<Entity>> {
    let components = world.resource::<BehaviourRegistry<CityStep>>().extras.components();
    let sources = components.map(|(name, type_info, read)| {
        let (behaviour, name) = name.split_once('.').unwrap_or(("", name));
        (behaviour, name, type_info, read)
    });
    columns_of(world, sources)
}

pub(crate) fn house_columns(world: &World) -> Vec<DataColumn<Position>> {
    let data = world.get_resource::<HouseData>().into_iter().flat_map(|data| &data.0);
    columns_of(world, data.map(|datum| (datum.behaviour, datum.name, datum.type_info, datum.at)))
}

/// Whether residents have thresholds of their own, or are about to.
pub(crate) fn has_own_thresholds(world: &World) -> bool {
    let behaviours = world.resource::<BehaviourRegistry<CityStep>>();
    let mut preferences = world.try_query::<&Preference>();
    behaviours.catalogue.behaviour("adapting").is_ok_and(|it| behaviours.selection().is_on(it))
        || preferences.iter_mut().flat_map(|it| it.iter(world)).any(|&own| own != Preference::COMMON)
}
