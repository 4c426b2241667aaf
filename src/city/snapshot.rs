use bevy::prelude::*;

use super::{
    CityClock, CityError, CityMap, CityMeasures, CityRule, CitySettings, Houses, Preference,
    founding::populate, survey_city, upkeep,
};
use crate::grid::{Edges, Extras, ExtrasRegistry, Neighbourhood};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<CityExtras>();
}

#[derive(Resource, Default, Deref, DerefMut)]
pub(super) struct CityExtras(pub(super) ExtrasRegistry);

/// All that a city's future depends on. Restoring it and stepping gives the same worlds again.
///
/// Components and resources of your own are included once registered with
/// [`CityApp`](super::CityApp).
#[derive(Clone)]
pub struct CitySnapshot {
    settings: CitySettings,
    clock: CityClock,
    rule: CityRule,
    edges: Edges,
    neighbourhood: Neighbourhood,
    map: CityMap,
    /// Those who differ from the common preference, by their place in reading order.
    own_preferences: Vec<(usize, Preference)>,
    vacancies: Option<Vec<u32>>,
    moves: u64,
    extras: Extras,
}

impl CitySnapshot {
    /// The step at which it was taken.
    pub fn step(&self) -> u64 {
        self.clock.step()
    }

    /// The board at that step.
    pub fn map(&self) -> &CityMap {
        &self.map
    }
}

/// Takes a snapshot of the world's city, between steps.
pub fn snapshot_city(world: &mut World) -> CitySnapshot {
    upkeep::reconcile(world);
    let houses = world.resource::<Houses>();
    let residents: Vec<Entity> =
        houses.size().positions().filter_map(|house| houses.resident_at(house)).collect();
    let own_preference = |(place, &resident)| {
        world.get::<Preference>(resident).filter(|&&own| own != Preference::COMMON).map(|&own| (place, own))
    };
    CitySnapshot {
        settings: world.resource::<CitySettings>().clone(),
        clock: *world.resource(),
        rule: *world.resource(),
        edges: houses.edges(),
        neighbourhood: houses.neighbourhood(),
        map: houses.map(),
        own_preferences: residents.iter().enumerate().filter_map(own_preference).collect(),
        vacancies: houses.vacancies.clone(),
        moves: world.resource::<CityMeasures>().moves,
        extras: world.resource::<CityExtras>().capture(world, &residents),
    }
}

/// Replaces the world's city with the one in `snapshot`, which may come from another world.
/// A refused snapshot leaves the city alone.
pub fn restore_city(world: &mut World, snapshot: &CitySnapshot) -> Result<(), CityError> {
    let extras = world.resource::<CityExtras>().0.clone();
    extras.check(&snapshot.extras)?;

    let residents = populate(world, &snapshot.map, snapshot.edges, snapshot.neighbourhood);
    world.insert_batch(snapshot.own_preferences.iter().map(|&(place, own)| (residents[place], own)));
    world.insert_resource(snapshot.settings.clone());
    world.insert_resource(snapshot.clock);
    world.insert_resource(snapshot.rule);
    world.resource_mut::<CityMeasures>().moves = snapshot.moves;
    extras.restore(world, &residents, &snapshot.extras);
    world.resource_mut::<Houses>().vacancies.clone_from(&snapshot.vacancies);
    survey_city(world)
}
