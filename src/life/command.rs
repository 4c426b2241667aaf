//! `neighbours life` and `neighbours patterns`.

use std::{
    cell::OnceCell,
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::Context;
use bevy::ecs::world::World;
use clap::Args;
use serde_json::{Map, Value, json};

use super::{
    Board, BoardSnapshot, Fate, LIFE, Life, LifeBoard, LifeError, LifeRule, LifeSettings, LifeStep, RuleText,
    Space, SurvivalBoard,
    editing::Cells,
    formats::{
        LifeWorld, Overrides, PatternFile, library, library_pattern, read_pattern, write_plaintext, write_rle,
    },
    saved::Saveable,
    schedule::Variant,
};
use crate::{
    behaviour::{BehaviourError, BehaviourRegistry},
    cli::{
        Next, Program,
        additions::{AdditionFlags, MeasureColumns},
        bad_usage,
        no_effect::no_effect,
        note, note_all,
        plan::Format,
        run::{Glyph, Run},
        run_flags::RunFlags,
    },
    grid::{CellRect, Edges, Neighbourhood, Position, Share, Size, fresh_seed},
    model::{ModelId, Opening, RunOptions, Saved},
    platform::files::lasting_path,
    text::{CommandLine, looks_like_world, read_text},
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
  neighbours life --rule B36/S23 --size 200 --window      another rule, in the window";

#[derive(Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true, next_help_heading = "The world")]
pub(crate) struct LifeArguments {
    /// A file of RLE, plaintext, Life 1.05 or 1.06; a saved world; - for standard input; or a name from `neighbours patterns`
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

    #[command(flatten)]
    additions: AdditionFlags,

    #[command(flatten)]
    run: RunFlags,
}

#[derive(Args)]
pub(crate) struct RuleFlags {
    /// Birth and survival counts such as B3/S23, or a name such as HighLife
    #[arg(long)]
    rule: Option<RuleText>,

    /// moore (8 cells), von-neumann (4), cross (8), diamond (12) or square (24) [default: the rule's]
    #[arg(long, alias = "neighborhood", value_name = "NAME")]
    neighbourhood: Option<Neighbourhood>,
}

impl RuleFlags {
    /// The flags as overrides. A suffix on the rule supplies `edges` and `size` if they are absent.
    pub(crate) fn with(&self, edges: Option<Edges>, size: Option<Size>) -> anyhow::Result<Overrides> {
        let rule = self.rule.map(|rule| rule.on(self.neighbourhood)).transpose().map_err(blame_flag)?;
        let suffix = self.rule.and_then(|rule| rule.space);
        Ok(Overrides {
            rule,
            neighbourhood: self.neighbourhood,
            edges: edges.or(suffix.map(Space::edges)),
            size: size.or(suffix.and_then(Space::size)),
        })
    }
}

/// The rule of the flags, where there is no file to take one from.
pub(crate) fn rule_or(usual: LifeRule, flags: &Overrides) -> anyhow::Result<LifeRule> {
    flags.rule.map_or(usual.on(flags.neighbourhood.unwrap_or(usual.neighbourhood())), Ok).map_err(blame_flag)
}

pub(crate) fn blame_flag(error: LifeError) -> anyhow::Error {
    let flag = match error {
        LifeError::CountTooHigh(..) => "--rule and --neighbourhood",
        LifeError::TooWide(_) => "--neighbourhood",
        LifeError::BirthFromNothing(_) => "--rule and --edges",
        LifeError::TooManyFounders(..) => "--founders",
        _ => "--size",
    };
    bad_usage(format!("{flag}: {error}"))
}

pub(crate) fn run(arguments: LifeArguments, program: &Program) -> anyhow::Result<Next> {
    let LifeArguments { run, additions, pattern, .. } = &arguments;
    let wants_window = run.wants_window()?;
    let flags = arguments.rule.with(arguments.edges, arguments.size)?;
    let (file, saved) =
        match pattern.as_deref().map(|path| find_start::<LifeBoard>(path, program)).transpose()? {
            Some(Start::Saved(snapshot)) => (None, Some(arguments.amended(snapshot, &flags)?)),
            Some(Start::Pattern(file)) => (Some(file), None),
            _ => (None, None),
        };
    run.check_source(pattern.as_deref())?;
    let behaviours = saved.as_ref().map_or(&[][..], |snapshot| &snapshot.behaviours);
    let measured = additions.measured(program.catalogue(LIFE), behaviours, |_| true)?;
    let source = source_file(pattern.as_deref())
        .map(|path| with_board_flags(CommandLine::new("life").word(path.display()), &flags));
    let options = RunOptions { source, measures: measured.indices(), ..RunOptions::default() };

    if let Some(snapshot) = saved {
        let mut life = Life::resumed(&program.extensions, &snapshot, &additions.behaviours)?;
        if wants_window {
            return Ok(run.open_window(Opening::Saved(Saved::new(life.snapshot())), options));
        }
        return run.run_in_terminal(life.board().clock().step(), || {
            Ok(LifeRun::new(life, measured, None, pattern.as_deref()))
        });
    }
    let settings = arguments.settings(file, &flags)?;
    let is_random = settings.start.is_none() || !additions.behaviours.is_empty();
    let report_seed = || is_random.then(|| run.report_seed(settings.seed));
    if wants_window {
        report_seed();
        let options = RunOptions { behaviours: additions.behaviours.clone(), ..options };
        return Ok(run.open_window(settings.into(), options));
    }
    run.run_in_terminal(0, || {
        report_seed();
        let life = Life::extended(&program.extensions, LifeBoard::new(&settings)?, &additions.behaviours)?;
        if run.seed.is_some() && !is_random && !life.has_user_systems() && !run.keeps_world() {
            no_effect("--seed", "nothing is random in Life from a pattern").tell();
        }
        Ok(LifeRun::new(life, measured, settings.start.is_none().then_some(&settings), pattern.as_deref()))
    })
}

/// Adds whichever of `--edges` and `--size` were given.
pub(crate) fn with_board_flags(line: CommandLine, flags: &Overrides) -> CommandLine {
    let line = flags.edges.into_iter().fold(line, |line, edges| line.flag("edges", edges));
    flags.size.into_iter().fold(line, |line, size| line.flag("size", size))
}

impl LifeArguments {
    fn settings(&self, file: Option<PatternFile>, flags: &Overrides) -> anyhow::Result<LifeSettings> {
        let seed = self.run.seed.unwrap_or_else(fresh_seed);
        let Some((path, file)) = self.pattern.as_deref().zip(file) else {
            let mut settings = LifeSettings::classic(seed);
            settings.rule = rule_or(settings.rule, flags)?;
            settings.edges = flags.edges.unwrap_or(settings.edges);
            settings.size = flags.size.unwrap_or(settings.size);
            settings.fill = self.fill;
            return settings.check().map(|()| settings).map_err(blame_flag);
        };

        if let Some(rule) = flags.rule {
            rule.check_on(flags.space(file.space().unwrap_or_default()).edges()).map_err(blame_flag)?;
        }
        let (settings, notes) = file.into_life_settings(flags).with_context(|| path.display().to_string())?;
        note_all(path, notes);
        if settings.edges == Edges::Open && self.size.is_some() {
            no_effect("--size", "an open plane has no size").tell();
        }
        Ok(LifeSettings { seed, ..settings })
    }

    /// A saved world, with whatever the flags change. Its cells stay where they are.
    fn amended(
        &self,
        mut saved: BoardSnapshot<LifeBoard>,
        flags: &Overrides,
    ) -> anyhow::Result<BoardSnapshot<LifeBoard>> {
        let board = &mut saved.board;
        let (rule, space) = (rule_or(board.rule(), flags)?, flags.space(board.space()));
        if (rule, space) != (board.rule(), board.space()) {
            *board = LifeBoard::resumed(rule, space, &board.pattern(), *board.clock(), None)
                .map_err(blame_flag)?;
        }
        self.run.seed.into_iter().for_each(|seed| board.reseed(seed));
        Ok(saved)
    }
}

pub(crate) enum Start<B: Board> {
    Pattern(PatternFile),
    /// A saved world of the model that was asked for.
    Saved(BoardSnapshot<B>),
}

/// What is in a file or, if there is no such file, the library's pattern of that name. To Life a saved
/// world of Survival is a pattern, and the other way about.
pub(crate) fn find_start<B: Saveable>(path: &Path, program: &Program) -> anyhow::Result<Start<B>> {
    if let Some(name) = path.to_str().filter(|&name| name != "-" && !path.is_file()) {
        if let Some(file) = library_pattern(name) {
            return Ok(Start::Pattern(file.clone()));
        }
        if !path.exists() && !name.contains(['.', '/', '\\']) {
            anyhow::bail!("{name} is neither a file nor a pattern; `neighbours patterns` lists the patterns");
        }
    }
    let text = read_text(path)?;
    if !looks_like_world(&text) {
        return read_pattern(&text).map(Start::Pattern).with_context(|| path.display().to_string());
    }
    let other = match program.read_world(path, &text)?.downcast() {
        Ok(snapshot) => return Ok(Start::Saved(snapshot)),
        Err(other) => other,
    };
    let life = other.downcast_ref::<BoardSnapshot<LifeBoard>>().map(|it| LifeWorld::of(&it.board));
    let world = life
        .or_else(|_| other.downcast_ref::<BoardSnapshot<SurvivalBoard>>().map(|it| LifeWorld::of(&it.board)));
    let world = world.map_err(|_| program.wrong_model(path, &other))?;
    note_all(path, vec!["it was saved by another model, so it is read as a pattern, from step 0".into()]);
    Ok(Start::Pattern(PatternFile::of_world(&world)?))
}

/// A file or a pattern of the library, as a command can name it from any folder.
pub(crate) fn source_file(path: Option<&Path>) -> Option<PathBuf> {
    lasting_path(path?).or_else(|| library_pattern(path?.to_str()?).and(path.map(PathBuf::from)))
}

pub(crate) fn write_pattern(world: &LifeWorld, format: Format, out: &mut dyn Write) -> io::Result<()> {
    if format == Format::Cells {
        return write_plaintext(out, world);
    }
    world.rle_notes().for_each(|remark| note(format_args!("RLE: {remark}")));
    write_rle(out, world)
}

pub(crate) fn is_mistake(error: &anyhow::Error) -> bool {
    error.is::<BehaviourError>() || matches!(error.downcast_ref(), Some(LifeError::Behaviour(_)))
}

pub(crate) fn list_patterns() -> anyhow::Result<()> {
    let mut out = io::stdout().lock();
    for entry in library() {
        writeln!(out, "{:24}{} ({})", entry.name, entry.description, entry.credit)?;
    }
    Ok(())
}

struct LifeRun {
    life: Life,
    measured: MeasureColumns,
    settings: Value,
    first_step: u64,
    first_population: u64,
    /// Lazy, since finding it takes a pass over an open world, and most steps are never printed.
    area: OnceCell<CellRect>,
}

impl LifeRun {
    fn new(life: Life, measured: MeasureColumns, soup: Option<&LifeSettings>, from: Option<&Path>) -> Self {
        let board = life.board();
        let size = board.size().or(soup.map(|soup| soup.size));
        let settings = json!({
            "from": from.map(Path::to_string_lossy),
            "fill": soup.map(|soup| soup.fill.fraction()),
            "width": size.map(Size::width),
            "height": size.map(Size::height),
            "edges": board.edges().name(),
            "rule": board.rule().to_string(),
            "neighbourhood": board.rule().neighbourhood().name(),
            "with": life.world().resource::<BehaviourRegistry<LifeStep>>().spellings(),
            "seed": (soup.is_some() || life.has_user_systems()).then_some(board.clock().seed()),
        });
        let (first_step, first_population) = (board.clock().step(), board.population());
        Self { life, measured, settings, first_step, first_population, area: OnceCell::new() }
    }
}

impl Run for LifeRun {
    const DEFAULT_STEPS: u64 = 100;
    const DEFAULT_PRINTS: &[u64] = &[0];
    const WATCH_SPEED: f64 = 12.0;
    const WRITE_PATTERN: Option<fn(&Self, Format, &mut dyn Write) -> io::Result<()>> =
        Some(|run, format, out| write_pattern(&LifeWorld::of(run.life.board()), format, out));

    fn is_mistake(error: &anyhow::Error) -> bool {
        is_mistake(error)
    }

    fn model(&self) -> ModelId {
        LIFE
    }

    fn world(&self) -> &World {
        self.life.world()
    }

    fn parts(&mut self) -> (&mut World, &mut MeasureColumns) {
        (self.life.world_mut(), &mut self.measured)
    }

    fn advance(&mut self, most: u64) -> anyhow::Result<()> {
        self.area.take();
        let outcome =
            self.life.run(if self.life.has_user_systems() { 1 } else { self.life.board().quick_steps(most) });
        outcome.with_context(|| format!("stopped at step {}", self.step()))
    }

    fn area(&self) -> CellRect {
        let board = self.life.board();
        self.area.get_or_init(|| board.size().map_or_else(|| board.bounds(), CellRect::from)).clone()
    }

    fn is_boundless(&self) -> bool {
        self.life.board().size().is_none()
    }

    fn glyph(&self, cell: Position) -> Glyph {
        Glyph::of_cell(self.life.board().is_alive(cell))
    }

    fn measured(&self) -> &MeasureColumns {
        &self.measured
    }

    fn status(&self) -> String {
        let board = self.life.board();
        let fate = self.life.fate().map(|fate| format!("; it {fate}")).unwrap_or_default();
        format!("{} alive{fate}", count(board.population()))
    }

    fn comment(&self) -> String {
        let board = self.life.board();
        let world = format!("The rule is {}, {}.", board.rule(), board.space());
        let now = board.population();
        let course = match self.step() - self.first_step {
            0 => format!("The population is {}.", count(now)),
            steps => format!(
                "In {} the population went from {} to {}.",
                plural(steps, "step"),
                count(self.first_population),
                count(now)
            ),
        };
        let fate = self.caveat().or((self.step() > self.first_step && !self.life.has_user_systems())
            .then(|| "The world has not died or repeated itself.".into()));
        [Some(world), Some(course), fate].into_iter().flatten().collect::<Vec<_>>().join("\n")
    }

    fn caveat(&self) -> Option<String> {
        self.life.fate().map(|fate| format!("The world {fate}."))
    }

    fn settings(&self) -> Value {
        self.settings.clone()
    }

    fn outcome(&self) -> Map<String, Value> {
        let board = self.life.board();
        let (fate, since, period, shift) = match self.life.fate() {
            None => ("changing", None, None, None),
            Some(Fate::Died { at }) => ("died", Some(at), None, None),
            Some(Fate::Frozen { since }) => ("frozen", Some(since), Some(1), None),
            Some(Fate::Periodic { since, period }) => ("periodic", Some(since), Some(period), None),
            Some(Fate::Travelling { since, period, shift }) => {
                ("travelling", Some(since), Some(period), Some(shift.to_array()))
            }
        };
        Map::from_iter([
            ("population".into(), board.population().into()),
            ("fate".into(), fate.into()),
            ("since".into(), since.into()),
            ("period".into(), period.into()),
            ("shift".into(), json!(shift)),
        ])
    }
}
