//! A sweep as text, a table, JSON or a page, written as its rows come.

mod charts;
mod json;
mod page;
mod text;
mod wording;

use std::io::{self, Write};

use super::{Row, Shard, Summary, Sweep};
use crate::text::{ReportFormat, Table};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    /// Means with confidence intervals
    Text,
    /// A row for each run
    Csv,
    /// The rows and the means
    Json,
    /// One self-contained page, with charts
    Html,
}

impl ReportFormat for Format {
    const ALL: &[(Self, &str, &str)] = &[
        (Self::Html, "html", "A page with charts"),
        (Self::Csv, "csv", "A row for each run"),
        (Self::Json, "json", "Rows and means"),
        (Self::Text, "txt", "Plain text"),
    ];
}

/// Takes rows in the order of their jobs.
pub(crate) struct Report<'a, W> {
    format: Format,
    sweep: &'a Sweep,
    shard: Shard,
    summary: Summary,
    last_point: Option<usize>,
    out: W,
}

impl<'a, W: Write> Report<'a, W> {
    pub(crate) fn begin(format: Format, sweep: &'a Sweep, shard: Shard, mut out: W) -> io::Result<Self> {
        match format {
            Format::Text => text::write_heading(sweep, shard, &mut out)?,
            Format::Csv => write_lines([Row::header(sweep)], &mut out)?,
            Format::Json => json::write_opening(sweep, shard, &mut out)?,
            Format::Html => (),
        }
        Ok(Self { format, sweep, shard, summary: Summary::new(sweep), last_point: None, out })
    }

    pub(crate) fn add(&mut self, row: &Row) -> io::Result<()> {
        self.summary.add(row);
        let is_first = self.last_point.replace(row.point).is_none();
        let is_last_of_point = u64::from(row.run) + self.shard.out_of >= u64::from(self.sweep.runs);
        match self.format {
            Format::Text if is_last_of_point && !self.sweep.is_interleaved => {
                text::write_point(self.sweep, &self.summary, row.point, &mut self.out)?
            }
            Format::Csv => write_lines(row.lines(self.sweep), &mut self.out)?,
            Format::Json => json::write_row(self.sweep, row, is_first, &mut self.out)?,
            Format::Text | Format::Html => return Ok(()),
        }
        self.out.flush()
    }

    pub(crate) fn finish(mut self) -> io::Result<W> {
        match self.format {
            Format::Text => {
                let (sweep, summary, out) = (self.sweep, &self.summary, &mut self.out);
                for point in
                    (0..sweep.points()).filter(|&it| sweep.is_interleaved && summary.points[it].runs > 0)
                {
                    text::write_point(sweep, summary, point, out)?;
                }
                text::write_comment(sweep, summary, out)?;
                sweep.every.map_or(Ok(()), |_| text::write_series(sweep, summary, out))?;
            }
            Format::Csv => (),
            Format::Json => json::write_closing(self.sweep, &self.summary, &mut self.out)?,
            Format::Html => page::write(self.sweep, self.shard, &self.summary, &mut self.out)?,
        }
        self.out.flush().map(|()| self.out)
    }
}

/// Writes some lines of CSV at one go, so that an interruption is unlikely to tear them.
pub(crate) fn write_lines(
    lines: impl IntoIterator<Item = Vec<impl AsRef<[u8]>>>,
    out: impl Write,
) -> io::Result<()> {
    let mut table = Table::new(out);
    lines.into_iter().try_for_each(|cells| table.add_row(cells)).and_then(|()| table.flush())
}
