//! Keeps [`Houses`] in step with the residents' components, whatever other code does to them.
//!
//! Hooks follow spawns, despawns and inserts as they happen. What they cannot follow (a write
//! through `&mut Position`, or an arrival at a house that is taken) waits for [`reconcile`], so
//! that residents may pass through each other's houses within one system set.

use std::cell::Cell;

use bevy::{
    ecs::{
        change_detection::Tick, entity::EntityHashMap, entity_disabling::Disabled, lifecycle::HookContext,
        query::Allow, world::DeferredWorld,
    },
    prelude::*,
};

use crate::{
    behaviour::BehaviourRegistry,
    city::{
        CityError, CityStep, Houses, Mood, Preference, Resident, ResidentId,
        ids::{Numbering, number_newcomers},
    },
    grid::{Colour, Position},
};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Houses>().init_resource::<IndexSync>().init_resource::<Numbering>();
    let world = app.world_mut();
    // Tested out here, since the calls alone are a twentieth of the time that founding takes.
    let arrive = |world: DeferredWorld, context| {
        if !IS_SUSPENDED.get() {
            arrive(world, context);
        }
    };
    world.register_component_hooks::<Resident>().on_insert(arrive).on_discard(leave);
    world.register_component_hooks::<Position>().on_insert(arrive).on_discard(leave);
    world.register_component_hooks::<Colour>().on_insert(arrive).on_discard(leave);
    world.register_component_hooks::<ResidentId>().on_insert(|mut world, _| {
        if !IS_SUSPENDED.get() {
            world.resource_mut::<Numbering>().has_newcomers = true;
        }
    });
}

#[derive(Resource, Default)]
struct IndexSync {
    needs_audit: bool,
    /// One insert or despawn fires several hooks. This tells the later ones which house the first emptied.
    last_to_leave: Option<(Entity, Position)>,
    /// Where those who found their new house taken came from.
    former_homes: EntityHashMap<Position>,
    first_fault: Option<CityError>,
}

thread_local! {
    /// Set while the whole population is replaced, since that code fills the index itself. Looking up a
    /// resource in each hook would take a third of the time that founding does.
    static IS_SUSPENDED: Cell<bool> = const { Cell::new(false) };
}

/// Ends the suspension even if a user's hook panics.
struct Suspension;

impl Drop for Suspension {
    fn drop(&mut self) {
        IS_SUSPENDED.set(false);
    }
}

pub(crate) type AnyResident = (With<Resident>, Allow<Disabled>);

/// The house and colour in `entity`'s components, if it is a resident whom the hooks should follow.
#[inline(always)]
fn claim(world: &DeferredWorld, entity: Entity) -> Option<(Position, Colour)> {
    if IS_SUSPENDED.get() || !world.contains_resource::<IndexSync>() {
        return None;
    }
    let entity = world.get_entity(entity).ok().filter(EntityRef::contains::<Resident>)?;
    Some((*entity.get()?, *entity.get()?))
}

fn leave(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    let Some((house, _)) = claim(&world, entity) else { return };
    if world.resource::<Houses>().resident_at(house) == Some(entity) {
        world.resource_mut::<Houses>().vacate(house);
        world.resource_mut::<IndexSync>().last_to_leave = Some((entity, house));
    } else {
        let mut sync = world.resource_mut::<IndexSync>();
        sync.needs_audit |= sync.last_to_leave != Some((entity, house));
    }
}

#[inline(never)]
fn arrive(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    let Some((house, colour)) = claim(&world, entity) else { return };
    let mut houses = world.resource_mut::<Houses>();
    let is_housed = houses.resident_at(house) == Some(entity) || houses.occupy(house, entity, colour);

    let mut sync = world.resource_mut::<IndexSync>();
    let came_from = sync.last_to_leave.take().filter(|&(leaver, _)| leaver == entity);
    if !is_housed {
        sync.needs_audit = true;
        sync.former_homes.extend(came_from);
    }
}

/// Makes the index exact, and numbers newcomers. Residents who cannot have the house they claim are turned away.
pub(crate) fn reconcile(world: &mut World) {
    world.flush();
    let has_strays = world.run_system_cached(find_strays).unwrap_or(true);
    if has_strays || world.resource::<IndexSync>().needs_audit {
        audit(world);
    }
    if world.resource::<Numbering>().has_newcomers {
        _ = world.run_system_cached(number_newcomers);
    }
}

/// Whether anyone's `Position` was changed without the index being told. Also restores a mood, a
/// preference or an id that was removed.
fn find_strays(
    houses: Res<Houses>,
    // Naming `Disabled` includes such residents, as `Allow` would if it could be used with slices.
    residents: Query<(Entity, Ref<Position>, Has<Disabled>), (With<Resident>, With<Colour>)>,
    stripped: Query<Entity, (With<Resident>, Or<(Without<Mood>, Without<Preference>, Without<ResidentId>)>)>,
    mut commands: Commands,
) -> bool {
    for resident in &stripped {
        commands.entity(resident).insert_if_new((
            Mood::default(),
            Preference::COMMON,
            ResidentId::UNNUMBERED,
        ));
    }
    let Ok(mut tables) = residents.contiguous_iter() else { return true };
    // A test of many change ticks at once vectorises, which a `Changed` filter does not.
    const BATCH: usize = 128;
    tables.any(|(entities, positions, _)| {
        let age = |tick: Tick| positions.this_run_tick().get().wrapping_sub(tick.get());
        let (since_last_run, since_relocation) = (age(positions.last_run_tick()), age(houses.relocated_at));
        let is_new = |&tick: &Tick| (age(tick) < since_last_run) & (age(tick) != since_relocation);
        let batches = positions.changed_ticks_slice().chunks(BATCH).zip((0..).step_by(BATCH));
        batches
            .filter(|(ticks, _)| ticks.iter().fold(false, |any, tick| any | is_new(tick)))
            .flat_map(|(ticks, first)| (first..).zip(ticks))
            .any(|(row, tick)| is_new(tick) && houses.resident_at(positions[row]) != Some(entities[row]))
    })
}

/// Rebuilds the index wherever it disagrees with the components.
fn audit(world: &mut World) {
    let mut former_homes = std::mem::take(&mut world.resource_mut::<IndexSync>().former_homes);
    let mut residents = world.query_filtered::<(Entity, &Position, &Colour), AnyResident>();
    let houses = world.resource::<Houses>();

    let mut is_confirmed = vec![false; houses.codes.len()];
    let mut strays = Vec::new();
    for (resident, &house, &colour) in residents.iter(world) {
        match houses.index(house).filter(|_| houses.resident_at(house) == Some(resident)) {
            Some(index) => is_confirmed[index] = true,
            None => strays.push((house, colour, resident)),
        }
    }

    let mut houses = world.resource_mut::<Houses>();
    for (house, _) in houses.size().positions().zip(is_confirmed).filter(|&(_, is_confirmed)| !is_confirmed) {
        if let Some(resident) = houses.resident_at(house) {
            former_homes.insert(resident, house);
            houses.vacate(house);
        }
    }
    // Sorted, so that who wins a contested house does not depend on the order of the query.
    strays.sort_by_key(|&(house, colour, resident)| (house, former_homes.get(&resident).copied(), colour));
    strays.retain(|&(house, colour, resident)| !houses.occupy(house, resident, colour));

    for (house, _, resident) in strays {
        let houses = world.resource::<Houses>();
        let error = refusal(houses, house);
        match former_homes.get(&resident).filter(|&&home| houses.is_vacant(home)) {
            Some(&home) => settle(world, resident, home),
            None => drop(world.despawn(resident)),
        }
        report(world, error);
    }
    world.resource_mut::<IndexSync>().needs_audit = false;
}

/// Puts a resident who is in no house into an empty one.
pub(crate) fn settle(world: &mut World, resident: Entity, house: Position) {
    if let Some(mut position) = world.get_mut::<Position>(resident) {
        *position = house;
    }
    if let Some(&colour) = world.get::<Colour>(resident) {
        world.resource_mut::<Houses>().occupy(house, resident, colour);
    }
}

/// Why nobody can move into `house`.
pub(crate) fn refusal(houses: &Houses, house: Position) -> CityError {
    if houses.is_house(house) { CityError::HouseTaken(house) } else { CityError::NoSuchHouse(house) }
}

pub(crate) fn report(world: &mut World, error: CityError) {
    world.resource_mut::<IndexSync>().first_fault.get_or_insert(error);
}

/// The first thing that went wrong since this was last called.
pub(crate) fn take_fault(world: &mut World) -> Result<(), CityError> {
    let of_behaviour = world.resource_mut::<BehaviourRegistry<CityStep>>().take_fault();
    world.resource_mut::<IndexSync>().first_fault.take().map_or(of_behaviour.map_err(CityError::from), Err)
}

/// Despawns every resident and runs `repopulate`, which must fill the index itself.
pub(crate) fn replace_population<T>(world: &mut World, repopulate: impl FnOnce(&mut World) -> T) -> T {
    let _suspension = (IS_SUSPENDED.replace(true), Suspension);
    let residents: Vec<Entity> = world.query_filtered::<Entity, AnyResident>().iter(world).collect();
    // In reverse, so that no despawn has to move another row of its table.
    for resident in residents.into_iter().rev() {
        // One resident may have been another's child, and gone with them.
        let _ = world.try_despawn(resident);
    }
    let result = repopulate(world);
    *world.resource_mut::<IndexSync>() = IndexSync::default();
    result
}
