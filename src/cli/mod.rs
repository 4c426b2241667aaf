//! The command line.

pub(crate) mod additions;
mod launch;
mod messages;
pub(crate) mod no_effect;
pub(crate) mod output;
mod pictures;
pub(crate) mod plan;
mod program;
mod report;
pub(crate) mod run;
pub(crate) mod run_flags;
pub(crate) mod standard;
pub(crate) mod sweep;
pub(crate) mod watch;

pub(crate) use launch::{Launch, Next, WindowFlags};
pub(crate) use messages::{BadUsage, bad_usage, is_closed_pipe, note, note_all};
pub(crate) use program::Program;

pub use crate::program::{run, run_with};
