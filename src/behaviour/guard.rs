//! Runs a schedule with each of its systems guarded, so that none can panic the program.

use std::any::TypeId;

use bevy::{
    ecs::{
        error::{FallbackErrorHandler, Severity},
        schedule::{SingleThreadedExecutor, SystemWithAccess},
        system::{Adapt, AdapterSystem, RunSystemError},
    },
    prelude::*,
};

use super::{
    Dice, dice,
    mistakes::{Blamed, Mistakes, NamedSystem},
};
use crate::platform::{Panic, catch_panic};

/// The inner error says why the systems have no single order.
pub(super) fn build(schedule: &mut Schedule, world: &mut World) -> Result<Result<(), String>, Panic> {
    catch_panic(|| {
        schedule.initialize(world).map(drop).map_err(|error| error.to_string(schedule.graph(), world))
    })
}

/// What panics here is a command or a run condition, since the systems themselves are guarded.
pub(super) fn run(schedule: &mut Schedule, world: &mut World) -> Result<(), Panic> {
    // An executor that has been unwound remembers which systems it had run, and would skip them.
    catch_panic(|| schedule.run(world))
        .inspect_err(|_| _ = schedule.set_executor(SingleThreadedExecutor::new()))
}

/// Initialises and guards the systems that have been added since the schedule was last built.
/// `named` describes a system, given its name and index. Returns the systems that can use `Dice`.
pub(super) fn guard_systems(
    schedule: &mut Schedule,
    world: &mut World,
    mistakes: &Mistakes,
    named: &dyn Fn(&str, usize) -> NamedSystem,
) -> Result<Vec<NamedSystem>, Blamed> {
    let systems = &mut schedule.graph_mut().systems;
    let is_new = !systems.is_initialized();
    // The executor knows `ApplyDeferred` by its type, so that must stay as it is.
    let keys = systems
        .iter()
        .filter(|(_, system, _)| is_new && system.system_type() != TypeId::of::<ApplyDeferred>());
    let keys: Vec<_> = keys.map(|(key, ..)| key).collect();

    let (mut guards, mut dice_users) = (Vec::new(), Vec::new());
    let dice = world.register_component::<Dice>();
    for (place, &key) in keys.iter().enumerate() {
        let Some(system) = systems.get_mut(key) else { continue };
        let named = named(&system.name(), place);
        let access = named.initialize(mistakes, world, &mut |world| system.initialize(world))?;
        let can_roll = system.is_exclusive() || access.combined_access().has_read(dice);
        let roller = can_roll.then_some(dice_users.len());
        dice_users.extend(can_roll.then(|| named.clone()));
        let has_own_handler = world.contains_resource::<FallbackErrorHandler>();
        guards.push((key, Guard { named, mistakes: mistakes.clone(), roller, has_own_handler }));
    }
    for (key, guard) in guards {
        let Some(slot) = systems.get_mut(key) else { continue };
        let (name, system) =
            (slot.name(), std::mem::replace(slot, SystemWithAccess::new(Box::new(ApplyDeferred))));
        *slot = SystemWithAccess::new(Box::new(AdapterSystem::new(guard, system, name)));
    }
    Ok(dice_users)
}

struct Guard {
    named: NamedSystem,
    mistakes: Mistakes,
    /// Its index among the schedule's systems that can use `Dice`.
    roller: Option<usize>,
    /// Whether the app has said what is to be done with a system's error.
    has_own_handler: bool,
}

impl Adapt<SystemWithAccess> for Guard {
    type In = ();
    type Out = ();

    fn adapt(
        &mut self,
        (): (),
        run: impl FnOnce(()) -> Result<(), RunSystemError>,
    ) -> Result<(), RunSystemError> {
        self.roller.into_iter().for_each(dice::hand_to);
        // An error that Bevy would only have logged is still left to it.
        let run = || match run(()) {
            Err(RunSystemError::Failed(error))
                if self.has_own_handler || error.severity() != Severity::Panic =>
            {
                Ok(Err(RunSystemError::Failed(error)))
            }
            outcome => outcome.map(Ok),
        };
        self.named.attempt(&self.mistakes, run).ok().flatten().unwrap_or(Ok(()))
    }
}
