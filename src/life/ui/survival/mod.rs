//! The Survival tab.

mod animation;
mod readout;
mod session;
mod settings;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
#[cfg(test)]
pub(crate) use session::plugin as session_plugin;

use super::cells::{self, SURVIVAL_TAB};
use crate::{
    life::SurvivalBoard,
    window::{board::DrawBoard, kit::UiSet},
};

pub(crate) fn plugin(app: &mut App) {
    let panels = (
        settings::settings_ui.in_set(UiSet::Settings),
        (animation::direct, animation::spotlight_ui).chain().in_set(UiSet::Tools),
        (readout::readout_ui, readout::story_ui).chain().in_set(UiSet::Readout),
    );
    app.add_plugins((session::plugin, cells::stage_plugin::<SurvivalBoard>))
        .init_resource::<animation::TestAnimation>()
        .add_systems(EguiPrimaryContextPass, panels.run_if(resource_equals(SURVIVAL_TAB)))
        .add_systems(
            PostUpdate,
            animation::draw_picked.in_set(DrawBoard).run_if(resource_equals(SURVIVAL_TAB)),
        );
}
