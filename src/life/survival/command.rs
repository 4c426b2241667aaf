//! `neighbours survival`.

use std::{
    num::NonZeroU64,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use clap::Args;
use serde_json::{Map, Value, json};

pub(crate) use crate::life::cell_command::run;
use crate::{
    behaviour::BehaviourRegistry,
    cli::{additions::AdditionFlags, bad_usage, note_all, run::Glyph, run_flags::RunFlags},
    grid::{Colour, Edges, Position, Share, Size},
    life::{
        Founders, Space, Surface, Survival, SurvivalBoard, SurvivalSettings, SurvivalStep,
        cell_command::{CellCommand, RuleFlags, blame_flag, rule_or},
        editing::Cells,
        formats::{Overrides, PatternFile},
    },
    picture::Palette,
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

impl CellCommand for SurvivalArguments {
    type Board = SurvivalBoard;
    type Settings = SurvivalSettings;
    /// The tests made, the population and the density.
    type Outset = (u64, u64, f64);
    const WATCH_SPEED: f64 = 60.0;

    fn shared(&self) -> (Option<&Path>, &AdditionFlags, &RunFlags) {
        (self.from.as_deref(), &self.additions, &self.run)
    }

    fn overrides(&self) -> Result<Overrides> {
        let flags = self.rule.with(self.edges, self.size)?;
        let refusal = |it: Surface| Err(bad_usage(format!("--rule: Survival cannot run on a {}", it.name())));
        flags.surface.map_or(Ok(flags), refusal)
    }

    fn settings(&self, file: Option<PatternFile>, flags: &Overrides, seed: u64) -> Result<SurvivalSettings> {
        let mut settings = SurvivalSettings::classic(seed);
        settings.rule = rule_or(settings.rule.into(), flags)?.try_into().map_err(blame_flag)?;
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

    fn amend(&self, board: &mut SurvivalBoard, flags: &Overrides) -> Result<()> {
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
        board.set_cell_rule(rule_or(board.cell_rule(), flags)?).map_err(blame_flag)
    }

    fn is_random(_: &SurvivalSettings) -> bool {
        true
    }

    /// A saved world's present size is reported.
    fn describe(&self, survival: &Survival, settings: Option<&SurvivalSettings>) -> (Value, Self::Outset) {
        let board = survival.board();
        let area = settings.map_or_else(|| board.area().clone(), |settings| settings.size.into());
        let settings = json!({
            "from": self.from.as_deref().map(Path::to_string_lossy),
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
        (settings, (board.tests(), board.population(), board.density()))
    }

    fn glyph(board: &SurvivalBoard, cell: Position) -> Glyph {
        let glyph = Glyph::of_cell(board.is_alive(cell));
        let is_picked = board.last_test().is_some_and(|test| test.cell == cell);
        Glyph { paint: is_picked.then(|| Palette::default().paint(Colour::Yellow)).or(glyph.paint), ..glyph }
    }

    fn status(survival: &Survival) -> String {
        let board = survival.board();
        let news = match (board.frozen_since(), board.last_test()) {
            (Some(_), _) => "  frozen".into(),
            (None, Some(test)) => {
                format!("  {}: it {}", plural(test.neighbours, "neighbour"), test.verdict())
            }
            (None, None) => String::new(),
        };
        format!("{} alive ({}){news}", count(board.population()), percent(board.density(), 1))
    }

    fn comment(survival: &Survival, &(first_test, founders, first_density): &Self::Outset) -> String {
        let board = survival.board();
        let toll = board.toll();
        let summary = format!(
            "In {} the population went from {} to {}, and the density from {} to {}.\nBirths: {}. Deaths: {} of loneliness and {} of crowding.",
            plural(board.tests() - first_test, "test"),
            count(founders),
            count(board.population()),
            percent(first_density, 1),
            percent(board.density(), 1),
            count(toll.births),
            count(toll.lonely),
            count(toll.crowded)
        );
        let immunity = || {
            (board.founders_are_immune())
                .then(|| "Nobody has been born yet, so the founders are still immune.".into())
        };
        let ending =
            Self::caveat(survival).or_else(immunity).map(|ending| format!("\n{ending}")).unwrap_or_default();
        format!("The rule is {}, {}.\n{summary}{ending}", board.rule(), board.space())
    }

    fn caveat(survival: &Survival) -> Option<String> {
        let board = survival.board();
        board.frozen_since().filter(|_| !survival.has_user_systems()).map(|since| match board.population() {
            0 => "Nobody is alive, and nobody can be born.".into(),
            _ if board.founders_are_immune() => {
                "There is no room for a first birth, so the founders stay immune and nothing changes.".into()
            }
            _ => format!("The world has been frozen since test {}: no test can change it.", count(since)),
        })
    }

    fn outcome(survival: &Survival) -> Map<String, Value> {
        let board = survival.board();
        Map::from_iter([
            ("population".into(), board.population().into()),
            ("tests".into(), board.tests().into()),
            ("founders_immune".into(), board.founders_are_immune().into()),
            ("frozen_since_test".into(), board.frozen_since().into()),
        ])
    }
}

/// Takes a pattern's cells. An open world with no size given is only as large as they need.
fn take_founders(
    settings: &mut SurvivalSettings,
    path: &Path,
    mut file: PatternFile,
    is_sized: bool,
) -> Result<()> {
    file.expand().with_context(|| path.display().to_string())?;
    file.cells = file.cells.in_state_one();
    let (bounds, written) = (file.cells.bounds(), file.space().unwrap_or_default());
    if !is_sized {
        let snug = Size::new(bounds.width() as u32, bounds.height() as u32)
            .filter(|_| settings.edges == Edges::Open);
        settings.size = written.size().or(snug).unwrap_or(settings.size);
    }
    let is_own_world = file.rule_on(None) == Ok(settings.rule.into()) && written.edges() == settings.edges;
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
