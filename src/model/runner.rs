//! A world in which a sweep makes one run after another.

use bevy::prelude::*;

use super::{Ending, Setup};

pub(crate) trait Runner {
    fn world(&mut self) -> &mut World;
    fn start(&mut self, setup: &Setup) -> anyhow::Result<()>;
    /// Makes from one step to `most`.
    fn advance(&mut self, most: u64) -> anyhow::Result<()>;
    /// The figures of the model's [`columns`](super::Engine::columns).
    fn figures(&mut self) -> Vec<Option<f64>>;
    /// How the run ended. Call it last, since it may change the world.
    fn ending(&mut self) -> anyhow::Result<Ending>;
}
