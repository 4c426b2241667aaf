use bevy::prelude::*;

use super::{
    CityClock, CityError, CityMap, CityMeasures, CityRule, CitySettings, CityStep, Houses, Preference,
    founding::{abandon, populate},
    survey_city, upkeep,
};
use crate::{
    behaviour::{Choice, Roster, Start, switch},
    grid::{Edges, Extras, Neighbourhood},
};

/// All that a city's future depends on. Restoring it and stepping gives the same worlds again.
///
/// Components and resources of your own are included once registered with a
/// [`Behaviour`](crate::behaviour::Behaviour) or [`CityApp`](super::CityApp).
#[derive(Clone)]
pub struct CitySnapshot {
    settings: CitySettings,
    clock: CityClock,
    rule: CityRule,
    edges: Edges,
    neighbourhood: Neighbourhood,
    behaviours: Vec<Choice>,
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
    let roster = world.resource::<Roster<CityStep>>();
    let residents: Vec<Entity> = houses.residents().map(|(_, resident)| resident).collect();
    let own_preference = |(place, &resident)| {
        world.get::<Preference>(resident).filter(|&&own| own != Preference::COMMON).map(|&own| (place, own))
    };
    CitySnapshot {
        settings: world.resource::<CitySettings>().clone(),
        clock: *world.resource(),
        rule: *world.resource(),
        edges: houses.edges(),
        neighbourhood: houses.neighbourhood(),
        behaviours: roster.choices(),
        map: houses.map(),
        own_preferences: residents.iter().enumerate().filter_map(own_preference).collect(),
        vacancies: houses.vacancies.clone(),
        moves: world.resource::<CityMeasures>().moves,
        extras: roster.extras.capture(world, &residents),
    }
}

/// Replaces the world's city with the one in `snapshot`, which may come from another world.
/// A refused snapshot leaves the city alone.
pub fn restore_city(world: &mut World, snapshot: &CitySnapshot) -> Result<(), CityError> {
    let roster = world.resource::<Roster<CityStep>>();
    let (selection, extras) = (roster.catalogue.select(&snapshot.behaviours)?, roster.extras.clone());
    extras.check(&snapshot.extras)?;

    abandon(world);
    let populate = |world: &mut World| populate(world, &snapshot.map, snapshot.edges, snapshot.neighbourhood);
    let mut residents = populate(world);
    world.insert_resource(snapshot.settings.clone());
    world.insert_resource(snapshot.clock);
    world.insert_resource(snapshot.rule);
    switch::<CityStep>(world, &selection, Start::FromSnapshot);
    if world.resource::<Roster<CityStep>>().any_has_set_up() {
        // Setting up may have done anything to the residents, and the snapshot has the last word.
        residents = populate(world);
    }
    world.insert_batch(snapshot.own_preferences.iter().map(|&(place, own)| (residents[place], own)));
    world.resource_mut::<CityMeasures>().moves = snapshot.moves;
    extras.restore(world, &residents, &snapshot.extras);
    world.resource_mut::<Houses>().vacancies.clone_from(&snapshot.vacancies);
    survey_city(world)
}
