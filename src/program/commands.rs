//! Every subcommand, and which code obeys it.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};
use clap_complete::Shell;

use super::{open, scenes::named_scenes};
use crate::{
    census::{
        command::CensusArguments,
        {self},
    },
    city::{
        command::CityArguments,
        sweep_flags::CitySweepFlags,
        {self},
    },
    cli::{
        Next, Program, additions, standard,
        sweep::{self, SweepArguments},
    },
    exhibit::{
        Script,
        command::{ClassArguments, print_lesson, report_class},
        story_text,
    },
    language::Language,
    life::{
        command::LifeArguments,
        objects::command::IdentifyArguments,
        survival::{
            command::SurvivalArguments,
            {self},
        },
        {self},
    },
};

const EXAMPLES: &str = "\
Examples:
  neighbours                           the window, on the classic city
  neighbours gun.rle                   the window, on a pattern, a city or a saved world
  neighbours --scene city-choosy       the window, on a named scene
  neighbours city                      the classroom exercise, in the terminal
  neighbours life glider --watch       a Life pattern, animated in the terminal
  neighbours identify xq4_153          what a pattern is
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
    City(Box<CityArguments>),
    /// Run Conway's Life, or a variant of it
    Life(LifeArguments),
    /// Run Survival, which is Life one cell at a time
    Survival(SurvivalArguments),
    /// Say what a Life pattern is, or what it ends as
    Identify(IdentifyArguments),
    /// Count the fates of every small Life pattern
    Census(CensusArguments),
    /// Run a model many times over a range of settings
    Sweep(SweepArguments),
    /// List the behaviours and measures that --with and --measure take
    #[command(alias = "behaviors")]
    Behaviours,
    /// List the library of Life patterns
    Patterns,
    /// List the names that --scene takes
    Scenes,
    /// Print the words of the story, to edit or translate for --text
    StoryText {
        /// The language to start from: en, fr, es or de
        #[arg(long, value_name = "CODE", default_value = "en")]
        language: Language,
    },
    /// Print a lesson to change, or check one
    Lesson {
        /// A lesson to check, whose chapters are then listed
        file: Option<PathBuf>,
    },
    /// Show a class's guesses beside the truth, from their result codes
    Class(ClassArguments),
    /// Print a script that has a shell complete commands and flags
    Completions { shell: Shell },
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

pub(super) fn command(program: &Program) -> clap::Command {
    let standard = program.models().0.iter().filter(|model| model.is_standard());
    Arguments::command()
        .subcommands(standard.map(|&model| standard::command(model, program.catalogue(model))))
        .mut_subcommand("sweep", |it| sweep::with_model_flags(it, &CitySweepFlags, program))
}

pub(super) fn obey(matches: &ArgMatches, program: &Program) -> anyhow::Result<()> {
    let (name, own_matches) = matches.subcommand().unwrap_or(("", matches));
    let next = if let Some(model) = program.models().named(name).ok().filter(|model| model.is_standard()) {
        standard::run(model, own_matches, program)?
    } else {
        let arguments = Arguments::from_arg_matches(matches)?;
        match arguments.command {
            Some(Command::City(arguments)) => city::command::run(*arguments, program)?,
            Some(Command::Life(arguments)) => life::command::run(arguments, program)?,
            Some(Command::Survival(arguments)) => survival::command::run(arguments, program)?,
            Some(Command::Identify(arguments)) => return life::objects::command::run(arguments, program),
            Some(Command::Census(arguments)) => census::command::run(arguments)?,
            Some(Command::Sweep(arguments)) => {
                return sweep::run(arguments, own_matches, &CitySweepFlags, program);
            }
            Some(Command::Behaviours) => return additions::list(program),
            Some(Command::Patterns) => return life::command::list_patterns(),
            Some(Command::Scenes) => return list_scenes(),
            Some(Command::Completions { shell }) => return print_completions(shell, command(program)),
            Some(Command::StoryText { language }) => {
                return Ok(io::stdout().write_all(story_text(language).as_bytes())?);
            }
            Some(Command::Lesson { file }) => return print_lesson(file.as_deref()),
            Some(Command::Class(arguments)) => return report_class(arguments),
            None => return open::run(arguments.open, program),
        }
    };
    match next {
        Next::Exit => Ok(()),
        Next::Window(launch) => {
            open::window(*launch, (Script::default(), crate::grid::fresh_seed()), program)
        }
    }
}
