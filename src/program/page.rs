//! The program as a page. Its address takes the place of the command line.

use std::{num::NonZeroU32, process::ExitCode};

use super::{
    scenes::{open_scene, usual_opening},
    tabs,
};
use crate::{
    cli::{Launch, Program, WindowFlags},
    exhibit::{Place, Script},
    grid::fresh_seed,
    platform::page,
    text::Link,
    window,
};

/// Returns once the first frame has been asked for.
pub(super) fn run(program: impl FnOnce() -> Program) -> ExitCode {
    std::panic::set_hook(Box::new(|panic| page::fail(&panic.to_string())));
    let program = program();
    let read = |mut link: Link| {
        let (is_kiosk, idle) = (link.take::<String>("kiosk")?.is_some(), link.take::<NonZeroU32>("idle")?);
        let language = link.take("language")?;
        Ok((link, is_kiosk.then(|| Launch::patience(idle)), language))
    };
    let (link, kiosk, language, refusal) = match Link::read(&page::address()).and_then(read) {
        Ok((link, kiosk, language)) => (Some(link), kiosk, language, None),
        Err(cause) => (None, None, None, Some(Link::refusal(cause))),
    };
    let seed = fresh_seed();
    let opening =
        if kiosk.is_some() { Place::Attract.opening(seed) } else { usual_opening(program.models(), seed) };
    // A kiosk has no way out of a tab, so it shows only the story.
    let is_of_story = |link: &Link| {
        let scene =
            link.clone().take::<String>("scene").ok().flatten().and_then(|name| open_scene(&name, seed));
        let tab = link.clone().take::<String>("tab").ok().flatten();
        let is_lesson = link.has("lesson") && !link.has("scene") && tab.as_deref() == Some("story");
        !link.has("world") && (is_lesson || scene.is_some_and(|scene| scene.tab() == "story"))
    };
    let link = link.filter(|link| kiosk.is_none() || is_of_story(link));
    let flags = WindowFlags { language, ..Default::default() };
    let launch = Launch { opening, link, options: Default::default(), flags, kiosk };
    window::browser::run(launch, refusal, tabs::plugin(Script::default(), seed, program.extensions));
    ExitCode::SUCCESS
}
