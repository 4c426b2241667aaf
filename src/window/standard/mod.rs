//! The tab of a model that has none of its own making.

mod board;
mod readout;
pub(crate) mod session;
mod settings;

use bevy::prelude::*;

/// Add it after every model has been registered.
pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((session::plugin, settings::plugin, readout::plugin, board::plugin));
}
