//! Running a model of your own by plain calls, as in a test.

use bevy::prelude::*;

use super::{Model, ModelApp, ModelId, Models, Setup};
use crate::grid::world_built_by;

/// One run of a [`Model`], with no window. A seed gives the world that `--seed` gives.
///
/// The guide, `docs/models.md`, has an example.
pub struct Simulation {
    model: ModelId,
    world: World,
}

impl Simulation {
    /// Starts a run, with `model` as its settings.
    ///
    /// # Errors
    /// If the model's `check` refuses the settings, or one of its systems makes a mistake.
    ///
    /// # Panics
    /// As [`add_model`](ModelApp::add_model) does, and if a setting is outside its range.
    pub fn start<M: Model>(model: M, seed: u64) -> Result<Self> {
        let mut world = world_built_by(|app| _ = app.add_model(model));
        let model = world.resource::<Models>().named(M::NAME)?;
        model.start(&mut world, &Setup::usual(seed))?;
        Ok(Self { model, world })
    }

    /// Makes some steps. Once the run is at rest they are only counted.
    ///
    /// # Errors
    /// If one of the model's systems makes a mistake.
    pub fn run(&mut self, steps: u64) -> Result {
        let last = self.steps_made().saturating_add(steps);
        while self.steps_made() < last {
            let left = last - self.steps_made();
            self.model.advance(&mut self.world, left)?;
        }
        Ok(())
    }

    /// The step that its world shows.
    pub fn steps_made(&self) -> u64 {
        self.model.step(&self.world)
    }

    /// The step since which its [`rests_when`](super::ModelBuilder::rests_when) has held.
    pub fn rested_since(&self) -> Option<u64> {
        self.model.rested_since(&self.world)
    }

    /// The [figure](super::ModelBuilder::figure) called `name`, or `None` if it is blank.
    ///
    /// # Errors
    /// If there is no such figure, or its system makes a mistake.
    pub fn figure(&mut self, name: &str) -> Result<Option<f64>> {
        let index = self.model.catalogue(&self.world).measure(name)?;
        Ok(self.model.measure(&mut self.world, index)?)
    }

    /// Its world, in which to query the agents or to set up a case by hand.
    pub fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }
}
