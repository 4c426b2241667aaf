//! Reading, listing and removing files. [`OutputFile`](super::OutputFile) writes them.

use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::{self, Path, PathBuf},
    time::SystemTime,
};

/// A file as a command can name it from any folder. What came down a pipe cannot be read again.
pub(crate) fn lasting_path(path: &Path) -> Option<PathBuf> {
    (path != Path::new("-") && path.is_file()).then(|| path::absolute(path).ok())?
}

pub(crate) fn open(path: &Path) -> io::Result<impl Read + use<>> {
    File::open(path)
}

/// Unlike an [`OutputFile`](super::OutputFile), it keeps each write at once.
pub(crate) fn append_to(path: &Path) -> io::Result<Box<dyn Write>> {
    Ok(Box::new(File::options().append(true).open(path)?))
}

pub(crate) fn remove(path: &Path) -> io::Result<()> {
    fs::remove_file(path)
}

/// What is in `folder`, which need not exist.
pub(crate) fn list(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

/// When a file was last written, and its length. Together they tell whether it has been written since.
pub(crate) type Stamp = (SystemTime, u64);

pub(crate) fn stamp(path: &Path) -> Option<Stamp> {
    let file = fs::metadata(path).ok()?;
    Some((file.modified().ok()?, file.len()))
}
