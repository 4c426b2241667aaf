//! The engine of a model that was described with a [`ModelBuilder`](super::ModelBuilder).

use std::{any::TypeId, marker::PhantomData};

use bevy::prelude::*;

use super::{
    AgentId, Engine, Figure, Legend, Model, ModelId, ModelSnapshot, Saved, Setup, slips::warn_of_slips,
};
use crate::{
    behaviour::{
        self, BehaviourError, BehaviourRegistry, Catalogue, Choice, Extensions, Selection, SettingListing,
        Start, all_rest,
        describe::{as_number, fields_in_words, in_words},
        run_stage, switch, take_measure,
    },
    grid::{Accepted, Clock, Colour, Position, Size, SnapshotBounds, end_frame, forget_messages, world_with},
    picture::BoardImage,
    words::{count, name_as_title},
};

pub struct Declared<M>(PhantomData<M>);

#[derive(Clone, Copy, PartialEq)]
pub enum Phase {
    Start,
    Step,
}

impl<M: Model> behaviour::Model for Declared<M> {
    type Set = Phase;
}

impl<M: Model> behaviour::sealed::Model for Declared<M> {
    type Member = M::Agent;
    const NAME: &str = M::NAME;
    const OWN_COLUMNS: &[&str] = &[];

    fn clock(world: &World) -> Clock {
        world.resource::<Running<M>>().clock
    }
}

/// What a model's builder was told, besides its systems.
pub(super) struct Design<M> {
    pub(super) size_of: fn(&M) -> Size,
    pub(super) start_only: Vec<&'static str>,
    /// The types of the agents' components that snapshots hold.
    pub(super) kept: Vec<TypeId>,
    pub(super) grounds: Vec<Ground>,
    /// The ground that shades the board, and the two ends of its ramp.
    pub(super) shade: Option<(Ground, [f64; 2])>,
    pub(super) legend: Vec<(Colour, &'static str)>,
}

impl<M> Default for Design<M> {
    fn default() -> Self {
        Self {
            size_of: |_| Size::CLASSIC,
            start_only: vec![],
            kept: vec![],
            grounds: vec![],
            shade: None,
            legend: vec![],
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Ground {
    pub(super) name: &'static str,
    pub(super) at: fn(&World, Position) -> Option<&dyn PartialReflect>,
}

#[derive(Resource)]
pub(super) struct Running<M: Model> {
    design: Design<M>,
    /// As users see it: the rules are its settings, and not a behaviour.
    catalogue: Catalogue,
    clock: Clock,
    pub(super) size: Size,
    rested_since: Option<u64>,
}

impl<M: Model + Resource> Declared<M> {
    pub(super) fn id() -> ModelId {
        ModelId(&Self(PhantomData))
    }

    pub(super) fn install(world: &mut World, design: Design<M>) {
        let own = &world.resource::<BehaviourRegistry<Self>>().catalogue;
        let parameters = own.behaviours[0].parameters.iter().map(|parameter| parameter.name);
        for name in parameters.chain(["run", "seed", "step", "state", "settled_at"]) {
            assert!(
                own.measure(name).is_err(),
                "a sweep has a column \"{name}\": give the figure another name"
            );
        }
        let setting = |parameter: &behaviour::Parameter| {
            SettingListing::of_parameter(parameter, design.start_only.contains(&parameter.name))
        };
        let settings = own.behaviours[0].parameters.iter().map(setting).collect();
        let never_settles = !world.resource::<BehaviourRegistry<Self>>().has_test_of_rest();
        let rules = Some(own.clone().into());
        let catalogue = Catalogue { settings, behaviours: Vec::new(), rules, never_settles, ..own.clone() };
        let (clock, size) = (Clock::default(), Size::CLASSIC);
        world.insert_resource(Running { design, catalogue, clock, size, rested_since: None });
        world.register_component::<Position>();
        world.register_component::<Colour>();
        world.register_component::<M::Agent>();
    }

    fn agents(world: &World) -> Vec<Entity> {
        let query = world.try_query_filtered::<Entity, With<M::Agent>>();
        query.map_or(Vec::new(), |mut query| query.iter(world).collect())
    }

    fn choice<'a>(values: impl IntoIterator<Item = (&'a str, &'a String)>) -> [Choice; 1] {
        let values = values.into_iter().map(|(name, text)| (name.into(), text.clone()));
        [Choice { name: M::NAME.into(), values: values.collect() }]
    }

    /// The settings of `setup`, over those of the saved world that it goes on from.
    fn select(catalogue: &Catalogue, setup: &Setup) -> Result<Selection, BehaviourError> {
        let saved = setup.content::<Saved>().and_then(|saved| Self::own(saved).ok());
        let saved =
            Self::choice(saved.iter().flat_map(|it| &it.settings).map(|(name, text)| (&name[..], text)));
        let given = Self::choice(setup.values.iter().map(|(&name, text)| (name, text)));
        catalogue.rules.as_deref().unwrap_or(catalogue).select_amended(&saved, &given)
    }

    /// Removes the last world, and puts the settings in place for the next.
    fn begin(world: &mut World, selection: &Selection, clock: Clock) -> Result {
        forget_messages(world);
        Self::agents(world).into_iter().rev().for_each(|agent| _ = world.try_despawn(agent));
        switch::<Self>(world, &Selection::default(), Start::Afresh);
        world.resource_mut::<Running<M>>().clock = clock;
        switch::<Self>(world, selection, Start::Afresh);
        let size = Self::size_asked_for(world);
        if size.area() > ModelSnapshot::MOST.into() {
            return Err(format!(
                "a board of {size} has more than the limit of {} cells",
                count(ModelSnapshot::MOST)
            )
            .into());
        }
        world.resource_mut::<Running<M>>().size = size;
        Ok(())
    }

    fn size_asked_for(world: &World) -> Size {
        (world.resource::<Running<M>>().design.size_of)(world.resource())
    }

    /// A running world's `PerCell` data cannot be resized, so the settings must not ask for another size.
    fn check_size(world: &World) -> Result {
        let (asked, present) = (Self::size_asked_for(world), world.resource::<Running<M>>().size);
        if asked != present {
            let remedy = "put `.at_start()` after each parameter that the size depends on";
            return Err(format!(
                "the board is {present}, but the settings of {} ask for {asked}: {remedy}",
                M::NAME
            )
            .into());
        }
        Ok(())
    }

    /// Asks whether the run is over, and returns any mistake that has been made.
    fn conclude(world: &mut World) -> Result {
        let is_at_rest =
            world.resource::<BehaviourRegistry<Self>>().has_test_of_rest() && all_rest::<Self>(world);
        let Running::<M> { size, design, .. } = world.resource();
        warn_of_slips::<M>(world, *size, &design.kept);
        let mut running = world.resource_mut::<Running<M>>();
        running.rested_since = is_at_rest.then(|| running.rested_since.unwrap_or(running.clock.step()));
        Ok(world.resource_mut::<BehaviourRegistry<Self>>().take_fault()?)
    }

    fn own(saved: &Saved) -> Result<&ModelSnapshot> {
        let own = saved.downcast_ref::<ModelSnapshot>().ok().filter(|own| own.model == M::NAME);
        Ok(own.ok_or_else(|| {
            format!("it is a saved world of {}, and not of {}", saved.model_name(), M::NAME)
        })?)
    }

    fn accepted(world: &World, snapshot: &ModelSnapshot) -> Result<(Selection, Accepted)> {
        let registry = world.resource::<BehaviourRegistry<Self>>();
        let settings = Self::choice(snapshot.settings.iter().map(|(name, text)| (&name[..], text)));
        let room = SnapshotBounds { cells: snapshot.agents.into(), size: Some(snapshot.size) };
        Ok((registry.catalogue.select_saved(&settings)?, registry.extras.accept(&snapshot.extras, room)?))
    }
}

impl<M: Model + Resource> Engine for Declared<M> {
    fn name(&self) -> &'static str {
        M::NAME
    }

    fn description(&self) -> &'static str {
        M::DESCRIPTION
    }

    fn is_standard(&self) -> bool {
        true
    }

    fn catalogue<'a>(&self, world: &'a World) -> &'a Catalogue {
        &world.resource::<Running<M>>().catalogue
    }

    fn start(&self, world: &mut World, setup: &Setup) -> Result {
        if let Some(saved) = setup.content::<Saved>() {
            self.restore(world, saved)?;
            world.resource_mut::<Running<M>>().clock = Clock::new(setup.seed, saved.step());
            return self.adjust(world, setup);
        }
        Self::begin(world, &Self::select(self.catalogue(world), setup)?, Clock::new(setup.seed, 0))?;
        world.resource_mut::<Running<M>>().rested_since = None;
        run_stage::<Self>(world, Phase::Start, |_| ());
        Self::conclude(world)
    }

    fn adjust(&self, world: &mut World, setup: &Setup) -> Result {
        let before = world.resource::<BehaviourRegistry<Self>>().selection().clone();
        switch::<Self>(world, &Self::select(self.catalogue(world), setup)?, Start::Afresh);
        Self::check_size(world).inspect_err(|_| switch::<Self>(world, &before, Start::Afresh))?;
        Self::conclude(world)
    }

    fn step(&self, world: &World) -> u64 {
        world.resource::<Running<M>>().clock.step()
    }

    fn advance(&self, world: &mut World, most: u64) -> Result {
        let mut running = world.resource_mut::<Running<M>>();
        if running.rested_since.is_some() {
            running.clock.advance(most);
            return Ok(());
        }
        running.clock.advance(1);
        end_frame(world);
        run_stage::<Self>(world, Phase::Step, |_| ());
        Self::conclude(world)
    }

    fn rested_since(&self, world: &World) -> Option<u64> {
        world.resource::<Running<M>>().rested_since
    }

    fn population(&self, world: &World) -> u64 {
        Self::agents(world).len() as u64
    }

    fn figures(&self, _: &World) -> Vec<(&'static str, Figure)> {
        Vec::new()
    }

    fn measure(&self, world: &mut World, index: usize) -> Result<Option<f64>, BehaviourError> {
        take_measure::<Self>(world, index)
    }

    fn snapshot(&self, world: &mut World) -> Saved {
        let (running, registry, agents) = (
            world.resource::<Running<M>>(),
            world.resource::<BehaviourRegistry<Self>>(),
            Self::agents(world),
        );
        Saved::new(ModelSnapshot {
            model: M::NAME.into(),
            seed: running.clock.seed(),
            step: running.clock.step(),
            settings: registry.choices().into_iter().flat_map(|choice| choice.values).collect(),
            size: running.size,
            rested_since: running.rested_since,
            agents: agents.len() as u32,
            extras: registry.extras.capture(world, &agents),
        })
    }

    fn accepts(&self, world: &World, saved: &Saved) -> Result {
        Self::accepted(world, Self::own(saved)?).map(drop)
    }

    fn restore(&self, world: &mut World, saved: &Saved) -> Result {
        let snapshot = Self::own(saved)?;
        let (selection, extras) = Self::accepted(world, snapshot)?;
        Self::begin(world, &selection, Clock::new(snapshot.seed, snapshot.step))?;
        let agents: Vec<_> = world.spawn_batch(std::iter::repeat_n((), snapshot.agents as usize)).collect();
        world.resource::<BehaviourRegistry<Self>>().extras.clone().restore(world, &agents, &extras);
        let mut running = world.resource_mut::<Running<M>>();
        (running.size, running.rested_since) = (snapshot.size, snapshot.rested_since);
        Self::conclude(world)
    }

    fn board_image(&self, world: &World) -> BoardImage {
        let Running::<M> { design, size, .. } = world.resource();
        let shades = design.shade.map(|(ground, [low, high])| {
            let shade = |cell| {
                (ground.at)(world, cell).and_then(as_number).map_or(0.0, |level| (level - low) / (high - low))
            };
            size.positions().map(shade).collect::<Vec<_>>()
        });
        let mut query = world.try_query_filtered::<(&Position, Option<&Colour>), With<M::Agent>>();
        let agents = query.iter_mut().flat_map(|query| query.iter(world));
        super::picture::board_image(
            *size,
            agents.map(|(&cell, colour)| (cell, colour.copied().unwrap_or_default())),
            shades,
        )
    }

    fn present_setup(&self, world: &World) -> Setup {
        let Running::<M> { catalogue, clock, .. } = world.resource();
        let values = world
            .resource::<BehaviourRegistry<Self>>()
            .choices()
            .into_iter()
            .flat_map(|choice| choice.values);
        let values = values.filter_map(|(name, text)| Some((catalogue.setting(&name)?.name, text)));
        Setup::usual(clock.seed()).with_values(values, catalogue)
    }

    fn check(&self, setup: &Setup, catalogue: &Catalogue) -> Result<(), String> {
        Self::select(catalogue, setup).map(drop).map_err(|error| match error {
            BehaviourError::BadValue(_, name, reason) => format!("{name}: {reason}"),
            other => other.to_string(),
        })
    }

    fn settling(&self) -> &'static str {
        "the model says that it is at rest"
    }

    fn new_world(&self, extensions: &Extensions) -> World {
        world_with(extensions.clone())
    }

    fn facts_at(&self, world: &World, cell: Position) -> Vec<(String, Vec<(String, String)>)> {
        let kept = &world.resource::<BehaviourRegistry<Self>>().extras;
        let facts_of = |agent| {
            let components = kept
                .components_of(world, agent)
                .map(|(name, it)| (name.rsplit('.').next().unwrap_or(name), it));
            let shown = components.filter(|&(name, _)| !["agent-id", "position", "colour"].contains(&name));
            let number = world.get::<AgentId>(agent).map(|id| id.number()).unwrap_or_default();
            let kind = format!("{} {number}", ShortName::of::<M::Agent>());
            (kind, shown.flat_map(|(name, value)| fields_in_words(name, value)).collect())
        };
        let agents = Self::agents(world).into_iter().filter(|&agent| world.get(agent) == Some(&cell));
        let grounds = world.resource::<Running<M>>().design.grounds.iter();
        let ground: Vec<_> = grounds
            .filter_map(|it| Some((name_as_title(it.name), in_words((it.at)(world, cell)?))))
            .collect();
        agents.map(facts_of).chain((!ground.is_empty()).then(|| ("The ground".into(), ground))).collect()
    }

    fn legend(&self, world: &World) -> Legend {
        let design = &world.resource::<Running<M>>().design;
        Legend {
            colours: design.legend.clone(),
            ramp: design.shade.map(|(ground, ends)| (ground.name, ends)),
        }
    }
}
