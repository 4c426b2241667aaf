//! The whole program. This folder alone lists the built-in models, their commands and their tabs.

#[cfg(not(target_family = "wasm"))]
mod commands;
pub(crate) mod files;
#[cfg(test)]
#[cfg(feature = "window")]
mod language_tests;
#[cfg(test)]
#[cfg(feature = "window")]
mod link_tests;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod open;
#[cfg(target_family = "wasm")]
mod page;
mod scenes;
#[cfg(feature = "window")]
mod tabs;
#[cfg(not(target_family = "wasm"))]
mod terminal;

use std::process::ExitCode;

use bevy::prelude::*;

use crate::{
    behaviour::Extensions,
    city::CityModel,
    cli::Program,
    grid::world_with,
    life::{LifeModel, SurvivalModel},
    model::ModelApp,
};

/// Runs the whole program on this process's arguments.
///
/// The exit code is 2 for a bad command line and 1 for any other failure.
///
/// Ctrl-C, SIGTERM and SIGHUP end it tidily, with 128 plus the signal's number. A signal that is ignored,
/// or that the program has given a handler before this call, is left alone.
pub fn run() -> ExitCode {
    run_extended(Extensions::default())
}

/// Runs the whole program, window and all, with the models, behaviours and measures that `plugin` registers.
///
/// The plugin is built once for every world that the program makes, such as one for each thread of a
/// sweep. Only the window's world has a renderer, or runs `Startup` and `Update`.
///
/// ```no_run
/// use neighbours::prelude::*;
///
/// fn main() -> ExitCode {
///     neighbours::run_with(|app: &mut App| {
///         app.add_behaviour(
///             Behaviour::city("motorway", "Nobody likes to live along the top")
///                 .condition("it is too noisy here", |In(question): In<Question>| question.house.y > 2),
///         );
///     })
/// }
/// ```
pub fn run_with(plugin: impl Plugin) -> ExitCode {
    run_extended(Extensions::new(plugin))
}

pub(crate) fn with_every_model(extensions: Extensions) -> Program {
    let built_in = |app: &mut App| _ = app.add_model(CityModel).add_model(LifeModel).add_model(SurvivalModel);
    Program { world: world_with((built_in, extensions.clone())), extensions }
}

fn run_extended(extensions: Extensions) -> ExitCode {
    #[cfg(target_family = "wasm")]
    return page::run(|| with_every_model(extensions));
    #[cfg(not(target_family = "wasm"))]
    terminal::run(with_every_model(extensions))
}
