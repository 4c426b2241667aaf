//! Which model is on screen, and putting a world there.

use bevy::prelude::*;

use super::{
    cells, census, city,
    gauges::Gauges,
    history::{self, History},
    lab, life,
    playback::{Playback, attempt, driver, restart_tick},
    survival,
};
use crate::{
    behaviour::{Extensions, Model},
    city::{CitySettings, CityStep},
    exhibit::Place,
    grid::fresh_seed,
    kinds::Kind,
    life::{LifeBoard, LifeSettings, LifeStep, SurvivalBoard, SurvivalSettings, SurvivalStep},
    scenes::{LabPlan, Opening, Staging},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Tab>().init_resource::<PerTab<Opened>>().init_resource::<Extensions>();
}

#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Tab {
    Story,
    #[default]
    City,
    Life,
    Survival,
    Census,
    Lab,
}

impl Tab {
    pub(super) const ALL: [Self; 6] =
        [Self::Story, Self::City, Self::Life, Self::Survival, Self::Census, Self::Lab];

    pub(super) const fn title(self) -> &'static str {
        match self {
            Self::Story => "Story",
            Self::City => "City",
            Self::Life => "Life",
            Self::Survival => "Survival",
            Self::Census => "Census",
            Self::Lab => "Lab",
        }
    }

    pub(super) const fn of(opening: &Opening) -> Self {
        match opening {
            Opening::City(_) => Self::City,
            Opening::Life(_) | Opening::Comparison(..) => Self::Life,
            Opening::Survival(_) => Self::Survival,
            Opening::Census(_) => Self::Census,
            Opening::Lab(_) => Self::Lab,
            Opening::Story(..) => Self::Story,
            Opening::Saved(saved) => match saved.kind() {
                Kind::City => Self::City,
                Kind::Life => Self::Life,
                Kind::Survival => Self::Survival,
            },
        }
    }

    fn classic(self, seed: u64) -> Opening {
        match self {
            Self::City => Opening::City(CitySettings::classic(seed)),
            Self::Life => Opening::Life(LifeSettings::classic(seed)),
            Self::Survival => Opening::Survival(SurvivalSettings::classic(seed)),
            Self::Census => Opening::Census(default()),
            Self::Story => Opening::Story(Place::Contents, seed),
            Self::Lab => Opening::Lab(LabPlan::classic(seed)),
        }
    }
}

/// One `T` for each tab, so that each keeps its state while another is on screen.
#[derive(Resource, Default)]
pub(crate) struct PerTab<T: Send + Sync + 'static>(pub(super) [T; Tab::ALL.len()]);

impl<T: Send + Sync> std::ops::Index<Tab> for PerTab<T> {
    type Output = T;

    fn index(&self, tab: Tab) -> &T {
        &self.0[tab as usize]
    }
}

impl<T: Send + Sync> std::ops::IndexMut<Tab> for PerTab<T> {
    fn index_mut(&mut self, tab: Tab) -> &mut T {
        &mut self.0[tab as usize]
    }
}

#[derive(Default)]
pub(super) struct Opened(pub(super) bool);

/// Switches to `tab` as it was left, or on the first visit to its classic world.
pub(super) fn visit(world: &mut World, tab: Tab) {
    if world.resource::<PerTab<Opened>>()[tab].0 {
        switch_to(world, tab);
    } else {
        open(world, tab.classic(fresh_seed()));
    }
}

/// Starts a model afresh and switches to its tab. It plays, unless it was saved. If it cannot start,
/// nothing changes.
pub(super) fn open(world: &mut World, opening: Opening) {
    attempt(world, |world| try_to_open(world, opening));
}

pub(super) fn try_to_open(world: &mut World, opening: Opening) -> Result {
    let (tab, is_saved) = (Tab::of(&opening), matches!(opening, Opening::Saved(_)));
    match opening {
        Opening::City(settings) => city::open(world, settings),
        Opening::Life(settings) => life::open(world, settings, &[]),
        Opening::Comparison(settings, rivals) => life::open(world, settings, &rivals),
        Opening::Survival(settings) => survival::open(world, settings),
        Opening::Census(settings) => census::open(world, settings),
        Opening::Lab(plan) => lab::open(world, plan),
        Opening::Story(place, seed) => super::story::open(world, place, seed),
        Opening::Saved(saved) => saved.check(world).and_then(|()| match saved.kind() {
            Kind::City => city::resume(world, &saved),
            Kind::Life => cells::resume::<LifeBoard>(world, &saved),
            Kind::Survival => cells::resume::<SurvivalBoard>(world, &saved),
        }),
    }?;
    switch_to(world, tab);
    world.resource_mut::<PerTab<Opened>>()[tab].0 = true;
    let playback = &mut world.resource_mut::<PerTab<Playback>>()[tab];
    (playback.is_playing, playback.last_step) = (!is_saved, None);
    Ok(())
}

/// Applies the rest of the command line to the model that has just been opened.
pub(super) fn stage(world: &mut World, Staging { steps, source, behaviours, measures, .. }: Staging) {
    fn plot<M: Model>(world: &mut World, measures: Vec<usize>) {
        measures.into_iter().for_each(|measure| world.resource_mut::<Gauges<M>>().choose(measure, true));
    }
    let Some(driver) = driver(*world.resource::<Tab>()) else { return };
    if let Some(steps) = steps {
        let last_step = driver.kind.step(world).saturating_add(steps);
        let playback = &mut world.resource_mut::<PerTab<Playback>>()[driver.tab];
        (playback.is_playing, playback.last_step) = (true, Some(last_step));
    }
    let origin = &mut world.resource_mut::<PerTab<History>>().into_inner()[driver.tab].timeline.origin;
    origin.source = source.or(origin.source.take());
    let origin = origin.clone();
    match driver.kind {
        Kind::City => plot::<CityStep>(world, measures),
        Kind::Life => plot::<LifeStep>(world, measures),
        Kind::Survival => plot::<SurvivalStep>(world, measures),
    }
    if !behaviours.is_empty() {
        let is_life = driver.kind == Kind::Life;
        let set =
            if is_life { cells::set_behaviours::<LifeBoard> } else { cells::set_behaviours::<SurvivalBoard> };
        attempt(world, |world| set(world, &behaviours));
        history::begin_again(world, driver, origin);
    }
}

fn switch_to(world: &mut World, tab: Tab) {
    // A drag that held the clock is over, though its tab will never see the release.
    let left = *world.resource::<Tab>();
    world.resource_mut::<PerTab<Playback>>()[left].is_held = false;
    world.insert_resource(tab);
    restart_tick(world);
}
