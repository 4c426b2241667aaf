//! What the subcommands of Life and Survival share: the rule's flags, finding the start, and the run.

use std::{
    cell::OnceCell,
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use bevy::ecs::world::World;
use clap::Args;
use serde_json::{Map, Value};

use super::{
    Automaton, Board, BoardSnapshot, CellRule, LifeBoard, LifeError, Pattern, RuleText, Space, SurvivalBoard,
    editing::Cells,
    formats::{
        LifeWorld, Overrides, PatternFile, check_fits_macrocell, library_pattern, looks_like_apgcode,
        read_pattern, write_macrocell, write_plaintext, write_rle,
    },
    model::CellKind,
    saved::Saveable,
    schedule::Variant,
};
use crate::{
    behaviour::BehaviourError,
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
    grid::{CellRect, Edges, Neighbourhood, Position, Size, fresh_seed},
    model::{ModelId, Opening, RunOptions, Saved},
    picture::Palette,
    platform::files::lasting_path,
    text::{CommandLine, looks_like_world, read_text},
};

#[derive(Args)]
pub(crate) struct RuleFlags {
    /// Birth and survival counts such as B3/S23, or a name such as HighLife. Life takes any family in Golly's spelling
    #[arg(long)]
    rule: Option<RuleText>,

    /// moore (8 cells), von-neumann (4), cross (8), diamond (12) or square (24) [default: the rule's]
    #[arg(long, alias = "neighborhood", value_name = "NAME")]
    neighbourhood: Option<Neighbourhood>,
}

impl RuleFlags {
    /// The flags as overrides. A suffix on the rule supplies `edges` and `size` if they are absent.
    pub(crate) fn with(&self, edges: Option<Edges>, size: Option<Size>) -> Result<Overrides> {
        let rule = self.rule.map(|rule| rule.on(self.neighbourhood)).transpose().map_err(blame_flag)?;
        let suffix = self.rule.and_then(|rule| rule.space);
        Ok(Overrides {
            rule,
            neighbourhood: self.neighbourhood,
            edges: edges.or(suffix.map(Space::edges)),
            size: size.or(suffix.and_then(Space::stated_size)),
            surface: suffix.and_then(Space::surface),
        })
    }
}

/// The rule of the flags, where there is no file to take one from.
pub(crate) fn rule_or(usual: CellRule, flags: &Overrides) -> Result<CellRule> {
    flags.rule.map_or(usual.on(flags.neighbourhood), Ok).map_err(blame_flag)
}

pub(crate) fn blame_flag(error: LifeError) -> anyhow::Error {
    let flag = match error {
        LifeError::CountTooHigh(..) => "--rule and --neighbourhood",
        LifeError::TooWide(_) => "--neighbourhood",
        LifeError::BirthFromNothing(_) => "--rule and --edges",
        LifeError::TooManyFounders(..) => "--founders",
        LifeError::NotForHashLife(_) => "--engine",
        LifeError::Unsuited(_) => "--rule",
        LifeError::Vast => "--engine or --rule",
        _ => "--size",
    };
    bad_usage(format!("{flag}: {error}"))
}

/// What tells `life` from `survival`: its flags, and what it says of a run.
pub(crate) trait CellCommand {
    type Board: CellKind<Settings = Self::Settings>;
    type Settings: Into<Opening>;
    /// The figures at the first step, for the closing comment.
    type Outset;
    const WATCH_SPEED: f64;

    /// The file or the name to start from, and the flags that both have.
    fn shared(&self) -> (Option<&Path>, &AdditionFlags, &RunFlags);
    fn overrides(&self) -> Result<Overrides>;
    fn settings(&self, file: Option<PatternFile>, flags: &Overrides, seed: u64) -> Result<Self::Settings>;
    /// Gives a saved world whatever the flags change. Its cells stay where they are.
    fn amend(&self, board: &mut Self::Board, flags: &Overrides) -> Result<()>;
    /// Whether the seed matters to a run that has no behaviours.
    fn is_random(settings: &Self::Settings) -> bool;

    /// The settings for JSON, and the outset. A saved world has no `settings`.
    fn describe(
        &self,
        run: &Automaton<Self::Board>,
        settings: Option<&Self::Settings>,
    ) -> (Value, Self::Outset);
    fn status(run: &Automaton<Self::Board>) -> String;
    fn comment(run: &Automaton<Self::Board>, outset: &Self::Outset) -> String;
    fn caveat(run: &Automaton<Self::Board>) -> Option<String>;
    fn outcome(run: &Automaton<Self::Board>) -> Map<String, Value>;
    fn glyph(board: &Self::Board, cell: Position) -> Glyph {
        match (board.state(cell), board.cell_rule().states()) {
            (state @ 2.., states) => {
                Glyph { letter: '+', paint: Some(Palette::paint_for_state(state, states)) }
            }
            (state, _) => Glyph::of_cell(state == 1),
        }
    }
}

pub(crate) fn run<C: CellCommand>(command: C, program: &Program) -> Result<Next> {
    let (from, additions, run) = command.shared();
    let (wants_window, flags, model) = (run.wants_window()?, command.overrides()?, C::Board::ID);
    let (file, mut saved) = match from.map(|path| find_start(path, program)).transpose()? {
        Some(Start::Saved(snapshot)) => (None, Some(snapshot)),
        Some(Start::Pattern(file)) => (Some(file), None),
        None => (None, None),
    };
    if let Some(BoardSnapshot { board, .. }) = &mut saved {
        command.amend(board, &flags)?;
        run.seed.into_iter().for_each(|seed| board.reseed(seed));
    }
    run.check_source(from)?;
    let behaviours = saved.as_ref().map_or(&[][..], |snapshot| &snapshot.behaviours);
    let measured = additions.measured(program.catalogue(model), behaviours, |_| true)?;
    let source = source_file(from).map(|path| with_board_flags(model.command_from(path.display()), &flags));
    let options = RunOptions { source, measures: measured.indices(), ..RunOptions::default() };
    let begin = |automaton: Automaton<C::Board>, settings| {
        if run.format()? == Format::Macrocell {
            let fits = check_fits_macrocell(automaton.board().cell_rule());
            fits.map_err(|cause| bad_usage(format!("--format or --out: {cause}")))?;
        }
        let (settings, outset) = command.describe(&automaton, settings);
        Ok(CellRun::<C> { automaton, measured, settings, outset, area: OnceCell::new() })
    };

    if let Some(snapshot) = saved {
        let mut automaton = Automaton::resumed(&program.extensions, &snapshot, &additions.behaviours)?;
        if wants_window {
            return Ok(run.open_window(Opening::Saved(Saved::new(automaton.snapshot())), options));
        }
        return run.run_in_terminal(automaton.board().steps_made(), || begin(automaton, None));
    }
    let seed = run.seed.unwrap_or_else(fresh_seed);
    let settings = command.settings(file, &flags, seed)?;
    let is_random = C::is_random(&settings) || !additions.behaviours.is_empty();
    let report_seed = || is_random.then(|| run.report_seed(seed));
    if wants_window {
        report_seed();
        let options = RunOptions { behaviours: additions.behaviours.clone(), ..options };
        return Ok(run.open_window(settings.into(), options));
    }
    run.run_in_terminal(0, || {
        report_seed();
        let automaton =
            Automaton::extended(&program.extensions, C::Board::new(&settings)?, &additions.behaviours)?;
        if run.seed.is_some() && !is_random && !automaton.has_user_systems() && !run.keeps_world() {
            no_effect("--seed", "nothing is random in Life from a pattern").tell();
        }
        begin(automaton, Some(&settings))
    })
}

/// Adds whichever of `--edges` and `--size` were given.
fn with_board_flags(line: CommandLine, flags: &Overrides) -> CommandLine {
    let line = flags.edges.into_iter().fold(line, |line, edges| line.flag("edges", edges));
    flags.size.into_iter().fold(line, |line, size| line.flag("size", size))
}

enum Start<B: Board> {
    Pattern(PatternFile),
    /// A saved world of the model that was asked for.
    Saved(BoardSnapshot<B>),
}

/// What is in a file or, if there is no such file, the library's pattern of that name. To Life a saved
/// world of Survival is a pattern, and the other way about.
fn find_start<B: Saveable>(path: &Path, program: &Program) -> Result<Start<B>> {
    if let Some(name) = path.to_str().filter(|&name| name != "-" && !path.is_file()) {
        if let Some(file) = library_pattern(name) {
            return Ok(Start::Pattern(file.clone()));
        }
        if looks_like_apgcode(name) {
            return read_pattern(name).map(Start::Pattern).with_context(|| name.to_owned());
        }
        if ["yl", "zz", "ov"].iter().any(|kind| name.starts_with(kind))
            && name.contains('_')
            && !name.contains('.')
        {
            anyhow::bail!("{name} is no file, and as an apgcode it holds no cells: only xs, xp and xq do");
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

/// The same, with a saved world as its cells.
pub(super) fn find_pattern(path: &Path, program: &Program) -> Result<PatternFile> {
    match find_start::<LifeBoard>(path, program)? {
        Start::Pattern(file) => Ok(file),
        Start::Saved(snapshot) => Ok(PatternFile::of_world(&LifeWorld::of(&snapshot.board))?),
    }
}

/// A file or a pattern of the library, as a command can name it from any folder.
fn source_file(path: Option<&Path>) -> Option<PathBuf> {
    let is_name = |name: &&str| library_pattern(name).is_some() || looks_like_apgcode(name);
    lasting_path(path?).or_else(|| path?.to_str().filter(is_name).map(PathBuf::from))
}

struct CellRun<C: CellCommand> {
    automaton: Automaton<C::Board>,
    measured: MeasureColumns,
    settings: Value,
    outset: C::Outset,
    /// Lazy, since finding it takes a pass over an open world, and most steps are never printed.
    /// With it, any pattern that has been brought home to be drawn.
    area: OnceCell<(CellRect, Option<Pattern>)>,
}

impl<C: CellCommand> Run for CellRun<C> {
    const DEFAULT_STEPS: u64 = 100;
    const DEFAULT_PRINTS: &[u64] = &[0];
    const WATCH_SPEED: f64 = C::WATCH_SPEED;
    const WRITE_PATTERN: Option<fn(&Self, Format, &mut dyn Write) -> io::Result<()>> =
        Some(|run, format, out| {
            let world = LifeWorld::of(run.automaton.board());
            if format == Format::Cells {
                return write_plaintext(out, &world);
            }
            let name = if format == Format::Macrocell { "macrocell" } else { "RLE" };
            world.rle_notes().for_each(|remark| note(format_args!("{name}: {remark}")));
            if format == Format::Macrocell { write_macrocell(out, &world) } else { write_rle(out, &world) }
        });

    fn is_mistake(error: &anyhow::Error) -> bool {
        error.is::<BehaviourError>() || matches!(error.downcast_ref(), Some(LifeError::Behaviour(_)))
    }

    fn model(&self) -> ModelId {
        C::Board::ID
    }

    fn world(&self) -> &World {
        self.automaton.world()
    }

    fn parts(&mut self) -> (&mut World, &mut MeasureColumns) {
        (self.automaton.world_mut(), &mut self.measured)
    }

    fn advance(&mut self, most: u64) -> Result<()> {
        self.area.take();
        let steps =
            if self.automaton.has_user_systems() { 1 } else { self.automaton.board().quick_steps(most) };
        self.automaton.run(steps).with_context(|| format!("stopped at step {}", self.step()))
    }

    fn area(&self) -> CellRect {
        let board = self.automaton.board();
        let find = || {
            let area = board.ground().unwrap_or_else(|| board.live_bounds());
            let home = (!CellRect::plane().covers(&area)).then(|| board.cell_set().brought_home()).flatten();
            (home.as_ref().map_or(area, Pattern::bounds), home)
        };
        self.area.get_or_init(find).0.clone()
    }

    fn is_vast(&self) -> bool {
        self.automaton.board().is_vast()
    }

    fn is_boundless(&self) -> bool {
        self.automaton.board().ground().is_none()
    }

    fn glyph(&self, cell: Position) -> Glyph {
        match self.area.get() {
            Some((_, Some(home))) => Glyph::of_cell(home.contains(cell)),
            _ => C::glyph(self.automaton.board(), cell),
        }
    }

    fn measured(&self) -> &MeasureColumns {
        &self.measured
    }

    fn status(&self) -> String {
        C::status(&self.automaton)
    }

    fn comment(&self) -> String {
        C::comment(&self.automaton, &self.outset)
    }

    fn caveat(&self) -> Option<String> {
        C::caveat(&self.automaton)
    }

    fn settings(&self) -> Value {
        self.settings.clone()
    }

    fn outcome(&self) -> Map<String, Value> {
        C::outcome(&self.automaton)
    }
}
