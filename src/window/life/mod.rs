//! The Life tab.

mod readout;
mod session;
mod settings;

use bevy::prelude::*;

#[cfg(test)]
pub(super) use session::plugin as session_plugin;
pub(super) use session::{DRIVER, open};

use super::cells;
use crate::life::LifeBoard;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((session::plugin, cells::stage_plugin::<LifeBoard>, settings::plugin, readout::plugin));
}
