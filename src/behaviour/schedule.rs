//! Runs a model's own schedules, which users may have added systems to.

use bevy::{ecs::schedule::ScheduleLabel, prelude::*};

use super::{
    BehaviourError, BehaviourRegistry, Model,
    guard::{build, guard_systems, run},
    mistakes::{Blamed, Mistakes, NamedSystem},
};

/// Why a schedule cannot run.
pub(crate) enum Unready {
    /// Its systems have no single order, for this reason.
    Unordered(String),
    Failed(BehaviourError),
}

/// The owner that error messages give for a system added straight to a model's schedule.
const THE_STEP: &str = "the step";

/// Makes one of a model's own schedules ready, which users may have added systems to.
pub(crate) fn prepare_schedule<M: Model>(
    world: &mut World,
    label: impl ScheduleLabel,
) -> Result<(), Unready> {
    world.schedule_scope(label, |world, schedule| {
        if !schedule.is_changed() {
            return Ok(());
        }
        let mistakes = Mistakes::of::<M>(world);
        let named = |name: &str, _| NamedSystem::new(THE_STEP, "system", name, None);
        let built = guard_systems(schedule, world, &mistakes, &named).and_then(|_| {
            build(schedule, world).map_err(|panic| {
                whole_schedule().blame_for_panic(&mistakes, panic);
                Blamed
            })
        });
        match built {
            Ok(order) => order.map_err(Unready::Unordered),
            Err(Blamed) => world.resource_mut::<BehaviourRegistry<M>>().take_fault().map_err(Unready::Failed),
        }
    })
}

/// Runs a schedule that [`prepare_schedule`] has passed. Any mistake is left in the registry.
pub(crate) fn run_schedule<M: Model>(world: &mut World, label: impl ScheduleLabel) {
    world.schedule_scope(label, |world, schedule| {
        if let Err(panic) = run(schedule, world) {
            whole_schedule().blame_for_panic(&Mistakes::of::<M>(world), panic);
        }
    });
}

fn whole_schedule() -> NamedSystem {
    NamedSystem { owner: THE_STEP, what: "one of its systems".into() }
}
