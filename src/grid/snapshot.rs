//! The part of a snapshot that users add: their own components and resources.

use std::{any::TypeId, collections::BTreeMap, sync::Arc};

use bevy::{
    prelude::*,
    reflect::{
        ReflectRef, Reflectable, TypeInfo, TypeRegistry,
        serde::{TypedReflectDeserializer, TypedReflectSerializer},
    },
};
use serde::de::DeserializeSeed;
use serde_json::value::{RawValue, to_raw_value};

use super::{
    Size,
    entity_map::{EntityMap, Spelling, can_hold_entities, is_beyond, map_entities, restored_entity},
};
use crate::platform::warn_once;

/// State that snapshots and saved worlds can hold. Derive `Clone` and `Reflect` to get it.
///
/// It may hold the [`Entity`] of a resident or a live cell. A restore spawns them anew, and puts the new
/// entity in the old one's place.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be rewound or saved",
    note = "add `#[derive(Clone, Reflect)]` to it"
)]
pub trait Keepable: Clone + FromReflect + Reflectable {}

#[diagnostic::do_not_recommend]
impl<T: Clone + FromReflect + Reflectable> Keepable for T {}

/// The components of some cells, each by its owner's place in a list of them all.
type Owned<C> = Vec<(u32, C)>;

/// A component or resource of a user's that cannot go into a world or a file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ExtraError {
    /// The world has nothing of this name registered.
    #[error("it holds \"{0}\", which this program has not registered: it needs the plugin that keeps it")]
    Unknown(String),
    /// What has this name is not of the registered type, or not for this board.
    #[error("its \"{0}\" is not what this program keeps under that name: {1}")]
    Unreadable(String, String),
    /// What has this name would not read back.
    #[error("\"{0}\" cannot be saved: {1}")]
    Unwritable(String, String),
    /// The file that it came from is not as it was saved, for this reason.
    #[error("the saved world is damaged: {0}")]
    Damaged(String),
}

#[derive(Clone)]
enum Held {
    Live(Arc<dyn Reflect>, SnapshotCodec),
    /// From a file, and so of no type until a world says which.
    Written(Arc<RawValue>),
}

/// The saved values of the registered components and resources that were present, by name.
#[derive(Clone, Default)]
pub(crate) struct Extras {
    values: BTreeMap<String, Held>,
    check: Option<Check>,
}

/// [`Extras`] as a file holds them.
pub(crate) type Written = BTreeMap<String, Box<RawValue>>;

type Check = Arc<dyn Fn(&Written) -> Result<(), String> + Send + Sync>;

impl Extras {
    pub(crate) fn from_json(values: Written) -> Self {
        let values = values.into_iter().map(|(name, json)| (name, Held::Written(json.into())));
        Self { values: values.collect(), check: None }
    }

    /// Sets a `check` that the values must pass once they have been deserialised and serialised again.
    pub(crate) fn checked_by(self, check: Check) -> Self {
        Self { check: Some(check), ..self }
    }

    pub(crate) fn to_json(&self) -> Result<Written, ExtraError> {
        let write = |saved: &Held| match saved {
            Held::Written(json) => Ok((**json).to_owned()),
            Held::Live(value, codec) => {
                let types = (codec.types)();
                let json = to_raw_value(&TypedReflectSerializer::with_processor(
                    (**value).as_partial_reflect(),
                    &types,
                    &Spelling,
                ));
                let json = json.map_err(|error| error.to_string())?;
                // JSON writes a number that is not finite as null, which would be found only on loading.
                let is_sound = !json.get().contains("null") || (codec.read)(&json, &types).is_ok();
                if is_sound { Ok(json) } else { Err("it holds a number that is not finite".to_owned()) }
            }
        };
        let named = |(name, saved): (&String, _)| {
            Ok((name.clone(), write(saved).map_err(|cause| ExtraError::Unwritable(name.clone(), cause))?))
        };
        self.values.iter().map(named).collect()
    }

    /// Roughly the memory that they take.
    pub(crate) fn bytes(&self) -> u64 {
        let bytes = |saved: &Held| match saved {
            Held::Live(value, _) => bytes_of((**value).as_partial_reflect()),
            Held::Written(json) => json.get().len(),
        };
        self.values.values().map(bytes).sum::<usize>() as u64
    }
}

/// Estimates the size of a list or a map from its first item.
fn bytes_of(value: &dyn PartialReflect) -> usize {
    let beyond = |field| bytes_of(field) - size_of_val(field);
    size_of_val(value)
        + match value.reflect_ref() {
            ReflectRef::List(items) => items.len() * items.get(0).map_or(0, bytes_of),
            ReflectRef::Set(items) => items.len() * items.iter().next().map_or(0, bytes_of),
            ReflectRef::Map(items) => {
                items.len() * items.iter().next().map_or(0, |(key, it)| bytes_of(key) + bytes_of(it))
            }
            ReflectRef::Struct(fields) => {
                (0..fields.field_len()).filter_map(|at| fields.field_at(at)).map(beyond).sum()
            }
            ReflectRef::TupleStruct(fields) => fields.iter_fields().map(beyond).sum(),
            ReflectRef::Tuple(fields) => fields.iter_fields().map(beyond).sum(),
            _ => 0,
        }
}

/// What a saved value has to fit: how many residents, live cells or agents there are, and the board's size.
#[derive(Clone, Copy)]
pub(crate) struct SnapshotBounds {
    pub(crate) cells: u64,
    pub(crate) size: Option<Size>,
}

/// The components and resources that one model's snapshots hold beyond its own.
///
/// Entities do not outlive a restore, so a component is saved by its owner's place in a list of
/// cells that the model can make again.
#[derive(Clone, Default)]
pub(crate) struct ExtrasRegistry(BTreeMap<String, SnapshotCodec>);

/// How one type is kept.
#[derive(Clone, Copy)]
pub(crate) struct SnapshotCodec {
    capture: fn(&World, &[Entity]) -> Option<Box<dyn Reflect>>,
    /// Clones a value, if its type can hold entities.
    copy_to_map: Option<fn(&dyn Reflect) -> Option<Box<dyn Reflect>>>,
    restore: fn(&mut World, &[Entity], &dyn Reflect),
    /// Leaves the state as in a fresh world.
    renew: fn(&mut World),
    /// Whether a value is of this type, and could have come from such a board.
    pub(crate) fits: fn(&dyn Reflect, SnapshotBounds) -> bool,
    types: fn() -> TypeRegistry,
    read: fn(&RawValue, &TypeRegistry) -> Result<Arc<dyn Reflect>, String>,
    /// `None` for a resource.
    component: Option<(&'static TypeInfo, ComponentOf)>,
}

pub(crate) type ComponentOf = fn(&World, Entity) -> Option<&dyn PartialReflect>;

fn types_of<T: Keepable>() -> TypeRegistry {
    let mut types = TypeRegistry::new();
    types.register::<T>();
    types
}

fn read<T: Keepable>(json: &RawValue, types: &TypeRegistry) -> Result<T, String> {
    let registration = types.get(TypeId::of::<T>()).ok_or("its type is not registered")?;
    let value =
        TypedReflectDeserializer::with_processor(registration, types, &mut Spelling).deserialize(json);
    let value = value.map_err(|error| error.to_string())?;
    T::from_reflect(&*value).ok_or("a field is missing".into())
}

fn copy_to_map<T: Keepable>() -> Option<fn(&dyn Reflect) -> Option<Box<dyn Reflect>>> {
    can_hold_entities(&types_of::<T>()).then_some(|saved| Some(Box::new(saved.downcast_ref::<T>()?.clone())))
}

impl SnapshotCodec {
    pub(crate) fn of_component<C: Component + Keepable>() -> Self {
        Self {
            capture: |world, cells| {
                world.component_id::<C>()?;
                let owned = |(place, &cell)| Some((place, world.get::<C>(cell)?.clone()));
                let values: Owned<C> = (0..).zip(cells).filter_map(owned).collect();
                (!values.is_empty()).then(|| Box::new(values) as _)
            },
            copy_to_map: copy_to_map::<Owned<C>>(),
            restore: |world, cells, saved| {
                let values = saved.downcast_ref::<Owned<C>>().into_iter().flatten();
                world.insert_batch(
                    values.filter_map(|(place, value)| Some((*cells.get(*place as usize)?, value.clone()))),
                );
            },
            renew: |_| (),
            fits: |saved, room| {
                let values = saved.downcast_ref::<Owned<C>>();
                values.is_some_and(|values| values.iter().all(|&(place, _)| u64::from(place) < room.cells))
            },
            types: types_of::<Owned<C>>,
            read: |json, types| {
                // One at a time, since a dynamic value takes many times the memory of its concrete type.
                let values: Owned<&RawValue> =
                    serde_json::from_str(json.get()).map_err(|error| error.to_string())?;
                let values = values.into_iter().map(|(place, json)| Ok((place, read::<C>(json, types)?)));
                Ok(Arc::new(values.collect::<Result<Owned<C>, String>>()?))
            },
            component: Some((C::type_info(), |world, cell| Some(world.get::<C>(cell)?))),
        }
    }

    pub(crate) fn of_resource<R: Resource + Keepable>(renew: fn(&mut World)) -> Self {
        Self {
            capture: |world, _| Some(Box::new(world.get_resource::<R>()?.clone())),
            copy_to_map: copy_to_map::<R>(),
            restore: |world, _, saved| {
                saved.downcast_ref::<R>().into_iter().for_each(|value| world.insert_resource(value.clone()));
            },
            renew,
            fits: |saved, _| saved.is::<R>(),
            types: types_of::<R>,
            read: |json, types| Ok(Arc::new(read::<R>(json, types)?)),
            component: None,
        }
    }

    /// Whether every entity in a `value` from a file stands for one of the snapshot's entities.
    fn finds_its_entities(&self, source: &Held, value: &dyn Reflect, room: SnapshotBounds) -> bool {
        let copy = self.copy_to_map.filter(|_| matches!(source, Held::Written(_)));
        let mut are_found = true;
        if let Some(mut copy) = copy.and_then(|copy| copy(value)) {
            map_entities(copy.as_partial_reflect_mut(), &mut |held| {
                are_found &= !is_beyond(held, room.cells);
                held
            });
        }
        are_found
    }
}

/// Saved values that a world has been found to have a place for.
#[derive(Default)]
pub(crate) struct Accepted(BTreeMap<String, Arc<dyn Reflect>>);

impl ExtrasRegistry {
    pub(crate) fn keep(&mut self, name: &str, codec: SnapshotCodec) {
        let is_new = self.0.insert(name.into(), codec).is_none();
        assert!(is_new, "two things are kept in snapshots as \"{name}\": give each its own name");
    }

    pub(crate) fn forget_those_of(&mut self, behaviour: &str) {
        self.0.retain(|name, _| name.split_once('.').is_none_or(|(owner, _)| owner != behaviour));
    }

    pub(crate) fn capture(&self, world: &World, cells: &[Entity]) -> Extras {
        let mut entity_map = None;
        let saved = |(name, codec): (&String, &SnapshotCodec)| {
            let (mut value, mut has_stranger) = ((codec.capture)(world, cells)?, false);
            if codec.copy_to_map.is_some() {
                let entity_map = entity_map.get_or_insert_with(|| EntityMap::new(world, cells));
                map_entities(value.as_partial_reflect_mut(), &mut |entity| {
                    let stand_in = entity_map.stand_in_for(entity);
                    has_stranger |= stand_in.is_none();
                    stand_in.unwrap_or(entity)
                });
            }
            if has_stranger {
                warn_once(format!(
                    "{name} holds an entity that is neither a resident nor a live cell, and such entities are not \
                     rewound or saved. Keep what it stands for in a resource of the behaviour's"
                ));
            }
            Some((name.clone(), Held::Live(value.into(), *codec)))
        };
        Extras { values: self.0.iter().filter_map(saved).collect(), check: None }
    }

    /// Call this before touching the world, so that a refused snapshot leaves it alone.
    pub(crate) fn accept(&self, extras: &Extras, room: SnapshotBounds) -> Result<Accepted, ExtraError> {
        let accept = |(name, saved): (&String, &Held)| {
            let codec = self.0.get(name).ok_or_else(|| ExtraError::Unknown(name.clone()))?;
            let value = match saved {
                Held::Live(value, _) => Ok(value.clone()),
                Held::Written(json) => (codec.read)(json, &(codec.types)()),
            };
            let fitting = |value: Arc<_>| {
                Some(value)
                    .filter(|value| {
                        (codec.fits)(&**value, room) && codec.finds_its_entities(saved, &**value, room)
                    })
                    .ok_or("it does not fit".into())
            };
            Ok((
                name.clone(),
                value.and_then(fitting).map_err(|cause| ExtraError::Unreadable(name.clone(), cause))?,
            ))
        };
        let accepted: BTreeMap<_, Arc<dyn Reflect>> =
            extras.values.iter().map(accept).collect::<Result<_, _>>()?;
        if let Some(check) = &extras.check {
            let typed =
                accepted.iter().map(|(name, value)| (name.clone(), Held::Live(value.clone(), self.0[name])));
            check(&Extras { values: typed.collect(), check: None }.to_json()?)
                .map_err(ExtraError::Damaged)?;
        }
        Ok(Accepted(accepted))
    }

    pub(crate) fn restore(&self, world: &mut World, cells: &[Entity], accepted: &Accepted) {
        let mut gone = default();
        for (name, codec) in &self.0 {
            let Some(saved) = accepted.0.get(name) else {
                (codec.renew)(world);
                continue;
            };
            let mut copy = codec.copy_to_map.and_then(|copy| copy(&**saved));
            if let Some(copy) = &mut copy {
                map_entities(copy.as_partial_reflect_mut(), &mut |held| {
                    restored_entity(held, cells, &mut gone, world)
                });
            }
            (codec.restore)(world, cells, copy.as_deref().unwrap_or(&**saved));
        }
    }

    /// The registered components that `cell` has, by name.
    pub(crate) fn components_of<'a>(
        &'a self,
        world: &'a World,
        cell: Entity,
    ) -> impl Iterator<Item = (&'a str, &'a dyn PartialReflect)> {
        self.components().filter_map(move |(name, _, component_of)| Some((name, component_of(world, cell)?)))
    }

    /// The name and the type of each registered component, and a way to read it.
    pub(crate) fn components(&self) -> impl Iterator<Item = (&str, &'static TypeInfo, ComponentOf)> {
        self.0.iter().filter_map(|(name, codec)| codec.component.map(|(info, of)| (&name[..], info, of)))
    }
}
