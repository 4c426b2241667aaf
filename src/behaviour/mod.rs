//! Behaviours and measures: named systems that the command line, the window and sweeps all know.
//!
//! Describe one with [`Behaviour`] or [`Measure`], and register it with [`BehaviourApp`]. It is off
//! until a [`Choice`] names it. The guide is `docs/behaviours.md`.

mod app;
mod builder;
mod catalogue;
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
mod places;
pub(crate) mod registry;
mod schedule;
mod setting;
mod step;
mod subroutine;
mod system_group;
mod text_file;

pub use app::BehaviourApp;
pub use builder::{Behaviour, Newcomer};
pub(crate) use catalogue::{Catalogue, Listing, Selection};
pub use choice::Choice;
pub use dice::Dice;
pub use error::BehaviourError;
pub(crate) use error::message_of;
pub(crate) use extensions::Extensions;
pub(crate) use figure::{MeasureListing, Unit};
pub(crate) use measure::take_measure;
pub use measure::{Measure, Measured};
pub(crate) use mistakes::{ExplainConflict, Initialize, Mistakes, NamedSystem};
pub(crate) use names::check_name;
pub use parameter::ParameterType;
pub(crate) use parameter::{Parameter, Value, ValueKind};
pub use places::Places;
pub(crate) use registry::{
    BehaviourRegistry, Outdated, Start, all_rest, run_arrival_systems, run_stage, switch,
};
pub(crate) use schedule::{Unready, prepare_schedule, run_schedule};
pub(crate) use setting::SettingListing;
pub use step::Model;
pub(crate) use step::sealed;
pub(crate) use subroutine::Subroutine;
pub(crate) use system_group::Moment;
pub use text_file::TextFile;
pub(crate) use text_file::without_content;
