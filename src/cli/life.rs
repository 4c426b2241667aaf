//! `neighbours life` and `neighbours patterns`.

use std::{
    cell::OnceCell,
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::Context;
use clap::Args;
use serde_json::{Map, Value, json};

use super::{
    additions::{AdditionFlags, Gauges, catalogue},
    bad_usage,
    model::{Figure, Glyph, Model},
    note, note_all,
    run_flags::RunFlags,
};
use crate::{
    behaviour::{Extensions, Roster},
    formats::{Overrides, PatternFile, library, library_pattern, read_pattern, read_text},
    grid::{CellRect, Edges, Neighbourhood, Position, Share, Size},
    life::{Board, LifeBoard, LifeStep},
    life::{Fate, Life, LifeError, LifeRule, LifeSettings, Pattern, RuleText, Space},
    scenes::Opening,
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
pub(super) struct LifeArguments {
    /// A file of RLE, plaintext, Life 1.05 or 1.06; - for standard input; or a name from `neighbours patterns`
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
pub(super) struct RuleFlags {
    /// Birth and survival counts such as B3/S23, or a name such as HighLife
    #[arg(long)]
    rule: Option<RuleText>,

    /// moore (8 cells), von-neumann (4), cross (8), diamond (12) or square (24) [default: the rule's]
    #[arg(long, alias = "neighborhood", value_name = "NAME")]
    neighbourhood: Option<Neighbourhood>,
}

impl RuleFlags {
    /// All that the flags say. A suffix on the rule counts where `edges` and `size` are absent.
    pub(super) fn with(&self, edges: Option<Edges>, size: Option<Size>) -> anyhow::Result<Overrides> {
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
pub(super) fn rule_or(usual: LifeRule, flags: &Overrides) -> anyhow::Result<LifeRule> {
    flags.rule.map_or(usual.on(flags.neighbourhood.unwrap_or_default()), Ok).map_err(blame_flag)
}

pub(super) fn blame_flag(error: LifeError) -> anyhow::Error {
    let flag = match error {
        LifeError::CountTooHigh(..) => "--rule and --neighbourhood",
        LifeError::BirthFromNothing(_) => "--rule and --edges",
        LifeError::TooManyFounders(..) => "--founders",
        _ => "--size",
    };
    bad_usage(format!("{flag}: {error}"))
}

pub(super) fn run(arguments: LifeArguments, extensions: &Extensions) -> anyhow::Result<()> {
    let wants_window = arguments.run.wants_window()?;
    let gauges = arguments.additions.gauges(&catalogue::<LifeStep>(extensions), |_| true)?;
    let settings = arguments.settings()?;
    let is_random = settings.start.is_none() || !arguments.additions.behaviours.is_empty();
    let report_seed = || is_random.then(|| arguments.run.report_seed(settings.seed));
    if wants_window {
        report_seed();
        return arguments.run.open_window(Opening::Life(settings), (arguments.additions, gauges), extensions);
    }
    arguments.run.run_in_terminal(|| {
        report_seed();
        let life = Life::extended(extensions, LifeBoard::new(&settings)?, &arguments.additions.behaviours)?;
        LifeRun::start(life, gauges, &settings, arguments.pattern.as_deref())
    })
}

impl LifeArguments {
    fn settings(&self) -> anyhow::Result<LifeSettings> {
        let flags = self.rule.with(self.edges, self.size)?;
        let Some(path) = &self.pattern else {
            let mut settings = LifeSettings::classic(self.run.seed());
            settings.rule = rule_or(settings.rule, &flags)?;
            settings.edges = flags.edges.unwrap_or(settings.edges);
            settings.size = flags.size.unwrap_or(settings.size);
            settings.fill = self.fill;
            return settings.check().map(|()| settings).map_err(blame_flag);
        };

        let file = find_pattern(path)?;
        if let Some(rule) = flags.rule {
            rule.check_on(flags.space(file.space().unwrap_or_default()).edges()).map_err(blame_flag)?;
        }
        let (settings, notes) =
            file.into_life_settings(&flags).with_context(|| path.display().to_string())?;
        note_all(path, notes);
        if settings.edges == Edges::Open && self.size.is_some() {
            note("An open plane has no size, so --size was not used.");
        }
        Ok(LifeSettings { seed: self.run.seed(), ..settings })
    }
}

/// The pattern in a file or, if there is no such file, the library's of that name.
pub(super) fn find_pattern(path: &Path) -> anyhow::Result<PatternFile> {
    if let Some(name) = path.to_str().filter(|&name| name != "-" && !path.is_file()) {
        if let Some(file) = library_pattern(name) {
            return Ok(file.clone());
        }
        if !path.exists() && !name.contains(['.', '/', '\\']) {
            anyhow::bail!("{name} is neither a file nor a pattern; `neighbours patterns` lists the patterns");
        }
    }
    read_pattern(&read_text(path)?).with_context(|| path.display().to_string())
}

pub(super) fn list_patterns() -> anyhow::Result<()> {
    let mut out = io::stdout().lock();
    for entry in library() {
        writeln!(out, "{:24}{} ({})", entry.name, entry.description, entry.credit)?;
    }
    Ok(())
}

struct LifeRun {
    life: Life,
    gauges: Gauges,
    settings: Value,
    first_population: u64,
    /// Finding it takes a pass over an open world, and most steps are never printed.
    area: OnceCell<CellRect>,
}

impl LifeRun {
    fn start(
        life: Life,
        gauges: Gauges,
        settings: &LifeSettings,
        from: Option<&Path>,
    ) -> anyhow::Result<Self> {
        let is_soup = settings.start.is_none();
        let size = Some(settings.size).filter(|_| is_soup || settings.edges != Edges::Open);
        let settings = json!({
            "from": from.map(Path::to_string_lossy),
            "fill": is_soup.then(|| settings.fill.fraction()),
            "width": size.map(Size::width),
            "height": size.map(Size::height),
            "edges": settings.edges.name(),
            "rule": settings.rule.to_string(),
            "neighbourhood": settings.rule.neighbourhood().name(),
            "with": life.world().resource::<Roster<LifeStep>>().spellings(),
            "seed": (is_soup || life.is_watched()).then_some(settings.seed),
        });
        Ok(Self {
            first_population: life.board().population(),
            life,
            gauges,
            settings,
            area: OnceCell::new(),
        })
    }
}

impl Model for LifeRun {
    const NAME: &str = "life";
    const DEFAULT_STEPS: u64 = 100;
    const DEFAULT_PRINTS: &[u64] = &[0];
    const WATCH_SPEED: f64 = 12.0;
    const PATTERN: Option<fn(&Self) -> (Pattern, LifeRule, Space)> =
        Some(|run| (run.life.board().pattern(), run.life.board().rule(), run.life.board().space()));

    fn step(&self) -> u64 {
        self.life.board().clock().step()
    }

    fn advance(&mut self, most: u64) -> anyhow::Result<()> {
        self.area.take();
        let outcome =
            self.life.run(if self.life.is_watched() { 1 } else { self.life.board().quick_steps(most) });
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

    fn figures(&self) -> Vec<(&'static str, Figure)> {
        vec![("population", Figure::Count(self.life.board().population()))]
    }

    fn take_measures(&mut self) -> anyhow::Result<()> {
        self.gauges.take::<LifeStep>(self.life.world_mut())
    }

    fn gauges(&self) -> &Gauges {
        &self.gauges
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
        let course = match self.step() {
            0 => format!("The population is {}.", count(now)),
            steps => format!(
                "In {} the population went from {} to {}.",
                plural(steps, "step"),
                count(self.first_population),
                count(now)
            ),
        };
        let fate = self.caveat().or((self.step() > 0 && !self.life.is_watched())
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
