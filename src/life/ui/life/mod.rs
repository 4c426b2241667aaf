//! The Life tab.

mod readout;
mod session;
mod settings;

use bevy::prelude::*;
#[cfg(test)]
pub(crate) use session::plugin as session_plugin;

use super::cells;
use crate::life::LifeBoard;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((session::plugin, cells::stage_plugin::<LifeBoard>, settings::plugin, readout::plugin));
}
