//! Reading files: the last one that the page was given, and those in the browser's storage.

use std::{
    cell::RefCell,
    io::{self, Cursor, ErrorKind, Read},
    path::{Path, PathBuf},
    rc::Rc,
    time::SystemTime,
};

use super::storage;

thread_local! {
    static RECEIVED: RefCell<Option<(PathBuf, Rc<[u8]>)>> = const { RefCell::new(None) };
}

/// Returns the path that opens it.
pub(super) fn receive(name: String, bytes: Vec<u8>) -> PathBuf {
    // A lone dash would mean standard input.
    let path = PathBuf::from(if name == "-" { "./-".into() } else { name });
    RECEIVED.set(Some((path.clone(), bytes.into())));
    path
}

/// A command can name a file only as the picker did.
pub(crate) fn lasting_path(path: &Path) -> Option<PathBuf> {
    (!storage::holds(path)).then(|| path.into())
}

pub(crate) fn open(path: &Path) -> io::Result<impl Read + use<>> {
    if storage::holds(path) {
        return storage::read(path).map(|bytes| Cursor::new(bytes.into()));
    }
    let found = RECEIVED.with_borrow(|received| received.clone().filter(|(name, _)| name == path));
    let missing =
        || io::Error::new(ErrorKind::NotFound, "a page can read only a file that is chosen or dropped");
    found.map(|(_, bytes)| Cursor::new(bytes)).ok_or_else(missing)
}

pub(crate) fn remove(path: &Path) -> io::Result<()> {
    storage::remove(path)
}

/// What is in `folder`, which need not exist.
pub(crate) fn list(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let folder = folder.to_owned();
    storage::paths().filter(move |path| path.parent() == Some(&folder))
}

/// When a file was last written, and its length. Together they tell whether it has been written since.
pub(crate) type Stamp = (SystemTime, u64);

pub(crate) fn stamp(path: &Path) -> Option<Stamp> {
    storage::entry(path).map(|(time, packed)| (time, packed.len() as u64))
}
