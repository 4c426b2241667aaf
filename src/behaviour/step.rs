//! What behaviours need to know about the step of a model.

use bevy::prelude::*;

use crate::grid::Clock;

/// The step of a model that takes behaviours: [`CityStep`](crate::city::CityStep),
/// [`LifeStep`](crate::life::LifeStep) or [`SurvivalStep`](crate::life::SurvivalStep).
pub trait Model: sealed::Model {
    /// The stages of the step.
    type Set: Copy + PartialEq + Send + Sync;
}

pub(crate) mod sealed {
    use super::*;

    pub trait Model: Send + Sync + Sized + 'static {
        /// Marks a resident or a live cell.
        type Member: Component;
        /// The subcommand that runs it.
        const NAME: &str;
        /// The columns that its tables have anyway. The built-in models keep each other's names free too.
        const OWN_COLUMNS: &[&str] = &[
            "births",
            "deaths_crowded",
            "deaths_lonely",
            "density",
            "happy_share",
            "height",
            "moves",
            "population",
            "similarity",
            "total_moves",
            "width",
        ];

        fn clock(world: &World) -> Clock;
    }
}
