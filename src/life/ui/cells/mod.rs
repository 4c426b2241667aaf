//! What the Life and Survival tabs share: running, drawing and editing a board of cells.

mod camera;
pub(crate) mod drawing;
pub(crate) mod edits;
mod inspector;
pub(crate) mod library;
pub(crate) mod rule_editor;
mod run;
mod selection;
mod tools;

use bevy::prelude::*;

pub(super) use drawing::{CellLooks, live_paint};
pub(super) use edits::Edit;
pub(super) use inspector::{Sight, close_up_of_ui, inspector_ui, live_neighbours_in_words};
pub(super) use library::paint_pattern;
pub(super) use rule_editor::rule_ui;
pub(super) use run::{
    Run, advance, begin, command, first_board, in_each_world, is_at_rest, origin_again, panels, record,
    replay, restore, resume, set_behaviours, snapshot,
};
pub(super) use tools::Hand;

use crate::{
    grid::CellRect,
    life::editing::Cells,
    window::{
        playback::Driver,
        plot::Trace,
        tabs::{PerTab, Tab},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((plugin_without_window, library::plugin));
}

pub(super) fn plugin_without_window(app: &mut App) {
    app.add_message::<Edit>().init_resource::<PerTab<Hand>>().init_resource::<PerTab<CellLooks>>();
}

/// The clock and the edits for one kind of board, which need no window.
pub(super) fn session_plugin<B: CellModel>(app: &mut App) {
    app.add_plugins((super::gauges::plugin::<B::Step>, run::plugin::<B>, edits::plugin::<B>));
}

/// The tools and the drawing for one kind of board.
pub(super) fn stage_plugin<B: CellModel>(app: &mut App) {
    app.add_plugins((tools::plugin::<B>, selection::plugin::<B>, camera::plugin::<B>, drawing::plugin::<B>));
}

pub(super) const GESTURES: &[(&str, &str)] =
    &[("Point", "Learn a cell's fate"), ("Drag", "Draw, erase or select")];

/// A kind of board that has a tab.
pub(crate) trait CellModel: Cells {
    const DRIVER: &'static Driver;
    const TAB: Tab = Tab::Model(Self::DRIVER);
    /// Whether every cell meets its fate at the next step, rather than when it is picked.
    const IS_SYNCHRONOUS: bool;
    /// How each of [`figures`](Self::figures) is kept.
    const TRACE: Trace;

    /// What is plotted.
    fn figures(&self) -> Vec<f64>;
    /// Whether no step can change a cell.
    fn is_at_rest(&self) -> bool;
    /// How many of `steps` steps can be made in a moment.
    fn steps_in_a_moment(&self, steps: u64) -> u64;
    /// The rectangle that is drawn as the ground, unless that is the whole plane.
    fn ground(&self) -> Option<CellRect>;
    /// Whether the live cells are founders that cannot die.
    fn is_immune(&self) -> bool;
}
