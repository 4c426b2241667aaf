//! A census as text for a terminal, with histograms drawn in characters.

use std::io::{self, Write};

use super::wording::{self, NOTHING_DIED};
use crate::{
    census::{Census, CensusSettings, Summary, Task, histogram::Measure},
    words::{capitalised, count},
};

/// Two histograms side by side fit 80 columns.
const COLUMN: usize = 38;

pub(super) fn write(census: &Census, out: &mut dyn Write) -> io::Result<()> {
    let settings = census.settings();
    writeln!(out, "{}\n{}", wording::title(settings), wording::conditions(settings))?;
    for task in census.tasks() {
        write_task(settings, task, out)?;
    }
    if census.tasks().len() > 1 {
        write_heading("Compared", out)?;
        comparison(census).iter().try_for_each(|line| writeln!(out, "  {line}"))?;
    }
    Ok(())
}

pub(super) fn comparison(census: &Census) -> Vec<String> {
    let line = |(title, cells): (&str, Vec<String>)| {
        let cells = cells.iter().zip([9, 9, 9, 9, 20]).map(|(cell, width)| format!("{cell:>width$}"));
        format!("{title:12}{}", cells.collect::<String>())
    };
    let headings = ["shrank", "grew", "same", "died", "mean steps to die"].map(String::from).into();
    [("", headings)].into_iter().chain(census.tasks().iter().map(wording::compared)).map(line).collect()
}

fn write_heading(heading: &str, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "\n{heading}\n{}", "─".repeat(2 * COLUMN + 4))
}

fn write_task(settings: &CensusSettings, task: &Task, out: &mut dyn Write) -> io::Result<()> {
    let summary = task.summary();
    write_heading(&wording::heading(task), out)?;
    writeln!(out, "{}", wording::rule(task))?;
    wording::aside(task)
        .into_iter()
        .flat_map(|aside| aside.split_inclusive(". "))
        .try_for_each(|line| writeln!(out, "{}", line.trim_end()))?;

    let line = |name: &str, patterns| {
        format!("{name:14}{:>8}{:>13}", wording::share(summary, patterns), count(patterns))
    };
    let sizes = ["Shrank", "Grew", "Same size", "Died"].into_iter().zip(summary.sizes());
    let mean = format!("Mean steps to die{:>18}", wording::mean_steps(summary));
    let sizes: Vec<_> = sizes.map(|(name, patterns)| line(name, patterns)).chain([mean]).collect();
    let endings = summary.endings().skip(1).map(|(name, patterns)| line(&capitalised(name), patterns));
    write_columns(&sizes, COLUMN, &endings.collect::<Vec<_>>(), out)?;
    if let Some(periods) = wording::periods(summary) {
        writeln!(out, "  The oscillators have {periods}.")?;
    }
    let [populations, deaths] = Measure::BOTH.map(|measure| histogram(measure, summary));
    write_columns(&populations, COLUMN, &deaths, out)?;

    for (title, record) in summary.records() {
        let notes = vec![
            format!("{title}: pattern {}", record.pattern),
            format!("It {}.", record.trial),
            wording::rle(settings, record.pattern),
        ];
        let notes = [notes, wording::ash(settings, task, record.pattern).into_iter().collect()].concat();
        let rows = wording::rows(settings, record.pattern);
        let picture: Vec<_> = rows.iter().map(|row| row.replace('O', "██").replace('.', "· ")).collect();
        write_columns(&picture, 2 * settings.box_side as usize + 1, &notes, out)?;
    }
    Ok(())
}

/// Writes two lists of lines side by side, after a blank one. The left is `width` wide.
fn write_columns(left: &[String], width: usize, right: &[String], out: &mut dyn Write) -> io::Result<()> {
    writeln!(out)?;
    (0..left.len().max(right.len())).try_for_each(|index| {
        let [left, right] = [left, right].map(|lines| lines.get(index).map_or("", String::as_str));
        writeln!(out, "{}", format!("  {left:width$}  {right}").trim_end())
    })
}

fn histogram(measure: Measure, summary: &Summary) -> Vec<String> {
    let bars = measure.bars(summary);
    let Some(tallest) = bars.iter().map(|bar| bar.patterns).max() else {
        return vec![measure.title().into(), format!("{NOTHING_DIED}.")];
    };
    let label_width = bars.iter().map(|bar| bar.label().chars().count()).max().unwrap_or(0);
    let room = (COLUMN - 4).saturating_sub(label_width + count(tallest).len()).max(4) as u64;
    let lines = bars.iter().map(|bar| {
        // Rounded up, so that a bar of one pattern still shows.
        let eighths = (bar.patterns * room * 8).div_ceil(tallest) as usize;
        let tip = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8];
        format!("{:>label_width$} {}{tip} {}", bar.label(), "█".repeat(eighths / 8), count(bar.patterns))
    });
    [measure.title().into()].into_iter().chain(lines).collect()
}
