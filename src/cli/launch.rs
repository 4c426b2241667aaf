//! How a command asks for the window.

use std::{
    num::NonZeroU32,
    path::{Path, PathBuf},
    time::Duration,
};

use clap::Args;

use crate::{
    language::Language,
    model::{Opening, RunOptions},
    text::Link,
};

/// What is left to do when a command returns.
pub(crate) enum Next {
    Exit,
    Window(Box<Launch>),
}

pub(crate) struct Launch {
    pub(crate) opening: Opening,
    /// It takes the place of the opening, if it leads anywhere.
    pub(crate) link: Option<Link>,
    pub(crate) options: RunOptions,
    pub(crate) flags: WindowFlags,
    /// For a kiosk, how long it waits for a visitor.
    pub(crate) kiosk: Option<Duration>,
}

impl Next {
    pub(crate) fn window(opening: Opening, options: RunOptions, flags: WindowFlags) -> Self {
        Self::Window(Box::new(Launch { opening, link: None, options, flags, kiosk: None }))
    }
}

#[derive(Args, Clone, Default)]
pub(crate) struct WindowFlags {
    /// Save the window's first complete frame as a PNG, and exit
    #[arg(long, value_name = "FILE.png", value_parser = png_path)]
    pub(crate) screenshot: Option<PathBuf>,

    /// Fill the screen with the window
    #[arg(long)]
    pub(crate) fullscreen: bool,

    /// The window's language for this run: en, fr, es or de [default: the one chosen in View, or the system's]
    #[arg(long, value_name = "CODE")]
    pub(crate) language: Option<Language>,
}

impl WindowFlags {
    pub(crate) fn any(&self) -> bool {
        self.screenshot.is_some() || self.fullscreen || self.language.is_some()
    }
}

fn png_path(text: &str) -> Result<PathBuf, &'static str> {
    let is_png = Path::new(text).extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png"));
    if is_png { Ok(text.into()) } else { Err("a screenshot is a PNG: end its name in .png") }
}

impl Launch {
    /// How long a kiosk waits for a visitor, given the seconds that were asked for.
    pub(crate) fn patience(idle: Option<NonZeroU32>) -> Duration {
        Duration::from_secs(idle.map_or(90, NonZeroU32::get).into())
    }
}
