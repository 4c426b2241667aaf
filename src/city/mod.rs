//! Schelling's segregation model.
//!
//! Residents are entities with [`Resident`], [`Position`](crate::grid::Position),
//! [`Colour`](crate::grid::Colour), [`Preference`] and [`Mood`]. Each step runs the [`CityStep`]
//! schedule, whose [`CitySet`]s are where new behaviours go.
//!
//! [`City`] runs one in a world of its own. To run one inside your own [`App`], add
//! [`CityPlugin`], call [`found_city`], then call [`step_city`] whenever a step is due.

mod bits;
mod commentary;
mod conditions;
mod error;
mod founding;
mod happiness;
mod houses;
mod judge;
mod map;
mod measures;
mod mix;
mod moves;
mod relocate;
mod resident;
mod rule;
mod settings;
mod simulation;
mod snapshot;
mod step;
mod tallies;
mod upkeep;

use bevy::{
    ecs::system::{ReadOnlySystemParam, SystemParamFunction},
    prelude::*,
};

pub use commentary::Commentary;
pub use conditions::Question;
pub use error::CityError;
pub use founding::{CityFounding, found_city, reshape_city};
pub use happiness::{Happiness, Reason, Verdict};
pub use houses::Houses;
pub use map::CityMap;
pub use measures::CityMeasures;
pub use mix::Mix;
pub use moves::Moves;
pub use resident::{Mood, Preference, Resident};
pub use rule::{CityRule, Tally};
pub use settings::CitySettings;
pub use simulation::City;
pub use snapshot::{CitySnapshot, restore_city, snapshot_city};
pub use step::{CityClock, CitySet, CityStep, CitySurvey, SurveySet, step_city, survey_city};

/// Installs the city's schedules and resources. The board is empty until [`found_city`].
#[derive(Clone, Copy, Debug, Default)]
pub struct CityPlugin;

impl Plugin for CityPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins((
            step::plugin,
            founding::plugin,
            upkeep::plugin,
            conditions::plugin,
            judge::plugin,
            relocate::plugin,
            measures::plugin,
            snapshot::plugin,
        ));
        step::count_own_systems(app.world_mut());
    }
}

/// What a plugin can add to the city. Add [`CityPlugin`] first.
pub trait CityApp {
    /// Adds a condition that a house must meet, besides the rule, for a resident to be happy in it.
    ///
    /// The condition is a read-only system. Judging, [`Happiness`] and the window's inspector all
    /// consult it, and give `complaint` as the reason when it fails.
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
    /// If the city has already been judged: add conditions while the app is being built.
    fn add_condition<F, Marker: 'static>(&mut self, complaint: &'static str, condition: F) -> &mut Self
    where
        F: SystemParamFunction<Marker, In = In<Question>, Out = bool, Param: ReadOnlySystemParam> + Clone;

    /// Keeps residents' `C` components in snapshots. They must not hold an [`Entity`], since a
    /// restore spawns new ones.
    ///
    /// # Panics
    /// If `name` is taken.
    fn keep_resident_component<C: Component + Clone>(&mut self, name: &'static str) -> &mut Self;

    /// Keeps the resource `R` in snapshots, and makes it afresh for each new city.
    ///
    /// # Panics
    /// If `name` is taken.
    fn keep_city_resource<R: Resource + Clone + FromWorld>(&mut self, name: &'static str) -> &mut Self;
}

impl CityApp for App {
    fn add_condition<F, Marker: 'static>(&mut self, complaint: &'static str, condition: F) -> &mut Self
    where
        F: SystemParamFunction<Marker, In = In<Question>, Out = bool, Param: ReadOnlySystemParam> + Clone,
    {
        self.world_mut().resource_mut::<conditions::ConditionRegistry>().add(complaint, condition);
        self
    }

    fn keep_resident_component<C: Component + Clone>(&mut self, name: &'static str) -> &mut Self {
        self.world_mut().resource_mut::<snapshot::CityExtras>().keep_component::<C>(name);
        self
    }

    fn keep_city_resource<R: Resource + Clone + FromWorld>(&mut self, name: &'static str) -> &mut Self {
        self.world_mut().resource_mut::<snapshot::CityExtras>().keep_resource::<R>(name);
        self.init_resource::<R>()
    }
}
