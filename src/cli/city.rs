//! `neighbours city`.

use std::path::PathBuf;

use clap::Args;
use serde_json::{Map, Value, json};

use super::{
    additions::{AdditionFlags, Gauges, catalogue},
    city_flags::CityFlags,
    model::{Figure, Glyph, Model},
    run_flags::RunFlags,
};
use crate::{
    behaviour::{Extensions, Roster},
    city::{City, CitySettings, CityStep, Commentary},
    grid::{CellRect, Colour, Position},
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
  neighbours city --with nearest --measure freeman    movers who look first, and a further measure
  neighbours city --from town.txt --window            a board of your own, in the window";

#[derive(Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
pub(super) struct CityArguments {
    #[command(flatten)]
    city: CityFlags,
    #[command(flatten)]
    additions: AdditionFlags,
    #[command(flatten)]
    run: RunFlags,
}

pub(super) fn run(arguments: CityArguments, extensions: &Extensions) -> anyhow::Result<()> {
    let CityArguments { city, additions, run } = arguments;
    let wants_window = run.wants_window()?;
    let catalogue = catalogue::<CityStep>(extensions);
    additions.check(&catalogue)?;
    let settings =
        CitySettings { behaviours: additions.behaviours.clone(), ..CitySettings::classic(run.seed()) };
    let settings = city.over(settings)?;
    city.check(&settings)?;
    let populations = settings.first_populations();
    let gauges = additions.gauges(&catalogue, |colour| populations[colour.index()] > 0)?;
    if wants_window {
        run.report_seed(settings.seed);
        return run.open_window(Opening::City(settings), (additions, gauges), extensions);
    }
    run.run_in_terminal(|| {
        run.report_seed(settings.seed);
        CityRun::start(settings, city.from, gauges, extensions)
    })
}

/// What plain `neighbours` does when it cannot open a window.
pub(super) fn print_classic(seed: u64, extensions: &Extensions) -> anyhow::Result<()> {
    let gauges = AdditionFlags::default().gauges(&catalogue::<CityStep>(extensions), |_| true)?;
    RunFlags::default()
        .run_in_terminal(|| CityRun::start(CitySettings::classic(seed), None, gauges, extensions))
}

struct CityRun {
    city: City,
    commentary: Commentary,
    gauges: Gauges,
    settings: CitySettings,
    from: Option<PathBuf>,
}

impl CityRun {
    fn start(
        settings: CitySettings,
        from: Option<PathBuf>,
        gauges: Gauges,
        extensions: &Extensions,
    ) -> anyhow::Result<Self> {
        let city = City::with_plugins(extensions.clone(), &settings)?;
        Ok(Self { commentary: Commentary::begin(&city), city, gauges, settings, from })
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
        self.city.run(if self.city.is_at_rest() { most } else { 1 })?;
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

    fn take_measures(&mut self) -> anyhow::Result<()> {
        self.gauges.take::<CityStep>(self.city.world_for_measures())
    }

    fn gauges(&self) -> &Gauges {
        &self.gauges
    }

    fn status(&self) -> String {
        let measures = self.city.measures();
        let alike =
            measures.similarity.map(|share| format!("{} alike  ", percent(share, 0))).unwrap_or_default();
        match self.commentary.settled_at() {
            Some(step) => format!("{alike}settled at step {step}"),
            None if measures.is_stuck() && self.city.is_at_rest() => {
                format!("{alike}{} unhappy, but no empty house", count(measures.unhappy))
            }
            None => format!("{alike}{} unhappy", count(measures.unhappy)),
        }
    }

    fn comment(&self) -> String {
        self.commentary.to_string()
    }

    fn caveat(&self) -> Option<String> {
        (self.city.measures().is_stuck() && self.city.is_at_rest())
            .then(|| "Nobody can move: there is no empty house.".into())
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
            "with": self.city.world().resource::<Roster<CityStep>>().spellings(),
            "block": settings.block,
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
