//! The City tab.

mod drawing;
mod inspector;
mod readout;
mod session;
mod settings;
mod tools;

use bevy::prelude::*;

pub(super) use session::{DRIVER, open};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((session::plugin, settings::plugin, tools::plugin, readout::plugin, drawing::plugin));
}
