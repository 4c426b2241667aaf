//! A user's system that is called for one thing at a time, and not from a schedule.

use std::panic::Location;

use bevy::{
    ecs::{component::ComponentId, query::FilteredAccessSet, system::BoxedSystem},
    prelude::*,
};

use super::{
    Model,
    mistakes::{Blamed, Mistakes, NamedSystem},
};

pub(crate) struct Subroutine<I: SystemInput, O> {
    named: NamedSystem,
    system: BoxedSystem<I, O>,
    /// The system's access and where its mistakes go, once it has been initialised.
    ready: Option<(FilteredAccessSet, Mistakes)>,
}

impl<I: SystemInput + 'static, O: 'static> Subroutine<I, O> {
    /// `role` is what it is to its `owner`, such as "destination".
    #[track_caller]
    pub(crate) fn new<Marker>(
        owner: &'static str,
        role: &str,
        system: impl IntoSystem<I, O, Marker>,
    ) -> Self {
        let system = Box::new(IntoSystem::into_system(system));
        let named = NamedSystem::new(owner, role, &system.name(), Some(Location::caller()));
        Self { named, system, ready: None }
    }

    /// `None` if it could not run. Unless it was only skipped, the registry has the reason.
    pub(crate) fn call<M: Model>(&mut self, input: I::Inner<'_>, world: &mut World) -> Option<O> {
        self.prepare::<M>(world).ok()?;
        // After one mistake the step has failed, so further calls would only waste time.
        let (_, mistakes) = self.ready.as_ref().filter(|(_, mistakes)| !mistakes.any())?;
        self.named.attempt(mistakes, || self.system.run(input, world)).ok()?
    }

    /// Whether what it returns could depend on any of these components or resources.
    pub(crate) fn reads_any<M: Model>(&mut self, ids: &[ComponentId], world: &mut World) -> bool {
        let _ = self.prepare::<M>(world);
        let reads = |&id| self.ready.iter().any(|(access, _)| access.combined_access().has_read(id));
        self.system.is_exclusive() || ids.iter().any(reads)
    }

    fn prepare<M: Model>(&mut self, world: &mut World) -> Result<(), Blamed> {
        if self.ready.is_none() {
            let mistakes = Mistakes::of::<M>(world);
            let access =
                self.named.initialize(&mistakes, world, &mut |world| self.system.initialize(world))?;
            self.ready = Some((access, mistakes));
        }
        Ok(())
    }
}
