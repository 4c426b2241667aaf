//! Schelling's segregation model.
//!
//! Its two rules are in `happiness.rs` and `moving.rs`, each beside the system that applies it. Read those first.
//!
//! Residents are entities with [`Resident`], [`Position`](crate::grid::Position),
//! [`Colour`](crate::grid::Colour), [`Preference`], [`Mood`] and [`ResidentId`]. Each step runs the [`CityStep`]
//! schedule, whose [`CitySet`]s are where new behaviours go.
//!
//! [`City`] runs one in a world of its own. To run one inside your own [`App`], add
//! [`CityPlugin`], call [`found_city`], then call [`step_city`] whenever a step is due.

mod asking;
mod behaviours;
mod caption;
pub(crate) mod census_map;
mod columns;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod command;
#[cfg(not(target_family = "wasm"))]
mod command_flags;
mod commentary;
mod comparison;
mod conditions;
mod error;
mod extending;
mod fast;
pub(crate) mod flags;
pub(crate) mod formats;
mod founding;
pub(crate) mod geography;
mod ground;
mod happiness;
mod house_data;
mod ids;
mod index;
mod indices;
mod land;
mod layers;
pub(crate) mod like;
mod map;
pub(crate) mod map_city;
pub(crate) mod map_raster;
mod marks;
mod measures;
mod metric;
mod mix;
mod model;
mod moves;
mod moving;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod no_effect;
mod order;
mod picture;
mod preference;
mod question;
mod questions;
mod resident;
mod rest;
mod run_totals;
mod saved;
mod saved_board;
mod scenery;
mod schedule;
mod search;
mod segregation;
mod settings;
mod simulation;
mod snapshot;
mod step;
mod surroundings;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod sweep_flags;
mod tables;
mod tally;
mod terrain;
#[cfg(test)]
mod tests;
mod turns;
#[cfg(feature = "window")]
pub(crate) mod ui;
mod utility;
mod verdict;
mod zone_counts;

pub use asking::Happiness;
pub(crate) use behaviours::planning::span;
use bevy::prelude::*;
pub use commentary::Commentary;
pub use error::CityError;
pub use extending::CityApp;
pub(crate) use fast::parallelism::Parallelism;
pub use founding::{CityFounding, found_city, reshape_city, set_city_behaviours};
pub(crate) use house_data::HouseData;
pub use house_data::Lot;
pub use ids::{ResidentId, ResidentsById};
pub use index::houses::Houses;
pub use land::{Land, Zone};
pub use map::CityMap;
pub use marks::Mark;
pub(crate) use marks::take_marks;
pub use measures::CityMeasures;
pub use metric::Metric;
pub use mix::Mix;
pub(crate) use model::{CITY, CityModel, sacramento};
pub use moves::Moves;
pub use order::UpdateOrder;
pub use preference::{CityRule, Preference};
pub use question::{Asker, Question};
pub use resident::{Mood, Resident};
pub use rest::city_is_at_rest;
pub(crate) use run_totals::RunTotals;
pub use schedule::{CityClock, CitySet, CityStep, CitySurvey, SurveySet};
pub use search::{Mover, Search, Wish};
pub(crate) use segregation::colour_measured_by;
pub use settings::{CitySettings, Shuffle};
pub use simulation::City;
pub(crate) use snapshot::present_settings;
pub use snapshot::{CitySnapshot, restore_city, snapshot_city};
pub use step::{step_city, survey_city};
pub use surroundings::{EmptyHouses, Neighbour, Neighbours};
pub use tally::Tally;
pub use turns::WHERE_MOVERS_GO;
pub use utility::Utility;
pub use verdict::{Reason, Verdict};

use crate::behaviour::BehaviourRegistry;
pub use crate::{grid::per_house::PerHouse, picture::Sign};

/// Installs the city's schedules and resources, and the behaviours and measures that come with it.
/// The board is empty until [`found_city`].
#[derive(Clone, Copy, Debug, Default)]
pub struct CityPlugin;

impl Plugin for CityPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins((
            step::plugin,
            founding::plugin,
            index::sync::plugin,
            conditions::plugin,
            fast::plugin,
            measures::plugin,
            search::plugin,
            turns::plugin,
            segregation::plugin,
            behaviours::plugin,
        ));
        fast::state::count_own_systems(app.world_mut());
        let catalogue =
            &mut app.world_mut().resource_mut::<BehaviourRegistry<CityStep>>().into_inner().catalogue;
        (catalogue.built_in, catalogue.built_in_measures) =
            (catalogue.behaviours.len(), catalogue.measures.len());
    }
}
