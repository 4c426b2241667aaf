//! Charts and pictures for the page and the notebook. All their text is ours, and needs no escapes.

use super::wording::{self, NOTHING_DIED};
use crate::{
    census::{
        Census, CensusSettings, Task,
        histogram::{Measure, round_step},
    },
    grid::Neighbourhood,
    picture::svg::{FAINT, GREY, INK, RUST, TEAL, picture, put},
    words::count,
};

pub(super) fn histogram(task: &Task, measure: Measure) -> String {
    let (left, right, top, bottom) =
        (if task.summary().patterns > 1 << 16 { 92.0 } else { 68.0 }, 450.0, 34.0, 236.0);
    let title = format!("{}: {}", task.rule().neighbourhood().title(), measure.title().to_lowercase());
    let mut svg =
        format!(r#"<text x="{left}" y="18" font-size="14" font-weight="600" fill="{INK}">{title}</text>"#);
    let bars = measure.bars(task.summary());
    let Some(tallest) = bars.iter().map(|bar| bar.patterns).max() else {
        put!(svg, r#"<text x="230" y="140" font-size="15" text-anchor="middle">{NOTHING_DIED}.</text>"#);
        return picture(460, 290, &title, &svg);
    };

    let gap = round_step(tallest, 5);
    let height_of = |patterns: u64| (bottom - top) * patterns as f64 / tallest.next_multiple_of(gap) as f64;
    for level in (0..=tallest.div_ceil(gap)).map(|index| index * gap) {
        let y = bottom - height_of(level);
        put!(svg, r#"<path d="M{left} {y:.1}H{right}" stroke="{FAINT}"/>"#);
        put!(svg, r#"<text x="{}" y="{:.1}" text-anchor="end">{}</text>"#, left - 6.0, y + 4.0, count(level));
    }

    let pitch = (right - left) / bars.len() as f64;
    let longest_label = bars.iter().map(|bar| bar.label().chars().count()).max().unwrap_or(1);
    let labelled = ((longest_label as f64 * 7.0 + 8.0) / pitch).ceil() as usize;
    let colour = if measure == Measure::StepsToDie { RUST } else { TEAL };
    for (index, bar) in bars.iter().enumerate() {
        let (x, label) = (left + pitch * index as f64, bar.label());
        // No pattern is too few to be seen.
        let height = if bar.patterns == 0 { 0.0 } else { height_of(bar.patterns).max(1.0) };
        put!(
            svg,
            r#"<rect x="{:.1}" y="{:.1}" width="{:.1}" height="{height:.1}" fill="{colour}"><title>{label}: {}</title></rect>"#,
            x + pitch * 0.08,
            bottom - height,
            pitch * 0.84,
            count(bar.patterns)
        );
        if index % labelled == 0 {
            let middle = x + pitch / 2.0;
            put!(svg, r#"<path d="M{middle:.1} {bottom}v4" stroke="{GREY}"/>"#);
            let overhang = (middle + label.chars().count() as f64 * 3.6 - 460.0).max(0.0);
            put!(
                svg,
                r#"<text x="{:.1}" y="{}" text-anchor="middle">{label}</text>"#,
                middle - overhang,
                bottom + 18.0
            );
        }
    }
    put!(
        svg,
        r#"<text x="{}" y="280" text-anchor="middle" fill="{INK}">{}</text>"#,
        (left + right) / 2.0,
        measure.title()
    );
    put!(
        svg,
        r#"<text transform="translate(13 135) rotate(-90)" text-anchor="middle" fill="{INK}">Patterns</text>"#
    );
    picture(460, 290, &title, &svg)
}

/// A bar for each task, divided into those that shrank, stayed the same size and grew.
pub(super) fn comparison(census: &Census) -> String {
    let (left, width) = (104.0, 560.0);
    let kinds = [("shrank", RUST), ("same size", "#8d95a6"), ("grew", TEAL)];
    let mut svg = String::new();
    for (index, (name, colour)) in kinds.into_iter().enumerate() {
        let x = left + 100.0 * index as f64;
        put!(
            svg,
            r#"<rect x="{x}" y="8" width="12" height="12" fill="{colour}"/><text x="{}" y="18">{name}</text>"#,
            x + 17.0
        );
    }
    for (task, top) in census.tasks().iter().zip((32..).step_by(38)) {
        let (summary, mut x) = (task.summary(), left);
        let title = task.rule().neighbourhood().title();
        put!(
            svg,
            r#"<text x="{}" y="{}" text-anchor="end" font-size="13" fill="{INK}">{title}</text>"#,
            left - 8.0,
            top + 19
        );
        for ((name, colour), patterns) in kinds.into_iter().zip([summary.shrank, summary.same, summary.grew])
        {
            let (length, share) = (width * summary.share(patterns), wording::share(summary, patterns));
            put!(
                svg,
                r#"<rect x="{x:.1}" y="{top}" width="{length:.1}" height="30" fill="{colour}" stroke="white"><title>{share} {name}</title></rect>"#
            );
            if length > 48.0 {
                put!(
                    svg,
                    r#"<text x="{:.1}" y="{}" text-anchor="middle" fill="white" font-weight="600">{share}</text>"#,
                    x + length / 2.0,
                    top + 19
                );
            }
            x += length;
        }
    }
    let bottom = 38 * census.tasks().len() as u32 + 44;
    put!(
        svg,
        r#"<text x="{}" y="{bottom}" text-anchor="middle" fill="{INK}">Share of patterns</text>"#,
        left + width / 2.0
    );
    picture(680, bottom + 10, "The share that shrank, stayed the same size and grew", &svg)
}

fn grid(side: u32, pitch: u32, label: &str, colour_at: impl Fn(u32, u32) -> &'static str) -> String {
    let mut svg = String::new();
    for (x, y) in (0..side).flat_map(|y| (0..side).map(move |x| (x, y))) {
        put!(
            svg,
            r#"<rect x="{}" y="{}" width="{size}" height="{size}" rx="2" fill="{}"/>"#,
            x * pitch + 1,
            y * pitch + 1,
            colour_at(x, y),
            size = pitch - 2
        );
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
