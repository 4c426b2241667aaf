//! Describing a behaviour by its resources, parameters and systems.

use std::{marker::PhantomData, ops::RangeInclusive, sync::Arc};

use bevy::{
    ecs::{component::Mutable, system::ScheduleSystem},
    prelude::*,
};

use super::{
    BehaviourRegistry, Dice, Listing, Measure, Model, Moment, Parameter, ParameterType, Places, Subroutine,
    TextFile, Value,
    catalogue::Check,
    check_name,
    parameter::{Holds, SWITCH},
    registry::Runner,
    system_group::SystemGroup,
};
use crate::{
    grid::{Colour, Keepable, Position, Random, SnapshotCodec},
    words::name_as_title,
};

/// A named set of systems that can be switched on and off. Begin one with [`Behaviour::city`],
/// [`Behaviour::life`] or [`Behaviour::survival`], and register it with
/// [`add_behaviour`](super::BehaviourApp::add_behaviour).
///
/// `R` is the resource that its parameters are fields of. While a behaviour is off, none of its
/// systems run, and its resources and components do not exist.
///
/// ```
/// use neighbours::prelude::*;
///
/// #[derive(Resource, Clone, Reflect)]
/// struct Inertia {
///     chance: Share,
/// }
///
/// fn put_it_off(inertia: Res<Inertia>, dice: Res<Dice>, mut residents: Query<(&Position, &mut Mood)>) {
///     for (&home, mut mood) in &mut residents {
///         if dice.random_at(home).chance(inertia.chance) {
///             mood.set_moving(false);
///         }
///     }
/// }
///
/// fn plugin(app: &mut App) {
///     app.add_behaviour(
///         Behaviour::city("inertia", "The unhappy often put off moving")
///             .resource(Inertia { chance: Share::percent(50) })
///             .parameter("chance", "Chance of staying", Share::NONE..=Share::ALL, |own| &mut own.chance)
///             .systems(CitySet::Decide, put_it_off),
///     );
/// }
///
/// let mut settings = CitySettings::classic(7);
/// settings.behaviours.push("inertia:chance=100".parse()?);
/// let mut city = City::with_plugins(plugin, &settings)?;
/// city.step()?;
/// assert_eq!(city.measures().moves, 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use = "register it with `add_behaviour`"]
pub struct Behaviour<M: Model, R = ()> {
    pub(crate) listing: Listing,
    runner: Runner<M>,
    /// Further things to register, each told the behaviour's place in the catalogue.
    registrations: Vec<Box<dyn FnOnce(&mut World, usize)>>,
    usual: R,
    /// The parameters that are fields of `R`, each with its place among them all.
    fields: Vec<(usize, Setter<R>)>,
    model: PhantomData<M>,
}

type Setter<R> = Arc<dyn Fn(&mut R, Option<Value>) + Send + Sync>;

impl<M: Model> Behaviour<M> {
    #[track_caller]
    pub(crate) fn new(name: &'static str, description: &'static str) -> Self {
        check_name(name);
        let title = name_as_title(name);
        Self {
            listing: Listing { name, title, description, ..default() },
            runner: Runner::new(name),
            registrations: Vec::new(),
            usual: (),
            fields: Vec::new(),
            model: PhantomData,
        }
    }
}

impl<M: Model, R> Behaviour<M, R> {
    /// The label of its switch in the window, in place of its name.
    pub fn title(mut self, title: &str) -> Self {
        self.listing.title = title.into();
        self
    }

    /// A resource that starts as `usual` whenever the behaviour is switched on or a world is founded.
    /// Snapshots keep it. The [`parameter`](Self::parameter)s that follow are its fields.
    pub fn resource<Next: Resource + Keepable>(self, usual: Next) -> Behaviour<M, Next> {
        let name = format!("resource{}", self.runner.inserters.len() + 1);
        let Self { listing, runner, registrations, model, .. } = self.further_resource(&name, usual.clone());
        Behaviour { listing, runner, registrations, usual, fields: Vec::new(), model }
    }

    /// As [`resource`](Self::resource), for one that no system changes. Snapshots leave it out, since they have the
    /// parameters anyway.
    pub fn settings<Next: Resource + Clone>(self, usual: Next) -> Behaviour<M, Next> {
        let Self { listing, runner, registrations, model, .. } =
            self.inserting(usual.clone()).removing::<Next>();
        Behaviour { listing, runner, registrations, usual, fields: Vec::new(), model }
    }

    /// Runs `systems` in one `set` of each step, one after another. They come after those of
    /// behaviours that were registered earlier, and before the set's own.
    #[track_caller]
    pub fn systems<Marker>(
        mut self,
        set: M::Set,
        systems: impl IntoScheduleConfigs<ScheduleSystem, Marker>,
    ) -> Self {
        self.runner.has_step_systems = true;
        self.at(Moment::Step(set), systems)
    }

    /// Runs `systems` when a world is founded or restored with the behaviour on, when it is switched
    /// on, and when one of its parameters changes. Their [`Dice`] are the same each time.
    #[track_caller]
    pub fn set_up<Marker>(self, systems: impl IntoScheduleConfigs<ScheduleSystem, Marker>) -> Self {
        self.at(Moment::SetUp, systems)
    }

    /// Runs `systems` when it is switched off, to undo what it did to components that are not its own.
    #[track_caller]
    pub fn tear_down<Marker>(self, systems: impl IntoScheduleConfigs<ScheduleSystem, Marker>) -> Self {
        self.at(Moment::TearDown, systems)
    }

    /// Runs `systems` whenever a resident or live cell may have been spawned, before any other system sees
    /// it. That can be several times a step, so they should query only for those not yet handled.
    #[track_caller]
    pub fn on_arrival<Marker>(self, systems: impl IntoScheduleConfigs<ScheduleSystem, Marker>) -> Self {
        self.at(Moment::Arrival, systems)
    }

    /// Gives every resident or live cell, present and to come, the component that `make` returns.
    /// Snapshots keep it, and the city's inspector shows it under `name`.
    #[track_caller]
    pub fn component<C: Component + Keepable, Marker>(
        self,
        name: &'static str,
        make: impl IntoSystem<In<Newcomer>, C, Marker>,
    ) -> Self {
        let mut make = Subroutine::new(self.listing.name, &format!("maker of {name}"), make);
        type Lacking<M, C> = (With<<M as super::sealed::Model>::Member>, Without<C>);
        let welcome =
            move |world: &mut World,
                  lacking: &mut QueryState<(Entity, &Position, &Colour), Lacking<M, C>>| {
                let dice = *world.resource::<Dice>();
                let mut newcomers: Vec<_> = lacking
                    .iter(world)
                    .map(|(entity, &position, &colour)| (position, colour, entity))
                    .collect();
                newcomers.sort_unstable_by_key(|&(position, ..)| position);
                let made = newcomers.into_iter().map_while(|(position, colour, entity)| {
                    Some((
                        entity,
                        make.call::<M>(
                            Newcomer { position, colour, random: dice.random_at(position) },
                            world,
                        )?,
                    ))
                });
                let made: Vec<_> = made.collect();
                world.insert_batch(made);
            };
        self.keep_component::<C>(name).on_arrival(welcome)
    }

    /// Keeps in snapshots a component that its systems insert, and removes it when it is switched off.
    pub fn keep_component<C: Component + Keepable>(mut self, name: &'static str) -> Self {
        self.runner.removers.push(|world| {
            let owners: Vec<_> =
                world.query_filtered::<Entity, (With<M::Member>, With<C>)>().iter(world).collect();
            for owner in owners.into_iter().rev() {
                world.entity_mut(owner).remove::<C>();
            }
        });
        self.keep(name, SnapshotCodec::of_component::<C>())
    }

    /// Adds a measure that is taken only while the behaviour is on.
    pub fn measure(self, measure: Measure<M>) -> Self {
        self.on_register(|world, behaviour| measure.register(world, Some(behaviour)))
    }

    /// Refuses to be on together with the behaviour called `name`.
    pub fn excludes(mut self, name: &'static str) -> Self {
        self.listing.excludes.push(name);
        self
    }

    /// Refuses to be on without the behaviour called `name`, such as one whose data it reads. In the window,
    /// switching this on switches that on. Register that one first.
    pub fn needs(mut self, name: &'static str) -> Self {
        self.listing.needs.push(name);
        self
    }

    /// Says that the model's `setting`, such as `"threshold"`, has no effect while this is on. Whoever gives
    /// it a value is told so, and reports leave it out.
    pub fn overrides(mut self, setting: &'static str) -> Self {
        self.listing.overrides.push(setting);
        self
    }

    /// Refuses to be on together with any other behaviour that decides the same `matter`, such as
    /// [`WHERE_MOVERS_GO`](crate::city::WHERE_MOVERS_GO).
    pub fn decides(mut self, matter: &'static str) -> Self {
        self.listing.decides.push(matter);
        self
    }

    pub(crate) fn keep_resource<Kept: Resource>(self, name: &str, codec: SnapshotCodec) -> Self {
        self.removing::<Kept>().keep(name, codec)
    }

    fn inserting(mut self, usual: impl Resource + Clone) -> Self {
        self.runner.inserters.push(Box::new(move |world| world.insert_resource(usual.clone())));
        self
    }

    fn removing<Own: Resource>(mut self) -> Self {
        self.runner.removers.push(|world| drop(world.remove_resource::<Own>()));
        self.listing.resources.push(std::any::type_name::<Own>());
        self
    }

    fn keep(self, name: &str, codec: SnapshotCodec) -> Self {
        let name = format!("{}.{name}", self.listing.name);
        self.on_register(move |world, _| {
            world.resource_mut::<BehaviourRegistry<M>>().extras.keep(&name, codec)
        })
    }

    /// As [`resource`](Self::resource), for one that has no parameters.
    pub(crate) fn further_resource<Next: Resource + Keepable>(self, name: &str, usual: Next) -> Self {
        self.inserting(usual).keep_resource::<Next>(name, SnapshotCodec::of_resource::<Next>(|_| ()))
    }

    pub(crate) fn last_parameter(&self) -> Option<&'static str> {
        self.listing.parameters.last().map(|parameter| parameter.name)
    }

    pub(crate) fn name(&self) -> &'static str {
        self.listing.name
    }

    #[track_caller]
    pub(crate) fn at<Marker>(
        mut self,
        moment: Moment<M::Set>,
        systems: impl IntoScheduleConfigs<ScheduleSystem, Marker>,
    ) -> Self {
        self.runner.groups.push(SystemGroup::new(self.listing.name, moment, systems));
        self
    }

    pub(crate) fn resting(mut self, condition: Subroutine<(), bool>) -> Self {
        self.runner.rests = Some(condition);
        self
    }

    pub(crate) fn on_register(mut self, registration: impl FnOnce(&mut World, usize) + 'static) -> Self {
        self.registrations.push(Box::new(registration));
        self
    }

    pub(super) fn register(self, world: &mut World) {
        let behaviour = world.get_resource_or_init::<BehaviourRegistry<M>>().add(self.listing, self.runner);
        self.registrations.into_iter().for_each(|registration| registration(world, behaviour));
    }
}

impl<M: Model, R: Resource<Mutability = Mutable>> Behaviour<M, R> {
    /// Makes a `field` of the last [`resource`](Self::resource) a slider with this `label`, and a value
    /// for `--with` and `--vary` under this `name`.
    ///
    /// # Panics
    /// If the name is taken, or the field's usual value is not in `range`.
    #[track_caller]
    pub fn parameter<T: ParameterType>(
        mut self,
        name: &'static str,
        label: &'static str,
        range: RangeInclusive<T::Bound>,
        field: impl Fn(&mut R) -> &mut T + Send + Sync + 'static,
    ) -> Self {
        let usual = field(&mut self.usual).into_value();
        let ends = range.start().into_value().zip(range.end().into_value());
        let parameter = ends
            .map(|(least, most)| Parameter { name, label, least, most, usual, options: Vec::new() })
            .filter(|it| [it.least, it.most].into_iter().chain(usual).all(|value| it.allows(value)));
        let Some(parameter) = parameter else {
            panic!("the range of {}.{name} must be finite, and hold its usual value", self.listing.name)
        };
        self.with_parameter(parameter, move |resource, value| {
            T::from_value(value).into_iter().for_each(|value| *field(resource) = value);
        })
    }

    /// As [`parameter`](Self::parameter), for one that is `on` or `off`.
    #[track_caller]
    pub fn switch(
        self,
        name: &'static str,
        label: &'static str,
        field: impl Fn(&mut R) -> &mut bool + Send + Sync + 'static,
    ) -> Self {
        self.choice(name, label, SWITCH, field)
    }

    /// As [`parameter`](Self::parameter), for one of some `options`, each with its name.
    ///
    /// # Panics
    /// If a name is malformed or taken, or the field's usual value is not among the options.
    #[track_caller]
    pub fn choice<T: Clone + PartialEq + Send + Sync + 'static>(
        mut self,
        name: &'static str,
        label: &'static str,
        options: impl IntoIterator<Item = (&'static str, T)>,
        field: impl Fn(&mut R) -> &mut T + Send + Sync + 'static,
    ) -> Self {
        let (parameter, meanings) = named_options(name, label, options);
        let Some(usual) = meanings.iter().position(|it| it == field(&mut self.usual)) else {
            panic!("the options of {}.{name} must hold its usual value", self.listing.name)
        };
        self.with_parameter(
            Parameter { usual: Some(parameter.options[usual]), ..parameter },
            move |resource, value| {
                if let Some(Value::Named(place, _)) = value {
                    *field(resource) = meanings[place as usize].clone();
                }
            },
        )
    }

    /// As [`choice`](Self::choice), for one that is `None` until it is given. Adding such a parameter to a
    /// behaviour changes neither its spelling nor the seeds of sweeps that use it.
    #[track_caller]
    pub fn optional_choice<T: Clone + Send + Sync + 'static>(
        self,
        name: &'static str,
        label: &'static str,
        options: impl IntoIterator<Item = (&'static str, T)>,
        field: impl Fn(&mut R) -> &mut Option<T> + Send + Sync + 'static,
    ) -> Self {
        let (parameter, meanings) = named_options(name, label, options);
        self.with_parameter(parameter, move |resource, value| {
            *field(resource) = if let Some(Value::Named(place, _)) = value {
                Some(meanings[place as usize].clone())
            } else {
                None
            };
        })
    }

    /// As [`parameter`](Self::parameter), for a text file, which is read when it is named and is `None`
    /// until then. A saved world holds its text.
    #[track_caller]
    pub fn file(
        self,
        name: &'static str,
        label: &'static str,
        field: impl Fn(&mut R) -> &mut Option<TextFile> + Send + Sync + 'static,
    ) -> Self {
        static ANY: TextFile = TextFile { path: String::new(), text: String::new() };
        let (least, most) = (Value::File(&ANY), Value::File(&ANY));
        self.with_parameter(
            Parameter { name, label, least, most, usual: None, options: Vec::new() },
            move |resource, value| {
                *field(resource) =
                    if let Some(Value::File(file)) = value { Some(file.clone()) } else { None };
            },
        )
    }

    /// As [`parameter`](Self::parameter), for cells of the board, which the window lets users choose by clicking.
    /// There are none until they are given.
    #[track_caller]
    pub fn places(
        self,
        name: &'static str,
        label: &'static str,
        field: impl Fn(&mut R) -> &mut Places + Send + Sync + 'static,
    ) -> Self {
        let none = Value::Places(default());
        self.with_parameter(
            Parameter { name, label, least: none, most: none, usual: None, options: Vec::new() },
            move |resource, value| {
                *field(resource) = if let Some(Value::Places(places)) = value { places } else { default() };
            },
        )
    }

    #[track_caller]
    fn with_parameter(
        mut self,
        parameter: Parameter,
        set: impl Fn(&mut R, Option<Value>) + Send + Sync + 'static,
    ) -> Self {
        let (behaviour, name, set): (_, _, Setter<R>) = (self.listing.name, parameter.name, Arc::new(set));
        check_name(name);
        assert!(self.listing.parameter(name).is_err(), "{behaviour} has two parameters called {name}");
        self.listing.parameters.push(parameter);
        self.fields.push((self.runner.setters.len(), set.clone()));
        self.runner.setters.push(Box::new(move |world, value| {
            world.get_resource_mut::<R>().into_iter().for_each(|mut resource| set(&mut resource, value));
            world.register_component::<R>()
        }));
        self
    }

    /// Refuses values of the [`parameter`](Self::parameter)s before it that do not go together, such as a
    /// range that runs backwards. `check` is given the resource as it would be, and returns the reason.
    pub fn check(mut self, check: impl Fn(&R) -> Result<(), String> + Send + Sync + 'static) -> Self
    where
        R: Clone,
    {
        let (usual, fields) = (self.usual.clone(), self.fields.clone());
        self.listing.checks.push(Check(Arc::new(move |values| {
            let mut resource = usual.clone();
            fields.iter().for_each(|(place, set)| set(&mut resource, values[*place]));
            check(&resource)
        })));
        self
    }
}

/// A parameter that has no usual value, and what each of its options means.
#[track_caller]
fn named_options<T>(
    name: &'static str,
    label: &'static str,
    options: impl IntoIterator<Item = (&'static str, T)>,
) -> (Parameter, Vec<T>) {
    let (names, meanings): (Vec<_>, Vec<_>) = options.into_iter().unzip();
    for name in &names {
        check_name(name);
    }
    let options: Vec<_> = (0..).zip(names).map(|(place, name)| Value::Named(place, name)).collect();
    let Some((&least, &most)) = options.first().zip(options.last()) else { panic!("{name} has no options") };
    (Parameter { name, label, least, most, usual: None, options }, meanings)
}

/// Someone who is about to be given a [`component`](Behaviour::component).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Newcomer {
    /// Their house or cell.
    pub position: Position,
    /// Their colour.
    pub colour: Colour,
    /// Random numbers of their own.
    pub random: Random,
}
