//! The tab of a model that has none of its own making.

mod readout;
mod session;
mod settings;
mod stage;

use bevy::prelude::*;

use super::{Tab, playback::driver};

/// Add it after every model has been registered.
pub(super) fn plugin(app: &mut App) {
    app.add_plugins((session::plugin, settings::plugin, readout::plugin, stage::plugin));
}

fn is_shown(tab: Res<Tab>) -> bool {
    driver(*tab).is_some_and(|driver| driver.kind.is_standard())
}
