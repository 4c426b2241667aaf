//! The Census tab.

mod explorer;
mod pad;
mod session;
mod settings;

use bevy::prelude::*;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((session::plugin, settings::plugin, explorer::plugin, pad::plugin));
}
