//! A Jupyter notebook whose code recomputes every answer from the data inside it.
//!
//! Each answer comes with the output that it will give, so the notebook reads well before it is run.

use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::{Compression, write::ZlibEncoder};
use serde_json::{Value, json};

use super::{svg, text, wording};
use crate::{
    census::{Census, CensusSettings, Task, Trial, histogram::Measure},
    grid::Neighbourhood,
    words::count,
};

const LARGEST_BOX_IN_FULL: u32 = 4;
const LARGEST_SAMPLE: u64 = 100;
/// How many cells numpy steps in a few seconds. A step's own overhead counts as `CELLS_A_STEP_COSTS`.
const CELLS_TO_SIMULATE: u64 = 400_000_000;
const CELLS_A_STEP_COSTS: u64 = 20_000;

#[derive(Default)]
struct Notebook {
    cells: Vec<Value>,
}

impl Notebook {
    fn add(&mut self, mut cell: Value, source: &str) {
        cell["id"] = format!("cell-{}", self.cells.len()).into();
        cell["source"] = source.trim_end().split_inclusive('\n').collect();
        self.cells.push(cell);
    }

    fn text(&mut self, markdown: &str) {
        self.add(json!({ "cell_type": "markdown", "metadata": {} }), markdown);
    }

    fn code(&mut self, source: &str, printed: &str) {
        self.add_code(source, printed, None);
    }

    fn chart(&mut self, source: &str, printed: &str, svg: &str) -> io::Result<()> {
        let (data, metadata) = picture_of(svg)?;
        let chart = json!({ "output_type": "display_data", "metadata": metadata, "data": data });
        self.add_code(source, printed, Some(chart));
        Ok(())
    }

    fn add_code(&mut self, source: &str, printed: &str, chart: Option<Value>) {
        let printed = (!printed.is_empty())
            .then(|| json!({ "output_type": "stream", "name": "stdout", "text": printed }));
        let outputs: Vec<_> = printed.into_iter().chain(chart).collect();
        let cell =
            json!({ "cell_type": "code", "metadata": {}, "execution_count": null, "outputs": outputs });
        self.add(cell, source);
    }

    /// Has viewers hide the last cell's source until it is asked for.
    fn fold(&mut self) {
        if let Some(cell) = self.cells.last_mut() {
            cell["metadata"] = json!({ "jupyter": { "source_hidden": true } });
        }
    }
}

pub(super) fn write(census: &Census, out: &mut dyn Write) -> io::Result<()> {
    let (settings, mut notebook) = (census.settings(), Notebook::default());
    notebook.text(&format!(
        "# {}\n\nA census of the Game of Life. {}\n\nRun all cells to work out every answer afresh from the data below. \
         That needs numpy and matplotlib.",
        wording::title(settings),
        wording::conditions(settings)
    ));
    add_set_up(&mut notebook, census)?;
    for (number, task) in (1..).zip(census.tasks()) {
        add_task(&mut notebook, settings, number, task)?;
    }
    if census.tasks().len() > 1 {
        notebook
            .text(&format!("## The neighbourhoods compared\n\n{}", wording::comparison(census).join(" ")));
        let table: String = text::comparison(census).iter().map(|line| format!("{line}\n")).collect();
        let source = include_str!("../../../assets/census/compare.py");
        notebook.chart(source, &table, &svg::comparison(census))?;
    }
    let method = wording::method(census).join("\n\n");
    notebook.text(&format!("## Method\n\n{method}\n\n    {}", wording::command(settings)));

    let metadata = json!({
        "kernelspec": { "name": "python3", "display_name": "Python 3", "language": "python" },
        "language_info": { "name": "python" },
    });
    let file = json!({ "cells": notebook.cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5 });
    writeln!(out, "{file:#}")
}

fn add_set_up(notebook: &mut Notebook, census: &Census) -> io::Result<()> {
    let settings = census.settings();
    let rows = if settings.box_side <= LARGEST_BOX_IN_FULL {
        "a row for each pattern, so every `weight` is 1"
    } else {
        "a row for each different result: `weight` says how many patterns had it, and `pattern` is the lowest of them"
    };
    notebook
        .text(&format!("## The data, and the tools to read it\n\nEach task has a packed table with {rows}."));
    let mut data = "DATA = {\n".to_owned();
    for task in census.tasks() {
        data +=
            &format!("    \"{}\": \"{}\",\n", task.rule().neighbourhood(), packed(&table(settings, task))?);
    }
    notebook.code(&(data + "}"), "");
    notebook.fold();
    notebook.code(include_str!("../../../assets/census/answers.py"), "");

    let too_slow = if sample_size(settings) == 0 {
        " With a torus and a step limit this large, `SAMPLE` starts at 0."
    } else {
        ""
    };
    notebook.text(&format!(
        "## The simulation\n\nThe plain way to get one row of the data. Each task gives it a `count_neighbors`, and checks a \
         sample of its table.{too_slow}"
    ));
    let CensusSettings { size, steps, box_side, .. } = settings;
    let (width, height, sample) = (size.width(), size.height(), sample_size(settings));
    let constants = format!(
        "WIDTH, HEIGHT = {width}, {height}\nSTEPS = {steps}\nBOX = {box_side}\nSAMPLE = {sample}\ntasks = {{}}"
    );
    notebook.code(&format!("{constants}\n\n\n{}", include_str!("../../../assets/census/simulate.py")), "");
    Ok(())
}

fn add_task(notebook: &mut Notebook, settings: &CensusSettings, number: u32, task: &Task) -> io::Result<()> {
    let (summary, rule) = (task.summary(), task.rule());
    let (name, title) = (rule.neighbourhood().name(), rule.neighbourhood().title());
    let (heading, aside) = (wording::heading(task), wording::aside(task).unwrap_or_default());
    notebook.text(&format!("## Task {number}. {heading}\n\n{} {aside}", wording::rule(task)));
    let (sum, [birth, survival]) = match task.cell_rule().lists() {
        None => {
            // Each neighbour is a binary digit of the count, which then tells how they are arranged.
            let offsets: Vec<_> = rule.neighbourhood().offsets().collect();
            let lives = |is_alive, count: u8| {
                let live = (0..8).filter(|digit| count >> digit & 1 == 1).map(|digit| -offsets[digit]);
                task.cell_rule().lives(is_alive, live)
            };
            let sum = "np.roll(board, offset, axis=(0, 1)) << digit for digit, offset in enumerate(offsets)";
            (sum, [false, true].map(|is_alive| (0..=255).filter(|&count| lives(is_alive, count)).collect()))
        }
        Some(lists) => ("np.roll(board, offset, axis=(0, 1)) for offset in offsets", lists),
    };
    let source = format!(
        "def count_neighbors(board):\n    offsets = {}\n    return sum({sum})\n\n\n\
         tasks[\"{title}\"] = table = load(\"{name}\")\ncheck(table, count_neighbors, birth={birth:?}, survival={survival:?})",
        offsets_in_python(rule.neighbourhood())
    );
    notebook.code(&source, "");

    let report = |column: &str, test: &str, verb: &str, patterns| {
        let (share, all) = (wording::share(summary, patterns), count(summary.patterns));
        let printed = format!("{share} {verb}: {} of {all}\n", count(patterns));
        (format!("report(table, table[\"{column}\"] {test}, \"{verb}\")\n"), printed)
    };
    let chart = |notebook: &mut Notebook, column, measure: Measure| {
        let source = format!("histogram(table, \"{column}\", \"{title}\", \"{}\")", measure.title());
        notebook.chart(&source, "", &svg::histogram(task, measure))
    };
    notebook.text("### 1. What percentage shrank?");
    let shrank = report("final", "< table[\"initial\"]", "shrank", summary.shrank);
    notebook.code(&shrank.0, &shrank.1);
    notebook.text("### 2. What percentage grew?");
    let grew = report("final", "> table[\"initial\"]", "grew", summary.grew);
    let same = report("final", "== table[\"initial\"]", "stayed the same size", summary.same);
    notebook.code(&(grew.0 + &same.0), &(grew.1 + &same.1));
    notebook.text("### 3. What are the final populations?");
    chart(notebook, "final", Measure::FinalPopulation)?;
    notebook.text("### 4. How many steps do patterns take to die, on average?");
    let died = report("died_at", "> 0", "died", summary.died);
    let mean = format!("Mean steps to die: {}\n", wording::mean_steps(summary));
    notebook.code(&(died.0 + "print(\"Mean steps to die:\", mean_steps_to_die(table))"), &(died.1 + &mean));
    notebook.text("### 5. How are those steps spread?");
    chart(notebook, "died_at", Measure::StepsToDie)?;

    notebook.text("### Beyond the exercise: fates and record holders");
    let fates = summary.endings().map(|(name, patterns)| format!("{name:12}{:>12}\n", count(patterns)));
    let records = summary
        .records()
        .map(|(title, record)| format!("{title}: {}, pattern {}\n", count(record.figure), record.pattern));
    notebook.code("fates(table)\nrecords(table)", &fates.chain(records).collect::<String>());
    let pictures = summary.records().map(|(title, record)| {
        let (rows, rle) =
            (wording::rows(settings, record.pattern).join("\n    "), wording::rle(settings, record.pattern));
        format!(
            "**{title}.** Pattern {} {}. Its RLE is `{rle}`\n\n    {rows}\n\n",
            record.pattern, record.trial
        )
    });
    notebook.text(&pictures.collect::<String>());
    Ok(())
}

fn offsets_in_python(neighbourhood: Neighbourhood) -> String {
    let (range, test) = match neighbourhood {
        Neighbourhood::Moore => ("range(-1, 2)", "(y, x) != (0, 0)"),
        Neighbourhood::VonNeumann => ("range(-1, 2)", "abs(y) + abs(x) == 1"),
        Neighbourhood::Cross => ("range(-2, 3)", "(y == 0) != (x == 0)"),
        Neighbourhood::Diamond => ("range(-2, 3)", "1 <= abs(y) + abs(x) <= 2"),
        _ => ("range(-2, 3)", "(y, x) != (0, 0)"),
    };
    format!("[(y, x) for y in {range} for x in {range} if {test}]")
}

fn sample_size(settings: &CensusSettings) -> u64 {
    let cost = (settings.size.area() + CELLS_A_STEP_COSTS).saturating_mul(settings.steps.max(1));
    (CELLS_TO_SIMULATE / cost).min(LARGEST_SAMPLE)
}

/// Rows of a pattern, how many patterns it stands for, and its trial, in order of pattern.
fn table(settings: &CensusSettings, task: &Task) -> Vec<(u32, u64, Trial)> {
    if settings.box_side <= LARGEST_BOX_IN_FULL {
        (0..settings.patterns()).filter_map(|number| Some((number, 1, task.trial(number)?))).collect()
    } else {
        task.groups().iter().map(|group| (group.first, group.patterns, group.trial)).collect()
    }
}

/// Column after column, as `load` in `answers.py` reads them.
fn packed(table: &[(u32, u64, Trial)]) -> io::Result<String> {
    let mut before = 0;
    let rows = table.iter().map(|&(pattern, weight, trial)| {
        let gap = pattern - std::mem::replace(&mut before, pattern);
        let Trial { initial, last, died_at, ending } = trial;
        let (died_at, period) = (died_at.unwrap_or(0), ending.period().unwrap_or(0));
        [gap.into(), weight, initial, last, died_at, ending.index() as u64, period]
    });
    let rows: Vec<_> = rows.collect();
    let bytes: Vec<_> =
        (0..7).flat_map(|column| rows.iter().flat_map(move |row| row[column].to_le_bytes())).collect();
    let mut zipped = ZlibEncoder::new(Vec::new(), Compression::default());
    zipped.write_all(&bytes)?;
    Ok(BASE64_STANDARD.encode(zipped.finish()?))
}

/// A chart's data and metadata. It is kept as a PNG, since some viewers strip an SVG.
#[cfg(not(target_family = "wasm"))]
fn picture_of(svg: &str) -> io::Result<(Value, Value)> {
    let (png, width) = crate::picture::raster::to_png(svg)?;
    Ok((json!({ "image/png": BASE64_STANDARD.encode(png) }), json!({ "image/png": { "width": width } })))
}

/// Drawing an SVG would add a twentieth to the page's download.
#[cfg(target_family = "wasm")]
fn picture_of(svg: &str) -> io::Result<(Value, Value)> {
    Ok((json!({ "image/svg+xml": svg }), json!({})))
}
