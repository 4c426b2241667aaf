//! What the program keeps for its user, as files in the browser's local storage.
//!
//! A key is a path. Its value is the time of writing in milliseconds, a blank, and the gzipped file in Base64.

use std::{
    io::{self, ErrorKind, Read, Write},
    path::{Path, PathBuf},
    time::{Duration, SystemTime},
};

use base64::{Engine, prelude::BASE64_STANDARD};
use flate2::{Compression, read::GzDecoder, write::GzEncoder};

use super::page;

const FOLDER: &str = "neighbours";

pub(crate) fn config_folder() -> Option<PathBuf> {
    Some(FOLDER.into())
}

pub(crate) fn data_folder() -> Option<PathBuf> {
    Some(FOLDER.into())
}

/// Renames a file that cannot be read, so that it is not replaced. Returns its new path.
pub(crate) fn set_aside(path: &Path) -> io::Result<PathBuf> {
    let aside = path.with_added_extension("damaged");
    page::store(&key(&aside), page::stored(&key(path)).as_deref())?;
    remove(path).map(|()| aside)
}

/// Where it fails, the time of writing stands in.
pub(crate) fn set_modified(path: &Path, time: SystemTime) {
    let _ = entry(path).map(|(_, packed)| put(path, time, &packed));
}

/// Storage has no locks. Each write is whole, and only the tab in front is being used.
pub(crate) fn lock_beside(_: &Path, _: Duration) -> io::Result<impl Sized + use<>> {
    Ok(())
}

pub(super) fn holds(path: &Path) -> bool {
    path.parent().is_some_and(|folder| folder.starts_with(FOLDER))
}

pub(super) fn paths() -> impl Iterator<Item = PathBuf> {
    page::stored_keys().into_iter().map(PathBuf::from)
}

fn key(path: &Path) -> String {
    path.display().to_string()
}

/// The time, and the content as it is stored.
pub(super) fn entry(path: &Path) -> Option<(SystemTime, String)> {
    let value = page::stored(&key(path))?;
    let (time, packed) = value.split_once(' ').unwrap_or_default();
    Some((SystemTime::UNIX_EPOCH + Duration::from_millis(time.parse().unwrap_or(0)), packed.into()))
}

fn put(path: &Path, time: SystemTime, packed: &str) -> io::Result<()> {
    let time = time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_millis();
    page::store(&key(path), Some(&format!("{time} {packed}")))
}

pub(super) fn read(path: &Path) -> io::Result<Vec<u8>> {
    let (_, packed) = entry(path).ok_or(ErrorKind::NotFound)?;
    let (zipped, mut bytes) = (BASE64_STANDARD.decode(packed).map_err(io::Error::other)?, Vec::new());
    GzDecoder::new(&zipped[..]).read_to_end(&mut bytes).map(|_| bytes)
}

pub(super) fn write(path: &Path, time: SystemTime, bytes: &[u8]) -> io::Result<()> {
    let mut zipped = GzEncoder::new(Vec::new(), Compression::fast());
    zipped.write_all(bytes)?;
    put(path, time, &BASE64_STANDARD.encode(zipped.finish()?))
}

pub(super) fn remove(path: &Path) -> io::Result<()> {
    page::store(&key(path), None)
}
