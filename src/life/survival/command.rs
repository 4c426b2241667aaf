//! `neighbours survival`.

use std::{
    io::{self, Write},
    num::NonZeroU64,
    path::{Path, PathBuf},
};

use anyhow::Context;
use bevy::ecs::world::World;
use clap::Args;
use serde_json::{Map, Value, json};

use crate::{
    behaviour::BehaviourRegistry,
    cli::{
        Next, Program,
        additions::{AdditionFlags, MeasureColumns},
        bad_usage, note_all,
        plan::Format,
        run::{Glyph, Run},
        run_flags::RunFlags,
    },
    grid::{CellRect, Colour, Edges, Position, Share, Size, fresh_seed},
    life::{
        Board, BoardSnapshot, Founders, SURVIVAL, Space, Survival, SurvivalBoard, SurvivalSettings,
        SurvivalStep,
        command::{
            RuleFlags, Start, blame_flag, find_start, is_mistake, rule_or, source_file, with_board_flags,
            write_pattern,
        },
        editing::Cells,
        formats::{LifeWorld, Overrides, PatternFile},
        schedule::Variant,
    },
    model::{ModelId, Opening, RunOptions, Saved},
    picture::Palette,
    text::CommandLine,
    words::{count, percent, plural},
};

const EXAMPLES: &str = "\
A test picks one cell at random. Under the usual rule, B1234/S1234, it dies of loneliness with no live
neighbour and of crowding with more than 4, and otherwise lives or is born. The first cells cannot die
until the first birth. The run makes 100 steps unless told otherwise.

Examples:
  neighbours survival --watch                                  the world after every test, with no end
  neighbours survival --founders 2 --picks 200 --watch         two founders grow into a maze
  neighbours survival --size 100 --edges torus --picks 10000 --steps 50 --format csv
  neighbours survival --from glider --window                   from a pattern, in the window";

#[derive(Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true, next_help_heading = "The world")]
pub(crate) struct SurvivalArguments {
    /// Cells along each side at the start, or WIDTHxHEIGHT [default: 50]
    #[arg(long, value_name = "N|WxH")]
    size: Option<Size>,

    /// open (it grows around whatever is alive), torus or walls [default: open]
    #[arg(long)]
    edges: Option<Edges>,

    /// How many cells start alive [default: half]
    #[arg(long, value_name = "N", conflicts_with_all = ["fill", "from"])]
    founders: Option<u64>,

    /// The share of cells that start alive
    #[arg(long, value_name = "SHARE", default_value = "50", conflicts_with = "from")]
    fill: Share,

    /// Start from the cells of a Life pattern: a file, - for standard input, or a name. Or go on from a saved world
    #[arg(long, value_name = "FILE|NAME")]
    from: Option<PathBuf>,

    /// How many tests make a step [default: 1]
    #[arg(long, value_name = "K")]
    picks: Option<NonZeroU64>,

    #[command(flatten)]
    rule: RuleFlags,

    #[command(flatten)]
    additions: AdditionFlags,

    #[command(flatten)]
    run: RunFlags,
}

pub(crate) fn run(arguments: SurvivalArguments, program: &Program) -> anyhow::Result<Next> {
    let SurvivalArguments { run, additions, from, .. } = &arguments;
    let wants_window = run.wants_window()?;
    let flags = arguments.rule.with(arguments.edges, arguments.size)?;
    let (file, saved) =
        match from.as_deref().map(|path| find_start::<SurvivalBoard>(path, program)).transpose()? {
            Some(Start::Saved(snapshot)) => (None, Some(arguments.amended(snapshot, &flags)?)),
            Some(Start::Pattern(file)) => (Some(file), None),
            _ => (None, None),
        };
    run.check_source(from.as_deref())?;
    let behaviours = saved.as_ref().map_or(&[][..], |snapshot| &snapshot.behaviours);
    let measured = additions.measured(program.catalogue(SURVIVAL), behaviours, |_| true)?;
    let source = source_file(from.as_deref())
        .map(|path| with_board_flags(CommandLine::new("survival").flag("from", path.display()), &flags));
    let options = RunOptions { source, measures: measured.indices(), ..RunOptions::default() };

    if let Some(snapshot) = saved {
        let mut survival = Survival::resumed(&program.extensions, &snapshot, &additions.behaviours)?;
        if wants_window {
            return Ok(run.open_window(Opening::Saved(Saved::new(survival.snapshot())), options));
        }
        let step = survival.board().clock().step();
        return run.run_in_terminal(step, || Ok(SurvivalRun::new(survival, measured, None, from.as_deref())));
    }
    let settings = arguments.settings(file, &flags)?;
    if wants_window {
        run.report_seed(settings.seed);
        let options = RunOptions { behaviours: additions.behaviours.clone(), ..options };
        return Ok(run.open_window(settings.into(), options));
    }
    run.run_in_terminal(0, || {
        run.report_seed(settings.seed);
        let survival =
            Survival::extended(&program.extensions, SurvivalBoard::new(&settings)?, &additions.behaviours)?;
        Ok(SurvivalRun::new(survival, measured, Some(settings.size), from.as_deref()))
    })
}

impl SurvivalArguments {
    fn settings(&self, file: Option<PatternFile>, flags: &Overrides) -> anyhow::Result<SurvivalSettings> {
        let mut settings = SurvivalSettings::classic(self.run.seed.unwrap_or_else(fresh_seed));
        settings.rule = rule_or(settings.rule, flags)?;
        settings.edges = flags.edges.unwrap_or(settings.edges);
        settings.size = flags.size.unwrap_or(settings.size);
        settings.founders = self.founders.map_or(Founders::Share(self.fill), Founders::Count);
        settings.picks = self.picks.unwrap_or(settings.picks);
        settings.check().map_err(blame_flag)?;
        if let Some((path, file)) = self.from.as_deref().zip(file) {
            take_founders(&mut settings, path, file, flags.size.is_some())?;
        }
        Ok(settings)
    }

    /// A saved world, with whatever the flags change.
    fn amended(
        &self,
        mut saved: BoardSnapshot<SurvivalBoard>,
        flags: &Overrides,
    ) -> anyhow::Result<BoardSnapshot<SurvivalBoard>> {
        let board = &mut saved.board;
        if flags.space(board.space()) != board.space() {
            return Err(bad_usage(format!(
                "--edges and --size: the saved world is {}, and must stay so",
                board.space()
            )));
        }
        if self.picks.is_some_and(|picks| picks.get() != board.picks()) {
            return Err(bad_usage(format!(
                "--picks: the saved world counts {} to a step, and must go on so",
                board.picks()
            )));
        }
        board.set_rule(rule_or(board.rule(), flags)?).map_err(blame_flag)?;
        self.run.seed.into_iter().for_each(|seed| board.reseed(seed));
        Ok(saved)
    }
}

/// Takes a pattern's cells. An open world with no size given is only as large as they need.
fn take_founders(
    settings: &mut SurvivalSettings,
    path: &Path,
    mut file: PatternFile,
    is_sized: bool,
) -> anyhow::Result<()> {
    let (bounds, written) = (file.cells.bounds(), file.space().unwrap_or_default());
    if !is_sized {
        let snug = Size::new(bounds.width() as u32, bounds.height() as u32)
            .filter(|_| settings.edges == Edges::Open);
        settings.size = written.size().or(snug).unwrap_or(settings.size);
    }
    let is_own_world = file.rule_on(None) == Ok(settings.rule) && written.edges() == settings.edges;
    if let Some(rule) = file.rule_text().filter(|_| !is_own_world) {
        file.notes.push(format!("only its cells were taken, not its rule, {rule}"));
    }
    let in_file = || path.display().to_string();
    let is_snug = !is_sized && written == Space::Open && settings.edges == Edges::Open;
    let cells = if is_snug {
        file.cells.centred_in(settings.size).with_context(in_file)?
    } else {
        file.live_cells_on(settings.size, settings.edges, true).with_context(in_file)?
    };
    settings.founders = Founders::Pattern(cells);
    settings.check().with_context(in_file)?;
    note_all(path, file.notes);
    Ok(())
}

struct SurvivalRun {
    survival: Survival,
    measured: MeasureColumns,
    settings: Value,
    founders: u64,
    first_density: f64,
    first_test: u64,
}

impl SurvivalRun {
    /// `size` is `None` for a saved world, whose present size is reported instead.
    fn new(survival: Survival, measured: MeasureColumns, size: Option<Size>, from: Option<&Path>) -> Self {
        let board = survival.board();
        let area = size.map_or_else(|| board.area().clone(), CellRect::from);
        let settings = json!({
            "from": from.map(Path::to_string_lossy),
            "founders": board.population(),
            "width": area.width(),
            "height": area.height(),
            "edges": board.edges().name(),
            "rule": board.rule().to_string(),
            "neighbourhood": board.rule().neighbourhood().name(),
            "with": survival.world().resource::<BehaviourRegistry<SurvivalStep>>().spellings(),
            "picks": board.picks(),
            "seed": board.clock().seed(),
        });
        let (founders, first_density, first_test) = (board.population(), board.density(), board.tests());
        Self { survival, measured, settings, founders, first_density, first_test }
    }
}

impl Run for SurvivalRun {
    const DEFAULT_STEPS: u64 = 100;
    const DEFAULT_PRINTS: &[u64] = &[0];
    const WATCH_SPEED: f64 = 60.0;
    const WRITE_PATTERN: Option<fn(&Self, Format, &mut dyn Write) -> io::Result<()>> =
        Some(|run, format, out| write_pattern(&LifeWorld::of(run.survival.board()), format, out));

    fn is_mistake(error: &anyhow::Error) -> bool {
        is_mistake(error)
    }

    fn model(&self) -> ModelId {
        SURVIVAL
    }

    fn world(&self) -> &World {
        self.survival.world()
    }

    fn parts(&mut self) -> (&mut World, &mut MeasureColumns) {
        (self.survival.world_mut(), &mut self.measured)
    }

    fn advance(&mut self, most: u64) -> anyhow::Result<()> {
        let outcome = self.survival.run(if self.survival.has_user_systems() {
            1
        } else {
            self.survival.board().quick_steps(most)
        });
        outcome.with_context(|| format!("stopped at step {}", self.step()))
    }

    fn area(&self) -> CellRect {
        self.survival.board().area().clone()
    }

    fn glyph(&self, cell: Position) -> Glyph {
        let board = self.survival.board();
        let glyph = Glyph::of_cell(board.is_alive(cell));
        let is_picked = board.last_test().is_some_and(|test| test.cell == cell);
        Glyph { paint: is_picked.then(|| Palette::default().paint(Colour::Yellow)).or(glyph.paint), ..glyph }
    }

    fn measured(&self) -> &MeasureColumns {
        &self.measured
    }

    fn status(&self) -> String {
        let board = self.survival.board();
        let news = match (board.frozen_since(), board.last_test()) {
            (Some(_), _) => "  frozen".into(),
            (None, Some(test)) => {
                format!("  {}: it {}", plural(test.neighbours, "neighbour"), test.verdict())
            }
            (None, None) => String::new(),
        };
        format!("{} alive ({}){news}", count(board.population()), percent(board.density(), 1))
    }

    fn comment(&self) -> String {
        let board = self.survival.board();
        let toll = board.toll();
        let summary = format!(
            "In {} the population went from {} to {}, and the density from {} to {}.\nBirths: {}. Deaths: {} of loneliness and {} of crowding.",
            plural(board.tests() - self.first_test, "test"),
            count(self.founders),
            count(board.population()),
            percent(self.first_density, 1),
            percent(board.density(), 1),
            count(toll.births),
            count(toll.lonely),
            count(toll.crowded)
        );
        let immunity = || {
            (board.founders_are_immune())
                .then(|| "Nobody has been born yet, so the founders are still immune.".into())
        };
        let ending = self.caveat().or_else(immunity).map(|ending| format!("\n{ending}")).unwrap_or_default();
        format!("The rule is {}, {}.\n{summary}{ending}", board.rule(), board.space())
    }

    fn caveat(&self) -> Option<String> {
        let board = self.survival.board();
        board.frozen_since().filter(|_| !self.survival.has_user_systems()).map(|since| {
            match board.population() {
                0 => "Nobody is alive, and nobody can be born.".into(),
                _ if board.founders_are_immune() => {
                    "There is no room for a first birth, so the founders stay immune and nothing changes."
                        .into()
                }
                _ => format!("The world has been frozen since test {}: no test can change it.", count(since)),
            }
        })
    }

    fn settings(&self) -> Value {
        self.settings.clone()
    }

    fn outcome(&self) -> Map<String, Value> {
        let board = self.survival.board();
        Map::from_iter([
            ("population".into(), board.population().into()),
            ("tests".into(), board.tests().into()),
            ("founders_immune".into(), board.founders_are_immune().into()),
            ("frozen_since_test".into(), board.frozen_since().into()),
        ])
    }
}
