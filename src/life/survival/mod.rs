//! Life one cell at a time: a model of loneliness and overcrowding.

mod board;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod command;
mod field;
mod settings;

pub(crate) use board::SurvivalRecord;
pub use board::{SurvivalBoard, Test, Toll};
pub use settings::{Founders, SurvivalSettings};
