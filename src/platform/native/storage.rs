//! The folders in which the program keeps things for its user, which every window shares.

use std::{
    fs::{self, File, TryLockError},
    io,
    path::{Path, PathBuf},
    time::{Duration, Instant, SystemTime},
};

pub(crate) fn config_folder() -> Option<PathBuf> {
    Some(dirs::config_dir()?.join("neighbours"))
}

pub(crate) fn data_folder() -> Option<PathBuf> {
    Some(dirs::data_local_dir()?.join("neighbours"))
}

/// Renames a file that cannot be read, so that it is not replaced. Returns its new path.
pub(crate) fn set_aside(path: &Path) -> io::Result<PathBuf> {
    let aside = path.with_added_extension("damaged");
    fs::rename(path, &aside).map(|()| aside)
}

/// Where it fails, the time of writing stands in.
pub(crate) fn set_modified(path: &Path, time: SystemTime) {
    let _ = File::options().write(true).open(path).and_then(|file| file.set_modified(time));
}

/// Waits until no other window has the lock for `path`, and holds it until the result is dropped.
///
/// The lock is a file beside `path`, since `path` itself is replaced at each write.
pub(crate) fn lock_beside(path: &Path, patience: Duration) -> io::Result<File> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let file = File::options().append(true).create(true).open(path.with_added_extension("lock"))?;
    let began = Instant::now();
    // Any other error is from a file system with no locks, where it is better to write than not to.
    while let Err(TryLockError::WouldBlock) = file.try_lock() {
        if began.elapsed() >= patience {
            return Err(io::Error::new(io::ErrorKind::TimedOut, "another window is still writing it"));
        }
        std::thread::sleep(Duration::from_millis(5));
    }
    Ok(file)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lock_has_one_holder_at_a_time() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("not yet made/scores.json");
        let first = lock_beside(&path, Duration::ZERO).unwrap();
        assert_eq!(lock_beside(&path, Duration::ZERO).unwrap_err().kind(), io::ErrorKind::TimedOut);
        drop(first);
        assert!(lock_beside(&path, Duration::from_secs(60)).is_ok());
    }
}
