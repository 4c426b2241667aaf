//! The City tab.

mod census_settings;
mod drawing;
pub(crate) mod driver;
mod extras;
mod histogram;
mod histogram_panel;
mod inspector;
mod land_tool;
pub(crate) mod map_dialog;

mod order_hint;
mod overlays;
mod readout;
pub(crate) mod session;
mod settings;
mod sounds;
#[cfg(test)]
mod tests;
mod tools;
mod true_map;
mod variants;
mod zones;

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
        sounds::plugin,
        extras::plugin,
        histogram_panel::plugin,
        order_hint::plugin,
        overlays::plugin,
        zones::plugin,
        map_dialog::plugin,
    ));
}
