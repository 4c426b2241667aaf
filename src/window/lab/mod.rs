//! The Lab tab.

mod chart;
mod readout;
mod session;
mod settings;

use bevy::prelude::*;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((session::plugin, settings::plugin, chart::plugin, readout::plugin));
}
