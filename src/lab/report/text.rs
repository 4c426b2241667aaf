//! A sweep as a table of means in plain text.

use std::io::{self, Write};

use super::wording::{headings, means, scope, settling};
use crate::lab::{Shard, Summary, Sweep};

/// Lines are written as their runs end, so the widths are set beforehand.
fn write_cells(sweep: &Sweep, cells: impl Iterator<Item: AsRef<str>>, out: &mut dyn Write) -> io::Result<()> {
    let varied = sweep
        .axes
        .iter()
        .map(|axis| axis.stops.iter().map(|stop| stop.label.len()).fold(axis.name.len(), usize::max));
    let figures = headings(sweep).map(|heading| match heading {
        "settled" => (3 + 2 * sweep.runs.to_string().len()).max(heading.len()),
        _ => heading.len().max(13),
    });
    let cells: Vec<_> =
        cells.zip(varied.chain(figures)).map(|(cell, width)| format!("{:>width$}", cell.as_ref())).collect();
    writeln!(out, "{}", cells.join("  ").trim_end())
}

pub(super) fn write_heading(sweep: &Sweep, shard: Shard, out: &mut dyn Write) -> io::Result<()> {
    writeln!(
        out,
        "# {}\n# Each figure is a mean at the last step, with its 95% confidence interval.\n",
        scope(sweep, shard)
    )?;
    let names = sweep.axes.iter().map(|axis| axis.name.clone());
    write_cells(sweep, names.chain(headings(sweep).map(String::from)), out)
}

pub(super) fn write_point(
    sweep: &Sweep,
    summary: &Summary,
    point: usize,
    out: &mut dyn Write,
) -> io::Result<()> {
    write_cells(sweep, sweep.labels_at(point).map(String::from).chain(means(sweep, summary, point)), out)
}

pub(super) fn write_comment(sweep: &Sweep, summary: &Summary, out: &mut dyn Write) -> io::Result<()> {
    let marks = if summary.unsettled() > 0 { " A * marks their settings." } else { "" };
    writeln!(out, "\n# {}{marks}", settling(sweep, summary))
}
