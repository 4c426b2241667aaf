//! The Life tab.

mod readout;
mod session;
mod settings;

use bevy::prelude::*;

pub(super) use session::open;
#[cfg(test)]
pub(super) use session::plugin as session_plugin;

use super::cells;
use crate::life::LifeBoard;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((session::plugin, cells::stage_plugin::<LifeBoard>, settings::plugin, readout::plugin));
}
