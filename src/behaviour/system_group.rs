//! Systems of a behaviour that were added together, and run one after another.

use std::panic::Location;

use bevy::{
    ecs::{schedule::ScheduleLabel, system::ScheduleSystem},
    prelude::*,
};

use super::{
    Dice, Mistakes, NamedSystem,
    dice::{self, Shared},
    guard,
    mistakes::Blamed,
};
use crate::{grid::strict_schedule, platform::warn_once};

/// When some systems of a behaviour run.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Moment<Set> {
    /// Like `SetUp`, but making only what a snapshot holds, so that a restore can leave it out.
    MakeData,
    SetUp,
    Arrival,
    Step(Set),
    TearDown,
}

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct BehaviourSystems(&'static str);

/// A schedule of its own leaves no order to be guessed between behaviours, and costs nothing while it is not run.
pub(super) struct SystemGroup<Set> {
    pub(super) moment: Moment<Set>,
    schedule: Schedule,
    behaviour: &'static str,
    added_at: &'static Location<'static>,
    /// Its systems that can use `Dice`, once it has been prepared.
    dice_users: Option<Vec<NamedSystem>>,
}

impl<Set> SystemGroup<Set> {
    #[track_caller]
    pub(super) fn new<Marker>(
        behaviour: &'static str,
        moment: Moment<Set>,
        systems: impl IntoScheduleConfigs<ScheduleSystem, Marker>,
    ) -> Self {
        let mut schedule = strict_schedule(BehaviourSystems(behaviour));
        schedule.add_systems(systems.chain());
        Self { moment, schedule, behaviour, added_at: Location::caller(), dice_users: None }
    }

    /// Finds every mistake that can be found without running anything.
    pub(super) fn prepare(&mut self, world: &mut World, mistakes: &Mistakes) -> Result<(), Blamed> {
        if !self.schedule.is_changed() {
            return Ok(());
        }
        let (behaviour, added_at, count) =
            (self.behaviour, self.added_at, self.schedule.graph().systems.len());
        let named = |name: &str, place: usize| {
            let is_ambiguous = count > 1 && name.contains("{{closure}}");
            let role =
                if is_ambiguous { format!("system {} of {count}", place + 1) } else { "system".into() };
            NamedSystem::new(behaviour, &role, name, Some(added_at))
        };
        let dice_users = guard::guard_systems(&mut self.schedule, world, mistakes, &named)?;
        self.dice_users.get_or_insert(dice_users);
        match guard::build(&mut self.schedule, world) {
            Ok(Ok(())) => return Ok(()),
            Ok(Err(cause)) => {
                self.as_a_whole().blame(mistakes, format!("has no place in their order: {cause}"))
            }
            Err(panic) => self.as_a_whole().blame_for_panic(mistakes, panic),
        }
        Err(Blamed)
    }

    pub(super) fn run(&mut self, world: &mut World, mistakes: &Mistakes, dice: Dice) {
        if self.prepare(world, mistakes).is_err() {
            return;
        }
        let dice_users = self.dice_users.as_deref().unwrap_or_default();
        let (outcome, shared) = dice::roll(dice, dice_users.len(), |dice| {
            world.insert_resource(dice);
            guard::run(&mut self.schedule, world)
        });
        if let Err(panic) = outcome {
            self.as_a_whole().blame_for_panic(mistakes, panic);
        }
        for Shared { first, second, stream } in shared {
            let (first, second) = (&dice_users[first], &dice_users[second].what);
            match stream {
                None => first.blame(
                    mistakes,
                    format!(
                        "and {second} draw the same random numbers, since systems that are added together share \
                         their dice. Give each a stream of its own, as in `dice.stream(\"coin\").random_at(house)`"
                    ),
                ),
                Some(name) => warn_once(format!(
                    "{}: {} and {second} both draw from the stream {name:?}, and so get the same numbers. If that \
                     is not meant, give each its own name",
                    self.behaviour, first.what
                )),
            }
        }
    }

    fn as_a_whole(&self) -> NamedSystem {
        let (file, line) = (self.added_at.file(), self.added_at.line());
        NamedSystem { owner: self.behaviour, what: format!("a system added at {file}:{line}") }
    }
}
