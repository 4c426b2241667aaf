//! What comes of asking the user for a file.

use std::path::PathBuf;

pub(crate) enum Answer {
    Chosen(PathBuf),
    Cancelled,
    /// This desktop has no file dialog.
    NoDialog,
    /// A page's picker answers with an event, if at all.
    #[allow(dead_code, reason = "only a page gives it")]
    Later,
}
