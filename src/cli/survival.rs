//! `neighbours survival`.

use std::{
    num::NonZeroU64,
    path::{Path, PathBuf},
};

use anyhow::Context;
use clap::Args;
use serde_json::{Map, Value, json};

use super::{
    additions::{AdditionFlags, Gauges, catalogue},
    life::{RuleFlags, blame_flag, find_pattern, rule_or},
    model::{Figure, Glyph, Model},
    note_all,
    run_flags::RunFlags,
};
use crate::{
    behaviour::{Extensions, Roster},
    grid::{CellRect, Colour, Edges, Position, Share, Size},
    life::{Board, SurvivalBoard, SurvivalStep},
    life::{Founders, LifeRule, Pattern, Space, Survival, SurvivalSettings},
    picture::Palette,
    scenes::Opening,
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
pub(super) struct SurvivalArguments {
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

    /// Start from the cells of a Life pattern: a file, - for standard input, or a name
    #[arg(long, value_name = "FILE|NAME")]
    from: Option<PathBuf>,

    /// How many tests make a step
    #[arg(long, value_name = "K", default_value = "1")]
    picks: NonZeroU64,

    #[command(flatten)]
    rule: RuleFlags,

    #[command(flatten)]
    additions: AdditionFlags,

    #[command(flatten)]
    run: RunFlags,
}

pub(super) fn run(arguments: SurvivalArguments, extensions: &Extensions) -> anyhow::Result<()> {
    let wants_window = arguments.run.wants_window()?;
    let gauges = arguments.additions.gauges(&catalogue::<SurvivalStep>(extensions), |_| true)?;
    let settings = arguments.settings()?;
    if wants_window {
        arguments.run.report_seed(settings.seed);
        return arguments.run.open_window(
            Opening::Survival(settings),
            (arguments.additions, gauges),
            extensions,
        );
    }
    arguments.run.run_in_terminal(|| {
        arguments.run.report_seed(settings.seed);
        let survival =
            Survival::extended(extensions, SurvivalBoard::new(&settings)?, &arguments.additions.behaviours)?;
        SurvivalRun::start(survival, gauges, &settings, arguments.from.as_deref())
    })
}

impl SurvivalArguments {
    fn settings(&self) -> anyhow::Result<SurvivalSettings> {
        let flags = self.rule.with(self.edges, self.size)?;
        let mut settings = SurvivalSettings::classic(self.run.seed());
        settings.rule = rule_or(settings.rule, &flags)?;
        settings.edges = flags.edges.unwrap_or(settings.edges);
        settings.size = flags.size.unwrap_or(settings.size);
        settings.founders = self.founders.map_or(Founders::Share(self.fill), Founders::Count);
        settings.picks = self.picks;
        settings.check().map_err(blame_flag)?;
        if let Some(path) = &self.from {
            take_founders(&mut settings, path, flags.size.is_some())?;
        }
        Ok(settings)
    }
}

/// Takes a pattern's cells. An open world with no size given is only as large as they need.
fn take_founders(settings: &mut SurvivalSettings, path: &Path, is_sized: bool) -> anyhow::Result<()> {
    let mut file = find_pattern(path)?;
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
        file.place_on(settings.size, true).with_context(in_file)?
    };
    settings.founders = Founders::Pattern(cells);
    settings.check().with_context(in_file)?;
    note_all(path, file.notes);
    Ok(())
}

struct SurvivalRun {
    survival: Survival,
    gauges: Gauges,
    settings: Value,
    founders: u64,
    first_density: f64,
}

impl SurvivalRun {
    fn start(
        survival: Survival,
        gauges: Gauges,
        settings: &SurvivalSettings,
        from: Option<&Path>,
    ) -> anyhow::Result<Self> {
        let (founders, first_density) = (survival.board().population(), survival.board().density());
        let settings = json!({
            "from": from.map(Path::to_string_lossy),
            "founders": founders,
            "width": settings.size.width(),
            "height": settings.size.height(),
            "edges": settings.edges.name(),
            "rule": settings.rule.to_string(),
            "neighbourhood": settings.rule.neighbourhood().name(),
            "with": survival.world().resource::<Roster<SurvivalStep>>().spellings(),
            "picks": settings.picks,
            "seed": settings.seed,
        });
        Ok(Self { survival, gauges, settings, founders, first_density })
    }
}

impl Model for SurvivalRun {
    const NAME: &str = "survival";
    const DEFAULT_STEPS: u64 = 100;
    const DEFAULT_PRINTS: &[u64] = &[0];
    const WATCH_SPEED: f64 = 60.0;
    const PATTERN: Option<fn(&Self) -> (Pattern, LifeRule, Space)> = Some(|run| {
        let board = run.survival.board();
        (board.pattern().clone(), board.rule(), board.space())
    });

    fn step(&self) -> u64 {
        self.survival.board().clock().step()
    }

    fn advance(&mut self, most: u64) -> anyhow::Result<()> {
        let outcome = self.survival.run(if self.survival.is_watched() {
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

    fn figures(&self) -> Vec<(&'static str, Figure)> {
        let board = self.survival.board();
        vec![
            ("population", Figure::Count(board.population())),
            ("density", Figure::Share(Some(board.density()))),
            ("births", Figure::Count(board.toll().births)),
            ("deaths_lonely", Figure::Count(board.toll().lonely)),
            ("deaths_crowded", Figure::Count(board.toll().crowded)),
            ("width", Figure::Count(board.area().width())),
            ("height", Figure::Count(board.area().height())),
        ]
    }

    fn take_measures(&mut self) -> anyhow::Result<()> {
        self.gauges.take::<SurvivalStep>(self.survival.world_mut())
    }

    fn gauges(&self) -> &Gauges {
        &self.gauges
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
        let course = format!(
            "In {} the population went from {} to {}, and the density from {} to {}.\nBirths: {}. Deaths: {} of loneliness and {} of crowding.",
            plural(board.tests(), "test"),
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
        format!("The rule is {}, {}.\n{course}{ending}", board.rule(), board.space())
    }

    fn caveat(&self) -> Option<String> {
        let board = self.survival.board();
        board.frozen_since().filter(|_| !self.survival.is_watched()).map(|since| match board.population() {
            0 => "Nobody is alive, and nobody can be born.".into(),
            _ if board.founders_are_immune() => {
                "There is no room for a first birth, so the founders stay immune and nothing changes.".into()
            }
            _ => format!("The world has been frozen since test {}: no test can change it.", count(since)),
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
