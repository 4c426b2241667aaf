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
    let line = |title: &str, [shrank, grew, same, died]: [String; 4], mean: &str| {
        format!("{title:12}{shrank:>9}{grew:>9}{same:>9}{died:>9}{mean:>20}")
    };
    let tasks = census.tasks().iter().map(|task| {
        line(
            task.rule().neighbourhood().title(),
            wording::shares(task.summary()),
            &wording::mean_steps(task.summary()),
        )
    });
    [line("", ["shrank", "grew", "same", "died"].map(String::from), "mean steps to die")]
        .into_iter()
        .chain(tasks)
        .collect()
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
    let sizes = [
        ("Shrank", summary.shrank),
        ("Grew", summary.grew),
        ("Same size", summary.same),
        ("Died", summary.died),
    ];
    let mean = format!("Mean steps to die{:>18}", wording::mean_steps(summary));
    let sizes = sizes.iter().map(|&(name, patterns)| line(name, patterns)).chain([mean]).collect();
    let endings = summary.endings().skip(1).map(|(name, patterns)| line(&capitalised(name), patterns));
    write_columns(sizes, endings.collect(), out)?;
    if let Some(periods) = wording::periods(summary) {
        writeln!(out, "  The oscillators have {periods}.")?;
    }
    write_columns(
        histogram(Measure::FinalPopulation, summary),
        histogram(Measure::StepsToDie, summary),
        out,
    )?;

    for (title, record) in summary.records() {
        let notes = [
            format!("{title}: pattern {}", record.pattern),
            format!("It {}.", record.trial),
            wording::rle(settings, record.pattern),
        ];
        let rows = wording::rows(settings, record.pattern);
        writeln!(out)?;
        for index in 0..rows.len().max(notes.len()) {
            let picture =
                rows.get(index).map_or(String::new(), |row| row.replace('O', "██").replace('.', "· "));
            let width = 2 * settings.box_side as usize;
            writeln!(
                out,
                "{}",
                format!("  {picture:width$}   {}", notes.get(index).map_or("", String::as_str)).trim_end()
            )?;
        }
    }
    Ok(())
}

fn write_columns(left: Vec<String>, right: Vec<String>, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out)?;
    (0..left.len().max(right.len())).try_for_each(|index| {
        let [left, right] = [&left, &right].map(|lines| lines.get(index).map_or("", String::as_str));
        writeln!(out, "{}", format!("  {left:COLUMN$}  {right}").trim_end())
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
