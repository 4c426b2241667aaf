//! What is that? Still lifes, oscillators and spaceships by name, and what a pattern ends as.

mod ash;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod command;
mod names;
mod object;
mod pieces;

pub(crate) use ash::Ash;
pub(crate) use object::Object;
#[cfg(feature = "window")]
pub(crate) use pieces::{REACH_OF_A_LOOK, object_at};
