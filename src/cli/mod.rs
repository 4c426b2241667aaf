//! The command line.

mod census;
mod city;
mod life;
mod model;
mod open;
mod report;
mod run_flags;
mod survival;
mod watch;

use std::{
    fmt::Display,
    io::{self, Write},
    path::Path,
    process::ExitCode,
};

use clap::{Parser, Subcommand};

use crate::scenes::SCENES;

const EXAMPLES: &str = "\
Examples:
  neighbours                           the window, on the classic city
  neighbours gun.rle                   the window, on a pattern or a city
  neighbours --scene city-choosy       the window, on a named scene
  neighbours city                      the classroom exercise, in the terminal
  neighbours life glider --watch       a Life pattern, animated in the terminal
  neighbours census                    the fate of all 65,536 patterns of 4x4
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
    /// List the library of Life patterns
    Patterns,
    /// List the names that --scene takes
    Scenes,
}

/// Runs the whole program on this process's arguments.
///
/// The exit code is 2 for a bad command line and 1 for any other failure.
pub fn run() -> ExitCode {
    let arguments = Arguments::parse();
    let outcome = match arguments.command {
        None => open::run(arguments.open),
        Some(Command::City(arguments)) => city::run(arguments),
        Some(Command::Life(arguments)) => life::run(arguments),
        Some(Command::Survival(arguments)) => survival::run(arguments),
        Some(Command::Census(arguments)) => census::run(arguments),
        Some(Command::Patterns) => life::list_patterns(),
        Some(Command::Scenes) => list_scenes(),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            note(format_args!("error: {error:#}"));
            ExitCode::from(if error.is::<BadUsage>() { 2 } else { 1 })
        }
    }
}

fn list_scenes() -> anyhow::Result<()> {
    let mut out = io::stdout().lock();
    Ok(SCENES.iter().try_for_each(|scene| writeln!(out, "{}", scene.name))?)
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error
        .chain()
        .filter_map(|cause| cause.downcast_ref::<io::Error>())
        .any(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// Flags that are each well formed, but do not go together.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct BadUsage(String);

fn bad_usage(message: impl ToString) -> anyhow::Error {
    BadUsage(message.to_string()).into()
}

/// Tells the user something that is not a result. Unlike `eprintln!`, it cannot panic.
fn note(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

/// Passes on what a reader had to decide about a file.
fn note_all(path: &Path, remarks: Vec<String>) {
    remarks.iter().for_each(|remark| note(format_args!("{}: {remark}", path.display())));
}
