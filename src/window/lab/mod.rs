//! The Lab tab.

mod chart;
mod link;
mod readout;
mod session;
mod settings;
mod state;

use bevy::prelude::*;
#[cfg(test)]
pub(crate) use session::plugin as session_plugin;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((session::plugin, settings::plugin, chart::plugin, readout::plugin));
}
