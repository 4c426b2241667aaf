//! Models of your own. Describe one with [`Model`], and register it with [`ModelApp::add_model`].
//!
//! It then has a subcommand, a tab, rewinding, saving, pictures and sweeps. The guide is `docs/models.md`.

mod agent_id;
mod builder;
mod caption;
mod data_table;
mod declared;
mod declared_snapshot;
mod definition;
mod engine;
mod figures;
mod opening;
mod picture;
mod registry;
mod runner;
pub(crate) mod saved;
mod setup;
mod setup_link;
mod simulation;
mod slips;
mod snapshot;
#[cfg(test)]
mod tests;

pub use agent_id::AgentId;
pub use builder::{ModelBuilder, PerCell, Site};
pub(crate) use data_table::{Csv, DataRows, DataTable};
pub use declared_snapshot::ModelSnapshot;
pub use definition::{Definition, Model};
pub(crate) use engine::{Engine, Legend, ModelId};
pub(crate) use figures::{Column, Ending, Figure};
pub(crate) use opening::{Opening, RunOptions, Scene};
pub use registry::ModelApp;
pub(crate) use registry::Models;
pub(crate) use runner::Runner;
pub(crate) use setup::{Setup, Source};
pub use simulation::Simulation;
pub(crate) use snapshot::{Saved, Snapshot};
