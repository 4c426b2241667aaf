//! The house index, after other code has spawned, despawned and moved residents.

use neighbours::{
    bevy::ecs::system::RunSystemOnce,
    city::CitySet::{Decide, First, Judge, Last, React, Relocate, Survey},
    prelude::*,
};

use super::{WORKED_EXAMPLE, assert_index_is_exact, resident_at, residents, settings_for};

const EMPTY_HOUSE: Position = Position::new(4, 1);

fn example() -> City {
    City::set_up(&settings_for(WORKED_EXAMPLE)).unwrap()
}

#[test]
fn spawns_despawns_and_inserts_are_followed_at_once() {
    example()
        .edit(|world| {
            let newcomer = world.spawn((Resident, EMPTY_HOUSE, Colour::Blue)).id();
            assert_eq!(world.resource::<Houses>().resident_at(EMPTY_HOUSE), Some(newcomer));
            let edits: [fn(&mut EntityWorldMut); 7] = [
                |entity| _ = entity.insert(Position::new(2, 2)),
                |entity| _ = entity.insert(Colour::Yellow),
                |entity| _ = entity.insert((Colour::Red, Position::new(3, 2))),
                |entity| _ = entity.remove::<Resident>(),
                |entity| _ = entity.insert(Resident),
                |entity| _ = entity.remove::<Position>(),
                |entity| _ = entity.insert(EMPTY_HOUSE),
            ];
            for edit in edits {
                edit(&mut world.entity_mut(newcomer));
                assert_index_is_exact(world);
            }
            world.despawn(newcomer);
            assert_index_is_exact(world);
        })
        .unwrap();
}

#[test]
fn a_cell_that_is_not_a_resident_is_left_alone() {
    let mut city = example();
    let cell = city.edit(|world| world.spawn((Position::new(0, 0), Colour::Blue)).id()).unwrap();
    city.run(3).unwrap();
    city.reset(&CitySettings::classic(1)).unwrap();
    assert_eq!(city.world().get::<Position>(cell), Some(&Position::new(0, 0)));
    assert_index_is_exact(city.world());
}

#[test]
fn two_residents_may_trade_houses_by_writing_their_positions() {
    let mut city = example();
    let (green, red) = (resident_at(&city, 0, 0), resident_at(&city, 2, 0));
    city.edit(|world| {
        world.get_mut::<Position>(green).unwrap().x = 2;
        world.entity_mut(red).insert(Position::new(0, 0));
    })
    .unwrap();
    assert_eq!((resident_at(&city, 2, 0), resident_at(&city, 0, 0)), (green, red));
    assert_index_is_exact(city.world());
}

#[test]
fn a_resident_despawned_after_an_unseen_move_leaves_no_ghost() {
    let mut city = example();
    let resident = resident_at(&city, 0, 0);
    city.edit(|world| {
        *world.get_mut::<Position>(resident).unwrap() = EMPTY_HOUSE;
        world.despawn(resident);
    })
    .unwrap();
    assert_eq!(city.measures().residents, 19);
    assert_index_is_exact(city.world());
}

#[test]
fn a_taken_or_missing_house_is_an_error_that_leaves_the_board_as_it_was() {
    let ways: [fn(&mut World, Entity, Position); 4] = [
        |world, _, house| _ = world.spawn((Resident, house, Colour::Blue)),
        |world, resident, house| _ = world.entity_mut(resident).insert(house),
        |world, resident, house| *world.get_mut::<Position>(resident).unwrap() = house,
        |world, resident, house| {
            world.run_system_once(move |mut moves: Moves| moves.move_to(resident, house)).unwrap()
        },
    ];
    let (taken, missing) = (Position::new(2, 0), Position::new(-1, 9));
    for way in ways {
        for (house, error) in
            [(taken, CityError::HouseTaken(taken)), (missing, CityError::NoSuchHouse(missing))]
        {
            let mut city = example();
            let (before, resident) = (residents(city.world()), resident_at(&city, 0, 0));
            assert_eq!(city.edit(|world| way(world, resident, house)), Err(error));
            assert_eq!(residents(city.world()), before);
            assert_index_is_exact(city.world());
            city.step().unwrap();
        }
    }
}

#[test]
fn moves_swaps_and_recolourings_are_carried_out_in_order() {
    let mut city = example();
    let (one, other) = (resident_at(&city, 0, 0), resident_at(&city, 2, 0));
    let requests = move |mut moves: Moves| {
        moves.move_to(one, EMPTY_HOUSE);
        moves.swap(one, other);
        moves.recolour(other, Colour::Blue);
    };
    city.edit(|world| world.run_system_once(requests).unwrap()).unwrap();
    assert!(city.map().to_string().starts_with(" GGGR\nRRRRB\n"));
    assert_index_is_exact(city.world());

    let stranger = city.edit(|world| world.spawn_empty().id()).unwrap();
    let refused =
        city.edit(|world| world.run_system_once(move |mut moves: Moves| moves.swap(one, stranger)).unwrap());
    assert_eq!(refused, Err(CityError::NotAResident(stranger)));
}

#[test]
fn a_resident_stripped_of_mood_and_preference_is_still_judged() {
    let mut city = example();
    let (unhappy, resident) = (city.measures().unhappy, resident_at(&city, 4, 4));
    city.edit(|world| _ = world.entity_mut(resident).remove::<(Mood, Preference)>()).unwrap();
    assert_eq!(city.measures().unhappy, unhappy);
}

#[test]
fn the_index_is_exact_between_sets_whatever_their_systems_did() {
    fn meddle(
        clock: Res<CityClock>,
        houses: Res<Houses>,
        mut positions: Query<&mut Position>,
        mut commands: Commands,
    ) {
        let mut random = clock.random(&format!("meddle {}", houses.map()));
        let mut vacant: Vec<_> = houses.vacant().collect();
        let mut everyone: Vec<_> =
            houses.size().positions().filter_map(|house| houses.resident_at(house)).collect();
        random.shuffle(&mut vacant);
        random.shuffle(&mut everyone);
        *positions.get_mut(everyone[0]).unwrap() = vacant[0];
        commands.entity(everyone[1]).insert(vacant[1]);
        commands.entity(everyone[2]).despawn();
        commands.entity(everyone[3]).insert(Colour::Purple);
        commands.spawn((Resident, vacant[2], Colour::Blue));
    }
    let plugin = |app: &mut App| {
        for set in [First, Decide, React, Last] {
            app.add_systems(
                CityStep,
                (|world: &mut World| assert_index_is_exact(world), meddle).chain().in_set(set),
            );
        }
        for set in [Judge, Relocate, Survey] {
            // Any order will do: the city's own systems keep the index exact as they go.
            app.add_systems(
                CityStep,
                (|houses: Res<Houses>| assert_eq!(houses.population(), 115)).in_set(set).ambiguous_with(set),
            );
        }
    };
    let mut settings = CitySettings::classic(4);
    settings.size = "12".parse().unwrap();
    let mut city = City::with_plugins(plugin, &settings).unwrap();
    for _ in 0..25 {
        city.step().unwrap();
        assert_index_is_exact(city.world());
        let after_the_step = city.measures();
        city.edit(|_| ()).unwrap();
        assert_eq!(city.measures(), after_the_step);
    }
}
