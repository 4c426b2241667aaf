//! The board: one layer of sprites and one camera, shared by every model.

mod backgrounds;
pub(crate) mod canvas;
mod confetti;
mod leaning;
pub(crate) mod pin;
mod pointer;
mod presence;
mod sprites;
mod titles;
pub(crate) mod toolbar;
pub(crate) mod view;

pub(crate) use backgrounds::Backgrounds;
use bevy::prelude::*;
pub(crate) use canvas::{Canvas, DrawBoard};
pub(crate) use pointer::{BoardPointer, Side, outer_sides};
pub(crate) use presence::{Presence, Reaction};
pub(crate) use titles::pane_title_ui;
pub(crate) use toolbar::{Undoing, toolbar_ui};
pub(crate) use view::{Projection, View, place_of};

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((canvas::plugin, backgrounds::plugin, sprites::plugin, pointer::plugin, pin::plugin));
    app.add_plugins((presence::plugin, confetti::plugin));
}
