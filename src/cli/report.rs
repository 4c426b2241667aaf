//! Runs a model and streams its results as text, CSV, JSON or a pattern.

use std::{
    io::{self, BufWriter, Write},
    time::{Duration, Instant},
};

use anyhow::Context;
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Map, Value};

use super::{
    model::{Model, wants_colour, write_letters},
    note,
    run_flags::{Format, ReportPlan},
};
use crate::{
    formats::{OutputFile, Table, write_plaintext, write_rle},
    life::{LifeRule, Pattern, Space},
};

pub(super) fn run<M: Model>(
    plan: &ReportPlan,
    start: impl FnOnce() -> anyhow::Result<M>,
) -> anyhow::Result<()> {
    let Some(path) = &plan.out else {
        let mut out = BufWriter::new(io::stdout().lock());
        return write_report(&mut start()?, plan, &mut out, wants_colour())?;
    };
    let cannot_write = || format!("cannot write {}", path.display());
    let mut file = OutputFile::create(path).with_context(cannot_write)?;
    match write_report(&mut start()?, plan, &mut file, false) {
        Err(error) if error.is::<io::Error>() => Err(error.context(cannot_write())),
        written => written.and_then(|run| file.finish().with_context(cannot_write).and(run)),
    }
}

/// The inner result is that of a run that stopped early, but whose last world was written whole.
fn write_report<M: Model>(
    model: &mut M,
    plan: &ReportPlan,
    out: &mut dyn Write,
    in_colour: bool,
) -> anyhow::Result<anyhow::Result<()>> {
    let mut report: Box<dyn Report<M> + '_> = match plan.format {
        Format::Text => Box::new(Text { out, in_colour }),
        Format::Csv => Box::new(Csv::begin(out, model)?),
        Format::Json => Box::new(Json::begin(out, model)?),
        Format::Rle => Box::new(LastWorld { out, write: write_rle }),
        Format::Cells => Box::new(LastWorld { out, write: write_plaintext }),
    };
    let mut next = plan.next_print(model.step());
    while let Some(step) = next {
        advance_to(model, step, plan.last_step, &mut *report)?;
        if matches!(plan.format, Format::Csv | Format::Json) {
            model.take_measures()?;
        }
        report.add_step(model)?;
        next = step.checked_add(1).and_then(|step| plan.next_print(step));
    }
    let run = advance_to(model, plan.last_step, plan.last_step, &mut *report);
    let run = if matches!(plan.format, Format::Rle | Format::Cells) { run } else { Ok(run?) };
    if matches!(plan.format, Format::Text | Format::Json) {
        model.take_measures()?;
    }
    report.finish(model)?;
    report.flush()?;
    Ok(run)
}

/// Runs up to step `target`, with a progress bar if that takes long enough to wonder.
fn advance_to<M: Model>(
    model: &mut M,
    target: u64,
    last_step: u64,
    report: &mut dyn Report<M>,
) -> anyhow::Result<()> {
    let began = Instant::now();
    let mut progress: Option<ProgressBar> = None;
    while model.step() < target {
        model.advance(target - model.step())?;
        if let Some(progress) = &progress {
            progress.set_position(model.step());
        } else if model.step() < target && began.elapsed() > Duration::from_secs(1) {
            report.flush()?;
            let style =
                ProgressStyle::with_template("{wide_bar} step {human_pos} of {human_len}, {eta} left")?;
            progress = Some(ProgressBar::new(last_step).with_style(style).with_position(model.step()));
        }
    }
    Ok(())
}

trait Report<M> {
    fn add_step(&mut self, model: &M) -> io::Result<()>;
    fn finish(&mut self, model: &M) -> io::Result<()>;
    fn flush(&mut self) -> io::Result<()>;
}

struct Text<'a> {
    out: &'a mut dyn Write,
    in_colour: bool,
}

impl<M: Model> Report<M> for Text<'_> {
    fn add_step(&mut self, model: &M) -> io::Result<()> {
        write_board(self.out, model, self.in_colour)
    }

    fn finish(&mut self, model: &M) -> io::Result<()> {
        write_comment(self.out, model)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

pub(super) fn write_board(out: &mut dyn Write, model: &impl Model, in_colour: bool) -> io::Result<()> {
    let area = model.area();
    writeln!(out, "Step {} ({}x{})", model.step(), area.width(), area.height())?;
    if !model.is_printable() {
        return writeln!(out, "# {TOO_LARGE}\n");
    }
    for row in area.rows {
        write_letters(out, model.glyphs(row, area.columns.clone()), in_colour)?;
        writeln!(out)?;
    }
    writeln!(out)
}

const TOO_LARGE: &str = "The board is too large to print. Use --format rle to get it as RLE.";

pub(super) fn write_comment(out: &mut dyn Write, model: &impl Model) -> io::Result<()> {
    model.closing_lines().iter().try_for_each(|line| writeln!(out, "# {line}"))
}

struct LastWorld<'a> {
    out: &'a mut dyn Write,
    write: fn(&mut dyn Write, &Pattern, LifeRule, Space) -> io::Result<()>,
}

impl<M: Model> Report<M> for LastWorld<'_> {
    fn add_step(&mut self, _: &M) -> io::Result<()> {
        Ok(())
    }

    fn finish(&mut self, model: &M) -> io::Result<()> {
        model.caveat().into_iter().for_each(note);
        M::PATTERN
            .map(|pattern| pattern(model))
            .map_or(Ok(()), |(cells, rule, space)| (self.write)(self.out, &cells, rule, space))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

struct Csv<'a>(Table<&'a mut dyn Write>);

impl<'a> Csv<'a> {
    fn begin(out: &'a mut dyn Write, model: &impl Model) -> io::Result<Self> {
        let mut table = Table::new(out);
        table.add_row(["step"].into_iter().chain(model.row().map(|(name, _)| name)))?;
        Ok(Self(table))
    }
}

impl<M: Model> Report<M> for Csv<'_> {
    fn add_step(&mut self, model: &M) -> io::Result<()> {
        self.0.add_row(
            [model.step().to_string()].into_iter().chain(model.row().map(|(_, figure)| figure.to_text())),
        )
    }

    fn finish(&mut self, model: &M) -> io::Result<()> {
        self.0.flush()?;
        model.caveat().into_iter().for_each(note);
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// One object, written piece by piece so that a long run needs no more memory than a short one.
struct Json<'a> {
    out: &'a mut dyn Write,
    separator: &'static str,
}

impl<'a> Json<'a> {
    fn begin<M: Model>(out: &'a mut dyn Write, model: &M) -> io::Result<Self> {
        write!(
            out,
            "{{\n  \"model\": \"{}\",\n  \"settings\": {},\n  \"steps\": [",
            M::NAME,
            model.settings()
        )?;
        Ok(Self { out, separator: "" })
    }

    fn add_item(&mut self, item: Value) -> io::Result<()> {
        write!(self.out, "{}\n    {item}", std::mem::replace(&mut self.separator, ","))
    }

    fn next_list(&mut self, name: &str) -> io::Result<()> {
        self.separator = "";
        write!(self.out, "\n  ],\n  \"{name}\": [")
    }
}

impl<M: Model> Report<M> for Json<'_> {
    fn add_step(&mut self, model: &M) -> io::Result<()> {
        let mut row = Map::from_iter([("step".into(), model.step().into())]);
        row.extend(model.row().map(|(name, figure)| (name.into(), figure.to_json())));
        self.add_item(row.into())
    }

    fn finish(&mut self, model: &M) -> io::Result<()> {
        self.next_list("board")?;
        let (area, is_printable) = (model.area(), model.is_printable());
        for row in area.rows.take_while(|_| is_printable) {
            self.add_item(
                model.glyphs(row, area.columns.clone()).map(|glyph| glyph.letter).collect::<String>().into(),
            )?;
        }
        self.next_list("comment")?;
        model
            .closing_lines()
            .into_iter()
            .chain((!is_printable).then(|| TOO_LARGE.into()))
            .try_for_each(|line| self.add_item(line.into()))?;
        write!(self.out, "\n  ]")?;
        for (name, value) in model.outcome() {
            write!(self.out, ",\n  \"{name}\": {value}")?;
        }
        writeln!(self.out, "\n}}")
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
