//! The plain systems and their fast stand-ins give the same worlds.

use bevy::ecs::system::RunSystemOnce;

use crate::{
    city::{Parallelism, fast},
    prelude::*,
};

fn as_in_a_sweep(app: &mut App) {
    app.insert_resource(Parallelism::OneThread);
}

/// With a system of a user's in the step, no check and no judging is skipped.
fn with_an_idle_system(app: &mut App) {
    app.add_systems(CityStep, (|| ()).in_set(CitySet::Last));
}

#[derive(Component)]
struct Greeted;
#[derive(Component)]
struct Registered;

/// Behaviours that would go wrong if a step skipped too much.
fn awkward_behaviours(app: &mut App) {
    let is_open = |In(it): In<Question>, clock: Res<CityClock>| (it.house.x as u64 + clock.step()) % 5 < 4;
    let harden = |dice: Res<Dice>, mut rule: ResMut<CityRule>| {
        rule.threshold = dice.random().share_between(Share::NONE, Share::ALL);
    };
    let jump = |houses: Res<Houses>, mut positions: Query<&mut Position>| {
        if let (Some((_, resident)), Some(house)) = (houses.residents().last(), houses.vacant().next()) {
            *positions.get_mut(resident).unwrap() = house;
        }
    };
    // The first waits for the second, so a newcomer needs two rounds of arrival systems.
    let greet = |new: Query<Entity, (With<Registered>, Without<Greeted>)>, mut commands: Commands| {
        new.iter().for_each(|it| _ = commands.entity(it).insert((Greeted, Preference::own(Share::ALL))));
    };
    let register = |new: Query<Entity, (With<Resident>, Without<Registered>)>, mut commands: Commands| {
        new.iter().for_each(|it| _ = commands.entity(it).insert(Registered));
    };
    app.add_behaviour(Behaviour::city("seasons", "").condition("closed", is_open))
        .add_behaviour(Behaviour::city("harden", "").systems(CitySet::Last, harden))
        .add_behaviour(Behaviour::city("jump", "").systems(CitySet::First, jump).systems(CitySet::Last, jump))
        .add_behaviour(Behaviour::city("greet", "").on_arrival(greet).on_arrival(register));
}

fn is_fast(city: &mut City) -> bool {
    city.world_to_read().run_system_once(fast::is_needed).unwrap()
}

fn state(city: &City) -> impl PartialEq + use<> {
    let world = city.world();
    let components = |(house, resident)| {
        assert_eq!(world.get(resident), Some(&house));
        (*world.get::<Mood>(resident).unwrap(), *world.get::<Preference>(resident).unwrap())
    };
    let residents: Vec<_> = city.houses().residents().map(components).collect();
    (city.map(), city.measures(), residents, city.houses().vacancies.clone())
}

#[test]
fn the_classic_city_runs_the_plain_systems_outside_a_sweep() {
    let mut settings = CitySettings::classic(1);
    assert!(is_fast(&mut City::with_plugins(as_in_a_sweep, &settings).unwrap()));
    for (size, expected) in [("50", false), ("64", false), ("65x64", true)] {
        settings.size = size.parse().unwrap();
        assert_eq!(is_fast(&mut City::set_up(&settings).unwrap()), expected, "{size}");
    }
}

#[test]
fn both_paths_give_the_same_worlds() {
    let behaviours = [
        "",
        "",
        "restless",
        "want-mix",
        "varied",
        "varied turnover",
        "adapting",
        "look",
        "swap",
        "seasons",
        "harden",
        "jump",
        "greet turnover",
        "want-mix seasons",
        "restless want-mix",
    ];
    let mut random = crate::grid::Random::keyed("two paths", &[]);
    let mut plain = City::unfounded((awkward_behaviours, with_an_idle_system));
    let mut fast = City::unfounded((awkward_behaviours, as_in_a_sweep));
    let mut moves = 0;
    for (seed, with) in (0..900).zip(behaviours.into_iter().cycle()) {
        let mut settings = CitySettings::classic(seed);
        let (width, height) = (1 + random.below([12, 140][seed as usize % 2]), 1 + random.below(14));
        settings.size = Size::new(width, height).unwrap();
        settings.neighbourhood = *random.pick(Neighbourhood::ALL).unwrap();
        if seed >= 450 {
            let orders = if with == "swap" { &UpdateOrder::ALL[..2] } else { UpdateOrder::ALL };
            settings.order = *random.pick(orders).unwrap();
        }
        let can_wrap = width.min(height) > 2 * settings.neighbourhood.radius();
        settings.edges = if can_wrap && random.below(2) == 0 { Edges::Torus } else { Edges::Walls };
        settings.empty = Share::percent(*random.pick(&[0, 2, 10, 20, 20, 60, 100]).unwrap());
        settings.mix = random.pick(&["1:1", "3:2:1", "1:1:1:1:1:1"]).unwrap().parse().unwrap();
        settings.rule = CityRule { threshold: Share::percent(random.below(101)), min_alike: seed as u8 % 4 };
        settings.behaviours = with.split_whitespace().map(|choice| choice.parse().unwrap()).collect();
        plain.reset(&settings).unwrap();
        fast.reset(&settings).unwrap();
        assert!(!is_fast(&mut plain) && is_fast(&mut fast));
        for step in 0..8 {
            assert!(state(&plain) == state(&fast), "step {step} of {settings:?}");
            plain.step().unwrap();
            fast.step().unwrap();
            moves += plain.measures().moves;
        }
    }
    assert!(moves > 50_000, "{moves}");
}
