//! Registering behaviours and measures with an app.

use bevy::prelude::*;

use super::{Behaviour, Measure, Model};

/// Registers behaviours and measures. Do so while the app is being built.
pub trait BehaviourApp {
    /// Registers a behaviour. In each set of a step, those that are on run in the order of registration.
    /// It takes the place of any built-in behaviour of the same name.
    ///
    /// # Panics
    /// If its model has any other behaviour of that name already.
    fn add_behaviour<M: Model, R>(&mut self, behaviour: Behaviour<M, R>) -> &mut Self;

    /// Registers a measure, which becomes a column of tables and a line on the plot. It takes the place of
    /// any built-in measure of the same name.
    ///
    /// # Panics
    /// If its model has any other column of that name already.
    fn add_measure<M: Model>(&mut self, measure: Measure<M>) -> &mut Self;
}

impl BehaviourApp for App {
    fn add_behaviour<M: Model, R>(&mut self, behaviour: Behaviour<M, R>) -> &mut Self {
        behaviour.register(self.world_mut());
        self
    }

    fn add_measure<M: Model>(&mut self, measure: Measure<M>) -> &mut Self {
        measure.register(self.world_mut(), None);
        self
    }
}
