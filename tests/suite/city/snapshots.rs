//! Snapshots and reused worlds, with a behaviour that has state of its own.

use neighbours::prelude::*;

use super::{assert_index_is_exact, residents};

/// Steps spent in the city.
#[derive(Component, Clone, Debug, PartialEq, Reflect)]
struct Tenure(u32);

#[derive(Resource, Clone, Default, Reflect)]
struct Departures(u32);

/// Residents grow choosier, and some leave and are replaced. The despawns come in query order,
/// which a restore does not keep.
fn ageing(
    clock: Res<CityClock>,
    mut residents: Query<(Entity, &Position, &mut Tenure, &mut Preference)>,
    mut departures: ResMut<Departures>,
    mut commands: Commands,
) {
    for (resident, &house, mut tenure, mut preference) in &mut residents {
        tenure.0 += 1;
        if tenure.0 % 3 == 0 {
            *preference = Preference::own(Share::percent(30 + 2 * tenure.0));
        }
        if clock.step().is_multiple_of(4) && clock.random_at("ageing", house).below(20) == 0 {
            commands.entity(resident).despawn();
            departures.0 += 1;
            if house.x % 2 == 0 {
                commands.spawn((Resident, house, Colour::Blue, Tenure(0)));
            }
        }
    }
}

fn ageing_plugin(app: &mut App) {
    let begin = |residents: Query<(Entity, &Position), With<Resident>>, mut commands: Commands| {
        for (resident, house) in residents.iter().filter(|(_, house)| house.y % 5 != 0) {
            commands.entity(resident).insert(Tenure(house.x as u32 % 7));
        }
    };
    app.keep_resident_component::<Tenure>("tenure")
        .keep_city_resource::<Departures>("departures")
        .add_systems(CityFounding, begin)
        .add_systems(CityStep, ageing.in_set(CitySet::React));
}

fn everything(city: &City) -> impl PartialEq + std::fmt::Debug + use<> {
    let world = city.world();
    let people: Vec<_> = residents(world)
        .into_iter()
        .map(|(house, colour, who)| {
            (house, colour, world.get::<Tenure>(who).cloned(), *world.get::<Preference>(who).unwrap())
        })
        .collect();
    (
        city.steps_made(),
        city.measures(),
        world.get_resource::<Departures>().map(|departures| departures.0),
        people,
    )
}

fn small_city(seed: u64) -> CitySettings {
    let mut settings = CitySettings::classic(seed);
    settings.size = "24x18".parse().unwrap();
    settings
}

#[test]
fn n_steps_a_restore_and_m_more_equal_n_plus_m() {
    for (n, m) in [(0, 9), (3, 8), (4, 1), (7, 0), (10, 10)] {
        let mut straight = City::with_plugins(ageing_plugin, &small_city(n)).unwrap();
        straight.run(n + m).unwrap();

        let mut rewound = City::with_plugins(ageing_plugin, &small_city(n)).unwrap();
        rewound.run(n).unwrap();
        let snapshot = rewound.snapshot();
        rewound.edit(|world| world.resource_mut::<CityRule>().min_alike = 3).unwrap();
        rewound.run(6).unwrap();
        let another_world = City::with_plugins(ageing_plugin, &CitySettings::classic(99)).unwrap();

        for mut city in [rewound, another_world] {
            city.restore(&snapshot).unwrap();
            assert_index_is_exact(city.world());
            city.run(m).unwrap();
            assert_eq!(everything(&city), everything(&straight), "{n} + {m}");
        }
    }
}

#[test]
fn a_snapshot_with_state_that_the_world_lacks_is_refused_by_name() {
    let snapshot = City::with_plugins(ageing_plugin, &small_city(1)).unwrap().snapshot();
    let mut plain = City::set_up(&small_city(2)).unwrap();
    let before = everything(&plain);
    assert!(plain.restore(&snapshot).unwrap_err().to_string().contains("\"departures\""));
    assert_eq!(everything(&plain), before);
}

#[test]
fn a_reused_world_runs_exactly_as_a_fresh_one() {
    let mut reused = City::with_plugins(ageing_plugin, &CitySettings::classic(1)).unwrap();
    reused.run(9).unwrap();
    reused.reset(&small_city(2)).unwrap();
    let mut fresh = City::with_plugins(ageing_plugin, &small_city(2)).unwrap();
    for _ in 0..10 {
        assert_eq!(everything(&reused), everything(&fresh));
        reused.step().unwrap();
        fresh.step().unwrap();
    }
}
