//! The board: one layer of sprites and one camera, shared by every model.

pub(crate) mod canvas;
mod sprites;
pub(crate) mod stage;
pub(crate) mod toolbar;
pub(crate) mod view;

use bevy::prelude::*;

pub(super) use canvas::{Canvas, DrawBoard, Figure, Layer};
pub(super) use stage::Stage;
pub(super) use toolbar::{Icon, Undoing, tool_ui, toolbar_ui};
pub(super) use view::{Projection, View, place_of};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((canvas::plugin, sprites::plugin, stage::plugin));
}
