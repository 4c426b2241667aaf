//! Behaviours and measures: named systems that the command line, the window and sweeps all know.
//!
//! Describe one with [`Behaviour`] or [`Measure`], and register it with [`BehaviourApp`]. It is off
//! until a [`Choice`] names it. The guide is `docs/behaviours.md`.

mod app;
mod builder;
pub(crate) mod catalogue;
mod choice;
pub(crate) mod describe;
mod dice;
mod error;
mod extensions;
mod figure;
mod guard;
mod measure;
mod mistakes;
mod names;
mod parameter;
mod roster;
mod schedule;
mod setting;
mod step;
mod subroutine;
mod text_file;
mod turn;

pub use app::BehaviourApp;
pub(crate) use figure::{MeasureListing, Unit};
pub(crate) use names::check_name;
pub(crate) use schedule::{Unready, prepare_schedule, run_schedule};
pub use step::Model;
pub(crate) use step::sealed;

pub use builder::{Behaviour, Newcomer};
pub(crate) use catalogue::{Catalogue, Listing, Selection};
pub use choice::Choice;
pub use dice::Dice;
pub use error::BehaviourError;
pub(crate) use error::message_of;
pub(crate) use extensions::Extensions;

pub(crate) use measure::take_measure;
pub use measure::{Measure, Measured};
pub(crate) use mistakes::{ExplainConflict, Initialize, Mistakes, Suspect};
pub use parameter::ParameterType;
pub(crate) use parameter::{Parameter, Value, ValueKind};
pub(crate) use roster::{Outdated, Roster, Start, all_rest, run_stage, switch, welcome};
pub(crate) use setting::SettingListing;
pub(crate) use subroutine::Subroutine;
pub use text_file::TextFile;
pub(crate) use text_file::without_content;
pub(crate) use turn::Moment;
