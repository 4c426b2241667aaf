//! The plugins that make the window, on the desktop and in a page alike.

use bevy::{
    app::PluginGroupBuilder,
    log::{Level, LogPlugin},
    prelude::*,
    render::RenderPlugin,
};
use bevy_egui::EguiPlugin;

use super::{board, kit, session, shell, sound};

pub(super) fn bevy_plugins(window: WindowPlugin) -> PluginGroupBuilder {
    DefaultPlugins
        .set(window)
        // A desktop with no file dialog is no error: the window asks for a typed path.
        .set(LogPlugin { level: Level::ERROR, filter: "rfd=off".into(), ..default() })
        // There are two small pipelines, and a frame without them is a blank one.
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
}

pub(super) fn own_plugins(app: &mut App) {
    // Graphics cards would take a bindless path that software drivers lack, and so no test has run.
    #[allow(clippy::needless_update, reason = "a user's crate may turn on features that add fields")]
    let egui = EguiPlugin { bindless_mode_array_size: None, ..default() };
    app.add_plugins((egui, session::plugin, kit::plugin, board::plugin, shell::plugin, sound::plugin));
}
