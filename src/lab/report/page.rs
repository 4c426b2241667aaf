//! One HTML page. Whatever a user typed or registered is escaped.

use std::io::{self, Write};

use super::{
    charts::{Chart, MOST_CURVES, key_over_time, over_time},
    wording::{headings, means, scope, settling},
};
use crate::{
    lab::{Column, Shard, Summary, Sweep, time_series::MOST_LINES},
    picture::svg::{escaped, page_head},
    words::count,
};

/// Past two axes there is a set of charts for each combination of the rest, up to this many.
const MOST_FACETS: usize = 24;

pub(super) fn write(sweep: &Sweep, shard: Shard, summary: &Summary, out: &mut dyn Write) -> io::Result<()> {
    let names: Vec<_> = sweep.axes.iter().map(|axis| &axis.name[..]).collect();
    let title = if names.is_empty() {
        format!("Many runs of one {}", sweep.model.name())
    } else {
        format!("A sweep of {}", names.join(" and "))
    };
    writeln!(out, "{}", page_head(&title))?;
    let (model, scope) = (escaped(sweep.model.description()), scope(sweep, shard));
    writeln!(out, r#"<p class="quiet">{model}: {scope} {}</p>"#, settling(sweep, summary))?;
    if sweep.every.is_some() {
        write_series(sweep, summary, out)?;
    }
    write_charts(sweep, summary, out)?;
    write_table(sweep, summary, out)?;

    writeln!(out, "<section>\n<h2>Method</h2>")?;
    writeln!(
        out,
        "<p>Every run has a seed of its own. Figures describe the last step unless they say otherwise, and each mean has a 95% confidence interval from Student's t.{}</p>",
        of_settling(sweep, &format!(" A run has settled when {}.", sweep.model.settling()))
    )?;
    for column in sweep.columns() {
        let description = escaped(column.description.trim_end_matches('.'));
        writeln!(out, "<p><code>{}</code>: {description}.</p>", column.name)?;
    }
    writeln!(out, "<h3>To run it again</h3>\n<p><code>{}</code></p>", escaped(&sweep.command().to_string()))?;
    if let Ok(replay) = sweep.replay(0, 0) {
        let replay = escaped(&replay.to_string());
        writeln!(out, "<h3>To replay its first run</h3>\n<p><code>{replay}</code></p>")?;
    }
    writeln!(out, "</section>\n</body>\n</html>")
}

fn headline_first(sweep: &Sweep) -> Vec<(usize, Column)> {
    let mut columns: Vec<_> = sweep.columns().into_iter().enumerate().collect();
    columns.swap(0, sweep.headline());
    columns
}

fn write_series(sweep: &Sweep, summary: &Summary, out: &mut dyn Write) -> io::Result<()> {
    let some = if sweep.points() > MOST_LINES {
        format!(" They are of {MOST_LINES} of the {} settings.", count(sweep.points() as u64))
    } else {
        String::new()
    };
    writeln!(out, "<section>\n<h2>Over time</h2>")?;
    writeln!(out, "<p class=\"quiet\">Lines are means, and bands their intervals.{some}</p>")?;
    if !sweep.axes.is_empty() {
        writeln!(out, "<p>{}</p>", key_over_time(sweep, summary))?;
    }
    writeln!(out, "<div class=\"row wide-charts\">")?;
    for (index, column) in headline_first(sweep) {
        writeln!(out, "{}", over_time(sweep, summary, index, column))?;
    }
    writeln!(out, "</div>\n</section>")
}

fn write_charts(sweep: &Sweep, summary: &Summary, out: &mut dyn Write) -> io::Result<()> {
    let facets: usize = sweep.axes.iter().skip(2).map(|axis| axis.stops.len()).product();
    for facet in 0..facets.min(MOST_FACETS) {
        writeln!(out, "<section>")?;
        if sweep.every.is_some() && facet == 0 {
            writeln!(out, "<h2>At the last step</h2>")?;
        }
        if facets > 1 {
            let rest = sweep.axes.iter().zip(sweep.labels_at(facet)).skip(2);
            let rest: Vec<_> = rest.map(|(axis, label)| format!("{} {label}", axis.name)).collect();
            writeln!(out, "<h2>With {}</h2>", escaped(&rest.join(", ")))?;
        }
        let rows = sweep.axes.get(1).map_or(1, |axis| axis.stops.len());
        let (key, marks) = match rows {
            1 => (
                "Lines are means, and bands their intervals. Dots are single runs",
                ", and crosses runs that had not settled. A hollow mean includes such runs",
            ),
            ..=MOST_CURVES => (
                "Lines are means, and bands their intervals",
                ". A hollow mean includes runs that had not settled",
            ),
            _ => ("Each square is a mean", ". A dot marks one that includes runs that had not settled"),
        };
        let marks = of_settling(sweep, marks);
        writeln!(out, "<p class=\"quiet\">{key}{marks}.</p>\n<div class=\"row wide-charts\">")?;
        for (index, column) in headline_first(sweep) {
            let chart = Chart { sweep, summary, facet, facets, index, column };
            writeln!(out, "{}", if rows > MOST_CURVES { chart.heat_map() } else { chart.curves() })?;
        }
        writeln!(out, "</div>\n</section>")?;
    }
    if facets > MOST_FACETS {
        let all = count(facets as u64);
        writeln!(out, "<p>The charts show {MOST_FACETS} of {all} combinations. The table has them all.</p>")?;
    }
    Ok(())
}

fn write_table(sweep: &Sweep, summary: &Summary, out: &mut dyn Write) -> io::Result<()> {
    let row = |tag: &str, cells: Vec<String>| {
        cells.iter().map(|cell| format!("<{tag}>{}</{tag}>", escaped(cell))).collect::<String>()
    };
    let names = sweep.axes.iter().map(|axis| axis.name.clone()).chain(headings(sweep).map(String::from));
    let key =
        of_settling(sweep, "\n<p class=\"quiet\">A * marks a setting with runs that had not settled.</p>");
    writeln!(out, "<section class=\"long\">\n<h2>The means</h2>{key}")?;
    let names = row("th", names.collect());
    writeln!(out, r#"<div class="wide"><table><thead><tr>{names}</tr></thead><tbody>"#)?;
    for point in (0..sweep.points()).filter(|&point| summary.points[point].runs > 0) {
        let labels = row("th", sweep.labels_at(point).map(String::from).collect());
        writeln!(out, "<tr>{labels}{}</tr>", row("td", means(sweep, summary, point)))?;
    }
    writeln!(out, "</tbody></table></div>\n</section>")
}

/// `words`, unless the model never settles.
fn of_settling<'a>(sweep: &Sweep, words: &'a str) -> &'a str {
    if sweep.can_settle() { words } else { "" }
}
