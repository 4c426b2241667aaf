//! `neighbours identify`.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::{Context, Result};
use clap::{Args, ValueEnum};
use serde_json::{Value, json};

use super::{Ash, Object};
use crate::{
    cli::{Program, note, note_all},
    grid::Edges,
    life::{
        CellRule, Fate, Pattern, Space, cell_command::find_pattern, engines::Engine, fate::FateWatch,
        formats::Overrides,
    },
    words::{count, plural, with_article},
};

const EXAMPLES: &str = "\
The pattern runs alone on the open plane.

Examples:
  neighbours identify glider                   a pattern of the library
  neighbours identify xp15_4r4z4r4             an apgcode
  neighbours identify mine.rle --format json   a file, for a script
  neighbours identify r-pentomino              what it ends as";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct IdentifyArguments {
    /// A pattern file, an apgcode, a name from `neighbours patterns`, or - for standard input
    #[arg(value_name = "FILE|NAME")]
    pattern: PathBuf,

    /// The rule, in place of the file's
    #[arg(long)]
    rule: Option<CellRule>,

    /// How long to watch it for
    #[arg(long, value_name = "N", default_value_t = Ash::USUAL_STEPS, value_parser = clap::value_parser!(u64).range(1..=10_000_000))]
    steps: u64,

    #[arg(long, value_enum, ignore_case = true, default_value = "text")]
    format: Format,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Text,
    Json,
}

pub(crate) fn run(arguments: IdentifyArguments, program: &Program) -> Result<()> {
    let (path, steps) = (&arguments.pattern, arguments.steps);
    let file = find_pattern(path, program)?;
    if let Some(space) = file.space().ok().filter(|&space| space != Space::Open) {
        note(format_args!("{} is {space}, but is identified on the open plane", path.display()));
    }
    let flags = Overrides { rule: arguments.rule, edges: Some(Edges::Open), ..Overrides::default() };
    let (settings, notes) = file.into_life_settings(&flags).with_context(|| path.display().to_string())?;
    note_all(path, notes);
    let rule = settings.any_rule();
    anyhow::ensure!(
        settings.vast_start().is_none_or(|tree| tree.population() == 0),
        "{} is too vast, or too far out, to identify",
        path.display()
    );
    let cells = settings.start.unwrap_or_default().limited_to(rule.states());

    let object = Object::of(&cells, rule, steps);
    let ash = Ash::of(&cells, rule, steps)
        .filter(|ash| object.is_none() || ash.titles().map(|it| it.1).sum::<u64>() > 1);
    let fate = (object.is_none() && ash.is_none()).then(|| fate_of(&cells, rule, steps));
    let mut out = io::stdout().lock();
    if arguments.format == Format::Json {
        return Ok(writeln!(
            out,
            "{:#}",
            to_json((object.as_ref(), ash.as_ref(), fate), rule, cells.population())
        )?);
    }
    let mut rows = vec![("kind", object.as_ref().map_or("other", Object::kind).to_owned())];
    if let Some(object) = &object {
        rows.extend(object.name(rule).map(|name| ("name", name)));
        rows.push(("period", count(object.period)));
        rows.extend(object.speed().map(|(speed, way)| ("speed", format!("{speed} {way}"))));
        rows.extend(object.apgcode.clone().map(|code| ("apgcode", code)));
    }
    rows.extend([("cells", count(cells.population())), ("rule", rule.to_string())]);
    rows.iter().try_for_each(|(key, value)| writeln!(out, "{key:9}{value}"))?;
    match (&object, ash, fate) {
        (Some(object), Some(ash), _) => {
            writeln!(out, "It is {} made of {ash}.", with_article(object.kind()))?
        }
        (None, Some(ash), _) => writeln!(out, "It ends as {ash}, from step {}.", count(ash.since))?,
        (.., Some(Ok(fate))) => writeln!(out, "It {fate}.")?,
        (.., Some(Err(watched))) => {
            let why = if watched < steps { " It was too large to follow further." } else { "" };
            writeln!(out, "It was not seen to come back or to settle, in {}.{why}", plural(watched, "step"))?
        }
        (.., None) => (),
    }
    Ok(())
}

/// For a pattern that cannot be parted into objects: its fate, or for how many of `steps` it was watched in vain.
fn fate_of(cells: &Pattern, rule: CellRule, steps: u64) -> Result<Fate, u64> {
    let mut engine = Engine::new(rule, Space::Open, cells).or(Err(0u64))?;
    let (mut watch, mut work) = (FateWatch::default(), 0);
    for step in 0..steps {
        watch.observe(&engine, step);
        work += engine.workload() as u64;
        if let Some(fate) = watch.fate() {
            return Ok(fate);
        }
        if work > Ash::WORK_IN_A_STEP * steps.max(Ash::USUAL_STEPS) || engine.step().is_err() {
            return Err(step);
        }
    }
    watch.observe(&engine, steps);
    watch.fate().ok_or(steps)
}

fn to_json(
    (object, ash, fate): (Option<&Object>, Option<&Ash>, Option<Result<Fate, u64>>),
    rule: CellRule,
    population: u64,
) -> Value {
    let (since, final_period) = fate
        .and_then(Result::ok)
        .map(|fate| match fate {
            Fate::Died { at: since } | Fate::Frozen { since } => (since, 1),
            Fate::Periodic { since, period } | Fate::Travelling { since, period, .. } => (since, period),
        })
        .unzip();
    let part = |(it, number): &(Object, u64)| json!({ "apgcode": it.apgcode, "name": it.name(rule), "count": number });
    json!({
        "kind": object.map_or("other", Object::kind),
        "period": object.map(|it| it.period),
        "shift": object.map(|it| it.shift.to_array()),
        "speed": object.and_then(Object::speed).map(|speed| speed.0),
        "apgcode": object.and_then(|it| it.apgcode.as_ref()),
        "name": object.and_then(|it| it.name(rule)),
        "population": population,
        "rule": rule.to_string(),
        "settles_at": ash.map(|ash| ash.since).or(since),
        "final_period": final_period,
        "watched_in_vain": fate.and_then(Result::err),
        "ends_as": ash.map(|ash| ash.objects.iter().map(part).collect::<Vec<_>>()),
    })
}
