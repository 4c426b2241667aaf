//! The Life tab.

mod gallery;
mod joins;
mod readout;
mod session;
mod settings;
mod what_is_that;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
#[cfg(test)]
pub(crate) use session::plugin as session_plugin;

use super::cells;
use crate::{life::LifeBoard, window::kit::UiSet};

pub(crate) fn plugin(app: &mut App) {
    let panels = (
        settings::settings_ui.in_set(UiSet::Settings),
        (readout::readout_ui, readout::titles_ui, readout::story_ui, joins::joins_ui, what_is_that::label_ui)
            .chain()
            .in_set(UiSet::Readout),
        gallery::gallery_ui.in_set(UiSet::Overlays),
    );
    app.init_resource::<gallery::Gallery>()
        .add_plugins((session::plugin, cells::stage_plugin::<LifeBoard>))
        .add_systems(EguiPrimaryContextPass, panels.run_if(resource_equals(cells::LIFE_TAB)));
}
