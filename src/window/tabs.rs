//! Which model is on screen, and putting a world there.

use std::hash::{Hash, Hasher};

use bevy::{platform::collections::HashMap, prelude::*};

use super::{
    history::{self, History},
    lab,
    playback::{Driver, Playback, attempt, driver, restart_tick},
};
use crate::{
    behaviour::{Choice, Extensions},
    census::ui,
    city::ui,
    exhibit::Place,
    grid::fresh_seed,
    life::ui::{life, survival},
    model::Setup,
    scenes::{LabPlan, Opening, Staging},
};

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Tab::CITY)
        .init_resource::<Drivers>()
        .init_resource::<PerTab<Opened>>()
        .init_resource::<Extensions>();
}

#[derive(Resource, Clone, Copy)]
pub(crate) enum Tab {
    Story,
    Model(&'static Driver),
    Census,
    Lab,
}

impl Tab {
    pub(super) const fn title(self) -> &'static str {
        match self {
            Self::Story => "Story",
            Self::Model(driver) => driver.title,
            Self::Census => "Census",
            Self::Lab => "Lab",
        }
    }

    /// No model may take the name of a subcommand, so these are all different.
    fn name(self) -> &'static str {
        driver(self).map_or(self.title(), |driver| driver.kind.name())
    }

    pub(super) fn of(opening: &Opening, drivers: &Drivers) -> Result<Self, String> {
        Ok(match opening {
            Opening::City(_) => Self::CITY,
            Opening::Life(_) | Opening::Comparison(..) => Self::LIFE,
            Opening::Survival(_) => Self::SURVIVAL,
            Opening::Census(_) => Self::Census,
            Opening::Lab(_) => Self::Lab,
            Opening::Story(..) => Self::Story,
            Opening::Run(setup) => drivers.named(setup.model.name())?.tab(),
            Opening::Saved(saved) => drivers.named(saved.model_name())?.tab(),
        })
    }

    fn usual(self, seed: u64) -> Opening {
        match self {
            Self::Model(driver) => Opening::Run(Setup::usual(driver.kind, seed)),
            Self::Census => Opening::Census(default()),
            Self::Story => Opening::Story(Place::Contents, seed),
            Self::Lab => Opening::Lab(LabPlan::classic(seed)),
        }
    }
}

impl PartialEq for Tab {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl Eq for Tab {}

impl Hash for Tab {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name().hash(state);
    }
}

impl std::fmt::Debug for Tab {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.name())
    }
}

/// The driver of each model that has a tab, in the order of the tabs.
#[derive(Resource, Clone, Default)]
pub(crate) struct Drivers(pub(super) Vec<&'static Driver>);

impl Drivers {
    pub(super) fn named(&self, model: &str) -> Result<&'static Driver, String> {
        let driver = self.0.iter().find(|driver| driver.kind.name() == model);
        driver.copied().ok_or_else(|| format!("this program has no model called {model:?}"))
    }

    pub(super) fn tabs(&self) -> impl Iterator<Item = Tab> {
        [Tab::Story].into_iter().chain(self.0.iter().map(|it| it.tab())).chain([Tab::Census, Tab::Lab])
    }
}

pub(super) fn add_tab(app: &mut App, driver: &'static Driver) {
    app.world_mut().resource_mut::<Drivers>().0.push(driver);
    app.world_mut().resource_mut::<PerTab<Playback>>()[driver.tab()].speed = driver.first_speed;
}

/// One `T` for each tab, so that each keeps its state while another is on screen.
#[derive(Resource, Default)]
pub(crate) struct PerTab<T: Send + Sync + 'static> {
    touched: HashMap<Tab, T>,
    untouched: T,
}

impl<T: Send + Sync> std::ops::Index<Tab> for PerTab<T> {
    type Output = T;

    fn index(&self, tab: Tab) -> &T {
        self.touched.get(&tab).unwrap_or(&self.untouched)
    }
}

impl<T: Default + Send + Sync> std::ops::IndexMut<Tab> for PerTab<T> {
    fn index_mut(&mut self, tab: Tab) -> &mut T {
        self.touched.entry(tab).or_default()
    }
}

#[derive(Default)]
pub(super) struct Opened(pub(super) bool);

/// Switches to `tab` as it was left, or on the first visit to its classic world.
pub(super) fn visit(world: &mut World, tab: Tab) {
    if world.resource::<PerTab<Opened>>()[tab].0 {
        switch_to(world, tab);
    } else {
        open(world, tab.usual(fresh_seed()));
    }
}

/// Starts a model afresh and switches to its tab. It plays, unless it was saved. If it cannot start,
/// nothing changes.
pub(super) fn open(world: &mut World, opening: Opening) {
    attempt(world, |world| try_to_open(world, opening));
}

pub(super) fn try_to_open(world: &mut World, opening: Opening) -> Result {
    let (tab, is_saved) = (Tab::of(&opening, world.resource())?, matches!(opening, Opening::Saved(_)));
    match opening {
        Opening::City(settings) => city::open(world, settings),
        Opening::Life(settings) => life::open(world, settings, &[]),
        Opening::Comparison(settings, rivals) => life::open(world, settings, &rivals),
        Opening::Survival(settings) => survival::open(world, settings),
        Opening::Census(settings) => census::open(world, settings),
        Opening::Lab(plan) => lab::open(world, plan),
        Opening::Story(place, seed) => super::story::open(world, place, seed),
        Opening::Run(setup) => {
            let driver = world.resource::<Drivers>().named(setup.model.name())?;
            (driver.open)(world, &setup).and_then(|()| start_with(world, driver, &setup.behaviours))
        }
        Opening::Saved(saved) => {
            let driver = world.resource::<Drivers>().named(saved.model_name())?;
            saved.check(world).and_then(|()| (driver.resume)(world, &saved))
        }
    }?;
    switch_to(world, tab);
    world.resource_mut::<PerTab<Opened>>()[tab].0 = true;
    let playback = &mut world.resource_mut::<PerTab<Playback>>()[tab];
    (playback.is_playing, playback.last_step) = (!is_saved, None);
    Ok(())
}

/// Applies the rest of the command line to the model that has just been opened.
pub(super) fn stage(world: &mut World, Staging { steps, source, behaviours, measures, .. }: Staging) {
    let Some(driver) = driver(*world.resource::<Tab>()) else { return };
    if let Some(steps) = steps {
        let last_step = driver.kind.step(world).saturating_add(steps);
        let playback = &mut world.resource_mut::<PerTab<Playback>>()[driver.tab()];
        (playback.is_playing, playback.last_step) = (true, Some(last_step));
    }
    let origin = &mut world.resource_mut::<PerTab<History>>().into_inner()[driver.tab()].timeline.origin;
    origin.source = source.or(origin.source.take());
    measures.into_iter().for_each(|measure| (driver.plot)(world, measure));
    if !behaviours.is_empty() {
        attempt(world, |world| start_with(world, driver, &behaviours));
    }
}

/// Makes `behaviours` part of the start of a run that has just been opened.
fn start_with(world: &mut World, driver: &'static Driver, behaviours: &[Choice]) -> Result {
    let Some(set_behaviours) = driver.set_behaviours else { return Ok(()) };
    let origin = world.resource::<PerTab<History>>()[driver.tab()].timeline.origin.clone();
    let outcome = set_behaviours(world, behaviours);
    history::begin_again(world, driver, origin);
    outcome
}

fn switch_to(world: &mut World, tab: Tab) {
    // A drag that held the clock is over, though its tab will never see the release.
    let left = *world.resource::<Tab>();
    world.resource_mut::<PerTab<Playback>>()[left].is_held = false;
    world.insert_resource(tab);
    restart_tick(world);
}
