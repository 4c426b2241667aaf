//! The Census tab.

mod explorer;
mod link;
mod pad;
mod session;
mod settings;

use bevy::prelude::*;
#[cfg(test)]
pub(crate) use session::plugin as session_plugin;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((session::plugin, settings::plugin, explorer::plugin, pad::plugin));
}
