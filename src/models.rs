//! Registers the built-in models, and finds the model of a saved world.

use bevy::prelude::*;

use crate::{
    behaviour::Extensions,
    city::CityModel,
    formats::SavedWorld,
    grid::world_with,
    life::{LifeModel, SurvivalModel},
    model::{ModelApp, ModelId, Models},
};

fn plugin(app: &mut App) {
    app.add_model(CityModel).add_model(LifeModel).add_model(SurvivalModel);
}

/// A world with every model installed, and none started.
pub(crate) fn empty_world(extensions: &Extensions) -> World {
    world_with((plugin, extensions.clone()))
}

impl SavedWorld {
    pub(crate) fn model_in(&self, world: &World) -> Result<ModelId, String> {
        world.resource::<Models>().named(self.model_name())
    }

    /// Whether `world` has its model and every behaviour that it needs, and a place for all that they keep.
    pub(crate) fn check(&self, world: &World) -> Result {
        self.model_in(world)?.accepts(world, self)
    }

    /// A refused one leaves the world alone.
    pub(crate) fn restore(&self, world: &mut World) -> Result {
        self.model_in(world)?.restore(world, self)
    }
}
