//! The census's charts, and small pictures of patterns and neighbourhoods, for the page and the notebook.

use super::wording::{self, NOTHING_DIED};
use crate::{
    census::{
        Census, CensusSettings, Task,
        histogram::{Bar, Measure, round_step},
    },
    grid::Neighbourhood,
    picture::{
        Axes, centred, slot,
        svg::{FAINT, INK, RUST, TEAL, picture, put},
    },
    words::{count, percent},
};

pub(super) fn histogram(task: &Task, measure: Measure) -> String {
    let left = if task.summary().patterns > 1 << 16 { 92.0 } else { 68.0 };
    let title = format!("{}: {}", task.rule().neighbourhood().title(), measure.title().to_lowercase());
    let bars = measure.bars(task.summary());
    let Some(tallest) = bars.iter().map(|bar| bar.patterns).max() else {
        let mut axes = Axes::new([460, 290], [left, 34.0], &title, ["", ""]);
        axes.say_why_empty(&format!("{NOTHING_DIED}."));
        return axes.finish(&title);
    };

    let mut axes = Axes::new([460, 290], [left, 34.0], &title, [measure.title(), "Patterns"]);
    let gap = round_step(tallest, 5);
    let levels: Vec<_> = (0..=tallest.div_ceil(gap)).map(|index| (index * gap) as f64).collect();
    axes.levels(&levels, |level| count(level as u64));
    axes.marks_below(centred(bars.iter().map(Bar::label)));
    let style = format!(r#"fill="{}""#, if measure == Measure::StepsToDie { RUST } else { TEAL });
    // A bar is at least a pixel high, so that a single pattern shows.
    let least = tallest.next_multiple_of(gap) as f64 / axes.extent[1];
    for (index, bar) in bars.iter().enumerate().filter(|(_, bar)| bar.patterns > 0) {
        let (x, y) = ([0.08, 0.92].map(slot(index, bars.len())), [0.0, least.max(bar.patterns as f64)]);
        axes.block(x, y, &style, &format!("{}: {}", bar.label(), count(bar.patterns)));
    }
    axes.finish(&title)
}

/// A bar for each task, divided into those that shrank, stayed the same size and grew.
pub(super) fn comparison(census: &Census) -> String {
    let (tasks, fates) = (census.tasks(), [("shrank", RUST), ("same size", "#8d95a6"), ("grew", TEAL)]);
    let mut axes =
        Axes::new([680, 38 * tasks.len() as u32 + 78], [104.0, 30.0], "", ["Share of patterns", ""]);
    for (name, colour) in fates {
        axes.key(12.0, format!(r#"stroke="{colour}" stroke-width="12""#), name);
    }
    axes.marks_left(centred(tasks.iter().rev().map(|task| task.rule().neighbourhood().title().into())));
    axes.marks_below([0.0, 0.25, 0.5, 0.75, 1.0].map(|share| (share, percent(share, 0))).into());
    for (row, task) in tasks.iter().rev().enumerate() {
        let (summary, y, mut x) = (task.summary(), slot(row, tasks.len()), 0.0);
        for ((name, colour), patterns) in fates.into_iter().zip([summary.shrank, summary.same, summary.grew])
        {
            let (length, share) = (summary.share(patterns), wording::share(summary, patterns));
            let style = format!(r#"fill="{colour}" stroke="white""#);
            axes.block([x, x + length], [y(0.1), y(0.9)], style, &format!("{share} {name}"));
            if length * axes.extent[0] > 48.0 {
                let style = r#"text-anchor="middle" fill="white" font-weight="600""#;
                axes.text(axes.at([x + length / 2.0, y(0.39)]), style, &share);
            }
            x += length;
        }
    }
    axes.finish("The share that shrank, stayed the same size and grew")
}

fn grid(side: u32, pitch: u32, label: &str, colour_at: impl Fn(u32, u32) -> &'static str) -> String {
    let mut svg = String::new();
    for (x, y) in (0..side).flat_map(|y| (0..side).map(move |x| (x, y))) {
        let (left, top, size, fill) = (x * pitch + 1, y * pitch + 1, pitch - 2, colour_at(x, y));
        put!(svg, r#"<rect x="{left}" y="{top}" width="{size}" height="{size}" rx="2" fill="{fill}"/>"#);
    }
    picture(side * pitch, side * pitch, label, &svg)
}

pub(super) fn pattern(settings: &CensusSettings, number: u32) -> String {
    let rows = wording::rows(settings, number);
    let colour_at =
        |x: u32, y: u32| if rows[y as usize].as_bytes()[x as usize] == b'O' { INK } else { FAINT };
    grid(settings.box_side, 16, &format!("Pattern {number}"), colour_at)
}

pub(super) fn neighbourhood(neighbourhood: Neighbourhood) -> String {
    grid(5, 12, neighbourhood.title(), |x, y| match (x as i32 - 2, y as i32 - 2) {
        (0, 0) => INK,
        offset if neighbourhood.contains(offset.into()) => TEAL,
        _ => FAINT,
    })
}
