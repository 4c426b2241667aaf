//! The Planner: the town moves by its own rule, and the player can only build.

pub(super) mod endless;
mod free_play;
pub(super) mod level;
pub(super) mod levels;
mod plan;
mod play;
pub(super) mod tool;
mod view;

pub(super) use self::{free_play::FreePlay, play::Play};
