//! The command line.

pub(crate) mod additions;
mod messages;
pub(crate) mod no_effect;
pub(crate) mod open;
pub(crate) mod output;
mod pictures;
mod plan;
mod report;
pub(crate) mod run;
pub(crate) mod run_flags;
pub(crate) mod saved;
mod standard;
mod sweep;
mod watch;

pub(crate) use messages::{BadUsage, bad_usage, is_closed_pipe, note, note_all};
use std::{
    io::{self, Write},
    path::Path,
    process::ExitCode,
};

use bevy::{app::Plugin, ecs::world::World};
use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};
use clap_complete::Shell;

use crate::{
    behaviour::Extensions,
    exhibit::ENGLISH,
    model::Models,
    models::empty_world,
    platform::shutdown::{Shutdown, signal_status},
    scenes::named_scenes,
};

const EXAMPLES: &str = "\
Examples:
  neighbours                           the window, on the classic city
  neighbours gun.rle                   the window, on a pattern, a city or a saved world
  neighbours --scene city-choosy       the window, on a named scene
  neighbours city                      the classroom exercise, in the terminal
  neighbours life glider --watch       a Life pattern, animated in the terminal
  neighbours census                    the fate of all 65,536 patterns of 4x4
  neighbours city --with nearest       the city with a behaviour switched on
  neighbours sweep --vary empty=5,50   many runs at each setting, and their means
  neighbours city --help               a command's flags, with more examples";

/// What simple rules about neighbours do to a whole population.
///
/// With no command, this opens the window.
#[derive(Parser)]
#[command(name = "neighbours", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true, max_term_width = 100)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    open: open::OpenArguments,
}

#[derive(Subcommand)]
enum Command {
    /// Run Schelling's segregation city
    City(city::CityArguments),
    /// Run Conway's Life, or a variant of it
    Life(life::LifeArguments),
    /// Run Survival, which is Life one cell at a time
    Survival(survival::SurvivalArguments),
    /// Count the fates of every small Life pattern
    Census(census::CensusArguments),
    /// Run a model many times over a range of settings
    Sweep(sweep::SweepArguments),
    /// List the behaviours and measures that --with and --measure take
    #[command(alias = "behaviors")]
    Behaviours,
    /// List the library of Life patterns
    Patterns,
    /// List the names that --scene takes
    Scenes,
    /// Print the words of the story, to edit or translate for --text
    StoryText,
    /// Print a script that has a shell complete commands and flags
    Completions { shell: Shell },
}

/// Runs the whole program on this process's arguments.
///
/// The exit code is 2 for a bad command line and 1 for any other failure.
///
/// Ctrl-C, SIGTERM and SIGHUP end it tidily, with 128 plus the signal's number. A signal that is ignored,
/// or that the program has given a handler before this call, is left alone.
pub fn run() -> ExitCode {
    run_extended(&Extensions::default())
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
    run_extended(&Extensions::new(plugin))
}

fn run_extended(extensions: &Extensions) -> ExitCode {
    let world = empty_world(extensions);
    let matches = command(&world).get_matches();
    let shutdown = Shutdown::install(watch::give_back_terminal);
    let outcome = obey(&matches, &world, extensions);
    drop(shutdown);
    let status = match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            note(format_args!("error: {error:#}"));
            ExitCode::from(if error.is::<BadUsage>() { 2 } else { 1 })
        }
    };
    signal_status().map_or(status, ExitCode::from)
}

/// The command line of a program that has the models of `world`.
fn command(world: &World) -> clap::Command {
    let standard = world.resource::<Models>().0.iter().filter(|model| model.is_standard());
    let subcommands = standard.map(|&model| standard::command(model, model.catalogue(world)));
    Arguments::command()
        .subcommands(subcommands)
        .mut_subcommand("sweep", |it| sweep::with_model_flags(it, world))
}

fn obey(matches: &ArgMatches, world: &World, extensions: &Extensions) -> anyhow::Result<()> {
    let (name, own_matches) = matches.subcommand().unwrap_or(("", matches));
    let models = world.resource::<Models>();
    if let Some(model) = models.named(name).ok().filter(|model| model.is_standard()) {
        return standard::run(model, own_matches, extensions);
    }
    let arguments = Arguments::from_arg_matches(matches)?;
    match arguments.command {
        None => open::run(arguments.open, models, extensions),
        Some(Command::City(arguments)) => city::run(arguments, extensions),
        Some(Command::Life(arguments)) => life::run(arguments, extensions),
        Some(Command::Survival(arguments)) => survival::run(arguments, extensions),
        Some(Command::Census(arguments)) => census::run(arguments, extensions),
        Some(Command::Sweep(arguments)) => sweep::run(arguments, own_matches, world, extensions),
        Some(Command::Behaviours) => additions::list(extensions),
        Some(Command::Patterns) => life::list_patterns(),
        Some(Command::Scenes) => list_scenes(),
        Some(Command::Completions { shell }) => print_completions(shell, command(world)),
        Some(Command::StoryText) => io::stdout().write_all(ENGLISH.as_bytes()).map_err(Into::into),
    }
}

fn list_scenes() -> anyhow::Result<()> {
    let mut out = io::stdout().lock();
    Ok(named_scenes().try_for_each(|(name, _)| writeln!(out, "{name}"))?)
}

fn print_completions(shell: Shell, mut command: clap::Command) -> anyhow::Result<()> {
    // A user's program has a name of its own.
    let program = std::env::args_os().next().unwrap_or_default();
    let name = Path::new(&program).file_stem().and_then(|name| name.to_str()).unwrap_or("neighbours");
    // The generator panics if it cannot write.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, name, &mut script);
    Ok(io::stdout().write_all(&script)?)
}
