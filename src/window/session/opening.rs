//! Putting a world on screen, and going from tab to tab.

use bevy::prelude::*;

use super::{
    PerTab, Tab,
    clock::{Playback, attempt, restart_tick},
    history::History,
    tabs::{TabContent, TabInfo, Tabs, shown_driver},
};
use crate::{
    grid::fresh_seed,
    model::{Opening, RunOptions, Setup},
};

#[derive(Default)]
pub(crate) struct Opened(pub(crate) bool);

/// Switches to a tab as it was left, or on the first visit to its usual world.
pub(crate) fn visit(world: &mut World, info: TabInfo) {
    if world.resource::<PerTab<Opened>>()[info.tab].0 {
        return switch_to(world, info);
    }
    attempt(world, |world| {
        let opening = match info.content {
            TabContent::Model(driver) => Opening::Run(driver.model(), Setup::usual(fresh_seed())),
            TabContent::Page { usual, .. } => usual(world, fresh_seed())?,
        };
        try_to_open(world, opening)
    });
}

/// Starts a model afresh and switches to its tab. It plays, unless it was saved. If it cannot start,
/// nothing changes.
pub(crate) fn open(world: &mut World, opening: Opening) {
    attempt(world, |world| try_to_open(world, opening));
}

pub(crate) fn try_to_open(world: &mut World, opening: Opening) -> Result {
    let (info, is_saved) =
        (world.resource::<Tabs>().named(opening.tab())?, matches!(opening, Opening::Saved(_)));
    match (info.content, &opening) {
        (TabContent::Page { open, .. }, _) => open(world, opening),
        (TabContent::Model(driver), Opening::Saved(saved)) => {
            driver.model().accepts(world, saved).and_then(|()| driver.resume(world, saved))
        }
        (TabContent::Model(driver), Opening::Run(_, setup)) => {
            driver.open(world, opening.clone()).and_then(|()| driver.begin_with(world, &setup.behaviours))
        }
        (TabContent::Model(driver), Opening::Own(..)) => driver.open(world, opening),
    }?;
    switch_to(world, info);
    world.resource_mut::<PerTab<Opened>>()[info.tab].0 = true;
    let waits = is_saved || info.driver().is_some_and(|driver| driver.opens_paused(world));
    let playback = &mut world.resource_mut::<PerTab<Playback>>()[info.tab];
    (playback.is_playing, playback.is_hurrying, playback.last_step) = (!waits, false, None);
    Ok(())
}

/// Applies the rest of the command line to the model that has just been opened.
pub(crate) fn apply_options(
    world: &mut World,
    RunOptions { steps, source, behaviours, measures }: RunOptions,
) {
    let Some(driver) = shown_driver(world) else { return };
    if let Some(steps) = steps {
        let last_step = driver.model().step(world).saturating_add(steps);
        let playback = &mut world.resource_mut::<PerTab<Playback>>()[driver.tab()];
        (playback.is_playing, playback.last_step) = (true, Some(last_step));
    }
    let origin = &mut world.resource_mut::<PerTab<History>>().into_inner()[driver.tab()].timeline.origin;
    origin.source = source.or(origin.source.take());
    measures.into_iter().for_each(|measure| driver.plot(world, measure));
    if !behaviours.is_empty() {
        attempt(world, |world| driver.begin_with(world, &behaviours));
    }
}

fn switch_to(world: &mut World, info: TabInfo) {
    // A drag that held the clock is over, though its tab will never see the release.
    let left = *world.resource::<Tab>();
    world.resource_mut::<PerTab<Playback>>()[left].is_held = false;
    world.insert_resource(info.tab);
    world.insert_resource(info);
    restart_tick(world);
}
