//! Runs a model and streams its results as text, CSV, JSON or a pattern.

use std::{
    io::{self, Write},
    time::{Duration, Instant},
};

use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Map, Value};

use super::{
    note,
    output::Output,
    pictures::{Gif, Png},
    plan::{Format, ReportPlan},
    run::{Report, Run, to_json, wants_colour, write_letters},
    tables::TableFile,
};
use crate::text::Table;

/// The files that a run will write, claimed before it starts.
pub(crate) struct Outputs {
    results: Output,
    world: Option<Output>,
    tables: Vec<Output>,
}

impl Outputs {
    pub(crate) fn claim(plan: &ReportPlan) -> anyhow::Result<Self> {
        let world = plan.save.as_deref().map(|path| Output::claim(Some(path))).transpose()?;
        let tables =
            plan.tables.iter().map(|(_, path)| Output::claim(Some(path))).collect::<Result<_, _>>()?;
        Ok(Self { results: Output::claim(plan.out.as_deref())?, world, tables })
    }

    pub(crate) fn report<M: Run>(mut self, model: &mut M, plan: &ReportPlan) -> anyhow::Result<()> {
        let in_colour = plan.out.is_none() && wants_colour();
        let results = std::mem::take(&mut self.results);
        let mut tables = Vec::new();
        for ((table, _), output) in plan.tables.iter().zip(self.tables.drain(..)) {
            tables.extend(TableFile::open(table, output, model.world())?);
        }
        let mut outcome =
            results.write(|out| write_report(model, plan, &mut tables, out, in_colour)).flatten();
        // Whoever was reading has had enough, but the files are still wanted.
        if (self.world.is_some() || !tables.is_empty()) && outcome.as_ref().is_err_and(super::is_closed_pipe)
        {
            outcome = write_report(model, plan, &mut tables, &mut io::sink(), false).flatten();
        }
        let outcome = outcome.and_then(|()| tables.into_iter().try_for_each(TableFile::finish));
        self.save(model, outcome)
    }

    /// Saves the world if that was asked for, even one whose run had to stop early, unless it is spoilt.
    pub(crate) fn save<M: Run>(self, model: &mut M, run: anyhow::Result<()>) -> anyhow::Result<()> {
        let Some(world) = self.world.filter(|_| !is_spoilt::<M>(&run)) else { return run };
        world.write(|out| Ok(model.model().snapshot(model.parts().0).write(out)?)).and(run)
    }
}

fn is_spoilt<M: Run>(run: &anyhow::Result<()>) -> bool {
    run.as_ref().is_err_and(M::is_mistake)
}

/// The inner result is that of a run that stopped early, but whose last world was written whole.
fn write_report<M: Run>(
    model: &mut M,
    plan: &ReportPlan,
    tables: &mut [TableFile],
    out: &mut dyn Write,
    in_colour: bool,
) -> anyhow::Result<anyhow::Result<()>> {
    let mut report: Box<dyn Report<M> + '_> = match plan.format {
        Format::Text => Box::new(Text { out, in_colour }),
        Format::Csv => Box::new(Csv::begin(out, model)?),
        Format::Json => Box::new(Json::begin(out, model)?),
        Format::Rle | Format::Cells | Format::Macrocell => Box::new(LastWorld { out, format: plan.format }),
        Format::Png => Box::new(Png(out, plan.picture)),
        Format::Gif => Box::new(Gif::new(out, plan.picture, model.model())),
    };
    let mut pacer = Pacer::new(plan);
    let mut next = plan.next_print(model.step());
    while let Some(step) = next {
        pacer.advance_to(model, step, &mut || report.flush())?;
        match plan.format {
            Format::Gif if plan.picture.caption => {
                model.take_measures()?;
                model.model().draw_marks(model.parts().0)?;
            }
            Format::Csv | Format::Json => model.take_measures()?,
            Format::Gif => model.model().draw_marks(model.parts().0)?,
            _ => (),
        }
        tables.iter_mut().try_for_each(|table| table.add_step(model.world(), step))?;
        report.add_step(model)?;
        next = step.checked_add(1).and_then(|step| plan.next_print(step));
    }
    let run = pacer.advance_to(model, plan.last_step, &mut || report.flush());
    let run = if plan.format.is_of_one_step() && !is_spoilt::<M>(&run) { run } else { Ok(run?) };
    if plan.format.is_of_one_step() {
        tables.iter_mut().try_for_each(|table| table.add_step(model.world(), model.step()))?;
    }
    if matches!(plan.format, Format::Text | Format::Json) || plan.picture.caption {
        model.take_measures()?;
    }
    model.conclude()?;
    if plan.format == Format::Png {
        model.model().draw_marks(model.parts().0)?;
    }
    report.finish(model)?;
    report.flush()?;
    Ok(run)
}

/// Makes the steps, with a progress bar if that takes long enough to wonder.
struct Pacer<'a> {
    plan: &'a ReportPlan,
    /// Since when the terminal has shown nothing new.
    quiet_since: Instant,
    bar: Option<ProgressBar>,
}

impl<'a> Pacer<'a> {
    fn new(plan: &'a ReportPlan) -> Self {
        Self { plan, quiet_since: Instant::now(), bar: None }
    }

    fn advance_to<M: Run>(
        &mut self,
        model: &mut M,
        target: u64,
        flush: &mut dyn FnMut() -> io::Result<()>,
    ) -> anyhow::Result<()> {
        let ReportPlan { first_step, last_step, .. } = *self.plan;
        loop {
            let left = target - model.step();
            let most = if self.plan.format.is_picture() {
                model.model().ready_for_picture(model.parts().0, left)
            } else {
                left
            };
            if left == 0 {
                break;
            }
            model.advance(most)?;
            if self.bar.is_none() && self.quiet_since.elapsed() > Duration::from_secs(1) {
                flush()?;
                let style =
                    ProgressStyle::with_template("{wide_bar} {human_pos} of {human_len} steps, {eta} left")?;
                let bar = ProgressBar::new(last_step - first_step)
                    .with_style(style)
                    .with_position(model.step() - first_step);
                bar.reset_eta();
                self.bar = Some(bar);
            }
            self.bar.iter().for_each(|bar| bar.set_position(model.step() - first_step));
        }
        if self.plan.out.is_none() && !self.plan.format.is_picture() {
            (self.bar, self.quiet_since) = (None, Instant::now());
        }
        Ok(())
    }
}

struct Text<'a> {
    out: &'a mut dyn Write,
    in_colour: bool,
}

impl<M: Run> Report<M> for Text<'_> {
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

pub(crate) fn write_board(out: &mut dyn Write, model: &impl Run, in_colour: bool) -> io::Result<()> {
    let area = model.area();
    writeln!(out, "Step {} ({}x{})", model.step(), area.width(), area.height())?;
    if !model.is_printable() {
        return writeln!(out, "# {}\n", too_large(model));
    }
    for row in area.rows {
        write_letters(out, model.glyphs(row, area.columns.clone()), in_colour)?;
        writeln!(out)?;
    }
    writeln!(out)
}

fn too_large(model: &impl Run) -> &'static str {
    if model.is_vast() {
        "The board is too large to print. Use --format mc to get it as macrocell."
    } else {
        "The board is too large to print. Use --format rle to get it as RLE."
    }
}

pub(crate) fn write_comment(out: &mut dyn Write, model: &impl Run) -> io::Result<()> {
    model.closing_lines().iter().try_for_each(|line| writeln!(out, "# {line}"))
}

struct LastWorld<'a> {
    out: &'a mut dyn Write,
    format: Format,
}

impl<M: Run> Report<M> for LastWorld<'_> {
    fn add_step(&mut self, _: &M) -> io::Result<()> {
        Ok(())
    }

    fn finish(&mut self, model: &M) -> io::Result<()> {
        model.caveat().into_iter().for_each(note);
        M::WRITE_PATTERN.map_or(Ok(()), |write| write(model, self.format, self.out))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

struct Csv<'a>(Table<&'a mut dyn Write>);

impl<'a> Csv<'a> {
    fn begin(out: &'a mut dyn Write, model: &impl Run) -> io::Result<Self> {
        let mut table = Table::new(out);
        table.add_row(["step"].into_iter().chain(model.row().map(|(name, _)| name)))?;
        Ok(Self(table))
    }
}

impl<M: Run> Report<M> for Csv<'_> {
    fn add_step(&mut self, model: &M) -> io::Result<()> {
        self.0.add_row(
            [model.step().to_string()].into_iter().chain(model.row().map(|(_, figure)| figure.to_text())),
        )
    }

    fn finish(&mut self, model: &M) -> io::Result<()> {
        self.0.flush()?;
        model.caveat().into_iter().chain(model.measured().caveats()).for_each(note);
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
    fn begin<M: Run>(out: &'a mut dyn Write, model: &M) -> io::Result<Self> {
        write!(
            out,
            "{{\n  \"model\": \"{}\",\n  \"settings\": {},\n  \"steps\": [",
            model.model().name(),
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

impl<M: Run> Report<M> for Json<'_> {
    fn add_step(&mut self, model: &M) -> io::Result<()> {
        let mut row = Map::from_iter([("step".into(), model.step().into())]);
        row.extend(model.row().map(|(name, figure)| (name.into(), to_json(figure))));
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
            .chain((!is_printable).then(|| too_large(model).into()))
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
