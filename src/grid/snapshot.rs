//! The part of a snapshot that users add: their own components and resources.

use std::{any::Any, collections::BTreeMap, sync::Arc};

use bevy::prelude::*;

type Saved = Arc<dyn Any + Send + Sync>;

/// A snapshot holds state that the world being restored has not registered.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the snapshot holds \"{0}\", which this world has not registered: add the plugin that keeps it")]
pub struct UnknownExtra(&'static str);

/// The saved values of every registered component and resource, by name.
#[derive(Clone, Default)]
pub(crate) struct Extras(BTreeMap<&'static str, Saved>);

/// The components and resources that one model's snapshots hold beyond its own.
///
/// Entities do not outlive a restore, so a component is saved by its owner's place in a list of
/// cells that the model can make again.
#[derive(Clone, Default)]
pub(crate) struct ExtrasRegistry(BTreeMap<&'static str, Keeper>);

#[derive(Clone, Copy)]
struct Keeper {
    recognises: fn(&Saved) -> bool,
    capture: fn(&World, &[Entity]) -> Saved,
    /// With nothing saved, this leaves the state as in a fresh world.
    restore: fn(&mut World, &[Entity], Option<&Saved>),
}

impl ExtrasRegistry {
    pub(crate) fn keep_component<C: Component + Clone>(&mut self, name: &'static str) {
        self.keep(
            name,
            Keeper {
                recognises: |saved| saved.is::<Vec<(usize, C)>>(),
                capture: |world, cells| {
                    let owned = |(place, &cell)| Some((place, world.get::<C>(cell)?.clone()));
                    Arc::new(cells.iter().enumerate().filter_map(owned).collect::<Vec<(usize, C)>>())
                },
                restore: |world, cells, saved| {
                    if let Some(values) = saved.and_then(|saved| saved.downcast_ref::<Vec<(usize, C)>>()) {
                        world
                            .insert_batch(values.iter().map(|(place, value)| (cells[*place], value.clone())));
                    }
                },
            },
        );
    }

    pub(crate) fn keep_resource<R: Resource + Clone + FromWorld>(&mut self, name: &'static str) {
        self.keep(
            name,
            Keeper {
                recognises: |saved| saved.is::<Option<R>>(),
                capture: |world, _| Arc::new(world.get_resource::<R>().cloned()),
                restore: |world, _, saved| {
                    let value = match saved.and_then(|saved| saved.downcast_ref::<Option<R>>()) {
                        Some(value) => value.clone(),
                        None => Some(R::from_world(world)),
                    };
                    match value {
                        Some(value) => world.insert_resource(value),
                        None => drop(world.remove_resource::<R>()),
                    }
                },
            },
        );
    }

    fn keep(&mut self, name: &'static str, keeper: Keeper) {
        let is_new = self.0.insert(name, keeper).is_none();
        assert!(is_new, "two things are kept in snapshots as \"{name}\": give each its own name");
    }

    pub(crate) fn capture(&self, world: &World, cells: &[Entity]) -> Extras {
        Extras(self.0.iter().map(|(&name, keeper)| (name, (keeper.capture)(world, cells))).collect())
    }

    /// Call this before touching the world, so that a refused snapshot leaves it alone.
    pub(crate) fn check(&self, extras: &Extras) -> Result<(), UnknownExtra> {
        for (&name, saved) in &extras.0 {
            if !self.0.get(name).is_some_and(|keeper| (keeper.recognises)(saved)) {
                return Err(UnknownExtra(name));
            }
        }
        Ok(())
    }

    pub(crate) fn restore(&self, world: &mut World, cells: &[Entity], extras: &Extras) {
        for (name, keeper) in &self.0 {
            (keeper.restore)(world, cells, extras.0.get(name));
        }
    }
}
