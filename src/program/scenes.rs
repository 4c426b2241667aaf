//! Named starting points, for `--scene` and the window's menus.

use crate::{
    behaviour::Choice,
    census::CensusSettings,
    city::{CITY, CityMap, CitySettings, Land, Mix, Shuffle, Zone, sacramento},
    exhibit::{self, Place},
    grid::{Edges, Neighbourhood, Share, Size},
    lab::{LabPlan, Setting},
    life::{Founders, LifeSettings, SurvivalSettings, formats::library_pattern, model::Comparison},
    model::{Models, Opening, Scene, Setup},
};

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
        name: "city-river",
        title: "A river and a park",
        open: |seed| city(seed, |city| *city = river_town(seed)),
    },
    Scene {
        name: "city-sacramento",
        title: "Sacramento, from its census",
        open: |seed| sacramento(500, seed),
    },
    Scene {
        name: "city-sacramento-full",
        title: "All 1.8 million of its people",
        open: |seed| sacramento(1, seed),
    },
    Scene {
        name: "life",
        title: "Life from a random soup",
        open: |seed| Opening::from(LifeSettings::classic(seed)),
    },
    Scene {
        name: "life-gun",
        title: "Gosper's glider gun",
        open: |seed| Opening::from(pattern("gosper-gun", seed)),
    },
    Scene {
        name: "life-acorn",
        title: "Seven cells that take over",
        open: |seed| Opening::from(pattern("acorn", seed)),
    },
    Scene {
        name: "life-compare",
        title: "One start, four neighbourhoods",
        open: |seed| {
            let others = vec![Neighbourhood::VonNeumann, Neighbourhood::Cross, Neighbourhood::Diamond];
            Opening::from(Comparison(
                LifeSettings { size: square(40), ..LifeSettings::classic(seed) },
                others,
            ))
        },
    },
    Scene {
        name: "life-ocean",
        title: "Sixteen million cells",
        open: |seed| Opening::from(LifeSettings { size: square(4096), ..LifeSettings::classic(seed) }),
    },
    Scene {
        name: "survival",
        title: "Survival: one cell at a time",
        open: |seed| Opening::from(SurvivalSettings::classic(seed)),
    },
    Scene {
        name: "survival-founders",
        title: "Five founders",
        open: |seed| {
            Opening::from(SurvivalSettings {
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
            Opening::from(SurvivalSettings {
                edges: Edges::Torus,
                founders,
                ..SurvivalSettings::classic(seed)
            })
        },
    },
    Scene {
        name: "census",
        title: "All 65,536 small patterns",
        open: |_| Opening::from(CensusSettings::default()),
    },
    Scene { name: "lab", title: "The staircase and the collapse", open: |seed| threshold_sweep(seed).into() },
    Scene {
        name: "lab-heat-map",
        title: "Threshold against empty houses",
        open: |seed| {
            let varied = vec![
                (Setting::Own("threshold"), "0..100:5".into()),
                (Setting::Own("empty"), "5..60:5".into()),
            ];
            Opening::from(LabPlan { varied, runs: 3, ..threshold_sweep(seed) })
        },
    },
];

/// Every name that `--scene` takes, and what it opens, given a seed.
pub(crate) fn named_scenes() -> impl Iterator<Item = (String, Box<dyn Fn(u64) -> Opening>)> {
    let places = exhibit::built_in_scenes()
        .into_iter()
        .enumerate()
        .map(|(index, scene)| (scene.name, Place::Scene(index)));
    let story =
        [("story".into(), Place::Contents), ("planner".into(), Place::Levels)].into_iter().chain(places);
    let story = story.map(|(name, place)| (name, Box::new(move |seed| place.opening(seed)) as _));
    SCENES.iter().map(|scene| (scene.name.into(), Box::new(scene.open) as _)).chain(story)
}

fn threshold_sweep(seed: u64) -> LabPlan {
    LabPlan::over(CITY, "threshold", "0..100:5", seed)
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
    Opening::from(settings)
}

/// A town on a winding river, with four zones on each bank and one on an island.
fn river_town(seed: u64) -> CitySettings {
    let mut settings =
        CitySettings { edges: Edges::Walls, shuffle: Shuffle::Everywhere, ..CitySettings::classic(seed) };
    let Ok(mut map) = CityMap::empty(square(44)) else { return settings };
    for cell in map.size().positions() {
        let (x, y) = (f64::from(cell.x), f64::from(cell.y));
        let from = |across: f64, down: f64| libm::hypot(x - across, y - down);
        let (off_stream, off_island) = (x - 22.0 - 6.0 * libm::sin((y - 21.0) / 6.5), from(22.0, 21.0));
        let (land, zone) = match () {
            () if from(21.5, 21.5) > 26.0 => (Land::Outside, 0),
            () if off_island < 5.2 => (Land::Housing, 1),
            () if off_island < 7.4 || off_stream.abs() < 1.7 => (Land::Water, 0),
            () if from(8.0, 31.0) < 4.4 || from(35.0, 10.0) < 3.6 || from(38.0, 13.0) < 2.6 => {
                (Land::Park, 0)
            }
            () => (Land::Housing, 2 + 2 * (cell.y / 11) as u16 + u16::from(off_stream > 0.0)),
        };
        _ = map.set_land(cell, land).and(map.set_zone(cell, Zone::new(zone)));
    }
    settings.rule.threshold = Share::percent(50);
    settings.start = Some(map.peopled(settings.empty, &settings.mix));
    settings
}

fn square(side: u32) -> Size {
    Size::new(side, side).unwrap_or(Size::CLASSIC)
}

fn mix(parts: &[u32]) -> Mix {
    Mix::new(parts).unwrap_or_default()
}

pub(crate) fn open_scene(name: &str, seed: u64) -> Option<Opening> {
    named_scenes().find(|scene| scene.0 == name).map(|scene| scene.1(seed))
}

/// What opens when nothing is asked for. A program that has a model of its own is run for that model's sake.
pub(crate) fn usual_opening(models: &Models, seed: u64) -> Opening {
    match models.0.iter().find(|model| model.is_standard()) {
        Some(&model) => Opening::Run(model, Setup::usual(seed)),
        None => CitySettings::classic(seed).into(),
    }
}
