//! `neighbours life` and `neighbours patterns`.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use clap::{Args, ValueEnum};
use serde_json::{Map, Value, json};

pub(crate) use super::cell_command::run;
use super::{
    CellSet, EngineChoice, Fate, Life, LifeBoard, LifeRule, LifeSettings, LifeStep,
    cell_command::{CellCommand, RuleFlags, blame_flag, rule_or},
    editing::Cells,
    engines::Engine,
    formats::{Overrides, PatternFile, library},
    hash::HashEngine,
    schedule::Variant,
};
use crate::{
    behaviour::BehaviourRegistry,
    cli::{additions::AdditionFlags, no_effect::no_effect, note, note_all, run_flags::RunFlags},
    grid::{Edges, Share, Size},
    words::{count, plural},
};

const EXAMPLES: &str = "\
The rule and edges come from the file, and flags override it. A file that names no edges is open.
With no pattern, a 50x50 torus is filled at random. The run makes 100 steps unless told otherwise,
and as text shows the first and the last, then a comment.

Examples:
  neighbours life --watch                                 a random soup, animated
  neighbours life acorn --steps 5206 --format csv         a pattern of the library, as populations
  neighbours life glider --size 20 --steps 200            on a torus, where it comes round again
  neighbours life gun.rle --steps 3000 --out later.rle    a file, and the world that it becomes
  neighbours life --rule B36/S23 --size 200 --window      another rule, in the window
  neighbours life --rule 'Star Wars' --watch              a rule whose cells fade as they die
  neighbours life gosper --steps 1000000000 --out far.mc  a billion steps, by HashLife";

#[derive(Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true, next_help_heading = "The world")]
pub(crate) struct LifeArguments {
    /// A file of RLE, macrocell, MCell, plaintext, Life 1.05 or 1.06; a saved world; - for standard input; an apgcode; or a name from `neighbours patterns`
    #[arg(value_name = "FILE|NAME", help_heading = None::<&str>)]
    pattern: Option<PathBuf>,

    #[command(flatten)]
    rule: RuleFlags,

    /// Cells along each side, or WIDTHxHEIGHT. Alone, it means a torus
    #[arg(long, value_name = "N|WxH")]
    size: Option<Size>,

    /// torus (opposite edges are joined), walls or open (an unbounded plane)
    #[arg(long)]
    edges: Option<Edges>,

    /// The share of cells that start alive when there is no pattern
    #[arg(long, value_name = "SHARE", default_value = "35", conflicts_with = "pattern")]
    fill: Share,

    /// What steps a rule of two states and radius 1 on the open plane
    #[arg(long, value_enum, ignore_case = true, default_value = "auto")]
    engine: EngineFlag,

    /// HashLife's budget of memory. Near it, the run slows
    #[arg(long, value_name = "MB", default_value_t = HashEngine::USUAL_MEGABYTES, value_parser = clap::value_parser!(u32).range(1..))]
    memory: u32,

    #[command(flatten)]
    additions: AdditionFlags,

    #[command(flatten)]
    run: RunFlags,
}

/// [`EngineChoice`] for the command line, so that clap is no part of the public API.
#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum EngineFlag {
    /// HashLife for a macrocell file, and for a long run of a pattern that spreads; otherwise tiles
    Auto,
    /// Every step of every busy tile, which notices a world that dies or repeats
    Tiles,
    /// HashLife, which leaps over the steps of a regular pattern
    Hash,
}

impl From<EngineFlag> for EngineChoice {
    fn from(flag: EngineFlag) -> Self {
        match flag {
            EngineFlag::Auto => Self::Auto,
            EngineFlag::Tiles => Self::Tiles,
            EngineFlag::Hash => Self::Hash,
        }
    }
}

impl CellCommand for LifeArguments {
    type Board = LifeBoard;
    type Settings = LifeSettings;
    /// The step and the population.
    type Outset = (u64, u64);
    const WATCH_SPEED: f64 = 12.0;

    fn shared(&self) -> (Option<&Path>, &AdditionFlags, &RunFlags) {
        (self.pattern.as_deref(), &self.additions, &self.run)
    }

    fn overrides(&self) -> Result<Overrides> {
        self.rule.with(self.edges, self.size)
    }

    fn settings(&self, file: Option<PatternFile>, flags: &Overrides, seed: u64) -> Result<LifeSettings> {
        if self.engine == EngineFlag::Tiles && self.run.wants_window()? {
            no_effect("--engine tiles", "the window chooses by the steps that it makes at a time").tell();
        }
        let Some((path, file)) = self.pattern.as_deref().zip(file) else {
            let mut settings = LifeSettings::classic(seed).under(rule_or(LifeRule::CONWAY.into(), flags)?);
            (settings.surface, settings.engine, settings.megabytes) =
                (flags.surface, self.engine.into(), self.memory);
            settings.edges = flags.edges.unwrap_or(settings.edges);
            settings.size = flags.size.unwrap_or(settings.size);
            settings.fill = self.fill;
            return settings.check().map(|()| settings).map_err(blame_flag);
        };

        if let Some(rule) = flags.rule {
            Engine::check(rule, flags.space(file.space().unwrap_or_default())).map_err(blame_flag)?;
        }
        let (settings, notes) = file.into_life_settings(flags).with_context(|| path.display().to_string())?;
        note_all(path, notes);
        if settings.edges == Edges::Open && self.size.is_some() {
            no_effect("--size", "an open plane has no size").tell();
        }
        let settings = LifeSettings { seed, engine: self.engine.into(), megabytes: self.memory, ..settings };
        settings.check().map(|()| settings).map_err(blame_flag)
    }

    fn amend(&self, board: &mut LifeBoard, flags: &Overrides) -> Result<()> {
        let (rule, space) = (rule_or(board.cell_rule(), flags)?, flags.space(board.space()));
        if (rule, space) != (board.cell_rule(), board.space()) {
            if let CellSet::Tiles(cells) = board.cell_set() {
                cells.note_on_states_lost(rule).into_iter().for_each(note);
            }
            *board = LifeBoard::resumed(rule, space, board.cell_set(), *board.clock(), None)
                .map_err(blame_flag)?;
        }
        board.choose_engine(self.engine.into(), self.memory).map_err(blame_flag)
    }

    fn is_random(settings: &LifeSettings) -> bool {
        settings.start.is_none()
    }

    fn describe(&self, life: &Life, settings: Option<&LifeSettings>) -> (Value, Self::Outset) {
        let (board, soup) = (life.board(), settings.filter(|settings| settings.start.is_none()));
        let size = board.size().or(soup.map(|soup| soup.size));
        let settings = json!({
            "from": self.pattern.as_deref().map(Path::to_string_lossy),
            "fill": soup.map(|soup| soup.fill.fraction()),
            "width": size.map(Size::width),
            "height": size.map(Size::height),
            "edges": board.edges().name(),
            "rule": board.spelling(),
            "neighbourhood": board.cell_rule().counts().map(|rule| rule.neighbourhood().name()),
            "with": life.world().resource::<BehaviourRegistry<LifeStep>>().spellings(),
            "seed": (soup.is_some() || life.has_user_systems()).then_some(board.clock().seed()),
        });
        (settings, (board.steps_made(), board.population()))
    }

    fn status(life: &Life) -> String {
        let fate = life.fate().map(|fate| format!("; it {fate}")).unwrap_or_default();
        format!("{} alive{fate}", count(life.board().population()))
    }

    fn comment(life: &Life, &(first_step, first_population): &Self::Outset) -> String {
        let board = life.board();
        let (steps, then, now) =
            (board.steps_made() - first_step, count(first_population), count(board.population()));
        let world = format!("The rule is {}, {}.", board.cell_rule(), board.space());
        let course = match steps {
            0 => format!("The population is {now}."),
            _ => format!("In {} the population went from {then} to {now}.", plural(steps, "step")),
        };
        let goes_on = match board.unwatched_since() {
            None => "The world has not died or repeated itself.".into(),
            Some(_) if has_died_unwatched(life) => "The world died out during a leap of HashLife.".into(),
            Some(step) => {
                format!("HashLife ran it from step {}, and does not look for repeats.", count(step))
            }
        };
        let fate = fate_in_words(life).or((steps > 0 && !life.has_user_systems()).then_some(goes_on));
        [world, course].into_iter().chain(fate).chain(memory_in_words(life)).collect::<Vec<_>>().join("\n")
    }

    fn caveat(life: &Life) -> Option<String> {
        fate_in_words(life).or_else(|| memory_in_words(life))
    }

    fn outcome(life: &Life) -> Map<String, Value> {
        let (fate, since, period, shift) = match life.fate() {
            None if has_died_unwatched(life) => ("died", None, None, None),
            None if life.board().is_fate_unknown() => ("unknown", None, None, None),
            None => ("changing", None, None, None),
            Some(Fate::Died { at }) => ("died", Some(at), None, None),
            Some(Fate::Frozen { since }) => ("frozen", Some(since), Some(1), None),
            Some(Fate::Periodic { since, period }) => ("periodic", Some(since), Some(period), None),
            Some(Fate::Travelling { since, period, shift }) => {
                ("travelling", Some(since), Some(period), Some(shift.to_array()))
            }
        };
        Map::from_iter([
            ("population".into(), life.board().population().into()),
            ("fate".into(), fate.into()),
            ("since".into(), since.into()),
            ("period".into(), period.into()),
            ("shift".into(), json!(shift)),
        ])
    }
}

fn fate_in_words(life: &Life) -> Option<String> {
    life.fate().map(|fate| format!("The world {fate}."))
}

fn memory_in_words(life: &Life) -> Option<String> {
    let megabytes = count(life.board().megabytes_outgrown()?);
    Some(format!("HashLife filled its {megabytes} MB, and was slowed by forgetting: --memory gives it more."))
}

fn has_died_unwatched(life: &Life) -> bool {
    life.board().unwatched_since().is_some() && life.board().population() == 0 && !life.has_user_systems()
}

pub(crate) fn list_patterns() -> Result<()> {
    let mut out = io::stdout().lock();
    for entry in library() {
        writeln!(out, "{:24}{} ({})", entry.name, entry.description, entry.credit)?;
    }
    Ok(())
}
