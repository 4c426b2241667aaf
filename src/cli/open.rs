//! `neighbours` with no command: the window.

use std::{
    num::NonZeroU32,
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::Context;
use clap::Args;

use super::{bad_usage, note, note_all, saved::read_checked};
use crate::{
    behaviour::Extensions,
    city::{CitySettings, command},
    exhibit::{Place, Script},
    grid::fresh_seed,
    life::formats::library_pattern,
    model::{Models, Setup},
    scenes::{Opening, Staging, named_scenes},
    text::{looks_like_world, read_text},
};

#[derive(Args)]
pub(super) struct OpenArguments {
    /// A Life pattern, a city or a saved world to open in the window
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

    #[command(flatten)]
    window: WindowFlags,
}

#[derive(Args, Default)]
pub(super) struct WindowFlags {
    /// Save the window's first complete frame as a PNG, and exit
    #[arg(long, value_name = "FILE.png", value_parser = png_path)]
    screenshot: Option<PathBuf>,

    /// Fill the screen with the window
    #[arg(long)]
    fullscreen: bool,
}

impl WindowFlags {
    pub(super) fn any(&self) -> bool {
        self.screenshot.is_some() || self.fullscreen
    }
}

fn png_path(text: &str) -> Result<PathBuf, &'static str> {
    let is_png = Path::new(text).extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png"));
    if is_png { Ok(text.into()) } else { Err("a screenshot is a PNG: end its name in .png") }
}

pub(super) fn run(arguments: OpenArguments, models: &Models, extensions: &Extensions) -> anyhow::Result<()> {
    let seed = arguments.seed.unwrap_or_else(fresh_seed);
    let opening = match (&arguments.file, &arguments.scene) {
        (Some(path), _) => open_file(path, seed, extensions)?,
        (None, Some(name)) => {
            let scene = named_scenes().find(|scene| scene.0 == name);
            let scene = scene.ok_or_else(|| {
                bad_usage(format!("--scene: there is no scene {name:?}; `neighbours scenes` lists them"))
            })?;
            (scene.1)(seed)
        }
        (None, None) if arguments.kiosk => Opening::Story(Place::Attract, seed),
        (None, None) if arguments.text.is_some() => Opening::Story(Place::Contents, seed),
        // A program that has a model of its own is run for that model's sake.
        (None, None) => match models.0.iter().find(|model| model.is_standard()) {
            Some(&model) => Opening::Run(Setup::usual(model, seed)),
            None => Opening::City(CitySettings::classic(seed)),
        },
    };
    if arguments.kiosk && !matches!(opening, Opening::Story(..)) {
        return Err(bad_usage("--scene: a kiosk shows only the scenes of the story and the challenges"));
    }
    let read_script =
        |path: &Path| Script::read(&read_text(path)?).with_context(|| path.display().to_string());
    let script = arguments.text.as_deref().map(read_script).transpose()?.unwrap_or_default();
    let patience =
        arguments.kiosk.then(|| Duration::from_secs(arguments.idle.map_or(90, NonZeroU32::get).into()));
    let asked_for_window = matches!(opening, Opening::Story(..) | Opening::Run(_))
        || arguments.file.is_some()
        || arguments.scene.is_some()
        || arguments.window.any();
    if arguments.seed.is_some() && matches!(opening, Opening::Saved(_)) {
        return Err(bad_usage(
            "--seed: a saved world has its own; give another to its model's command, with --window",
        ));
    }
    let source = arguments.file.as_deref().and_then(|path| opening.source_in(path));
    window(opening, Staging { source, script, patience, ..Staging::default() }, &arguments.window, extensions)
        .or_else(|error| match error.downcast_ref::<NoWindow>() {
            Some(NoWindow(obstacle)) if !asked_for_window => {
                note(format_args!(
                    "No window, because {obstacle}. Here is `neighbours city --seed {seed}` instead."
                ));
                city::print_classic(seed, extensions)
            }
            _ => Err(error),
        })
}

fn open_file(path: &Path, seed: u64, extensions: &Extensions) -> anyhow::Result<Opening> {
    if let Some(word) =
        path.to_str().filter(|word| !path.exists() && !word.contains(['.', '/', '\\']) && *word != "-")
    {
        let file = library_pattern(word).ok_or_else(|| {
            bad_usage(format!(
                "{word} is neither a file nor a command; `neighbours --help` lists the commands"
            ))
        })?;
        return Ok(Opening::Life(file.life_settings()?));
    }
    let text = read_text(path)?;
    if looks_like_world(&text) {
        return Ok(Opening::Saved(read_checked(path, &text, extensions)?.into()));
    }
    let (opening, notes) = Opening::read(&text, path, seed).with_context(|| path.display().to_string())?;
    note_all(path, notes);
    Ok(opening)
}

#[derive(Debug, thiserror::Error)]
#[error("cannot open the window, because {0}; `neighbours city` runs in the terminal")]
struct NoWindow(String);

/// Opens the window and returns when it closes.
#[cfg(feature = "window")]
pub(super) fn window(
    opening: Opening,
    staging: Staging,
    flags: &WindowFlags,
    extensions: &Extensions,
) -> anyhow::Result<()> {
    use crate::window::{Launch, WindowError, run};

    let launch = Launch {
        opening,
        staging,
        extensions: extensions.clone(),
        screenshot: flags.screenshot.clone(),
        fullscreen: flags.fullscreen,
    };
    run(launch).map_err(|error| match error {
        WindowError::NoDisplay | WindowError::DisplayUnreachable(_) => NoWindow(error.to_string()).into(),
        _ => error.into(),
    })
}

#[cfg(not(feature = "window"))]
pub(super) fn window(_: Opening, _: Staging, _: &WindowFlags, _: &Extensions) -> anyhow::Result<()> {
    Err(NoWindow("this program was built without the `window` feature".into()).into())
}
