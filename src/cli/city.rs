//! `neighbours city`.

use std::path::{Path, PathBuf};

use anyhow::Context;
use clap::Args;
use serde_json::{Map, Value, json};

use super::{
    bad_usage,
    model::{Figure, Glyph, Model},
    note_all, open,
    run_flags::RunFlags,
};
use crate::{
    city::{City, CityError, CityMap, CitySettings, Commentary, Mix},
    formats::{read_city, read_text},
    grid::{CellRect, Colour, Edges, Neighbourhood, Position, Share, Size},
    picture::Palette,
    scenes::Opening,
    words::{count, percent},
};

const EXAMPLES: &str = "\
A share is written 30, 30%, 0.3 or 1/3. The run makes 10 steps unless told otherwise, and as text
shows steps 0, 2, 10 and the last, then a comment.

Examples:
  neighbours city                                     the classroom exercise
  neighbours city --threshold 70 --watch              watch a choosier city sort itself
  neighbours city --mix 1:1:1 --size 80x30 --seed 7   three colours, the same every time
  neighbours city --steps 50 --out run.csv            a row of figures for every step
  neighbours city --from town.txt --window            a board of your own, in the window";

#[derive(Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true, next_help_heading = "The city")]
pub(super) struct CityArguments {
    /// Houses along each side, or WIDTHxHEIGHT [default: 50]
    #[arg(long, value_name = "N|WxH")]
    size: Option<Size>,

    /// The share of houses that are empty
    #[arg(long, value_name = "SHARE", default_value = "20")]
    empty: Share,

    /// The ratio of two to six colours: R, G, B, Y, P and O
    #[arg(long, value_name = "A:B[:C...]", default_value = "1:1")]
    mix: Mix,

    /// The least share of neighbours that a resident wants alike
    #[arg(long, value_name = "SHARE", default_value = "30")]
    threshold: Share,

    /// The least number of neighbours that a resident wants alike
    #[arg(long, value_name = "N", default_value = "1")]
    min_alike: u8,

    /// torus (opposite edges are joined) or walls
    #[arg(long, default_value = "torus")]
    edges: Edges,

    /// moore (8 houses), von-neumann (4), cross (8), diamond (12) or square (24)
    #[arg(long, alias = "neighborhood", value_name = "NAME", default_value = "moore")]
    neighbourhood: Neighbourhood,

    /// Start from the board in a text file, or in standard input for -
    #[arg(long, value_name = "FILE", conflicts_with_all = ["empty", "mix"])]
    from: Option<PathBuf>,

    #[command(flatten)]
    run: RunFlags,
}

pub(super) fn run(arguments: CityArguments) -> anyhow::Result<()> {
    let wants_window = arguments.run.wants_window()?;
    let settings = arguments.settings()?;
    if wants_window {
        arguments.run.report_seed(settings.seed);
        return open::window(Opening::City(settings), &arguments.run.window_flags, arguments.run.steps);
    }
    arguments.run.run_in_terminal(|| {
        arguments.run.report_seed(settings.seed);
        CityRun::start(settings, arguments.from.clone())
    })
}

/// What plain `neighbours` does when it cannot open a window.
pub(super) fn print_classic(seed: u64) -> anyhow::Result<()> {
    RunFlags::default().run_in_terminal(|| CityRun::start(CitySettings::classic(seed), None))
}

impl CityArguments {
    fn settings(&self) -> anyhow::Result<CitySettings> {
        let mut settings = CitySettings::classic(self.run.seed());
        settings.size = self.size.unwrap_or(settings.size);
        settings.empty = self.empty;
        settings.mix = self.mix.clone();
        settings.rule.threshold = self.threshold;
        settings.rule.min_alike = self.min_alike;
        settings.edges = self.edges;
        settings.neighbourhood = self.neighbourhood;
        if self.size.is_some() {
            settings.check().map_err(blame_flag)?;
        }
        settings.start = self.from.as_deref().map(|path| read_map(path, self.size)).transpose()?;

        match (settings.check(), &self.from) {
            (Err(error @ CityError::TorusTooNarrow(..)), Some(path)) => {
                Err(error).context(path.display().to_string())
            }
            (checked, _) => checked.map(|()| settings).map_err(blame_flag),
        }
    }
}

fn blame_flag(error: CityError) -> anyhow::Error {
    let flag = match error {
        CityError::OpenEdges => "--edges",
        CityError::MinAlikeTooHigh(..) => "--min-alike",
        _ => "--size",
    };
    bad_usage(format!("{flag}: {error}"))
}

fn read_map(path: &Path, size: Option<Size>) -> anyhow::Result<CityMap> {
    let city = read_city(&read_text(path)?, size).with_context(|| path.display().to_string())?;
    note_all(path, city.notes);
    Ok(city.map)
}

struct CityRun {
    city: City,
    commentary: Commentary,
    settings: CitySettings,
    from: Option<PathBuf>,
}

impl CityRun {
    fn start(settings: CitySettings, from: Option<PathBuf>) -> anyhow::Result<Self> {
        let city = City::set_up(&settings)?;
        Ok(Self { commentary: Commentary::begin(&city), city, settings, from })
    }
}

impl Model for CityRun {
    const NAME: &str = "city";
    const DEFAULT_STEPS: u64 = 10;
    const DEFAULT_PRINTS: &[u64] = &[0, 2, 10];
    const WATCH_SPEED: f64 = 4.0;

    fn step(&self) -> u64 {
        self.city.steps_made()
    }

    fn advance(&mut self, most: u64) -> anyhow::Result<()> {
        let measures = self.city.measures();
        self.city.run(if measures.is_settled() || measures.is_stuck() { most } else { 1 })?;
        self.commentary.observe(&self.city);
        Ok(())
    }

    fn area(&self) -> CellRect {
        self.city.houses().size().into()
    }

    fn glyph(&self, house: Position) -> Glyph {
        let colour = self.city.houses().colour_at(house);
        Glyph {
            letter: colour.map_or(' ', Colour::letter),
            paint: colour.map(|colour| Palette::default().paint(colour)),
        }
    }

    fn figures(&self) -> Vec<(&'static str, Figure)> {
        let measures = self.city.measures();
        vec![
            ("happy_share", Figure::Share(measures.happy_share())),
            ("similarity", Figure::Share(measures.similarity)),
            ("moves", Figure::Count(measures.moves)),
        ]
    }

    fn status(&self) -> String {
        let measures = self.city.measures();
        let alike =
            measures.similarity.map(|share| format!("{} alike  ", percent(share, 0))).unwrap_or_default();
        match self.commentary.settled_at() {
            Some(step) => format!("{alike}settled at step {step}"),
            None if measures.is_stuck() => {
                format!("{alike}{} unhappy, but no empty house", count(measures.unhappy))
            }
            None => format!("{alike}{} unhappy", count(measures.unhappy)),
        }
    }

    fn comment(&self) -> String {
        self.commentary.to_string()
    }

    fn caveat(&self) -> Option<String> {
        self.city.measures().is_stuck().then(|| "Nobody can move: there is no empty house.".into())
    }

    fn settings(&self) -> Value {
        let settings = &self.settings;
        let shuffled = settings.start.is_none().then_some(settings);
        json!({
            "width": settings.board_size().width(),
            "height": settings.board_size().height(),
            "empty": shuffled.map(|settings| settings.empty.fraction()),
            "mix": shuffled.map(|settings| settings.mix.parts()),
            "from": self.from.as_ref().map(|path| path.to_string_lossy()),
            "threshold": settings.rule.threshold.fraction(),
            "min_alike": settings.rule.min_alike,
            "edges": settings.edges.name(),
            "neighbourhood": settings.neighbourhood.name(),
            "seed": settings.seed,
        })
    }

    fn outcome(&self) -> Map<String, Value> {
        let measures = self.city.measures();
        Map::from_iter([
            ("residents".into(), measures.residents.into()),
            ("unhappy".into(), measures.unhappy.into()),
            ("chance_similarity".into(), Figure::Share(measures.chance_similarity).to_json()),
            ("total_moves".into(), self.commentary.total_moves().into()),
            ("settled_at".into(), self.commentary.settled_at().into()),
        ])
    }
}
