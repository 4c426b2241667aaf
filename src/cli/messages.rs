//! Errors and remarks, which go to standard error.

use std::{
    fmt::Display,
    io::{self, Write},
    path::Path,
};

pub(crate) fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error
        .chain()
        .filter_map(|cause| cause.downcast_ref::<io::Error>())
        .any(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// Flags that are each well formed, but do not go together.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct BadUsage(String);

pub(crate) fn bad_usage(message: impl ToString) -> anyhow::Error {
    BadUsage(message.to_string()).into()
}

/// Tells the user something that is not a result. Unlike `eprintln!`, it cannot panic.
pub(crate) fn note(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

/// Passes on what a reader had to decide about a file.
pub(crate) fn note_all(path: &Path, remarks: Vec<String>) {
    remarks.iter().for_each(|remark| note(format_args!("{}: {remark}", path.display())));
}
