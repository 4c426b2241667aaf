#![doc = include_str!("../README.md")]
#![cfg_attr(
    any(not(feature = "window"), target_family = "wasm"),
    allow(dead_code, reason = "the full build is the one that can tell")
)]
#![cfg_attr(target_family = "wasm", allow(unused_imports, reason = "the terminal uses them"))]

pub mod behaviour;
pub mod census;
pub mod city;
pub mod cli;
mod exhibit;
pub mod formats;
#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod fuzzing;
pub mod grid;
mod lab;
mod language;
pub mod life;
pub mod model;
mod program;

mod picture;
mod platform;
mod text;
#[cfg(feature = "window")]
mod window;
mod words;

/// Compiles and runs the examples in the manual.
#[cfg(doctest)]
#[doc = include_str!("../docs/life.md")]
struct Manual;

#[cfg(doctest)]
#[doc = include_str!("../docs/behaviours.md")]
struct Guide;

#[cfg(doctest)]
#[doc = include_str!("../docs/models.md")]
struct ModelGuide;

pub use bevy;
pub use cli::run_with;
pub use libm;
pub use rand;

/// What a program that runs or extends the models needs, Bevy's prelude included.
pub mod prelude {
    #[doc(no_inline)]
    pub use std::process::ExitCode;

    #[doc(no_inline)]
    pub use bevy::prelude::*;
    // Bevy's derives look for these names in a crate that does not depend on Bevy itself.
    #[doc(hidden)]
    pub use bevy::{ecs as bevy_ecs, reflect as bevy_reflect};

    pub use crate::{
        behaviour::{Behaviour, BehaviourApp, Choice, Dice, Measure, Newcomer, Places, TextFile},
        census::{Census, CensusSettings},
        city::{
            City, CityApp, CityClock, CityError, CityFounding, CityMap, CityMeasures, CityPlugin, CityRule,
            CitySet, CitySettings, CityStep, CitySurvey, Commentary, EmptyHouses, Happiness, Houses, Land,
            Lot, Mark, Metric, Mix, Mood, Mover, Moves, Neighbours, Preference, Question, Resident,
            ResidentId, ResidentsById, Search, Shuffle, Sign, SurveySet, UpdateOrder, Utility,
            WHERE_MOVERS_GO, Wish, Zone, found_city, step_city, survey_city,
        },
        grid::{
            CellRect, Colour, Edges, Neighbourhood, Position, Share, Size, fresh_seed, per_house::PerHouse,
        },
        life::{
            Age, Board, CellEntities, CellRule, CellState, EngineChoice, Fate, Founders, Life, LifeBoard,
            LifeCell, LifeError, LifePlugin, LifeRule, LifeSet, LifeSettings, LifeStep, Outcome, Pattern,
            Survival, SurvivalBoard, SurvivalCell, SurvivalSettings, SurvivalStep, mirror_board, start_board,
            step_board,
        },
        model::{AgentId, Definition, Model, ModelApp, ModelBuilder, PerCell, Simulation, Site},
    };
}
