//! What the program needs from the operating system.

mod native;
mod panics;
mod warnings;

pub(crate) use native::*;
pub(crate) use panics::{Panic, catch_panic};
pub(crate) use warnings::warn_once;
#[cfg(feature = "window")]
pub(crate) use warnings::warnings_after;
