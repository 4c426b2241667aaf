//! Named starting points, for `--scene` and the window's menus.

use crate::{
    city::{CitySettings, Mix},
    grid::{Edges, Share, Size},
};

/// A model, and how it starts.
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "window"), expect(dead_code, reason = "only the window opens one"))]
pub(crate) enum Opening {
    City(CitySettings),
}

pub(crate) struct Scene {
    pub(crate) name: &'static str,
    #[cfg_attr(not(feature = "window"), expect(dead_code, reason = "only menus show it"))]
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
        name: "city-million",
        title: "A million houses",
        open: |seed| city(seed, |city| (city.size, city.rule.threshold) = (square(1000), Share::percent(70))),
    },
];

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
