use bevy::{
    ecs::system::{BoxedSystem, RunSystemError},
    prelude::*,
};

use super::{BehaviourError, Model, Roster};

/// A user's system that is called for one thing at a time.
pub(crate) struct Subroutine<I: SystemInput, O> {
    behaviour: &'static str,
    system: BoxedSystem<I, O>,
    is_initialized: bool,
}

impl<I: SystemInput + 'static, O: 'static> Subroutine<I, O> {
    pub(crate) fn new<Marker>(behaviour: &'static str, system: impl IntoSystem<I, O, Marker>) -> Self {
        Self { behaviour, system: Box::new(IntoSystem::into_system(system)), is_initialized: false }
    }

    /// `None` if it could not run. Unless it was only skipped, that is the error of the step.
    pub(crate) fn call<M: Model>(&mut self, input: I::Inner<'_>, world: &mut World) -> Option<O> {
        if !std::mem::replace(&mut self.is_initialized, true) {
            self.system.initialize(world);
        }
        let outcome = self.system.run(input, world);
        if let Err(RunSystemError::Failed(error)) = &outcome {
            world.resource_mut::<Roster<M>>().report(BehaviourError::failed(self.behaviour, error));
        }
        outcome.ok()
    }
}
