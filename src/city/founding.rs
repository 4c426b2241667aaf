//! Starting a city, in a fresh world or in one that has held another.

use bevy::{
    ecs::{archetype::Archetype, schedule::ScheduleLabel, system::SystemChangeTick},
    prelude::*,
};

use super::{
    CityClock, CityError, CityMap, CityMeasures, CitySettings, CityStep, Houses, Mood, Preference, Resident,
    RunTotals,
    fast::state::has_direct_systems,
    ids::{Numbering, ResidentId, SavedIds},
    index::{houses::house_finder, occupants::Unsorted, sync},
    step::run_strictly,
    survey_city,
    turns::check_order,
};
use crate::{
    behaviour::{BehaviourRegistry, Choice, Selection, Start, run_arrival_systems, switch},
    grid::{
        Accepted, Clock, Colour, Edges, Neighbourhood, Position, forget_messages, strict_schedule, systems_in,
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_schedule(strict_schedule(CityFounding)).insert_resource(CitySettings::classic(0));
}

/// Runs once for each new city, after the residents arrive and before they are first judged.
/// This is the place to give them components of your own.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct CityFounding;

/// Replaces the world's city with a new one at step 0. Refused settings leave the old one alone.
///
/// The world keeps `settings` as a resource, for the record. The running city's rule is
/// [`CityRule`](super::CityRule), its order is [`UpdateOrder`](super::UpdateOrder), and its shape is in [`Houses`].
pub fn found_city(world: &mut World, settings: &CitySettings) -> Result<(), CityError> {
    found(world, settings, false)
}

/// With `may_recycle`, which is for a world that runs nothing but the city, the entities of the last
/// city are reused, unless a user's code could notice.
pub(super) fn found(world: &mut World, settings: &CitySettings, may_recycle: bool) -> Result<(), CityError> {
    settings.check()?;
    let catalogue = &world.resource::<BehaviourRegistry<CityStep>>().catalogue;
    let selection = catalogue.select(&settings.behaviours)?;
    check_order(settings.order, catalogue, &selection)?;
    abandon(world);
    let (map, is_unseen) = (settings.first_map(), may_recycle && selection.on().next().is_none());
    if !is_unseen || recycle(world, &map, settings).is_none() {
        populate(world, &map, settings, None);
    }
    world.insert_resource(settings.clone());
    world.insert_resource(settings.rule);
    world.insert_resource(settings.order);
    world.insert_resource(CityClock(Clock::new(settings.seed, 0)));
    world.insert_resource(CityMeasures::default());
    world.insert_resource(RunTotals::default());
    world.resource::<BehaviourRegistry<CityStep>>().extras.clone().restore(world, &[], &Accepted::default());
    if selection.on().next().is_some() {
        switch::<CityStep>(world, &selection, Start::Afresh);
        sync::reconcile(world);
        run_arrival_systems::<CityStep>(world);
    }
    run_strictly(world, CityFounding)?;
    survey_city(world)
}

/// Makes `choices` the behaviours that are on in the running city, and judges everyone again.
/// Those that stay on keep their state. Refused choices change nothing.
pub fn set_city_behaviours(world: &mut World, choices: &[Choice]) -> Result<(), CityError> {
    let registry = world.resource::<BehaviourRegistry<CityStep>>();
    let selection = registry.select(choices)?;
    check_order(*world.resource(), &registry.catalogue, &selection)?;
    switch::<CityStep>(world, &selection, Start::Afresh);
    survey_city(world)
}

/// Changes who counts as a neighbour in the running city, and judges everyone again.
pub fn reshape_city(world: &mut World, edges: Edges, neighbourhood: Neighbourhood) -> Result<(), CityError> {
    let mut houses = world.resource_mut::<Houses>();
    CitySettings::check_shape(houses.size(), edges, neighbourhood)?;
    houses.reshape(edges, neighbourhood);
    survey_city(world)
}

/// Moves the present residents into the houses of `map`, if it needs as many of each colour and they
/// have no component of a user's. Spawning and despawning would be most of a small run's time.
fn recycle(world: &mut World, map: &CityMap, settings: &CitySettings) -> Option<()> {
    sync::reconcile(world);
    let (houses, archetype) = (world.resource::<Houses>(), plain_archetype(world)?);
    let is_observed = archetype.has_add_observer()
        || archetype.has_insert_observer()
        || archetype.has_discard_observer()
        || archetype.has_remove_observer()
        || archetype.has_despawn_observer();
    let is_same_crowd =
        Colour::ALL.map(|colour| houses.population_of(colour)) == settings.first_populations();
    if is_observed || !is_same_crowd || has_direct_systems(world) || systems_in(world, CityFounding) > 0 {
        return None;
    }
    world.resource_mut::<Houses>().refill(map, settings.edges, settings.neighbourhood);
    world.run_system_cached(move_everyone).ok()?;
    sync::take_fault(world).unwrap_or_default();
    Some(())
}

/// The archetype of the residents, if there are any and none has a component of a user's.
pub(super) fn plain_archetype(world: &World) -> Option<&Archetype> {
    /// `Resident`, `Position`, `Colour`, `Preference`, `Mood` and `ResidentId`.
    const OWN_COMPONENTS: usize = 6;

    let houses = world.resource::<Houses>();
    let archetype =
        &world.archetypes()[world.get_entity(houses.residents().next()?.1).ok()?.archetype().id()];
    (archetype.component_count() == OWN_COMPONENTS && archetype.len() == houses.population())
        .then_some(archetype)
}

fn move_everyone(
    mut houses: ResMut<Houses>,
    mut numbering: ResMut<Numbering>,
    mut residents: Query<(Entity, &mut Position, &Colour, &mut Preference, &mut ResidentId), With<Resident>>,
    ticks: SystemChangeTick,
) {
    houses.relocated_at = ticks.this_run();
    let mut homes = Colour::ALL.map(|colour| houses.homes(Some(colour)).into_iter());
    let mut ids = vec![0; houses.codes.len()];
    houses.homes(None).into_iter().zip(0..).for_each(|(home, id)| ids[home as usize] = id);
    *numbering = Numbering::going_on_from(houses.population());
    let house_at = house_finder(houses.size().width());
    let unsorted = houses.occupants.replace_all();
    residents.iter_mut().for_each(|(resident, mut position, colour, mut preference, mut id)| {
        let home = homes[colour.index()].next().unwrap_or_default();
        (*position, *preference, *id) = (house_at(home), Preference::COMMON, ResidentId(ids[home as usize]));
        unsorted.residents.push(resident);
        unsorted.houses.push(home);
    });
}

/// Switches every behaviour off, for a city that is about to be replaced.
pub(super) fn abandon(world: &mut World) {
    forget_messages(world);
    if world.resource::<BehaviourRegistry<CityStep>>().any_is_on() {
        // Despawning first saves removing the behaviours' components from every resident.
        sync::replace_population(world, |world| {
            let mut houses = world.resource_mut::<Houses>();
            let (size, edges, neighbourhood) = (houses.size(), houses.edges(), houses.neighbourhood());
            houses.clear(size, edges, neighbourhood);
        });
        switch::<CityStep>(world, &Selection::default(), Start::Afresh);
    }
}

/// Replaces every resident with those of `map`, and returns them in reading order.
pub(super) fn populate(
    world: &mut World,
    map: &CityMap,
    &CitySettings { edges, neighbourhood, .. }: &CitySettings,
    ids: Option<&SavedIds>,
) -> Vec<Entity> {
    sync::replace_population(world, |world| {
        let mut houses = world.resource_mut::<Houses>();
        houses.refill(map, edges, neighbourhood);
        let (homes, house_at) = (houses.homes(None), house_finder(map.size().width()));
        let newcomers = homes.iter().enumerate().map(|(place, &home)| {
            let id = ResidentId(ids.map_or(place as u32, |ids| ids.in_reading_order[place]));
            let colour = map.get(house_at(home)).unwrap_or(Colour::Red);
            // Listing the required components is faster than having Bevy call their constructors.
            (Resident, house_at(home), colour, Preference::COMMON, Mood::default(), id)
        });
        let residents: Vec<Entity> = world.spawn_batch(newcomers).collect();
        world.insert_resource(Numbering::going_on_from(ids.map_or(homes.len() as u32, |ids| ids.next)));
        *world.resource_mut::<Houses>().occupants.replace_all() =
            Unsorted { residents: residents.clone(), houses: homes };
        residents
    })
}
