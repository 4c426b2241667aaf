//! What surrounds every tab: the top bar, the transport, Help, files, sharing and stored data.

pub(crate) mod autosave;
pub(crate) mod files;
mod help;
mod key_repeat;
mod language;
pub(crate) mod menus;
pub(crate) mod playback;
pub(crate) mod preferences;
mod regions;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod screen_reader;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod screenshot;
pub(crate) mod share;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod shutdown;
mod top_bar;
mod transport;

use bevy::prelude::*;

use super::session::keyboard;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        regions::plugin,
        keyboard::plugin,
        key_repeat::plugin,
        playback::plugin,
        top_bar::plugin,
        transport::plugin,
        help::plugin,
        files::plugin,
        share::plugin,
        preferences::plugin,
        language::plugin,
    ));
}
