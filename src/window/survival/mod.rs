//! The Survival tab.

mod readout;
mod scene;
mod session;
mod settings;

use bevy::prelude::*;

#[cfg(test)]
pub(super) use session::plugin as session_plugin;
pub(super) use session::{DRIVER, open};

use super::cells;
use crate::life::SurvivalBoard;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        session::plugin,
        cells::stage_plugin::<SurvivalBoard>,
        scene::plugin,
        settings::plugin,
        readout::plugin,
    ));
}
