//! Which model is on screen, and putting a world there.

use bevy::prelude::*;

use super::{
    cells, census, city,
    gauges::Gauges,
    lab, life,
    playback::{Playback, attempt, restart_tick},
    survival,
};
use crate::{
    behaviour::{Extensions, Model},
    city::{CitySettings, CityStep},
    grid::fresh_seed,
    life::{LifeBoard, LifeSettings, LifeStep, SurvivalBoard, SurvivalSettings, SurvivalStep},
    scenes::{LabPlan, Opening, Staging},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Tab>().init_resource::<PerTab<Opened>>().init_resource::<Extensions>();
}

#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Tab {
    #[default]
    City,
    Life,
    Survival,
    Census,
    Lab,
}

impl Tab {
    pub(super) const ALL: [Self; 5] = [Self::City, Self::Life, Self::Survival, Self::Census, Self::Lab];

    pub(super) const fn title(self) -> &'static str {
        match self {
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
        }
    }

    fn classic(self, seed: u64) -> Opening {
        match self {
            Self::City => Opening::City(CitySettings::classic(seed)),
            Self::Life => Opening::Life(LifeSettings::classic(seed)),
            Self::Survival => Opening::Survival(SurvivalSettings::classic(seed)),
            Self::Census => Opening::Census(default()),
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

/// Starts a model afresh, switches to its tab and sets it playing. If it cannot start, nothing changes.
pub(super) fn open(world: &mut World, opening: Opening) {
    let tab = Tab::of(&opening);
    attempt(world, |world| {
        match opening {
            Opening::City(settings) => city::open(world, settings),
            Opening::Life(settings) => life::open(world, settings, &[]),
            Opening::Comparison(settings, rivals) => life::open(world, settings, &rivals),
            Opening::Survival(settings) => survival::open(world, settings),
            Opening::Census(settings) => census::open(world, settings),
            Opening::Lab(plan) => lab::open(world, plan),
        }?;
        switch_to(world, tab);
        world.resource_mut::<PerTab<Opened>>()[tab].0 = true;
        let playback = &mut world.resource_mut::<PerTab<Playback>>()[tab];
        (playback.is_playing, playback.last_step) = (true, None);
        Ok(())
    });
}

/// Applies the rest of the command line to the model that has just been opened.
pub(super) fn stage(world: &mut World, Staging { last_step, behaviours, measures }: Staging) {
    fn plot<M: Model>(world: &mut World, measures: Vec<usize>) -> Result {
        measures.into_iter().for_each(|measure| world.resource_mut::<Gauges<M>>().choose(measure, true));
        Ok(())
    }
    let tab = *world.resource::<Tab>();
    world.resource_mut::<PerTab<Playback>>()[tab].last_step = last_step;
    attempt(world, |world| match tab {
        Tab::City => plot::<CityStep>(world, measures),
        Tab::Life => {
            cells::set_behaviours::<LifeBoard>(world, &behaviours).and(plot::<LifeStep>(world, measures))
        }
        Tab::Survival => cells::set_behaviours::<SurvivalBoard>(world, &behaviours)
            .and(plot::<SurvivalStep>(world, measures)),
        Tab::Census | Tab::Lab => Ok(()),
    });
}

fn switch_to(world: &mut World, tab: Tab) {
    // A drag that held the clock is over, though its tab will never see the release.
    let left = *world.resource::<Tab>();
    world.resource_mut::<PerTab<Playback>>()[left].is_held = false;
    world.insert_resource(tab);
    restart_tick(world);
}
