//! The Lab tab.

mod chart;
mod link;
mod readout;
mod session;
mod settings;
mod state;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
#[cfg(test)]
pub(crate) use session::plugin as session_plugin;

use crate::window::kit::UiSet;

pub(crate) fn plugin(app: &mut App) {
    let panels = (
        settings::settings_ui.in_set(UiSet::Settings),
        chart::chart_ui.in_set(UiSet::Tools),
        readout::tab_that_differs.pipe(readout::readout_ui).in_set(UiSet::Readout),
    );
    app.add_plugins(session::plugin)
        .add_systems(EguiPrimaryContextPass, panels.run_if(resource_equals(session::LAB_TAB)));
}
