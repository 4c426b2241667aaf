//! Tuned stand-ins for the systems in `happiness.rs` and `moving.rs`, for large cities and sweeps.
//!
//! They call the same two rules and give the same worlds. Nothing here is needed to understand the model.

pub(super) mod bits;
pub(super) mod judge;
mod padded;
pub(super) mod parallelism;
pub(super) mod relocate;
pub(super) mod state;
mod tallies;
pub(super) mod turns;

use bevy::prelude::*;

use self::parallelism::Parallelism;
use super::Houses;

/// The most houses in a city that runs the plain systems: 64×64.
const MOST_PLAIN_HOUSES: u64 = 4096;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<judge::LastJudging>()
        .init_resource::<relocate::ChosenMoves>()
        .init_resource::<Parallelism>()
        .init_resource::<state::FastPathState>();
}

/// Whether these systems run in place of the plain ones. Their counts are bytes, too small for a wide radius.
pub(super) fn is_needed(houses: Res<Houses>, parallelism: Res<Parallelism>) -> bool {
    let is_in_sweep = matches!(*parallelism, Parallelism::OneThread);
    (is_in_sweep || houses.size().area() > MOST_PLAIN_HOUSES) && !houses.neighbourhood().is_wide()
}
