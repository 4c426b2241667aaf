//! What the program needs from the operating system.

mod output;
pub(crate) mod shutdown;

pub(crate) use output::OutputFile;
