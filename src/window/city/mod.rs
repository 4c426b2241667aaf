//! The City tab.

mod drawing;
mod extras;
mod inspector;
mod readout;
mod session;
mod settings;
mod tools;

use bevy::prelude::*;

#[cfg(test)]
pub(super) use session::{CityIntent, plugin as session_plugin};
pub(super) use session::{DRIVER, open, resume};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        session::plugin,
        settings::plugin,
        tools::plugin,
        readout::plugin,
        drawing::plugin,
        extras::plugin,
    ));
}
