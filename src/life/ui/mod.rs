//! The tabs of Life and Survival.

pub(crate) mod cells;
pub(crate) mod life;
pub(crate) mod survival;
