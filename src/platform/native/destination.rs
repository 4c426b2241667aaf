//! What a path that is to be written really names, once its links are followed.

use std::{
    fs::{self, File},
    io::{self, ErrorKind},
    path::{self, Path, PathBuf},
};

/// As many links as Linux follows.
const MOST_LINKS: usize = 40;

/// Two paths to one file give equal destinations.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Destination {
    /// An ordinary file, which need not exist yet.
    File(PathBuf),
    /// A device, a pipe, or a descriptor that is open already, such as `/dev/stdout`. It cannot be replaced.
    Stream(PathBuf),
}

impl Destination {
    pub(crate) fn of(path: &Path) -> io::Result<Self> {
        let mut path = path.to_owned();
        for _ in 0..MOST_LINKS {
            let found = fs::symlink_metadata(&path).map(|found| found.file_type());
            if found.as_ref().is_ok_and(|kind| !kind.is_file() && !kind.is_dir() && !kind.is_symlink()) {
                return Ok(Self::Stream(fs::canonicalize(&path).unwrap_or(path)));
            }
            let is_folder = path.is_dir() || path.to_string_lossy().ends_with(path::is_separator);
            let Some(name) = path.file_name().filter(|_| !is_folder) else {
                return Err(io::Error::new(ErrorKind::IsADirectory, "it is a folder"));
            };
            let folder = folder_of(&path)?;
            let whole = folder.join(name);
            if lists_descriptors(&folder) {
                return Ok(Self::Stream(whole));
            }
            match fs::read_link(&whole) {
                Ok(target) => path = folder.join(target),
                // This also spells the name as a file system that ignores case has it.
                Err(_) => return Ok(Self::File(fs::canonicalize(&whole).unwrap_or(whole))),
            }
        }
        Err(io::Error::other("it is a link that leads round in a circle"))
    }

    /// Whether this is an ordinary file that standard output has been sent to.
    pub(crate) fn is_redirected_stdout(&self) -> bool {
        let Self::File(path) = self else { return false };
        same_file::Handle::from_path(path).is_ok_and(|file| same_file::Handle::stdout().ok() == Some(file))
    }

    /// Whether this is an ordinary file that `input` reads through a descriptor, as `-` and `/dev/stdin` do.
    pub(crate) fn is_redirected_to(&self, input: &Path) -> bool {
        let Self::File(path) = self else { return false };
        let read = if input == Path::new("-") {
            same_file::Handle::stdin()
        } else if input.is_file() && matches!(Self::of(input), Ok(Self::Stream(_))) {
            same_file::Handle::from_path(input)
        } else {
            return false;
        };
        same_file::Handle::from_path(path).is_ok_and(|file| read.ok() == Some(file))
    }
}

fn folder_of(path: &Path) -> io::Result<PathBuf> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    if !folder.is_dir() {
        return Err(io::Error::new(ErrorKind::NotFound, format!("there is no folder {}", folder.display())));
    }
    fs::canonicalize(folder)
}

fn lists_descriptors(folder: &Path) -> bool {
    folder == Path::new("/dev/fd") || folder.starts_with("/proc") && folder.ends_with("fd")
}

/// Opens a stream so as to follow whatever has been written to it.
pub(super) fn open_stream(path: &Path) -> io::Result<File> {
    // Opened again by name, these would not share the shell's place in a file.
    #[cfg(unix)]
    if path.parent().is_some_and(lists_descriptors) {
        use std::os::fd::AsFd;
        if path.ends_with("1") {
            return Ok(io::stdout().as_fd().try_clone_to_owned()?.into());
        } else if path.ends_with("2") {
            return Ok(io::stderr().as_fd().try_clone_to_owned()?.into());
        }
    }
    File::options().append(true).open(path)
}
