//! What the program needs from the operating system.

mod native;
mod panics;
mod slices;
mod warnings;

pub(crate) use native::*;
pub(crate) use panics::{Panic, catch_panic};
pub(crate) use slices::without_yielding;
pub(crate) use warnings::warn_once;
#[cfg(feature = "window")]
pub(crate) use warnings::warnings_after;

pub(crate) const IS_BROWSER: bool = cfg!(target_family = "wasm");
