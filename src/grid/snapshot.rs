//! The part of a snapshot that users add: their own components and resources.

use std::{collections::BTreeMap, sync::Arc};

use bevy::{prelude::*, reflect::Reflectable};

/// State that snapshots and saved worlds can hold. Derive `Clone` and `Reflect` to get it.
///
/// It must not hold an [`Entity`], since a restore spawns new ones.
pub trait Keepable: Clone + FromReflect + Reflectable {}

impl<T: Clone + FromReflect + Reflectable> Keepable for T {}

type Saved = Arc<dyn Reflect>;

/// The components of some cells, each by its owner's place in a list of them all.
type Owned<C> = Vec<(u32, C)>;

/// A snapshot holds state that the world being restored has not registered.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the snapshot holds \"{0}\", which this world has not registered: add the plugin that keeps it")]
pub struct UnknownExtra(String);

/// The saved values of the registered components and resources that were present, by name.
#[derive(Clone, Default)]
pub(crate) struct Extras(BTreeMap<String, Saved>);

/// The components and resources that one model's snapshots hold beyond its own.
///
/// Entities do not outlive a restore, so a component is saved by its owner's place in a list of
/// cells that the model can make again.
#[derive(Clone, Default)]
pub(crate) struct ExtrasRegistry(BTreeMap<String, Keeper>);

/// How one type is kept.
#[derive(Clone, Copy)]
pub(crate) struct Keeper {
    recognises: fn(&Saved) -> bool,
    capture: fn(&World, &[Entity]) -> Option<Saved>,
    restore: fn(&mut World, &[Entity], &Saved),
    /// Leaves the state as in a fresh world.
    renew: fn(&mut World),
    component_of: fn(&World, Entity) -> Option<&dyn PartialReflect>,
}

impl Keeper {
    pub(crate) fn of_component<C: Component + Keepable>() -> Self {
        Self {
            recognises: |saved| saved.is::<Owned<C>>(),
            capture: |world, cells| {
                world.component_id::<C>()?;
                let owned = |(place, &cell)| Some((place, world.get::<C>(cell)?.clone()));
                let values: Owned<C> = (0..).zip(cells).filter_map(owned).collect();
                (!values.is_empty()).then(|| Arc::new(values) as Saved)
            },
            restore: |world, cells, saved| {
                let values = saved.downcast_ref::<Owned<C>>().into_iter().flatten();
                world.insert_batch(
                    values.filter_map(|(place, value)| Some((*cells.get(*place as usize)?, value.clone()))),
                );
            },
            renew: |_| (),
            component_of: |world, cell| Some(world.get::<C>(cell)?),
        }
    }

    pub(crate) fn of_resource<R: Resource + Keepable>(renew: fn(&mut World)) -> Self {
        Self {
            recognises: |saved| saved.is::<R>(),
            capture: |world, _| Some(Arc::new(world.get_resource::<R>()?.clone())),
            restore: |world, _, saved| {
                saved.downcast_ref::<R>().into_iter().for_each(|value| world.insert_resource(value.clone()));
            },
            renew,
            component_of: |_, _| None,
        }
    }
}

impl ExtrasRegistry {
    pub(crate) fn keep(&mut self, name: &str, keeper: Keeper) {
        let is_new = self.0.insert(name.into(), keeper).is_none();
        assert!(is_new, "two things are kept in snapshots as \"{name}\": give each its own name");
    }

    pub(crate) fn capture(&self, world: &World, cells: &[Entity]) -> Extras {
        let saved =
            self.0.iter().filter_map(|(name, keeper)| Some((name.clone(), (keeper.capture)(world, cells)?)));
        Extras(saved.collect())
    }

    /// Call this before touching the world, so that a refused snapshot leaves it alone.
    pub(crate) fn check(&self, extras: &Extras) -> Result<(), UnknownExtra> {
        for (name, saved) in &extras.0 {
            if !self.0.get(name).is_some_and(|keeper| (keeper.recognises)(saved)) {
                return Err(UnknownExtra(name.clone()));
            }
        }
        Ok(())
    }

    pub(crate) fn restore(&self, world: &mut World, cells: &[Entity], extras: &Extras) {
        for (name, keeper) in &self.0 {
            match extras.0.get(name) {
                Some(saved) => (keeper.restore)(world, cells, saved),
                None => (keeper.renew)(world),
            }
        }
    }

    /// The registered components that `cell` has, by name.
    pub(crate) fn components_of<'a>(
        &'a self,
        world: &'a World,
        cell: Entity,
    ) -> impl Iterator<Item = (&'a str, &'a dyn PartialReflect)> {
        self.0.iter().filter_map(move |(name, keeper)| Some((&name[..], (keeper.component_of)(world, cell)?)))
    }
}
