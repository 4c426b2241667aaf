//! What the program needs from the operating system.

mod output;

pub(crate) use output::OutputFile;
