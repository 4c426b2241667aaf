//! Reading, listing and removing files. [`OutputFile`](super::OutputFile) writes them.

use std::path::{self, Path, PathBuf};

/// A file as a command can name it from any folder. What came down a pipe cannot be read again.
pub(crate) fn lasting_path(path: &Path) -> Option<PathBuf> {
    (path != Path::new("-") && path.is_file()).then(|| path::absolute(path).ok())?
}
