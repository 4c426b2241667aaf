//! The temporary file in which a file is written before it is renamed into place.
//!
//! Its name comes from the file's own, and its writer holds a lock on it. So a second writer can tell that
//! the first is at work, and whatever a killed one left is cleared away by the next.

use std::{
    fs::{self, File, TryLockError},
    io::{self, ErrorKind},
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
};

use same_file::Handle;

const PREFIX: &str = ".neighbours-";

/// The drafts of this process. Each is made, renamed and removed with this locked.
fn unfinished() -> MutexGuard<'static, Vec<PathBuf>> {
    static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) fn any_is_unfinished() -> bool {
    !unfinished().is_empty()
}

/// Removes every temporary file, for a process that is about to end without dropping them.
pub(super) fn abandon_all() {
    unfinished().drain(..).for_each(|path| _ = fs::remove_file(path));
}

/// What to do if the same file is being written already.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum IfBusy {
    Refuse,
    WriteAnyway,
}

/// It is removed when it is dropped.
pub(super) struct Draft {
    pub(super) file: File,
    /// `None` once it has been renamed, since another writer may then take the name.
    path: Option<PathBuf>,
}

impl Draft {
    /// `target` must be a whole path with no links.
    pub(super) fn beside(target: &Path, if_busy: IfBusy) -> io::Result<Self> {
        let mut unfinished = unfinished();
        let name = target.file_name().unwrap_or_default().to_string_lossy();
        // The whole name must stay within the usual limit of 255 bytes.
        let tail = &name[name.ceil_char_boundary(name.len().saturating_sub(230))..];
        let usual = target.with_file_name(format!("{PREFIX}{tail}.tmp"));
        let (file, path) = match create_locked(&usual) {
            Ok(file) => (file, usual),
            Err(error) if error.kind() == ErrorKind::ResourceBusy && if_busy == IfBusy::Refuse => {
                return Err(error);
            }
            // Some shared file systems have no locks, and a leftover may be another user's.
            Err(_) => {
                let path = target.with_file_name(format!("{PREFIX}{:016x}.tmp", rand::random::<u64>()));
                (File::create_new(&path)?, path)
            }
        };
        unfinished.push(path.clone());
        Ok(Self { file, path: Some(path) })
    }

    /// Puts it in the place of `target` in one move, once it is safe on the disk.
    pub(super) fn rename_to(mut self, target: &Path) -> io::Result<()> {
        self.file.sync_all()?;
        self.take_off_list(|path| fs::rename(path, target))?;
        // This makes the new name outlast a power cut, where a folder can be opened.
        let _ = target.parent().map(|folder| File::open(folder)?.sync_all());
        Ok(())
    }

    fn take_off_list(&mut self, dispose: impl FnOnce(&Path) -> io::Result<()>) -> io::Result<()> {
        let mut unfinished = unfinished();
        let place = unfinished.iter().position(|path| Some(path) == self.path.as_ref());
        let place = place.ok_or_else(|| io::Error::other("the program is closing"))?;
        dispose(&unfinished[place])?;
        unfinished.swap_remove(place);
        self.path = None;
        Ok(())
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        let _ = self.take_off_list(|path| fs::remove_file(path).or(Ok(())));
    }
}

/// Makes a new file at `path` and locks it, first removing one that nobody has locked.
fn create_locked(path: &Path) -> io::Result<File> {
    const MOST_TRIES: usize = 20;
    for _ in 0..MOST_TRIES {
        let (file, is_new) = match File::create_new(path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists && path.is_file() => {
                let Ok(leftover) = File::options().write(true).open(path) else { continue };
                (leftover, false)
            }
            made => (made?, true),
        };
        match file.try_lock() {
            Ok(()) => (),
            Err(TryLockError::WouldBlock) => {
                let cause = "another run is writing it: wait for that to end, or choose another name";
                return Err(io::Error::new(ErrorKind::ResourceBusy, cause));
            }
            Err(TryLockError::Error(error)) => {
                let _ = is_new.then(|| fs::remove_file(path));
                return Err(error);
            }
        }
        // Another writer may have renamed or removed it before the lock was had.
        if Handle::from_path(path).ok() == Some(Handle::from_file(file.try_clone()?)?) {
            if is_new {
                return Ok(file);
            }
            fs::remove_file(path)?;
        }
    }
    Err(io::Error::other("its temporary name cannot be had"))
}
