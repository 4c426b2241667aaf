//! A census as text, a table, JSON, a page or a notebook.

mod json;
mod notebook;
mod page;
mod svg;
mod table;
mod text;
pub(crate) mod wording;

use std::{
    io::{self, Write},
    path::Path,
};

use super::{Census, Progress};
use crate::{platform::OutputFile, text::ReportFormat};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    Text,
    /// A row for each pattern
    Csv,
    /// The summary
    Json,
    /// One self-contained page
    Html,
    /// A Jupyter notebook
    Ipynb,
}

impl ReportFormat for Format {
    const ALL: &[(Self, &str, &str)] = &[
        (Self::Html, "html", "A page"),
        (Self::Ipynb, "ipynb", "A notebook"),
        (Self::Csv, "csv", "A row for each pattern"),
        (Self::Json, "json", "The summary"),
        (Self::Text, "txt", "Plain text"),
    ];
}

impl Format {
    /// Writes the report. Only CSV is slow, so only CSV updates `progress` and can be cancelled.
    pub(crate) async fn write(
        self,
        census: &Census,
        out: &mut dyn Write,
        progress: &Progress,
    ) -> io::Result<()> {
        match self {
            Self::Text => text::write(census, out),
            Self::Csv => table::write(census, out, progress).await,
            Self::Json => json::write(census, out),
            Self::Html => page::write(census, out),
            Self::Ipynb => notebook::write(census, out),
        }?;
        out.flush()
    }

    /// Writes the report to `path`. A failure leaves any old file there unchanged.
    pub(crate) async fn save(self, census: &Census, path: &Path, progress: &Progress) -> io::Result<()> {
        let mut file = OutputFile::create(path)?;
        self.write(census, &mut file, progress).await?;
        file.finish()
    }
}
