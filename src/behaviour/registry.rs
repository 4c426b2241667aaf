//! Switching one model's behaviours on and off, and running those that are on.

use bevy::{ecs::component::ComponentId, prelude::*};

use super::{
    BehaviourError, Catalogue, Choice, Dice, Listing, Mistakes, Model, Moment, Selection, Subroutine, Value,
    system_group::SystemGroup,
};
use crate::grid::{Clock, ExtrasRegistry};

/// All that has been registered for one model in this world, and what is on.
#[derive(Resource)]
pub(crate) struct BehaviourRegistry<M: Model> {
    pub(crate) catalogue: Catalogue,
    pub(crate) extras: ExtrasRegistry,
    selection: Selection,
    /// Taken out of the registry while they run, since they need `&mut World`.
    runners: Vec<Runner<M>>,
    pub(super) measures: Vec<Option<Subroutine<(), Option<f64>>>>,
    pub(crate) mistakes: Mistakes,
}

impl<M: Model> FromWorld for BehaviourRegistry<M> {
    fn from_world(world: &mut World) -> Self {
        Self {
            catalogue: Catalogue { model: M::NAME, ..default() },
            extras: default(),
            selection: default(),
            runners: Vec::new(),
            measures: Vec::new(),
            mistakes: Mistakes::of::<M>(world),
        }
    }
}

impl<M: Model> BehaviourRegistry<M> {
    pub(crate) fn selection(&self) -> &Selection {
        &self.selection
    }

    /// Checks `choices` as a change to what is on.
    pub(crate) fn select(&self, choices: &[Choice]) -> Result<Selection, BehaviourError> {
        self.catalogue.select_over(choices, &self.selection)
    }

    /// What is on, as it would be asked for.
    pub(crate) fn choices(&self) -> Vec<Choice> {
        self.catalogue.choices(&self.selection)
    }

    pub(crate) fn spellings(&self) -> Vec<String> {
        self.choices().iter().map(Choice::to_string).collect()
    }

    /// The measures that need no behaviour that is off.
    pub(crate) fn available_measures(&self) -> impl Iterator<Item = usize> {
        let needs = self.catalogue.measures.iter().map(|listing| listing.behaviour).enumerate();
        needs.filter_map(|(measure, need)| need.is_none_or(|it| self.selection.is_on(it)).then_some(measure))
    }

    /// Whether the model's `setting` has no effect under what is on.
    pub(crate) fn overrides(&self, setting: &str) -> bool {
        self.catalogue.overrider(setting, self.selection.on()).is_some()
    }

    pub(crate) fn has_test_of_rest(&self) -> bool {
        self.runners.iter().any(|runner| runner.rests.is_some())
    }

    pub(crate) fn is_serial_on(&self, serial: usize) -> bool {
        let place = self.catalogue.behaviours.binary_search_by_key(&serial, |listing| listing.serial);
        place.is_ok_and(|behaviour| self.selection.is_on(behaviour))
    }

    pub(crate) fn any_is_on(&self) -> bool {
        self.selection.on().next().is_some()
    }

    /// Whether any behaviour that is on has called `Behaviour::systems`.
    pub(crate) fn any_has_step_systems(&self) -> bool {
        self.selection.on().any(|behaviour| self.runners[behaviour].has_step_systems)
    }

    /// Whether setting up those that are on could change anything at all.
    pub(crate) fn any_has_set_up(&self) -> bool {
        self.any_runs_at(Moment::SetUp)
    }

    /// Whether any that is on has systems for `moment`.
    pub(crate) fn any_runs_at(&self, moment: Moment<M::Set>) -> bool {
        self.selection.on().any(|behaviour| self.runners[behaviour].runs_at(moment))
    }

    /// The first thing that went wrong since this was last called.
    pub(crate) fn take_fault(&mut self) -> Result<(), BehaviourError> {
        let Some(mistake) = self.mistakes.take() else { return Ok(()) };
        let way_out = mistake.missing.as_deref().map(|parameter| self.advice_for_missing(parameter));
        Err(mistake.into_error(&way_out.unwrap_or_default()))
    }

    /// Advice for a system whose `parameter` is not there.
    fn advice_for_missing(&self, parameter: &str) -> String {
        let has =
            |listing: &Listing| listing.resources.iter().any(|it| parameter.ends_with(&format!("{it}>")));
        match self.catalogue.behaviours.iter().enumerate().find(|(_, listing)| has(listing)) {
            Some((owner, Listing { name, .. })) if !self.selection.is_on(owner) => {
                format!(
                    ". It exists only while {name} is on: switch that on, and say so with `.needs(\"{name}\")`"
                )
            }
            Some((_, Listing { name, .. })) => {
                format!(
                    ". It had not been made yet: register {name}, or this part of it, before whatever uses it"
                )
            }
            None if self.catalogue.behaviours.first().is_some_and(|rules| rules.name == M::NAME) => {
                ". Give the model its first value with `.keep_resource`, or take it as an `Option`".into()
            }
            None => ". Register it with `.resource` or `init_resource`, or take it as an `Option`".into(),
        }
    }

    pub(super) fn add(&mut self, listing: Listing, runner: Runner<M>) -> usize {
        let (name, serial) =
            (listing.name, self.catalogue.behaviours.last().map_or(0, |last| last.serial + 1));
        // A user's behaviour takes the place of a built-in one, which may be newer than their program.
        if let Some(built_in) = self.catalogue.behaviour(name).ok().filter(|&it| it < self.catalogue.built_in)
        {
            self.remove(built_in);
        }
        assert!(
            name != "none" && self.catalogue.behaviour(name).is_err(),
            "the name \"{name}\" is taken: give the behaviour another"
        );
        self.catalogue.behaviours.push(Listing { serial, ..listing });
        self.selection.0.push(None);
        self.runners.push(runner);
        self.runners.len() - 1
    }

    /// No built-in behaviour has a measure of its own.
    fn remove(&mut self, built_in: usize) {
        self.extras.forget_those_of(self.catalogue.behaviours.remove(built_in).name);
        self.selection.0.remove(built_in);
        self.runners.remove(built_in);
        self.catalogue.built_in -= 1;
        let owners = self.catalogue.measures.iter_mut().filter_map(|measure| measure.behaviour.as_mut());
        owners.filter(|owner| **owner > built_in).for_each(|owner| *owner -= 1);
    }
}

/// The part of a behaviour that runs.
pub(super) struct Runner<M: Model> {
    name: &'static str,
    pub(super) groups: Vec<SystemGroup<M::Set>>,
    pub(super) has_step_systems: bool,
    pub(super) rests: Option<Subroutine<(), bool>>,
    pub(super) inserters: Vec<Box<dyn Fn(&mut World) + Send + Sync>>,
    /// One for each parameter. It returns the resource that it has set.
    pub(super) setters: Vec<Box<dyn Fn(&mut World, Option<Value>) -> ComponentId + Send + Sync>>,
    pub(super) removers: Vec<fn(&mut World)>,
}

impl<M: Model> Runner<M> {
    pub(super) fn new(name: &'static str) -> Self {
        Self {
            name,
            groups: Vec::new(),
            has_step_systems: false,
            rests: None,
            inserters: Vec::new(),
            setters: Vec::new(),
            removers: Vec::new(),
        }
    }

    fn runs_at(&self, moment: Moment<M::Set>) -> bool {
        self.groups.iter().any(|group| group.moment == moment)
    }

    fn run(&mut self, world: &mut World, moment: Moment<M::Set>) {
        for (index, group) in self.groups.iter_mut().enumerate().filter(|(_, group)| group.moment == moment) {
            let clock = match (moment, M::clock(world)) {
                (Moment::SetUp | Moment::MakeData, clock) => Clock::new(clock.seed(), 0),
                (_, clock) => clock,
            };
            let mistakes = Mistakes::of::<M>(world);
            group.run(world, &mistakes, Dice::new(self.name, clock, index));
        }
    }
}

fn with_runners<M: Model, T>(
    world: &mut World,
    work: impl FnOnce(&mut World, &mut [Runner<M>], &[usize]) -> T,
) -> T {
    let mut registry = world.resource_mut::<BehaviourRegistry<M>>();
    let (on, mut runners): (Vec<_>, _) =
        (registry.selection.on().collect(), std::mem::take(&mut registry.runners));
    // A behaviour's system may start a survey, which re-enters here while the runners are taken out.
    let on = if runners.is_empty() { &[] } else { &on[..] };
    let result = work(world, &mut runners, on);
    world.resource_mut::<BehaviourRegistry<M>>().runners = runners;
    result
}

/// Runs the systems that behaviours have in `set`. `tidy` comes before the first and after each.
pub(crate) fn run_stage<M: Model>(world: &mut World, set: M::Set, tidy: fn(&mut World)) {
    with_runners::<M, _>(world, |world, runners, on| {
        let settle = |world: &mut World, runners: &mut [Runner<M>]| {
            tidy(world);
            on.iter().for_each(|&behaviour| runners[behaviour].run(world, Moment::Arrival));
        };
        settle(world, runners);
        for &behaviour in on {
            if runners[behaviour].runs_at(Moment::Step(set)) {
                runners[behaviour].run(world, Moment::Step(set));
                settle(world, runners);
            }
        }
    });
}

/// Runs the arrival systems of the behaviours that are on.
pub(crate) fn run_arrival_systems<M: Model>(world: &mut World) {
    with_runners::<M, _>(world, |world, runners, on| {
        on.iter().for_each(|&behaviour| runners[behaviour].run(world, Moment::Arrival));
    });
}

/// Whether every behaviour that is on says that it has nothing more to do, or never acts.
pub(crate) fn all_rest<M: Model>(world: &mut World) -> bool {
    with_runners::<M, _>(world, |world, runners, on| {
        on.iter().all(|&behaviour| match &mut runners[behaviour] {
            Runner { rests: Some(condition), .. } => condition.call::<M>((), world) == Some(true),
            runner => !runner.groups.iter().any(|group| matches!(group.moment, Moment::Step(_))),
        })
    })
}

/// Where the state of a behaviour that is being switched on comes from.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Start {
    Afresh,
    FromSnapshot,
}

/// Makes `selection` the behaviours that are on. It must come from this world's catalogue.
pub(crate) fn switch<M: Model>(world: &mut World, selection: &Selection, start: Start) {
    let before = world.resource::<BehaviourRegistry<M>>().selection.clone();
    with_runners::<M, _>(world, |world, runners, on| {
        for &behaviour in on.iter().rev().filter(|&&behaviour| !selection.is_on(behaviour)) {
            runners[behaviour].run(world, Moment::TearDown);
            runners[behaviour].removers.iter().for_each(|remove| remove(world));
            world.resource_mut::<BehaviourRegistry<M>>().selection.0[behaviour] = None;
        }
        for (behaviour, values) in selection.0.iter().enumerate() {
            let Some(values) = values.as_ref().filter(|_| *values != before.0[behaviour]) else { continue };
            let (runner, old_values) = (&mut runners[behaviour], before.0[behaviour].as_ref());
            if old_values.is_none() {
                runner.inserters.iter().for_each(|insert| insert(world));
            }
            let changed = (0..values.len()).filter(|&at| old_values.is_none_or(|old| old[at] != values[at]));
            let outdated = Outdated(changed.map(|at| runner.setters[at](world, values[at])).collect());
            world.insert_resource(outdated);
            if start == Start::Afresh {
                runner.run(world, Moment::MakeData);
            }
            world.resource_mut::<BehaviourRegistry<M>>().selection.0[behaviour] = Some(values.clone());
            runner.run(world, Moment::SetUp);
            let mistakes = Mistakes::of::<M>(world);
            runner.groups.iter_mut().for_each(|group| _ = group.prepare(world, &mistakes));
        }
    });
}

/// The resources changed so far by a change of parameters. Data that is derived from them must be remade.
#[derive(Resource)]
pub(crate) struct Outdated(pub(crate) Vec<ComponentId>);
