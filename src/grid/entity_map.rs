//! Saving and restoring the `Entity` ids that a snapshot's components and resources hold.
//!
//! A restore spawns new entities, so a snapshot replaces each id by a stand-in: the index of a resident or live
//! cell in reading order, or a serial number if the entity had been despawned.

use std::{any::TypeId, collections::BTreeSet};

use bevy::{
    ecs::entity::{EntityGeneration, EntityHashMap},
    prelude::*,
    reflect::{
        ReflectMut, TypeRegistration, TypeRegistry,
        serde::{ReflectDeserializerProcessor, ReflectSerializerProcessor},
    },
};
use serde::{Deserialize, Deserializer, Serializer, de, ser};

/// Stand-ins have these generations, which a real entity would reach only after four billion reuses.
const MEMBER: EntityGeneration = EntityGeneration::from_bits(u32::MAX);
const GONE: EntityGeneration = EntityGeneration::from_bits(u32::MAX - 1);

fn stand_in(generation: EntityGeneration, number: u32) -> Entity {
    let numbered = Entity::from_raw_u32(number).unwrap_or(Entity::PLACEHOLDER);
    Entity::from_index_and_generation(numbered.index(), generation)
}

/// Whether a value made of these `types` can hold an entity.
pub(super) fn can_hold_entities(types: &TypeRegistry) -> bool {
    types.contains(TypeId::of::<Entity>()) || types.contains(TypeId::of::<BTreeSet<Entity>>())
}

/// Replaces every entity in `value`, however deep.
pub(super) fn map_entities(value: &mut dyn PartialReflect, map: &mut dyn FnMut(Entity) -> Entity) {
    if let Some(entity) = value.try_downcast_mut::<Entity>() {
        return *entity = map(*entity);
    }
    // Reflection cannot see into this kind of set.
    if let Some(set) = value.try_downcast_mut::<BTreeSet<Entity>>() {
        return *set = set.iter().copied().map(map).collect();
    }
    macro_rules! each {
        ($parts:ident, $count:ident, $part:ident) => {
            (0..$parts.$count())
                .for_each(|at| $parts.$part(at).into_iter().for_each(|it| map_entities(it, map)))
        };
    }
    match value.reflect_mut() {
        ReflectMut::Struct(fields) => each!(fields, field_len, field_at_mut),
        ReflectMut::Enum(fields) => each!(fields, field_len, field_at_mut),
        ReflectMut::TupleStruct(fields) => each!(fields, field_len, field_mut),
        ReflectMut::Tuple(fields) => each!(fields, field_len, field_mut),
        ReflectMut::List(items) => each!(items, len, get_mut),
        ReflectMut::Array(items) => each!(items, len, get_mut),
        ReflectMut::Map(entries) => {
            for (mut key, mut item) in entries.drain() {
                map_entities(&mut *key, map);
                map_entities(&mut *item, map);
                entries.insert_boxed(key, item);
            }
        }
        ReflectMut::Set(items) => {
            for mut item in items.drain() {
                map_entities(&mut *item, map);
                items.insert_boxed(item);
            }
        }
        _ => (),
    }
}

/// Gives out the stand-ins of one snapshot.
pub(super) struct EntityMap<'a> {
    world: &'a World,
    stand_ins: EntityHashMap<Entity>,
    gone: u32,
}

impl<'a> EntityMap<'a> {
    pub(super) fn new(world: &'a World, members: &[Entity]) -> Self {
        let stand_ins = (0..).zip(members).map(|(place, &member)| (member, stand_in(MEMBER, place)));
        Self {
            world,
            stand_ins: stand_ins.chain([(Entity::PLACEHOLDER, Entity::PLACEHOLDER)]).collect(),
            gone: 0,
        }
    }

    /// The stand-in for `entity`, or `None` if it exists but is not one of the snapshot's members.
    pub(super) fn stand_in_for(&mut self, entity: Entity) -> Option<Entity> {
        if !self.stand_ins.contains_key(&entity) && self.world.get_entity(entity).is_err() {
            self.stand_ins.insert(entity, stand_in(GONE, self.gone));
            self.gone += 1;
        }
        self.stand_ins.get(&entity).copied()
    }
}

/// Whether `entity` is a stand-in whose index is `members` or more.
pub(super) fn is_beyond(entity: Entity, members: u64) -> bool {
    entity.generation() == MEMBER && u64::from(entity.index_u32()) >= members
}

/// The restored member that `held` stands for. A despawned entity's stand-in gives another despawned entity.
pub(super) fn restored_entity(
    held: Entity,
    members: &[Entity],
    gone: &mut EntityHashMap<Entity>,
    world: &mut World,
) -> Entity {
    if ![MEMBER, GONE].contains(&held.generation()) {
        return held;
    }
    let member = members.get(held.index_u32() as usize).filter(|_| held.generation() == MEMBER);
    member.copied().unwrap_or_else(|| {
        *gone.entry(held).or_insert_with(|| {
            let entity = world.spawn_empty().id();
            world.despawn(entity);
            entity
        })
    })
}

/// Spells stand-ins in a file as `"place 12"`, `"gone 0"` and `"placeholder"`.
pub(super) struct Spelling;

impl ReflectSerializerProcessor for Spelling {
    fn try_serialize<S: Serializer>(
        &self,
        value: &dyn PartialReflect,
        _: &TypeRegistry,
        serializer: S,
    ) -> Result<Result<S::Ok, S>, S::Error> {
        let Some(&entity) = value.try_downcast_ref::<Entity>() else { return Ok(Err(serializer)) };
        let word = match entity.generation() {
            _ if entity == Entity::PLACEHOLDER => return serializer.serialize_str("placeholder").map(Ok),
            MEMBER => "place",
            GONE => "gone",
            _ => {
                return Err(ser::Error::custom(
                    "it holds an entity that is neither a resident nor a live cell",
                ));
            }
        };
        serializer.collect_str(&format_args!("{word} {}", entity.index_u32())).map(Ok)
    }
}

impl ReflectDeserializerProcessor for Spelling {
    fn try_deserialize<'de, D: Deserializer<'de>>(
        &mut self,
        registration: &TypeRegistration,
        _: &TypeRegistry,
        deserializer: D,
    ) -> Result<Result<Box<dyn PartialReflect>, D>, D::Error> {
        if registration.type_id() != TypeId::of::<Entity>() {
            return Ok(Err(deserializer));
        }
        let text = String::deserialize(deserializer)?;
        let entity = match text.split_once(' ').map(|(word, number)| (word, number.parse())) {
            None if text == "placeholder" => Entity::PLACEHOLDER,
            Some(("place", Ok(place))) => stand_in(MEMBER, place),
            Some(("gone", Ok(number))) => stand_in(GONE, number),
            _ => return Err(de::Error::custom(format!("{text:?} is not an entity"))),
        };
        Ok(Ok(Box::new(entity)))
    }
}
