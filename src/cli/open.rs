//! `neighbours` with no command: the window.

use std::path::{Path, PathBuf};

use anyhow::Context;
use clap::Args;

use super::{bad_usage, city, note, note_all, saved::read_checked};
use crate::{
    behaviour::Extensions,
    city::CitySettings,
    formats::{library_pattern, looks_like_world, read_text},
    grid::fresh_seed,
    scenes::{Opening, SCENES, Staging},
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

pub(super) fn run(arguments: OpenArguments, extensions: &Extensions) -> anyhow::Result<()> {
    let seed = arguments.seed.unwrap_or_else(fresh_seed);
    let opening = match (&arguments.file, &arguments.scene) {
        (Some(path), _) => open_file(path, seed, extensions)?,
        (None, Some(name)) => {
            let scene = SCENES.iter().find(|scene| scene.name == name);
            let scene = scene.ok_or_else(|| {
                bad_usage(format!("--scene: there is no scene {name:?}; `neighbours scenes` lists them"))
            })?;
            (scene.open)(seed)
        }
        (None, None) => Opening::City(CitySettings::classic(seed)),
    };
    let asked_for_window = arguments.file.is_some() || arguments.scene.is_some() || arguments.window.any();
    if arguments.seed.is_some() && matches!(opening, Opening::Saved(_)) {
        return Err(bad_usage(
            "--seed: a saved world has its own; give another to its model's command, with --window",
        ));
    }
    let source = arguments.file.as_deref().and_then(|path| opening.source_in(path));
    window(opening, Staging { source, ..Staging::default() }, &arguments.window, extensions).or_else(
        |error| match error.downcast_ref::<NoWindow>() {
            Some(NoWindow(obstacle)) if !asked_for_window => {
                note(format_args!(
                    "No window, because {obstacle}. Here is `neighbours city --seed {seed}` instead."
                ));
                city::print_classic(seed, extensions)
            }
            _ => Err(error),
        },
    )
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
    let (opening, notes) = Opening::read(&text, seed).with_context(|| path.display().to_string())?;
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
