//! Describing a model by its settings, its systems and its look.

use std::{any::TypeId, ops::RangeInclusive};

use bevy::{
    ecs::{
        component::Mutable,
        system::{ReadOnlySystem, ScheduleSystem},
    },
    prelude::*,
};

use super::{
    Definition, Model,
    agent_id::{AgentId, AgentsSpawned, number_agent},
    declared::{Declared, Design, Ground, Phase, Running},
};
use crate::{
    behaviour::{Behaviour, BehaviourApp, Dice, Measure, Measured, ParameterType, Subroutine, TextFile},
    grid::{Colour, Keepable, Position, Random, Size, per_house::PerHouse},
};

/// One `T` for every cell of a board, indexed by [`Position`]. [`ModelBuilder::ground`] makes it.
pub type PerCell<T> = PerHouse<T>;

/// A cell that is about to be given its [`PerCell`] value.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Site {
    /// Where it is.
    pub cell: Position,
    /// The size of the board.
    pub size: Size,
    /// Random numbers of its own.
    pub random: Random,
}

/// The names that the flags of every run have.
const RUN_FLAGS: &[&str] = &[
    "every",
    "format",
    "fps",
    "from",
    "fullscreen",
    "help",
    "language",
    "measure",
    "merge",
    "model",
    "out",
    "palette",
    "pixels",
    "print",
    "resume",
    "runs",
    "save",
    "screenshot",
    "seed",
    "shard",
    "steps",
    "threads",
    "vary",
    "watch",
    "window",
    "with",
];

/// Builds the [`Definition`] of a model.
///
/// Every system may take the model itself as a resource, and [`Dice`] for random numbers. A mistake in one
/// is an error that names it.
#[must_use = "return it from `Model::define`"]
pub struct ModelBuilder<M: Model> {
    /// A model's rules are a behaviour that is always on, and so have all the machinery of one.
    rules: Behaviour<Declared<M>, M>,
    design: Design<M>,
    figures: Vec<Measure<Declared<M>>>,
}

impl<M> ModelBuilder<M>
where
    M: Model<Agent: Keepable> + Resource<Mutability = Mutable> + Keepable,
{
    /// Begins a model whose usual settings are `model`, on a board of 50×50.
    #[track_caller]
    pub fn new(model: M) -> Self {
        let rules = Behaviour::new(M::NAME, M::DESCRIPTION).resource(model);
        Self { rules, design: Design::default(), figures: Vec::new() }
            .keep_resource("agents-spawned", AgentsSpawned::default())
            .keep_component::<AgentId>("agent-id")
            .keep_component::<M::Agent>("agent")
            .keep_component::<Position>("position")
            .keep_component::<Colour>("colour")
    }

    /// Gives the size of the board, which is asked at the start of each run. It may have 25 million cells.
    pub fn size(mut self, size: fn(&M) -> Size) -> Self {
        self.design.size_of = size;
        self
    }

    /// Makes a `field` of the model a slider with this `label`, a flag `--NAME`, and a setting for `--vary`.
    /// It may be a [`Share`](crate::grid::Share), a `u32` or an `f64`.
    ///
    /// # Panics
    /// If the name is taken, or the field's usual value is not in `range`.
    #[track_caller]
    pub fn parameter<T: ParameterType>(
        self,
        name: &'static str,
        label: &'static str,
        range: RangeInclusive<T::Bound>,
        field: impl Fn(&mut M) -> &mut T + Send + Sync + 'static,
    ) -> Self {
        Self { rules: self.rules.parameter(free(name), label, range, field), ..self }
    }

    /// As [`parameter`](Self::parameter), for one that is `on` or `off`.
    #[track_caller]
    pub fn switch(
        self,
        name: &'static str,
        label: &'static str,
        field: impl Fn(&mut M) -> &mut bool + Send + Sync + 'static,
    ) -> Self {
        Self { rules: self.rules.switch(free(name), label, field), ..self }
    }

    /// As [`parameter`](Self::parameter), for one of some `options`, each with its name.
    #[track_caller]
    pub fn choice<T: Clone + PartialEq + Send + Sync + 'static>(
        self,
        name: &'static str,
        label: &'static str,
        options: impl IntoIterator<Item = (&'static str, T)>,
        field: impl Fn(&mut M) -> &mut T + Send + Sync + 'static,
    ) -> Self {
        Self { rules: self.rules.choice(free(name), label, options, field), ..self }
    }

    /// As [`parameter`](Self::parameter), for a text file. It is `None` until one is named.
    #[track_caller]
    pub fn file(
        self,
        name: &'static str,
        label: &'static str,
        field: impl Fn(&mut M) -> &mut Option<TextFile> + Send + Sync + 'static,
    ) -> Self {
        Self { rules: self.rules.file(free(name), label, field), ..self }
    }

    /// Says that the parameter just before matters only at the start, as the number of agents does.
    /// Changing it starts a new world. Any other parameter changes the world that is running.
    pub fn at_start(mut self) -> Self {
        self.design.start_only.extend(self.rules.last_parameter());
        self
    }

    /// Refuses values of the parameters before it that do not go together, with the reason that `check` gives.
    pub fn check(self, check: impl Fn(&M) -> Result<(), String> + Send + Sync + 'static) -> Self {
        Self { rules: self.rules.check(check), ..self }
    }

    /// Gives every cell of the board the value that `make` returns, in the resource
    /// [`PerCell<T>`]. The inspector shows it under `name`.
    #[track_caller]
    pub fn ground<T: Keepable, Marker>(
        mut self,
        name: &'static str,
        make: impl IntoSystem<In<Site>, T, Marker>,
    ) -> Self {
        let mut make = Subroutine::new(M::NAME, &format!("maker of {name}"), make);
        let lay = move |world: &mut World| {
            let (dice, size) = (*world.resource::<Dice>(), world.resource::<Running<M>>().size);
            let value =
                |cell| make.call::<Declared<M>>(Site { cell, size, random: dice.random_at(cell) }, world);
            if let Some(values) = size.positions().map(value).collect() {
                world.insert_resource(PerHouse::new(size, values));
            }
        };
        self.design
            .grounds
            .push(Ground { name, at: |world, cell| Some(world.get_resource::<PerHouse<T>>()?.get(cell)?) });
        Self {
            rules: self
                .rules
                .keep_resource::<PerHouse<T>>(name, PerHouse::<T>::codec())
                .systems(Phase::Start, lay),
            ..self
        }
    }

    /// Shades the board by the [`ground`](Self::ground) just before, which is a number or wraps one, in a
    /// colour ramp from one end of `range` to the other.
    ///
    /// # Panics
    /// If no ground comes before it, or the range is empty.
    #[track_caller]
    pub fn shaded(mut self, range: RangeInclusive<f64>) -> Self {
        let ground = self.design.grounds.last().copied().filter(|_| range.start() < range.end());
        assert!(ground.is_some(), "`shaded` must follow a `ground`, and have a range from low to high");
        self.design.shade = ground.map(|ground| (ground, [*range.start(), *range.end()]));
        self
    }

    /// Says in the legend what agents of this `colour` are.
    pub fn legend(mut self, colour: Colour, meaning: &'static str) -> Self {
        self.design.legend.push((colour, meaning));
        self
    }

    /// Rewinds and saves a further component of the agents. The inspector shows it under `name`.
    pub fn keep_component<C: Component + Keepable>(mut self, name: &'static str) -> Self {
        self.design.kept.push(TypeId::of::<C>());
        Self { rules: self.rules.keep_component::<C>(name), ..self }
    }

    /// A further resource, which is `usual` at the start of each run, and is rewound and saved.
    pub fn keep_resource<R: Resource + Keepable>(self, name: &'static str, usual: R) -> Self {
        Self { rules: self.rules.further_resource(name, usual), ..self }
    }

    /// Runs `systems` one after another at the start of each run, after any ground that comes before them.
    #[track_caller]
    pub fn start<Marker>(self, systems: impl IntoScheduleConfigs<ScheduleSystem, Marker>) -> Self {
        Self { rules: self.rules.systems(Phase::Start, systems), ..self }
    }

    /// Runs `systems` one after another at each step. Commands are applied between them.
    #[track_caller]
    pub fn step<Marker>(self, systems: impl IntoScheduleConfigs<ScheduleSystem, Marker>) -> Self {
        Self { rules: self.rules.systems(Phase::Step, systems), ..self }
    }

    /// Says when a run is over. From then on no step is made, and a sweep calls the run settled.
    #[track_caller]
    pub fn rests_when<Marker>(
        self,
        condition: impl IntoSystem<(), bool, Marker, System: ReadOnlySystem>,
    ) -> Self {
        Self { rules: self.rules.resting(Subroutine::new(M::NAME, "test of rest", condition)), ..self }
    }

    /// Adds a figure: a column of tables and sweeps, and a plot in the window. The first is the headline.
    ///
    /// # Panics
    /// If the name is malformed or taken.
    #[track_caller]
    pub fn figure<T: Measured, Marker>(
        mut self,
        name: &'static str,
        description: &'static str,
        system: impl IntoSystem<(), T, Marker, System: ReadOnlySystem>,
    ) -> Self {
        self.figures.push(Measure::new(name, description, system));
        self
    }
}

#[track_caller]
fn free(name: &'static str) -> &'static str {
    assert!(!RUN_FLAGS.contains(&name), "every run has a flag --{name}: give the parameter another name");
    name
}

impl<M: Model + Resource> From<ModelBuilder<M>> for Definition {
    fn from(ModelBuilder { rules, design, figures }: ModelBuilder<M>) -> Self {
        let install = move |app: &mut App| {
            app.add_behaviour(rules).add_observer(number_agent::<M::Agent>);
            figures.into_iter().for_each(|figure| _ = app.add_measure(figure));
            Declared::install(app.world_mut(), design);
        };
        Self { engine: Declared::<M>::id(), install: Box::new(install) }
    }
}
