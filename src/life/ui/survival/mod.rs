//! The Survival tab.

mod animation;
mod readout;
mod session;
mod settings;

use bevy::prelude::*;
#[cfg(test)]
pub(crate) use session::plugin as session_plugin;

use super::cells;
use crate::life::SurvivalBoard;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        session::plugin,
        cells::stage_plugin::<SurvivalBoard>,
        animation::plugin,
        settings::plugin,
        readout::plugin,
    ));
}
