//! One HTML page that needs no other file and no script. All its text is ours, and needs no escapes.

use std::io::{self, Write};

use super::{svg, wording};
use crate::{
    census::{Census, CensusSettings, Task, histogram::Measure},
    picture::svg::page_head,
    words::{capitalised, count},
};

pub(super) fn write(census: &Census, out: &mut dyn Write) -> io::Result<()> {
    let settings = census.settings();
    writeln!(out, "{}", page_head(&wording::title(settings)))?;
    writeln!(out, r#"<p class="quiet">A census of the Game of Life. {}</p>"#, wording::conditions(settings))?;
    if census.tasks().len() > 1 {
        write_comparison(census, out)?;
    }
    census.tasks().iter().try_for_each(|task| write_task(settings, task, out))?;
    writeln!(out, "<section>\n<h2>Method</h2>")?;
    wording::method(census).iter().try_for_each(|paragraph| writeln!(out, "<p>{paragraph}</p>"))?;
    writeln!(out, "<p><code>{}</code></p>\n</section>\n</body>\n</html>", wording::command(settings))
}

fn write_table<'a>(
    headings: &[&str],
    rows: impl Iterator<Item = (&'a str, Vec<String>)>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let headings: String = headings.iter().map(|heading| format!("<th>{heading}</th>")).collect();
    writeln!(out, r#"<div class="wide"><table><thead><tr>{headings}</tr></thead><tbody>"#)?;
    for (name, cells) in rows {
        writeln!(out, "<tr><th>{name}</th><td>{}</td></tr>", cells.join("</td><td>"))?;
    }
    writeln!(out, "</tbody></table></div>")
}

fn write_comparison(census: &Census, out: &mut dyn Write) -> io::Result<()> {
    let sentences = wording::comparison(census).join(" ");
    writeln!(out, "<section>\n<h2>The neighbourhoods compared</h2>\n<p>{sentences}</p>")?;
    writeln!(out, "{}", svg::comparison(census))?;
    let rows = census.tasks().iter().map(wording::compared);
    write_table(&["Neighbourhood", "Shrank", "Grew", "Same size", "Died", "Mean steps to die"], rows, out)?;
    writeln!(out, "</section>")
}

fn write_task(settings: &CensusSettings, task: &Task, out: &mut dyn Write) -> io::Result<()> {
    let summary = task.summary();
    writeln!(
        out,
        r#"<section>
<div class="beside">{}<div><h2>{}</h2><p class="quiet">{} {}</p></div></div>
<div class="row figures">"#,
        svg::neighbourhood(task.rule().neighbourhood()),
        wording::heading(task),
        wording::rule(task),
        wording::aside(task).unwrap_or_default()
    )?;
    for (name, patterns) in ["shrank", "grew", "the same size", "died"].into_iter().zip(summary.sizes()) {
        let (share, patterns) = (wording::share(summary, patterns), count(patterns));
        writeln!(out, r#"<div><b>{share}</b>{name}<br><span class="quiet">{patterns}</span></div>"#)?;
    }
    match summary.mean_steps_to_die() {
        Some(mean) => writeln!(out, "<div><b>{mean:.2}</b>steps to die, on average</div>")?,
        None => writeln!(out, "<div><b>–</b>no mean steps to die: nothing died</div>")?,
    }
    let [populations, deaths] = Measure::BOTH.map(|measure| svg::histogram(task, measure));
    writeln!(out, "</div>\n<div class=\"row charts\">\n{populations}\n{deaths}\n</div>")?;

    let headings: Vec<_> =
        ["Fate".into()].into_iter().chain(summary.endings().map(|(name, _)| capitalised(name))).collect();
    let counts = ("Patterns", summary.endings().map(|(_, patterns)| count(patterns)).collect());
    write_table(&headings.iter().map(String::as_str).collect::<Vec<_>>(), [counts].into_iter(), out)?;
    if let Some(periods) = wording::periods(summary) {
        writeln!(out, r#"<p class="quiet">The oscillators have {periods}.</p>"#)?;
    }

    writeln!(out, "<h3>Record holders</h3>\n<div class=\"row records\">")?;
    for (title, record) in summary.records() {
        writeln!(
            out,
            r#"<div class="beside">{}<div><b>{title}</b><br>Pattern {} {}.{}<br><code>{}</code></div></div>"#,
            svg::pattern(settings, record.pattern),
            record.pattern,
            record.trial,
            wording::ash(settings, task, record.pattern).map_or(String::new(), |words| format!(" {words}")),
            wording::rle(settings, record.pattern)
        )?;
    }
    writeln!(out, "</div>\n</section>")
}
