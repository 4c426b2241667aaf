//! The City tab.

mod drawing;
pub(crate) mod driver;
mod extras;
mod histogram;
mod histogram_panel;
mod inspector;
mod order_hint;
mod readout;
pub(crate) mod session;
mod settings;
mod tools;
mod variants;

use bevy::prelude::*;
pub(crate) use driver::CITY_TAB;
#[cfg(test)]
pub(crate) use session::plugin as session_plugin;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        session::plugin,
        settings::plugin,
        tools::plugin,
        readout::plugin,
        drawing::plugin,
        extras::plugin,
        histogram_panel::plugin,
        order_hint::plugin,
    ));
}
