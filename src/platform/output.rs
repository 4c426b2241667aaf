use std::{
    fs::{self, File},
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
    sync::Mutex,
};

use tempfile::TempPath;

/// The temporary files that are being written.
static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Keeps a path among the [`UNFINISHED`] for as long as it lives.
struct Unfinished(PathBuf);

impl Drop for Unfinished {
    fn drop(&mut self) {
        UNFINISHED.lock().iter_mut().for_each(|paths| paths.retain(|path| *path != self.0));
    }
}

/// A file that takes the place of any old one only once it has been written whole.
pub(crate) struct OutputFile {
    writer: BufWriter<File>,
    /// The temporary file and its final name. A device or a pipe is written directly.
    renaming: Option<(TempPath, PathBuf, Unfinished)>,
}

impl OutputFile {
    /// Fails at once if the file could not be saved, before any work is done for it.
    pub(crate) fn create(path: &Path) -> io::Result<Self> {
        let existing = fs::metadata(path).ok();
        if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
            return Ok(Self { writer: BufWriter::new(File::create(path)?), renaming: None });
        }
        if existing.as_ref().is_some_and(|existing| existing.permissions().readonly()) {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
        }

        // A link should stay a link.
        let path = fs::canonicalize(path).unwrap_or_else(|_| path.into());
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        if !folder.is_dir() {
            return Err(io::Error::new(
                io::ErrorKind::NotFound,
                format!("there is no folder {}", folder.display()),
            ));
        }
        // Opened by hand, since a temporary file's own permissions would shut other users out.
        let temporary =
            tempfile::Builder::new().prefix(".neighbours-").make_in(folder, |path| File::create_new(path))?;
        let (file, temporary) = temporary.into_parts();
        if let Some(existing) = existing {
            file.set_permissions(existing.permissions())?;
        }
        UNFINISHED.lock().iter_mut().for_each(|paths| paths.push(temporary.to_path_buf()));
        let unfinished = Unfinished(temporary.to_path_buf());
        Ok(Self { writer: BufWriter::new(file), renaming: Some((temporary, path, unfinished)) })
    }

    pub(crate) fn any_is_unfinished() -> bool {
        UNFINISHED.lock().is_ok_and(|paths| !paths.is_empty())
    }

    /// Removes every temporary file, for a process that is about to end without dropping them.
    pub(crate) fn abandon_all() {
        for path in UNFINISHED.lock().iter().flat_map(|paths| paths.iter()) {
            let _ = fs::remove_file(path);
        }
    }

    /// Puts the file in place. Dropping it instead leaves no trace.
    pub(crate) fn finish(self) -> io::Result<()> {
        let file = self.writer.into_inner()?;
        if let Some((temporary, path, _unfinished)) = self.renaming {
            file.sync_all()?;
            drop(file);
            temporary.persist(path)?;
        }
        Ok(())
    }
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_old_file_stays_whole_until_the_new_one_is_finished() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("city.txt");
        fs::write(&path, "old").unwrap();

        let mut abandoned = OutputFile::create(&path).unwrap();
        abandoned.write_all(b"half").unwrap();
        abandoned.flush().unwrap();
        drop(abandoned);
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");

        let mut finished = OutputFile::create(&path).unwrap();
        finished.write_all(b"new").unwrap();
        finished.finish().unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "new");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
