//! Taking turns at a stored file with other windows.

use std::{
    fs::{self, File, TryLockError},
    io,
    path::Path,
    time::{Duration, Instant},
};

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
