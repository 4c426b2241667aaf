//! What a plugin can add to the city.

use std::{any::type_name, panic::Location};

use bevy::{
    ecs::system::{ReadOnlySystem, ReadOnlySystemParam, SystemParamFunction},
    prelude::*,
};

use super::{
    Asker, CityClock, CitySet, CityStep, Houses, Lot, Mark, Mover, Question, Resident,
    conditions::ConditionRegistry,
    house_data::{HouseData, HouseDatum},
    marks::Markers,
    questions::{Answer, QuestionRegistry},
    turns::{HappinessState, WHERE_MOVERS_GO, move_by_choice, stir},
};
use crate::{
    behaviour::{
        Behaviour, BehaviourRegistry, Dice, Measure, Measured, Model, Moment, NamedSystem, Outdated,
        Subroutine, sealed,
    },
    grid::{Clock, Keepable, Position, Share, SnapshotCodec, per_house::PerHouse},
    platform::warn_once,
};

impl Model for CityStep {
    type Set = CitySet;
}

impl sealed::Model for CityStep {
    type Member = Resident;
    const NAME: &str = "city";

    fn clock(world: &World) -> Clock {
        **world.resource::<CityClock>()
    }
}

impl Behaviour<CityStep> {
    /// Begins a behaviour of the city.
    ///
    /// # Panics
    /// Unless `name` is a letter followed by lower-case letters, digits, `-` and `_`.
    #[track_caller]
    pub fn city(name: &'static str, description: &'static str) -> Self {
        Self::new(name, description)
    }
}

impl<R> Behaviour<CityStep, R> {
    /// Adds a condition that a house must meet, besides the rule, for a resident to be happy in it.
    ///
    /// The condition is a read-only system. Judging, searches, [`Happiness`](super::Happiness) and
    /// the window's inspector all consult it, and give `complaint` as the reason when it fails. It cannot
    /// take `Commands`, or read the [`Mood`](super::Mood)s and measures that it helps to decide.
    #[track_caller]
    pub fn condition<F, Who, Marker: 'static, Kind: 'static>(
        self,
        complaint: &'static str,
        condition: F,
    ) -> Self
    where
        F: SystemParamFunction<Marker, In = In<Question<Who>>, Out = bool, Param: ReadOnlySystemParam>
            + Clone,
        Who: Asker<Kind>,
    {
        self.answering(complaint, condition)
    }

    /// Adds a term to the [`Utility`](super::Utility) of a house, which a [`chooser`](Self::chooser) acts on.
    ///
    /// The term is a read-only system, and must give a finite number. The window's inspector shows it under `name`.
    #[track_caller]
    pub fn term<F, Who, Marker: 'static, Kind: 'static>(self, name: &'static str, term: F) -> Self
    where
        F: SystemParamFunction<Marker, In = In<Question<Who>>, Out = f64, Param: ReadOnlySystemParam> + Clone,
        Who: Asker<Kind>,
    {
        self.answering(name, term)
    }

    #[track_caller]
    fn answering<A: Answer, F, Who, Marker: 'static, Kind: 'static>(
        self,
        label: &'static str,
        system: F,
    ) -> Self
    where
        F: SystemParamFunction<Marker, In = In<Question<Who>>, Out = A, Param: ReadOnlySystemParam> + Clone,
        Who: Asker<Kind>,
    {
        let named = NamedSystem::new(self.name(), A::ROLE, type_name::<F>(), Some(Location::caller()));
        self.on_register(move |world, behaviour| {
            if let Err(mistake) = QuestionRegistry::add(world, (label, Some(behaviour), named), system) {
                world.resource_mut::<BehaviourRegistry<CityStep>>().catalogue.behaviours[behaviour].mistake =
                    Some(mistake);
            }
        })
    }

    /// Has `choose` say where each mover goes, in place of a random empty house. With `None` they stay.
    ///
    /// Movers take turns in the city's [`UpdateOrder`](super::UpdateOrder), and each sees the board as those
    /// before have left it. `choose` can use a [`Search`](super::Search).
    #[track_caller]
    pub fn destination<Marker>(
        mut self,
        choose: impl IntoSystem<In<Mover>, Option<Position>, Marker>,
    ) -> Self {
        let mut choose = Subroutine::new(self.name(), "destination", choose);
        let relocate = move |world: &mut World, happiness: &mut HappinessState| {
            move_by_choice(world, happiness, &mut choose)
        };
        self.listing.has_destination = true;
        self.decides(WHERE_MOVERS_GO).at(Moment::Step(CitySet::Relocate), relocate)
    }

    /// As [`destination`](Self::destination), for one that goes by [`Utility`](super::Utility). Without a
    /// chooser, whoever switches on a [`term`](Self::term) is told that it has no effect.
    #[track_caller]
    pub fn chooser<Marker>(mut self, choose: impl IntoSystem<In<Mover>, Option<Position>, Marker>) -> Self {
        self.listing.is_chooser = true;
        self.destination(choose)
    }

    /// Makes a happy resident a mover too, with the chance that `chance` gives for this step. It is drawn at each
    /// of their turns, whatever the [`UpdateOrder`](super::UpdateOrder).
    #[track_caller]
    pub fn moves_the_happy<Marker>(self, chance: impl IntoSystem<(), Share, Marker>) -> Self {
        self.systems(CitySet::Decide, chance.pipe::<_, _, (), _>(stir))
    }

    /// Gives every house the value that `make` returns, in the resource [`PerHouse<T>`]. Snapshots keep
    /// it, and the window shows it under `name`.
    ///
    /// The data follows the parameters: it is made afresh, with a warning, when one changes whose resource
    /// `make` reads, or when other house data that `make` reads is.
    #[track_caller]
    pub fn house_data<T: Keepable, Marker>(
        self,
        name: &'static str,
        make: impl IntoSystem<In<Lot>, T, Marker>,
    ) -> Self {
        self.per_house(name, make, true)
    }

    /// As [`house_data`](Self::house_data), for data that systems go on to change, such as a price.
    /// `make` gives only its first values, and no change of a parameter wipes it.
    #[track_caller]
    pub fn evolving_house_data<T: Keepable, Marker>(
        self,
        name: &'static str,
        make: impl IntoSystem<In<Lot>, T, Marker>,
    ) -> Self {
        self.per_house(name, make, false)
    }

    #[track_caller]
    fn per_house<T: Keepable, Marker>(
        self,
        name: &'static str,
        make: impl IntoSystem<In<Lot>, T, Marker>,
        follows_parameters: bool,
    ) -> Self {
        let behaviour = self.name();
        let mut make = Subroutine::new(behaviour, &format!("maker of {name}"), make);
        let make_data = move |world: &mut World| {
            if world.contains_resource::<PerHouse<T>>() {
                let outdated = world.resource::<Outdated>().0.clone();
                if !follows_parameters || !make.reads_any::<CityStep>(&outdated, world) {
                    return;
                }
                warn_once(format!(
                    "{behaviour}.{name} is made afresh, since it follows a parameter that has changed"
                ));
                let remade = world.register_component::<PerHouse<T>>();
                world.resource_mut::<Outdated>().0.push(remade);
            }
            let (dice, size) = (*world.resource::<Dice>(), world.resource::<Houses>().size());
            let value =
                |house| make.call::<CityStep>(Lot { house, size, random: dice.random_at(house) }, world);
            if let Some(values) = size.positions().map(value).collect() {
                world.insert_resource(PerHouse::new(size, values));
            }
        };
        let datum = HouseDatum {
            name,
            behaviour,
            type_info: T::type_info(),
            at: |world, house| Some(world.get_resource::<PerHouse<T>>()?.get(house)?),
        };
        self.keep_resource::<PerHouse<T>>(name, PerHouse::<T>::codec())
            .at(Moment::MakeData, make_data)
            .on_register(move |world, _| world.get_resource_or_init::<HouseData>().0.push(datum))
    }

    /// Draws the [`Mark`]s that a read-only `system` gives over the city, in the window and in pictures, where
    /// the key lists them under `name`. It is run only when they are to be shown.
    #[track_caller]
    pub fn marks<Marker>(
        self,
        name: &'static str,
        system: impl IntoSystem<(), Vec<Mark>, Marker, System: ReadOnlySystem>,
    ) -> Self {
        let system = Subroutine::new(self.name(), &format!("marker of {name}"), system);
        self.on_register(move |world, behaviour| {
            world.get_resource_or_init::<Markers>().0.push((behaviour, name, system))
        })
    }

    /// Promises that while `condition` holds, a step in which nobody moves will be followed only by
    /// more like it. Runs can then stop early.
    ///
    /// Without this, a city goes on for as long as a behaviour with [`systems`](Self::systems) is on,
    /// or while anyone is unhappy under a [`destination`](Self::destination).
    #[track_caller]
    pub fn rests_when<Marker>(
        self,
        condition: impl IntoSystem<(), bool, Marker, System: ReadOnlySystem>,
    ) -> Self {
        let condition = Subroutine::new(self.name(), "test of rest", condition);
        self.resting(condition)
    }
}

impl Measure<CityStep> {
    /// A measure of the city.
    ///
    /// # Panics
    /// Unless `name` is a letter followed by lower-case letters, digits, `-` and `_`.
    #[track_caller]
    pub fn city<T: Measured, Marker>(
        name: &'static str,
        description: &'static str,
        system: impl IntoSystem<(), T, Marker, System: ReadOnlySystem>,
    ) -> Self {
        Self::new(name, description, system)
    }
}

/// Additions to the city that have no switch, for a program that runs it in an app of its own.
pub trait CityApp {
    /// As [`Behaviour::condition`], but always on.
    ///
    /// ```
    /// use neighbours::prelude::*;
    ///
    /// fn away_from_the_motorway(In(question): In<Question>) -> bool {
    ///     question.house.y > 2
    /// }
    ///
    /// let plugin = |app: &mut App| {
    ///     app.add_condition("it is too noisy here", away_from_the_motorway);
    /// };
    /// let mut city = City::with_plugins(plugin, &CitySettings::classic(7))?;
    /// city.run(100)?;
    /// assert!(city.map().rows().take(3).flatten().all(Option::is_none));
    /// # Ok::<(), CityError>(())
    /// ```
    ///
    /// # Panics
    /// If the city has already been judged: add conditions while the app is being built. Or if it takes
    /// something that no condition can have.
    fn add_condition<F, Who, Marker: 'static, Kind: 'static>(
        &mut self,
        complaint: &'static str,
        condition: F,
    ) -> &mut Self
    where
        F: SystemParamFunction<Marker, In = In<Question<Who>>, Out = bool, Param: ReadOnlySystemParam>
            + Clone,
        Who: Asker<Kind>;

    /// Keeps residents' `C` components in snapshots.
    ///
    /// # Panics
    /// If `name` is taken.
    fn keep_resident_component<C: Component + Keepable>(&mut self, name: &'static str) -> &mut Self;

    /// Keeps the resource `R` in snapshots, and makes it afresh for each new city.
    ///
    /// # Panics
    /// If `name` is taken.
    fn keep_city_resource<R: Resource + Keepable + FromWorld>(&mut self, name: &'static str) -> &mut Self;
}

impl CityApp for App {
    #[track_caller]
    fn add_condition<F, Who, Marker: 'static, Kind: 'static>(
        &mut self,
        complaint: &'static str,
        condition: F,
    ) -> &mut Self
    where
        F: SystemParamFunction<Marker, In = In<Question<Who>>, Out = bool, Param: ReadOnlySystemParam>
            + Clone,
        Who: Asker<Kind>,
    {
        let named = NamedSystem::new("the step", "condition", type_name::<F>(), Some(Location::caller()));
        if let Err(mistake) = ConditionRegistry::add(self.world_mut(), (complaint, None, named), condition) {
            panic!("the step cannot run: {mistake}");
        }
        self
    }

    fn keep_resident_component<C: Component + Keepable>(&mut self, name: &'static str) -> &mut Self {
        self.world_mut()
            .get_resource_or_init::<BehaviourRegistry<CityStep>>()
            .extras
            .keep(name, SnapshotCodec::of_component::<C>());
        self
    }

    fn keep_city_resource<R: Resource + Keepable + FromWorld>(&mut self, name: &'static str) -> &mut Self {
        let codec = SnapshotCodec::of_resource::<R>(|world| {
            let fresh = R::from_world(world);
            world.insert_resource(fresh);
        });
        self.world_mut().get_resource_or_init::<BehaviourRegistry<CityStep>>().extras.keep(name, codec);
        self.init_resource::<R>()
    }
}
