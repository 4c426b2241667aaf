//! Which model is on screen, and putting a world there.

use bevy::prelude::*;

use super::{
    census, city, life,
    playback::{Playback, attempt, restart_tick},
    survival,
};
use crate::{
    city::CitySettings,
    grid::fresh_seed,
    life::{LifeSettings, SurvivalSettings},
    scenes::Opening,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Tab>().init_resource::<PerTab<Opened>>();
}

#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Tab {
    #[default]
    City,
    Life,
    Survival,
    Census,
}

impl Tab {
    pub(super) const ALL: [Self; 4] = [Self::City, Self::Life, Self::Survival, Self::Census];

    pub(super) const fn title(self) -> &'static str {
        match self {
            Self::City => "City",
            Self::Life => "Life",
            Self::Survival => "Survival",
            Self::Census => "Census",
        }
    }

    pub(super) const fn of(opening: &Opening) -> Self {
        match opening {
            Opening::City(_) => Self::City,
            Opening::Life(_) | Opening::Comparison(..) => Self::Life,
            Opening::Survival(_) => Self::Survival,
            Opening::Census(_) => Self::Census,
        }
    }

    fn classic(self, seed: u64) -> Opening {
        match self {
            Self::City => Opening::City(CitySettings::classic(seed)),
            Self::Life => Opening::Life(LifeSettings::classic(seed)),
            Self::Survival => Opening::Survival(SurvivalSettings::classic(seed)),
            Self::Census => Opening::Census(default()),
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
struct Opened(bool);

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
        }?;
        switch_to(world, tab);
        world.resource_mut::<PerTab<Opened>>()[tab].0 = true;
        let playback = &mut world.resource_mut::<PerTab<Playback>>()[tab];
        (playback.is_playing, playback.last_step) = (true, None);
        Ok(())
    });
}

fn switch_to(world: &mut World, tab: Tab) {
    // A drag that held the clock is over, though its tab will never see the release.
    let left = *world.resource::<Tab>();
    world.resource_mut::<PerTab<Playback>>()[left].is_held = false;
    world.insert_resource(tab);
    restart_tick(world);
}
