//! The command line. A page has none of it but [`run`] and [`run_with`].

#[cfg(not(target_family = "wasm"))]
pub(crate) mod additions;
mod launch;
#[cfg(not(target_family = "wasm"))]
mod messages;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod no_effect;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod output;
#[cfg(not(target_family = "wasm"))]
mod pictures;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod plan;
mod program;
#[cfg(not(target_family = "wasm"))]
mod report;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod run;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod run_flags;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod standard;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod sweep;
#[cfg(not(target_family = "wasm"))]
mod tables;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod watch;

pub(crate) use launch::{Launch, Next, WindowFlags};
#[cfg(not(target_family = "wasm"))]
pub(crate) use messages::{BadUsage, bad_usage, is_closed_pipe, note, note_all};
pub(crate) use program::Program;

pub use crate::program::{run, run_with};
