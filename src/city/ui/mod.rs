//! The City tab.

mod drawing;
mod extras;
mod inspector;
mod readout;
pub(crate) mod session;
mod settings;
mod tools;

use bevy::prelude::*;

pub(super) use session::open;
#[cfg(test)]
pub(super) use session::{CityIntent, DRIVER, plugin as session_plugin};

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
