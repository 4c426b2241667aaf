//! Behaviours and measures: named systems that the command line, the window and sweeps all know.
//!
//! Describe one with [`Behaviour`] or [`Measure`], and register it with [`BehaviourApp`]. It is off
//! until a [`Choice`] names it. The guide is `docs/behaviours.md`.

mod builder;
mod catalogue;
mod choice;
pub(crate) mod describe;
mod dice;
mod error;
mod extensions;
mod guard;
mod measure;
mod mistakes;
mod parameter;
mod roster;
mod setting;
mod subroutine;
mod text_file;
mod turn;

use bevy::prelude::*;

pub use builder::{Behaviour, Newcomer};
pub(crate) use catalogue::{Catalogue, Listing, Selection};
pub use choice::Choice;
pub use dice::Dice;
pub use error::BehaviourError;
pub(crate) use error::message_of;
pub(crate) use extensions::Extensions;
pub(crate) use guard::{Unready, prepare_schedule, run_schedule};
pub use measure::{Measure, Measured};
pub(crate) use measure::{MeasureListing, Unit, take_measure};
pub(crate) use mistakes::{ExplainConflict, Initialize, Mistakes, Suspect};
pub use parameter::ParameterType;
pub(crate) use parameter::{Parameter, Value};
pub(crate) use roster::{Outdated, Roster, Start, all_rest, run_stage, switch, welcome};
pub(crate) use setting::{SettingListing, ValueKind};
pub(crate) use subroutine::Subroutine;
pub use text_file::TextFile;
pub(crate) use text_file::without_content;
pub(crate) use turn::Moment;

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

/// Registers behaviours and measures. Do so while the app is being built.
pub trait BehaviourApp {
    /// Registers a behaviour. In each set of a step, those that are on run in the order of registration.
    ///
    /// # Panics
    /// If its model has a behaviour of that name already.
    fn add_behaviour<M: Model, R>(&mut self, behaviour: Behaviour<M, R>) -> &mut Self;

    /// Registers a measure, which becomes a column of tables and a line on the plot. It takes the place of
    /// any built-in measure of the same name.
    ///
    /// # Panics
    /// If its model has any other column of that name already.
    fn add_measure<M: Model>(&mut self, measure: Measure<M>) -> &mut Self;
}

impl BehaviourApp for App {
    fn add_behaviour<M: Model, R>(&mut self, behaviour: Behaviour<M, R>) -> &mut Self {
        behaviour.register(self.world_mut());
        self
    }

    fn add_measure<M: Model>(&mut self, measure: Measure<M>) -> &mut Self {
        measure.register(self.world_mut(), None);
        self
    }
}

/// Names end up in flags, file names and the headings of tables, so they are kept plain.
#[track_caller]
pub(crate) fn check_name(name: &str) {
    let is_plain =
        |letter: char| letter.is_ascii_lowercase() || letter.is_ascii_digit() || "-_".contains(letter);
    assert!(
        name.starts_with(|letter: char| letter.is_ascii_lowercase()) && name.chars().all(is_plain),
        "{name:?} cannot be a name: start with a letter, and use only a to z, digits, - and _"
    );
}
