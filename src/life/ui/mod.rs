//! The tabs of Life and Survival.

pub(crate) mod cells;
pub(crate) mod life;
pub(crate) mod survival;

use bevy::prelude::*;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((cells::plugin, life::plugin, survival::plugin));
}
