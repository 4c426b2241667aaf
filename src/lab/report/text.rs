//! A sweep as a table of means in plain text.

use std::io::{self, Write};

use super::wording::{headings, means, scope, settling, with_margin};
use crate::lab::{Shard, Summary, Sweep};

/// Lines are written as their runs end, so the widths are set beforehand.
fn write_cells(
    sweep: &Sweep,
    headings: &[&str],
    cells: impl Iterator<Item: AsRef<str>>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let varied = sweep
        .axes
        .iter()
        .map(|axis| axis.stops.iter().map(|stop| stop.label.len()).fold(axis.name.len(), usize::max));
    let figures = headings.iter().map(|&heading| match heading {
        "step" => sweep.last_step().to_string().len().max(heading.len()),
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
    write_headings(sweep, &headings(sweep).collect::<Vec<_>>(), out)
}

fn write_headings(sweep: &Sweep, headings: &[&str], out: &mut dyn Write) -> io::Result<()> {
    let names = sweep.axes.iter().map(|axis| &axis.name[..]);
    write_cells(sweep, headings, names.chain(headings.iter().copied()), out)
}

pub(super) fn write_point(
    sweep: &Sweep,
    summary: &Summary,
    point: usize,
    out: &mut dyn Write,
) -> io::Result<()> {
    let cells = sweep.labels_at(point).map(String::from).chain(means(sweep, summary, point));
    write_cells(sweep, &headings(sweep).collect::<Vec<_>>(), cells, out)
}

pub(super) fn write_comment(sweep: &Sweep, summary: &Summary, out: &mut dyn Write) -> io::Result<()> {
    let marks = if summary.unsettled() > 0 { " A * marks their settings." } else { "" };
    writeln!(out, "\n# {}{marks}", settling(sweep, summary))
}

pub(super) fn write_series(sweep: &Sweep, summary: &Summary, out: &mut dyn Write) -> io::Result<()> {
    let columns = sweep.columns();
    let headings: Vec<_> = ["step"].into_iter().chain(columns.iter().map(|column| column.name)).collect();
    writeln!(out, "\n# The same means over time.\n")?;
    write_headings(sweep, &headings, out)?;
    for (point, runs) in summary.points.iter().enumerate() {
        for (step, means) in runs.series(sweep) {
            let figures = columns.iter().zip(means).map(|(column, &mean)| with_margin(mean, column.unit));
            let cells = sweep.labels_at(point).map(String::from).chain([step.to_string()]).chain(figures);
            write_cells(sweep, &headings, cells, out)?;
        }
    }
    Ok(())
}
