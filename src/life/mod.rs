//! Conway's Life and its variants, and Survival, which is Life one cell at a time.
//!
//! Each has a board that is a resource, [`LifeBoard`] or [`SurvivalBoard`], and a schedule of
//! [`LifeSet`]s, [`LifeStep`] or [`SurvivalStep`]. A system sets and clears cells with the board's
//! `set`. Live cells are also entities with [`Position`](crate::grid::Position),
//! [`Colour`](crate::grid::Colour) and [`Age`], up to a [`CellEntities`] limit.
//!
//! [`Life`] and [`Survival`] run one in a world of its own. To run one inside your own [`App`], add
//! [`LifePlugin`], call [`start_board`], then call [`step_board`] whenever a step is due.

mod automaton;
mod board;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod cell_command;
mod cell_set;
pub(crate) mod cells;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod command;
pub(crate) mod editing;
pub(crate) mod engine;
mod engine_choice;
pub(crate) mod engines;
mod error;
mod extending;
pub(crate) mod families;
mod fate;
pub(crate) mod formats;
mod general;
mod hash;
mod limits;
pub(crate) mod model;
pub(crate) mod objects;
mod pattern;
pub(crate) mod picture;
mod rule;
mod rule_checks;
pub(crate) mod rule_names;
mod rule_text;
mod rule_words;
mod saved;
pub(crate) mod schedule;
mod settings;
mod shading;
mod snapshot;
mod soup;
mod space;
mod space_text;
mod states;
pub(crate) mod step;
mod surface;
pub(crate) mod survival;
pub(crate) mod tile;
#[cfg(feature = "window")]
pub(crate) mod ui;

pub use automaton::{Automaton, Life, Survival};
use bevy::prelude::*;
pub use board::LifeBoard;
pub(crate) use cell_set::CellSet;
pub use cells::{Age, CellEntities, CellState, LifeCell, SurvivalCell};
pub use engine_choice::EngineChoice;
pub use error::LifeError;
pub use families::CellRule;
pub use fate::Fate;
pub(crate) use model::{LIFE, LifeModel, SURVIVAL, SurvivalModel};
pub use pattern::Pattern;
pub use rule::{LifeRule, Outcome};
pub(crate) use rule_text::RuleText;
pub use schedule::{Board, LifeSet, LifeStep, SurvivalStep};
pub use settings::LifeSettings;
pub use snapshot::{BoardSnapshot, restore_board, snapshot_board};
pub(crate) use space::Space;
pub use step::{mirror_board, set_board_behaviours, start_board, step_board};
pub(crate) use surface::Surface;
pub(crate) use survival::SurvivalRecord;
pub use survival::{Founders, SurvivalBoard, SurvivalSettings, Test, Toll};

/// Installs the schedules and boards of Life and Survival. Both are empty until [`start_board`].
#[derive(Clone, Copy, Debug, Default)]
pub struct LifePlugin;

impl Plugin for LifePlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins((step::plugin::<LifeBoard>, step::plugin::<SurvivalBoard>));
    }
}
