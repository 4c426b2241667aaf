//! The command line that replays the screen.

use bevy::prelude::*;

use crate::{
    language::{tr, trf},
    window::session::{
        clock::attempt,
        history::{History, finish_seeking},
        tabs::shown_driver,
    },
};

/// The command line that makes the world on screen, or why there is none.
pub(crate) fn replaying_the_screen(world: &mut World) -> Result<String, String> {
    let driver = shown_driver(world).ok_or(tr("there is no world on screen"))?;
    attempt(world, |world| finish_seeking(world, driver));
    let (timeline, step) = (&History::of(world, driver.tab()).timeline, driver.model().step(world));
    let (first, made) = (timeline.first(), &timeline.changes[..timeline.changes_by(step)]);
    let noun = tr(driver.step_noun(world));
    if let Some(at) = timeline.edits().find(|&at| at <= step) {
        return Err(trf!("the board was edited by hand at {noun} {at}", noun = noun, at = at));
    }
    if let Some((at, _)) = made.iter().find(|(at, _)| *at > first || timeline.origin.is_saved) {
        return Err(trf!("its settings were changed on the way, at {noun} {at}", noun = noun, at = *at));
    }
    let line =
        driver.command(world, &timeline.origin).ok_or(tr("it began from a board that is in no file"))?;
    Ok(line.flag("steps", step - first).to_string())
}
