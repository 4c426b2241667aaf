//! What the Life and Survival tabs share: running, drawing and editing a board of cells.

mod camera;
pub(crate) mod drawing;
mod edits;
mod family_editor;
mod inspector;
pub(crate) mod library;
mod model;
pub(crate) mod rule_editor;
mod run;
mod selection;
mod tool_state;
mod tools;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
pub(crate) use drawing::live_paint;
pub(crate) use edits::Edit;
pub(crate) use family_editor::cell_rule_ui;
pub(crate) use inspector::{close_up_of_ui, inspector_ui, live_neighbours_in_words};
pub(crate) use model::{CellModel, LIFE_TAB, Run, SURVIVAL_TAB};
pub(crate) use rule_editor::{edges_ui, rule_ui};
pub(crate) use run::{CellDriver, begin, first_board};
pub(crate) use tool_state::ToolState;

use crate::window::{
    kit::{UiSet, shortcuts::Action},
    session::{PerTab, measures},
};

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((plugin_without_window, library::plugin));
}

pub(crate) fn plugin_without_window(app: &mut App) {
    app.add_message::<Edit>().init_resource::<PerTab<ToolState>>();
}

/// The clock and the edits for one kind of board, which need no window.
pub(crate) fn session_plugin<B: CellModel>(app: &mut App) {
    app.add_plugins((measures::plugin::<B::Step>, run::plugin::<B>, edits::plugin::<B>));
}

/// The tools and the drawing for one kind of board.
pub(crate) fn stage_plugin<B: CellModel>(app: &mut App) {
    let selection = (selection::bar_ui::<B>.pipe(selection::obey::<B>), selection::frame_ui::<B>);
    let systems = (
        camera::follow::<B>.in_set(UiSet::Settings),
        (tools::tools_ui::<B>, tools::use_tool::<B>, tools::outline_ui::<B>).chain().in_set(UiSet::Tools),
        selection.chain().in_set(UiSet::Transport),
    );
    app.init_resource::<selection::LastCopied>()
        .add_systems(EguiPrimaryContextPass, systems.run_if(resource_equals(B::TAB)))
        .add_plugins(drawing::plugin::<B>);
}

pub(crate) const GESTURES: &[(&str, &str)] =
    &[("Point", "Learn a cell's fate"), ("Drag", "Draw, erase or select")];

/// The shortcuts of both tabs. The last, `Ages`, is only for Life.
pub(crate) const ACTIONS: &[Action] = {
    use Action::*;
    &[Hand, Draw, Erase, Select, Library, SelectAll, Copy, Cut, Paste, Delete, Turn, Mirror, Flip, Ages]
};
