//! The Planner's tools, and the two facts of a town that they answer: people walk, and rents differ.
//!
//! They are toys, and not advice about real towns.

mod block;
mod bridge;
mod ease;
mod invite;
mod on_foot;
mod park;
mod rent;
mod school;
mod sites;
mod walking;

pub(crate) use walking::span;

use crate::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        school::plugin,
        park::plugin,
        block::plugin,
        on_foot::plugin,
        bridge::plugin,
        rent::plugin,
    ));
}
