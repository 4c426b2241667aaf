//! Takes and restores snapshots of a city, for rewinding and saving.

use bevy::prelude::*;

use super::{
    CityClock, CityError, CityMap, CityMeasures, CityRule, CitySettings, CityStep, Houses, Preference,
    ResidentId, RunTotals,
    fast::state::FastPathState,
    founding::{abandon, plain_archetype, populate},
    ids::{Numbering, SavedIds},
    index::sync,
    survey_city,
    turns::check_order,
};
use crate::{
    behaviour::{BehaviourRegistry, Selection, Start, switch},
    grid::{Accepted, Clock, Extras, Position, SnapshotBounds},
};

/// All that a city's future depends on. Restoring it and stepping gives the same worlds again.
///
/// Components and resources of your own are included once registered with a
/// [`Behaviour`](crate::behaviour::Behaviour) or [`CityApp`](super::CityApp).
#[derive(Clone)]
pub struct CitySnapshot {
    /// The settings at founding, with the present rule, order, shape, behaviours and seed.
    pub(crate) settings: CitySettings,
    pub(crate) step: u64,
    pub(crate) map: CityMap,
    /// In reading order, unless they are all the common one.
    pub(crate) preferences: Vec<Preference>,
    pub(crate) ids: Option<SavedIds>,
    pub(crate) vacancies: Option<Vec<u32>>,
    pub(crate) moves: u64,
    pub(crate) totals: RunTotals,
    pub(crate) extras: Extras,
    /// Whether the city was known to be at rest. `None` from a file, as a behaviour may have changed since.
    pub(crate) had_quiet_step: Option<bool>,
}

impl CitySnapshot {
    /// The step at which it was taken.
    pub fn step(&self) -> u64 {
        self.step
    }

    /// The board at that step.
    pub fn map(&self) -> &CityMap {
        &self.map
    }

    /// The settings of the city's founding, with its rule, shape and behaviours as they were by then.
    pub fn settings(&self) -> &CitySettings {
        &self.settings
    }

    /// How many residents have a threshold of their own.
    pub(crate) fn own_thresholds(&self) -> u64 {
        self.preferences.iter().filter(|&&own| own != Preference::COMMON).count() as u64
    }

    pub(crate) fn accepted_by(&self, world: &World) -> Result<(Selection, Accepted), CityError> {
        let registry = world.resource::<BehaviourRegistry<CityStep>>();
        let room = SnapshotBounds { cells: self.map.residents().count() as u64, size: Some(self.map.size()) };
        let selection = registry.catalogue.select_saved(&self.settings.behaviours)?;
        check_order(self.settings.order, &registry.catalogue, &selection)?;
        Ok((selection, registry.extras.accept(&self.extras, room)?))
    }
}

/// The settings that the city was founded on, with whatever has been changed since.
pub(crate) fn present_settings(world: &World) -> CitySettings {
    let houses = world.resource::<Houses>();
    CitySettings {
        rule: *world.resource::<CityRule>(),
        order: *world.resource(),
        edges: houses.edges(),
        neighbourhood: houses.neighbourhood(),
        behaviours: world.resource::<BehaviourRegistry<CityStep>>().choices(),
        ..world.resource::<CitySettings>().clone()
    }
}

/// Takes a snapshot of the world's city, between steps.
pub fn snapshot_city(world: &mut World) -> CitySnapshot {
    sync::reconcile(world);
    let any_is_own = world.query::<&Preference>().iter(world).any(|&own| own != Preference::COMMON);
    let ids = saved_ids(world);
    let (houses, registry) = (world.resource::<Houses>(), world.resource::<BehaviourRegistry<CityStep>>());
    let residents: Vec<Entity> = houses.residents().map(|(_, resident)| resident).collect();
    let preference = |&resident| world.get::<Preference>(resident).copied().unwrap_or_default();
    CitySnapshot {
        settings: present_settings(world),
        step: world.resource::<CityClock>().step(),
        map: houses.map(),
        preferences: if any_is_own { residents.iter().map(preference).collect() } else { Vec::new() },
        ids,
        vacancies: houses.vacancies.clone(),
        moves: world.resource::<CityMeasures>().moves,
        totals: *world.resource(),
        extras: registry.extras.capture(world, &residents),
        had_quiet_step: Some(world.resource::<FastPathState>().had_quiet_step),
    }
}

fn saved_ids(world: &mut World) -> Option<SavedIds> {
    let mut residents = world.query_filtered::<(&Position, &ResidentId), sync::AnyResident>();
    let houses = world.resource::<Houses>();
    let mut by_house = vec![0; houses.codes.len()];
    for (house, id) in residents.iter(world).filter_map(|(&house, id)| Some((houses.index(house)?, id))) {
        by_house[house] = id.number();
    }
    let in_reading_order = houses.homes(None).into_iter().map(|home| by_house[home as usize]);
    SavedIds::new(world.resource::<Numbering>().next, in_reading_order.collect())
}

/// Replaces the world's city with the one in `snapshot`, which may come from another world.
/// A refused snapshot leaves the city alone.
pub fn restore_city(world: &mut World, snapshot: &CitySnapshot) -> Result<(), CityError> {
    restore_under(world, snapshot, &snapshot.settings)
}

/// As [`restore_city`], with the rule, order, shape and seed of `settings`.
pub(super) fn restore_under(
    world: &mut World,
    snapshot: &CitySnapshot,
    settings: &CitySettings,
) -> Result<(), CityError> {
    let map = &snapshot.map;
    let (selection, extras) = snapshot.accepted_by(world)?;
    let registry = world.resource::<BehaviourRegistry<CityStep>>().extras.clone();

    abandon(world);
    let populate = |world: &mut World| populate(world, map, settings, snapshot.ids.as_ref());
    let mut residents = populate(world);
    let revision = world.resource::<Houses>().revision();
    world.insert_resource(CitySettings {
        behaviours: snapshot.settings.behaviours.clone(),
        ..settings.clone()
    });
    world.insert_resource(CityClock(Clock::new(settings.seed, snapshot.step)));
    world.insert_resource(settings.rule);
    world.insert_resource(settings.order);
    // A snapshot from a file may lack data that a behaviour has gained since, so its data is made afresh.
    let start = if snapshot.had_quiet_step.is_some() { Start::FromSnapshot } else { Start::Afresh };
    switch::<CityStep>(world, &selection, start);
    if world.resource::<BehaviourRegistry<CityStep>>().any_has_set_up() {
        // Behaviours' set-up systems may have changed the residents, so undo that.
        sync::reconcile(world);
        if world.resource::<Houses>().revision() == revision && plain_archetype(world).is_some() {
            // Despawning a whole city takes nearly half as much memory again as the city does.
            world.query::<&mut Preference>().iter_mut(world).for_each(|mut own| *own = Preference::COMMON);
        } else {
            residents = populate(world);
        }
    }
    for (&resident, &own) in residents.iter().zip(&snapshot.preferences) {
        world.get_mut::<Preference>(resident).iter_mut().for_each(|preference| **preference = own);
    }
    world.resource_mut::<CityMeasures>().moves = snapshot.moves;
    world.insert_resource(snapshot.totals);
    registry.restore(world, &residents, &extras);
    drop((residents, extras));
    world.resource_mut::<Houses>().vacancies.clone_from(&snapshot.vacancies);
    let surveyed = survey_city(world);
    world.resource_mut::<FastPathState>().had_quiet_step = snapshot.had_quiet_step == Some(true);
    surveyed
}
