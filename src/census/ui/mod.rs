//! The Census tab.

mod explorer;
mod link;
mod pad;
mod session;
mod settings;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
#[cfg(test)]
pub(crate) use session::plugin as session_plugin;

use crate::window::kit::UiSet;

pub(crate) fn plugin(app: &mut App) {
    let panels = (
        settings::settings_ui.in_set(UiSet::Settings),
        explorer::explorer_ui.in_set(UiSet::Tools),
        pad::pad_ui.in_set(UiSet::Readout),
    );
    app.add_plugins(session::plugin)
        .init_resource::<pad::Pad>()
        .add_systems(EguiPrimaryContextPass, panels.run_if(resource_equals(session::CENSUS_TAB)));
}
