//! Named starting points, for `--scene` and the window's menus.

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use crate::{
    behaviour::Choice,
    census::CensusSettings,
    city::{
        CITY, CitySettings, Mix,
        formats::{looks_like_city, read_city},
    },
    exhibit::{self, Place, Script},
    formats::{SavedWorld, read_world},
    grid::{Edges, Neighbourhood, Share, Size},
    lab::Setting,
    life::{
        Founders, LIFE, LifeSettings, SurvivalSettings,
        formats::{Overrides, library_pattern, read_pattern},
    },
    model::Setup,
    text::{CommandLine, FormatError, looks_like_world},
};

/// A model, and how it starts.
#[derive(Clone)]
pub(crate) enum Opening {
    City(CitySettings),
    Life(LifeSettings),
    Survival(SurvivalSettings),
    /// Life under several neighbourhoods at once. The settings have the first.
    Comparison(LifeSettings, Vec<Neighbourhood>),
    Census(CensusSettings),
    Lab(LabPlan),
    /// With the seed.
    Story(Place, u64),
    Saved(Box<SavedWorld>),
    /// Any model, by the names of its settings.
    Run(Setup),
}

/// A sweep for the window.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct LabPlan {
    pub(crate) base: Setup,
    /// One setting for a curve or two for a heat map, each with its values as `--vary` takes them.
    pub(crate) varied: Vec<(Setting, String)>,
    pub(crate) runs: u32,
    pub(crate) steps: u64,
}

impl LabPlan {
    pub(crate) fn classic(seed: u64) -> Self {
        let varied = vec![(Setting::Own("threshold"), "0..100:5".into())];
        Self { base: Setup::usual(CITY, seed), varied, runs: 20, steps: 200 }
    }
}

/// What the command line asks of the window, besides an [`Opening`].
#[derive(Default)]
pub(crate) struct Staging {
    /// How many steps to make before pausing.
    pub(crate) steps: Option<u64>,
    /// The beginning of a command that reads the same file in the same way.
    pub(crate) source: Option<CommandLine>,
    /// For Life or Survival. A city has its own among its settings.
    pub(crate) behaviours: Vec<Choice>,
    pub(crate) script: Script,
    /// For a kiosk, how long it waits for a visitor.
    pub(crate) patience: Option<Duration>,
    /// The measures to plot, by their places in the model's catalogue.
    pub(crate) measures: Vec<usize>,
}

/// A file as a command can name it from any folder. What came down a pipe cannot be read again.
pub(crate) fn source_file(path: Option<&Path>) -> Option<PathBuf> {
    let path = path.filter(|path| *path != Path::new("-"))?;
    if path.is_file() {
        std::path::absolute(path).ok()
    } else {
        library_pattern(path.to_str()?).map(|_| path.into())
    }
}

impl Opening {
    /// The beginning of a command that reads this from the file that it came from.
    pub(crate) fn source_in(&self, path: &Path) -> Option<CommandLine> {
        let name = match self {
            Self::City(_) => CITY.name(),
            Self::Saved(saved) => saved.model_name(),
            _ => LIFE.name(),
        };
        let line = CommandLine::new(name);
        let line = if name == LIFE.name() { line } else { line.word("--from") };
        Some(line.word(source_file(Some(path))?.display()))
    }

    /// The saved world, city or Life pattern in `text`, which is from `path`, and what its reader had to decide.
    pub(crate) fn read(text: &str, path: &Path, seed: u64) -> Result<(Self, Vec<String>), FormatError> {
        if looks_like_world(text) {
            return Ok((Self::Saved(read_world(text)?.into()), Vec::new()));
        }
        if !looks_like_city(text) {
            let (settings, notes) = read_pattern(text)?.into_life_settings(&Overrides::default())?;
            return Ok((Self::Life(LifeSettings { seed, ..settings }), notes));
        }
        let with_flags = || CommandLine::new("city").word("--window").flag("from", path.display());
        let city = read_city(text, None).map_err(|error| error.naming_command(with_flags()))?;
        let settings = CitySettings { start: Some(city.map), ..CitySettings::classic(seed) };
        settings.check().map_err(FormatError::whole)?;
        Ok((Self::City(settings), city.notes))
    }
}

pub(crate) struct Scene {
    pub(crate) name: &'static str,

    pub(crate) title: &'static str,
    /// Takes the seed.
    pub(crate) open: fn(u64) -> Opening,
}

pub(crate) const SCENES: &[Scene] = &[
    Scene { name: "city", title: "The classic city", open: |seed| city(seed, |_| ()) },
    Scene {
        name: "city-village",
        title: "A village to sort by hand",
        open: |seed| {
            city(seed, |city| {
                (city.size, city.edges, city.empty) = (square(10), Edges::Walls, Share::percent(30))
            })
        },
    },
    Scene {
        name: "city-choosy",
        title: "Asking for 70%",
        open: |seed| city(seed, |city| city.rule.threshold = Share::percent(70)),
    },
    Scene {
        name: "city-restless",
        title: "Asking for too much",
        open: |seed| city(seed, |city| city.rule.threshold = Share::percent(80)),
    },
    Scene {
        name: "city-minority",
        title: "A small minority",
        open: |seed| city(seed, |city| city.mix = mix(&[85, 15])),
    },
    Scene {
        name: "city-six-colours",
        title: "Six colours",
        open: |seed| city(seed, |city| city.mix = mix(&[1; 6])),
    },
    Scene {
        name: "city-want-mix",
        title: "Wanting a mix",
        open: |seed| {
            city(seed, |city| (city.rule.threshold, city.behaviours) = (Share::percent(10), with("want-mix")))
        },
    },
    Scene {
        name: "city-million",
        title: "A million houses",
        open: |seed| city(seed, |city| (city.size, city.rule.threshold) = (square(1000), Share::percent(70))),
    },
    Scene {
        name: "life",
        title: "Life from a random soup",
        open: |seed| Opening::Life(LifeSettings::classic(seed)),
    },
    Scene {
        name: "life-gun",
        title: "Gosper's glider gun",
        open: |seed| Opening::Life(pattern("gosper-gun", seed)),
    },
    Scene {
        name: "life-acorn",
        title: "Seven cells that take over",
        open: |seed| Opening::Life(pattern("acorn", seed)),
    },
    Scene {
        name: "life-compare",
        title: "One start, four neighbourhoods",
        open: |seed| {
            let others = vec![Neighbourhood::VonNeumann, Neighbourhood::Cross, Neighbourhood::Diamond];
            Opening::Comparison(LifeSettings { size: square(40), ..LifeSettings::classic(seed) }, others)
        },
    },
    Scene {
        name: "life-ocean",
        title: "Sixteen million cells",
        open: |seed| Opening::Life(LifeSettings { size: square(4096), ..LifeSettings::classic(seed) }),
    },
    Scene {
        name: "survival",
        title: "Survival: one cell at a time",
        open: |seed| Opening::Survival(SurvivalSettings::classic(seed)),
    },
    Scene {
        name: "survival-founders",
        title: "Five founders",
        open: |seed| {
            Opening::Survival(SurvivalSettings {
                size: square(6),
                founders: Founders::Count(5),
                ..SurvivalSettings::classic(seed)
            })
        },
    },
    Scene {
        name: "survival-maze",
        title: "A maze from a sparse start",
        open: |seed| {
            let founders = Founders::Share(Share::percent(2));
            Opening::Survival(SurvivalSettings {
                edges: Edges::Torus,
                founders,
                ..SurvivalSettings::classic(seed)
            })
        },
    },
    Scene {
        name: "census",
        title: "All 65,536 small patterns",
        open: |_| Opening::Census(CensusSettings::default()),
    },
    Scene {
        name: "lab",
        title: "The staircase and the collapse",
        open: |seed| Opening::Lab(LabPlan::classic(seed)),
    },
    Scene {
        name: "lab-heat-map",
        title: "Threshold against empty houses",
        open: |seed| {
            let varied = vec![
                (Setting::Own("threshold"), "0..100:5".into()),
                (Setting::Own("empty"), "5..60:5".into()),
            ];
            Opening::Lab(LabPlan { varied, runs: 3, ..LabPlan::classic(seed) })
        },
    },
];

/// Every name that `--scene` takes, and what it opens, given a seed.
pub(crate) fn named_scenes() -> impl Iterator<Item = (&'static str, Box<dyn Fn(u64) -> Opening>)> {
    let places = exhibit::SCENES.iter().enumerate().map(|(index, scene)| (scene.name, Place::Scene(index)));
    let story = [("story", Place::Contents)].into_iter().chain(places);
    let story = story.map(|(name, place)| (name, Box::new(move |seed| Opening::Story(place, seed)) as _));
    SCENES.iter().map(|scene| (scene.name, Box::new(scene.open) as _)).chain(story)
}

fn with(behaviour: &str) -> Vec<Choice> {
    behaviour.parse().into_iter().collect()
}

fn pattern(name: &str, seed: u64) -> LifeSettings {
    LifeSettings {
        seed,
        ..LifeSettings::open(library_pattern(name).map(|file| file.cells.clone()).unwrap_or_default())
    }
}

fn city(seed: u64, change: impl FnOnce(&mut CitySettings)) -> Opening {
    let mut settings = CitySettings::classic(seed);
    change(&mut settings);
    Opening::City(settings)
}

fn square(side: u32) -> Size {
    Size::new(side, side).unwrap_or(Size::CLASSIC)
}

fn mix(parts: &[u32]) -> Mix {
    Mix::new(parts).unwrap_or_default()
}
