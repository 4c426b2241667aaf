//! Describing, registering and taking a measure.

use std::marker::PhantomData;

use bevy::{ecs::system::ReadOnlySystem, prelude::*};

use super::{BehaviourError, BehaviourRegistry, MeasureListing, Model, Subroutine, Unit, check_name};
use crate::grid::Share;

/// A figure about a world, worked out by a read-only system whenever it is to be shown.
///
/// ```
/// use neighbours::prelude::*;
///
/// fn empty_houses(houses: Res<Houses>) -> u32 {
///     houses.vacant_count()
/// }
///
/// let plugin = |app: &mut App| {
///     app.add_measure(Measure::city("empty", "Houses that nobody lives in", empty_houses));
/// };
/// let mut city = City::with_plugins(plugin, &CitySettings::classic(7))?;
/// assert_eq!(city.measure("empty")?, Some(500.0));
/// # Ok::<(), CityError>(())
/// ```
pub struct Measure<M: Model> {
    listing: MeasureListing,
    system: Subroutine<(), Option<f64>>,
    model: PhantomData<M>,
}

/// The names that every model's tables and flags have.
const TAKEN: &[&str] = &["all", "run", "seed", "settled_at", "state", "step"];

impl<M: Model> Measure<M> {
    #[track_caller]
    pub(crate) fn new<T: Measured, Marker>(
        name: &'static str,
        description: &'static str,
        system: impl IntoSystem<(), T, Marker, System: ReadOnlySystem>,
    ) -> Self {
        check_name(name);
        Self {
            listing: MeasureListing {
                name,
                description,
                unit: T::UNIT,
                is_costly: false,
                is_in_all: true,
                behaviour: None,
                chance_of: None,
            },
            system: Subroutine::new(name, "system", system.map(T::figure)),
            model: PhantomData,
        }
    }

    /// Takes it only when it is asked for: by `--measure`, or in the window's list.
    pub fn costly(mut self) -> Self {
        self.listing.is_costly = true;
        self
    }

    /// Has the window and reports show it in percent, as they do a [`Share`].
    pub fn in_percent(mut self) -> Self {
        self.listing.unit = Unit::Share;
        self
    }

    /// Makes it the level that chance alone gives the measure called `name`. It is then shown beside that
    /// one, and is a column only if it is asked for by its own name.
    pub(crate) fn chance_of(mut self, name: &'static str) -> Self {
        self.listing.chance_of = Some(name);
        self.only_by_name()
    }

    /// Leaves it out of `--measure all`, whose columns scripts and unfinished sweeps rely on.
    pub(crate) fn only_by_name(mut self) -> Self {
        self.listing.is_in_all = false;
        self.costly()
    }

    pub(super) fn register(mut self, world: &mut World, behaviour: Option<usize>) {
        let (mut registry, name) = (world.get_resource_or_init::<BehaviourRegistry<M>>(), self.listing.name);
        // A user's measure takes the place of a built-in one, which may be newer than their program.
        if let Some(built_in) =
            registry.catalogue.measure(name).ok().filter(|&it| it < registry.catalogue.built_in_measures)
        {
            registry.catalogue.measures.remove(built_in);
            registry.measures.remove(built_in);
            registry.catalogue.built_in_measures -= 1;
        }
        assert!(
            !TAKEN.contains(&name)
                && !M::OWN_COLUMNS.contains(&name)
                && registry.catalogue.measure(name).is_err(),
            "there is a column called \"{name}\" already: give the measure another name"
        );
        self.listing.behaviour = behaviour;
        registry.catalogue.measures.push(self.listing);
        registry.measures.push(Some(self.system));
    }
}

/// What a measure's system may return: a number, a [`Share`], or an `Option` of either if there may be
/// nothing to measure.
pub trait Measured: sealed::IntoFigure {}

impl<T: sealed::IntoFigure> Measured for T {}

mod sealed {
    pub trait IntoFigure: 'static {
        const UNIT: super::Unit;

        fn figure(self) -> Option<f64>;
    }
}

macro_rules! measured {
    ($unit:ident: $($type:ty),*) => {$(
        impl sealed::IntoFigure for $type {
            const UNIT: Unit = Unit::$unit;

            fn figure(self) -> Option<f64> {
                Some(self as f64)
            }
        }
    )*};
}

measured!(Count: u32, u64, usize, i32, i64);
measured!(Number: f32, f64);

impl sealed::IntoFigure for Share {
    const UNIT: Unit = Unit::Share;

    fn figure(self) -> Option<f64> {
        Some(self.fraction())
    }
}

impl<T: sealed::IntoFigure> sealed::IntoFigure for Option<T> {
    const UNIT: Unit = T::UNIT;

    fn figure(self) -> Option<f64> {
        self?.figure()
    }
}

/// Takes the catalogue's `index`th measure of the world as it stands.
pub(crate) fn take_measure<M: Model>(world: &mut World, index: usize) -> Result<Option<f64>, BehaviourError> {
    let mut registry = world.resource_mut::<BehaviourRegistry<M>>();
    let behaviour = registry.catalogue.measures[index].behaviour;
    let is_wanted = behaviour.is_none_or(|behaviour| registry.selection().is_on(behaviour));
    let Some(mut measure) = registry.measures[index].take_if(|_| is_wanted) else { return Ok(None) };
    let figure = measure.call::<M>((), world).flatten();
    let mut registry = world.resource_mut::<BehaviourRegistry<M>>();
    registry.measures[index] = Some(measure);
    registry.take_fault().map(|()| figure.filter(|figure| figure.is_finite()))
}
