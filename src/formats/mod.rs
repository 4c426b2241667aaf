//! The files that people bring and take away.

mod city_text;
mod command;
mod library;
mod life_105;
mod life_106;
mod pattern_file;
mod plaintext;
mod rle;
mod saved;
mod table;
mod text;

pub(crate) use city_text::looks_like_city;
pub use city_text::{CityText, read_city};
pub(crate) use command::CommandLine;
pub use library::{LibraryEntry, library, library_pattern};
pub(crate) use pattern_file::Overrides;
pub use pattern_file::{PatternFile, read_pattern};
pub(crate) use plaintext::write_plaintext;
pub use rle::to_rle;
pub(crate) use rle::write_rle;
pub(crate) use saved::looks_like_world;
pub use saved::{SavedWorld, read_world};
pub(crate) use table::Table;
pub(crate) use text::numbered_lines;
pub use text::{ReadError, read_text};

/// Text that is not what its format allows.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{cause}", line.map(|line| format!("line {line}: ")).unwrap_or_default())]
pub struct FormatError {
    line: Option<usize>,
    cause: String,
}

impl FormatError {
    pub(crate) fn at(line: usize, cause: impl ToString) -> Self {
        Self { line: Some(line), cause: cause.to_string() }
    }

    pub(crate) fn whole(cause: impl ToString) -> Self {
        Self { line: None, cause: cause.to_string() }
    }

    /// The line at fault, from 1, unless the fault is in the text as a whole.
    pub fn line(&self) -> Option<usize> {
        self.line
    }
}
