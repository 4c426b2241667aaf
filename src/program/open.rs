//! `neighbours` with no command: the window.

use std::{
    num::NonZeroU32,
    path::{Path, PathBuf},
};

use anyhow::{Context, anyhow};
use clap::Args;

use super::{
    files::read_opening,
    scenes::{open_scene, usual_opening},
};
use crate::{
    city::{CITY, command::print_classic, geography::looks_like_map},
    cli::{Launch, Program, WindowFlags, bad_usage, no_effect::no_effect, note, note_all},
    exhibit::{LessonOpening, Place, Script, command::read_lesson},
    grid::fresh_seed,
    life::formats::{library_pattern, looks_like_apgcode, read_pattern},
    model::{Opening, RunOptions},
    text::{CommandLine, Link, looks_like_world, read_text},
};

#[derive(Args)]
pub(crate) struct OpenArguments {
    /// A Life pattern, a city, a lesson, a saved world or a link to open in the window
    file: Option<PathBuf>,

    /// Open on a named scene; `neighbours scenes` lists them
    #[arg(long, value_name = "NAME", conflicts_with = "file")]
    scene: Option<String>,

    /// Seed for all randomness [default: a fresh one, which the window shows]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Show only the story and the challenges, full screen, with no way out but Ctrl+Alt+Shift+Q
    #[arg(long, conflicts_with = "file")]
    kiosk: bool,

    /// How long a kiosk waits for a visitor before it starts over [default: 90]
    #[arg(long, value_name = "SECONDS", requires = "kiosk")]
    idle: Option<NonZeroU32>,

    /// Take the story's words from this file; `neighbours story-text` prints one to change
    #[arg(long, value_name = "FILE")]
    text: Option<PathBuf>,

    /// Open this lesson in place of the usual story; `neighbours lesson` prints one to change
    #[arg(long, value_name = "FILE", conflicts_with = "file")]
    lesson: Option<PathBuf>,

    #[command(flatten)]
    window: WindowFlags,
}

pub(crate) fn run(arguments: OpenArguments, program: &Program) -> anyhow::Result<()> {
    let seed = arguments.seed.unwrap_or_else(fresh_seed);
    let address = arguments.file.as_deref().and_then(Path::to_str).filter(|text| Link::is_address(text));
    let link = address.map(Link::read).transpose().map_err(|cause| anyhow!(Link::refusal(cause)))?;
    if link.is_some() && arguments.seed.is_some() {
        return Err(no_effect("--seed", "a link has its own").refuse());
    }
    let opening = match (&arguments.file, &arguments.scene) {
        _ if let Some(path) = &arguments.lesson => open_lesson(path, &arguments, seed)?,
        (Some(path), _) if link.is_none() => {
            let opening = open_file(path, seed, program)?;
            match opening.clone().into_own::<LessonOpening>() {
                Ok(lesson) if arguments.seed.is_some() => LessonOpening { seed, ..lesson }.into(),
                _ => opening,
            }
        }
        (None, Some(name)) => open_scene(name, seed).ok_or_else(|| {
            bad_usage(format!("--scene: there is no scene {name:?}; `neighbours scenes` lists them"))
        })?,
        (None, None) if arguments.kiosk => Place::Attract.opening(seed),
        (None, None) if arguments.text.is_some() => Place::Contents.opening(seed),
        _ => usual_opening(program.models(), seed),
    };
    if arguments.kiosk && opening.tab() != "story" {
        return Err(bad_usage("--scene: a kiosk shows only the scenes of the story and the challenges"));
    }
    let read_script =
        |path: &Path| Script::read(&read_text(path)?).with_context(|| path.display().to_string());
    let script = arguments.text.as_deref().map(read_script).transpose()?.unwrap_or_default();
    let kiosk = arguments.kiosk.then(|| Launch::patience(arguments.idle));
    let asked_for_window = opening.tab() != CITY.name()
        || arguments.file.is_some()
        || arguments.scene.is_some()
        || arguments.window.any();
    if arguments.seed.is_some() && matches!(opening, Opening::Saved(_)) {
        return Err(bad_usage(
            "--seed: a saved world has its own; give another to its model's command, with --window",
        ));
    }
    let source = arguments.file.as_deref().and_then(|path| opening.source_in(path, program.models()));
    let options = RunOptions { source, ..RunOptions::default() };
    window(Launch { opening, link, options, flags: arguments.window, kiosk }, (script, seed), program)
        .or_else(|error| match error.downcast_ref::<NoWindow>() {
            Some(NoWindow(obstacle)) if !asked_for_window => {
                note(format_args!(
                    "No window, because {obstacle}. Here is `neighbours city --seed {seed}` instead."
                ));
                print_classic(seed, program).map(drop)
            }
            _ => Err(error),
        })
}

fn open_lesson(path: &Path, arguments: &OpenArguments, seed: u64) -> anyhow::Result<Opening> {
    let lesson = read_lesson(path)?;
    if let Some(name) = arguments.scene.as_ref().filter(|name| !lesson.has_scene(name)) {
        let listing = CommandLine::new("lesson").word(path.display());
        return Err(bad_usage(format!(
            "--scene: the lesson has no chapter {name:?}; `{listing}` lists them"
        )));
    }
    let seed = arguments.seed.or(lesson.seed).unwrap_or(seed);
    Ok(lesson.opening(seed, arguments.scene.clone()))
}

fn open_file(path: &Path, seed: u64, program: &Program) -> anyhow::Result<Opening> {
    if let Some(word) =
        path.to_str().filter(|word| !path.exists() && !word.contains(['.', '/', '\\']) && *word != "-")
    {
        if looks_like_apgcode(word) {
            return Ok(Opening::from(read_pattern(word)?.life_settings()?));
        }
        let file = library_pattern(word).ok_or_else(|| {
            bad_usage(format!(
                "{word} is neither a file nor a command; `neighbours --help` lists the commands"
            ))
        })?;
        return Ok(Opening::from(file.life_settings()?));
    }
    let text = read_text(path)?;
    if looks_like_map(&text) {
        let command =
            CommandLine::new("city").word("--window").flag("map", path.display()).flag("groups", "NAME,NAME");
        return Err(bad_usage(format!(
            "{} is a map: drop it on the window, or run {command}",
            path.display()
        )));
    }
    if looks_like_world(&text) {
        return Ok(Opening::Saved(program.read_world(path, &text)?));
    }
    let (opening, notes) =
        read_opening(&text, path, seed, program.models()).with_context(|| path.display().to_string())?;
    note_all(path, notes);
    Ok(opening)
}

#[derive(Debug, thiserror::Error)]
#[error("cannot open the window, because {0}; `neighbours city` runs in the terminal")]
struct NoWindow(String);

/// Opens the window and returns when it closes. The `script` and the `seed` are the story's.
#[cfg(feature = "window")]
pub(super) fn window(launch: Launch, (script, seed): (Script, u64), program: &Program) -> anyhow::Result<()> {
    use crate::window::desktop::{WindowError, run};

    run(launch, super::tabs::plugin(script, seed, program.extensions.clone())).map_err(|error| match error {
        WindowError::NoDisplay | WindowError::DisplayUnreachable(_) => NoWindow(error.to_string()).into(),
        _ => error.into(),
    })
}

#[cfg(not(feature = "window"))]
pub(super) fn window(_: Launch, _: (Script, u64), _: &Program) -> anyhow::Result<()> {
    Err(NoWindow("this program was built without the `window` feature".into()).into())
}
