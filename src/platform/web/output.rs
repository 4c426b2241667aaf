//! The one way in which the page writes a file: into its storage, or else as a download.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use super::{page, storage};

/// The whole file is held in memory.
const MOST_BYTES: usize = 256 << 20;

/// A file that goes nowhere until it has been written whole.
pub(crate) struct OutputFile {
    path: PathBuf,
    bytes: Vec<u8>,
}

impl OutputFile {
    pub(crate) fn create(path: &Path) -> io::Result<Self> {
        Ok(Self { path: path.into(), bytes: Vec::new() })
    }

    pub(crate) fn create_with_folder(path: &Path) -> io::Result<Self> {
        Self::create(path)
    }

    pub(crate) fn finish(self) -> io::Result<()> {
        if storage::holds(&self.path) {
            return storage::write(&self.path, super::clock::now(), &self.bytes);
        }
        page::download(&self.path.to_string_lossy(), &self.bytes);
        Ok(())
    }
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.bytes.len() + bytes.len() > MOST_BYTES {
            let limit = MOST_BYTES >> 20;
            return Err(io::Error::other(format!(
                "a page can write up to {limit} MiB, and the desktop program more"
            )));
        }
        self.bytes.try_reserve(bytes.len())?;
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
