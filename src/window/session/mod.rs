//! The state behind the window: its tabs, its clock and their history. None of it needs a display.

pub(crate) mod clock;
pub(crate) mod driver;
pub(crate) mod history;
pub(crate) mod keyboard;
pub(crate) mod links;
pub(crate) mod measures;
pub(crate) mod opening;
mod tab;
pub(crate) mod tabs;
pub(crate) mod tasks;

use bevy::prelude::*;
pub(crate) use tab::{PerTab, Tab};

use super::kit::looks::CellLooks;
use crate::behaviour::Extensions;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Extensions>()
        .init_resource::<Tab>()
        .init_resource::<tabs::Tabs>()
        .init_resource::<PerTab<opening::Opened>>()
        .init_resource::<PerTab<CellLooks>>()
        .init_resource::<PerTab<clock::Playback>>()
        .init_resource::<clock::Pace>()
        .add_plugins((history::plugin, tasks::plugin));
}
