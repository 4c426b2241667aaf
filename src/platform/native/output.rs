//! The one way in which the program writes a file: whole, or not at all.

use std::{
    fs::{self, File},
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use super::{
    Destination,
    destination::open_stream,
    draft::{Draft, IfBusy},
};

/// A file that takes the place of any old one only once it has been written whole.
pub(crate) struct OutputFile {
    writer: BufWriter<File>,
    /// The temporary file and its final name. A stream is written directly.
    renaming: Option<(Draft, PathBuf)>,
}

impl OutputFile {
    /// Fails at once if the file could not be saved, before any work is done for it. Of two writers of
    /// one file, the last to finish wins.
    pub(crate) fn create(path: &Path) -> io::Result<Self> {
        Self::open(&Destination::of(path)?, IfBusy::WriteAnyway)
    }

    pub(crate) fn create_with_folder(path: &Path) -> io::Result<Self> {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        Self::create(path)
    }

    /// As [`create`](Self::create), but refused while the file has another writer.
    pub(crate) fn claim(destination: &Destination) -> io::Result<Self> {
        Self::open(destination, IfBusy::Refuse)
    }

    fn open(destination: &Destination, if_busy: IfBusy) -> io::Result<Self> {
        let path = match destination {
            Destination::Stream(path) => {
                return Ok(Self { writer: BufWriter::new(open_stream(path)?), renaming: None });
            }
            Destination::File(path) => path,
        };
        let permissions = fs::metadata(path).ok().map(|existing| existing.permissions());
        if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
        }
        let draft = Draft::beside(path, if_busy)?;
        permissions.map_or(Ok(()), |permissions| draft.file.set_permissions(permissions))?;
        Ok(Self { writer: BufWriter::new(draft.file.try_clone()?), renaming: Some((draft, path.clone())) })
    }

    /// Puts the file in place. Dropping it instead leaves no trace.
    pub(crate) fn finish(self) -> io::Result<()> {
        self.writer.into_inner()?;
        self.renaming.map_or(Ok(()), |(draft, path)| draft.rename_to(&path))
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

    #[test]
    fn writers_of_one_file_never_mix_and_only_one_can_claim_it() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("é".repeat(127));
        let destination = Destination::of(&path).unwrap();
        let first = OutputFile::claim(&destination).unwrap();
        assert_eq!(OutputFile::claim(&destination).err().unwrap().kind(), io::ErrorKind::ResourceBusy);
        drop(first);

        std::thread::scope(|scope| {
            for letter in b'a'..b'e' {
                let path = &path;
                scope.spawn(move || {
                    for _ in 0..25 {
                        let mut file = OutputFile::create(path).unwrap();
                        (0..40).for_each(|_| file.write_all(&[letter; 1000]).unwrap());
                        file.finish().unwrap();
                        let found = fs::read(path).unwrap();
                        assert_eq!(found, [found[0]; 40_000]);
                    }
                });
            }
        });
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
