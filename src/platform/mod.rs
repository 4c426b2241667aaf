//! What the program needs from the operating system.

mod destination;
#[cfg(feature = "window")]
pub(crate) mod dialogs;
mod draft;
pub(crate) mod files;
mod output;
mod panics;
pub(crate) mod shutdown;
#[cfg(feature = "window")]
pub(crate) mod storage;
pub(crate) mod threads;
mod warnings;

pub(crate) use destination::Destination;
pub(crate) use output::OutputFile;
pub(crate) use panics::{Panic, catch_panic};
pub(crate) use warnings::warn_once;
#[cfg(feature = "window")]
pub(crate) use warnings::warnings_after;
