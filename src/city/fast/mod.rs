//! Judging and moving, tuned for large cities.

pub(super) mod bits;
pub(super) mod judge;
pub(super) mod parallelism;
pub(super) mod relocate;
pub(super) mod state;
mod tallies;
