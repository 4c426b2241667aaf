//! Switching, combining and refusing behaviours.

use neighbours::prelude::*;

use super::{choices, classic, examples::rent, state};

#[derive(Resource, Default)]
struct Log(Vec<(&'static str, u32)>);

fn loggers(app: &mut App) {
    app.init_resource::<Log>();
    for name in ["zebra", "aardvark"] {
        let log =
            move |dice: Res<Dice>, mut log: ResMut<Log>| log.0.push((name, dice.random().below(u32::MAX)));
        app.add_behaviour(
            Behaviour::city(name, "Logs").systems(CitySet::Decide, log).systems(CitySet::First, log),
        );
    }
    app.add_behaviour(Behaviour::city("hermit", "Wants no company").excludes("zebra"));
}

fn log_of(with: &str) -> Vec<(&'static str, u32)> {
    let mut city = City::with_plugins(loggers, &classic(1, 30, with)).unwrap();
    city.step().unwrap();
    city.world().resource::<Log>().0.clone()
}

#[test]
fn behaviours_run_in_the_order_of_registration_each_with_its_own_stream() {
    let both = log_of("aardvark zebra");
    assert_eq!(both.iter().map(|it| it.0).collect::<Vec<_>>(), ["zebra", "aardvark", "zebra", "aardvark"]);
    assert_eq!(both, log_of("zebra aardvark"));
    assert_eq!(log_of("aardvark"), [both[1], both[3]]);
    assert_eq!(both.iter().map(|it| it.1).collect::<std::collections::HashSet<_>>().len(), 4);
}

#[test]
fn a_behaviour_that_is_off_or_was_switched_off_changes_no_result() {
    let mut plain = City::set_up(&classic(6, 30, "")).unwrap();
    let mut extended = City::with_plugins((rent::plugin, loggers), &classic(6, 30, "")).unwrap();
    extended.set_behaviours(&choices("rent varied want-mix zebra")).unwrap();
    assert_ne!(extended.measures(), plain.measures());
    extended.set_behaviours(&[]).unwrap();
    assert!(extended.world().get_resource::<PerHouse<rent::Rent>>().is_none());
    assert!(extended.houses().residents().all(|(_, it)| extended.world().get::<rent::Income>(it).is_none()));
    for city in [&mut plain, &mut extended] {
        city.run(u64::MAX).unwrap();
    }
    assert_eq!((state(&plain), plain.measures()), (state(&extended), extended.measures()));
    assert!(extended.world().resource::<Log>().0.is_empty());
}

#[test]
fn a_changed_parameter_keeps_the_behaviours_state() {
    let mut city = City::with_plugins(rent::plugin, &classic(6, 30, "rent:peak=4")).unwrap();
    city.run(2).unwrap();
    let incomes = |city: &City| -> Vec<_> {
        city.houses().residents().map(|(_, it)| city.world().get::<rent::Income>(it).unwrap().0).collect()
    };
    let before = incomes(&city);
    city.set_behaviours(&choices("rent:peak=20")).unwrap();
    assert_eq!(
        (incomes(&city), city.world().resource::<PerHouse<rent::Rent>>()[Position::new(25, 25)].0),
        (before, 20)
    );
}

#[test]
fn a_bad_choice_is_refused_by_name_and_leaves_the_city_alone() {
    let mut city = City::with_plugins(loggers, &classic(1, 30, "varied")).unwrap();
    let before = state(&city);
    for (with, causes) in [
        ("nearest swap", ["nearest", "swap"]),
        ("hermit zebra", ["hermit", "zebra"]),
        ("teleport", ["teleport", "nearest"]),
        ("restless:speed=3", ["speed", "chance"]),
        ("restless:chance=200", ["restless.chance", "100%"]),
        ("restless:chance=2 restless:chance=3", ["restless.chance", "twice"]),
    ] {
        for refusal in [city.set_behaviours(&choices(with)), city.reset(&classic(2, 30, with))] {
            let message = refusal.unwrap_err().to_string();
            assert!(causes.iter().all(|cause| message.contains(cause)), "{message}");
        }
        assert_eq!(state(&city), before);
    }
}

#[test]
fn a_destination_that_is_taken_or_cannot_run_is_the_steps_error() {
    #[derive(Resource)]
    struct Missing;

    let plugin = |app: &mut App| {
        let next_door = |In(mover): In<Mover>, neighbours: Neighbours| {
            neighbours.of(mover.home).next().map(|it| it.house)
        };
        app.add_behaviour(Behaviour::city("squat", "").destination(next_door))
            .add_behaviour(Behaviour::city("broken", "").destination(|_: In<Mover>, _: Res<Missing>| None));
    };
    for (with, cause) in [("squat", "two residents in one house"), ("broken", "Missing")] {
        let mut city = City::with_plugins(plugin, &classic(1, 30, with)).unwrap();
        let before = city.map();
        assert!(city.step().unwrap_err().to_string().contains(cause));
        assert_eq!(city.map(), before);
    }
}

#[test]
fn a_condition_that_reads_the_clock_keeps_a_settled_city_from_resting() {
    let plugin = |app: &mut App| {
        let until_the_flood =
            |In(it): In<Question>, clock: Res<CityClock>| clock.step() < 100 || it.house.y > 4;
        app.add_behaviour(Behaviour::city("flood", "").condition("it is wet", until_the_flood));
    };
    let mut city = City::with_plugins(plugin, &classic(1, 30, "flood")).unwrap();
    city.run(400).unwrap();
    assert!(city.houses().residents().all(|(home, _)| home.y > 4));
}

#[test]
#[should_panic(expected = "\"zebra\" is taken")]
fn a_name_cannot_be_registered_twice() {
    let again = |app: &mut App| _ = app.add_behaviour(Behaviour::city("zebra", ""));
    let _ = City::with_plugins((loggers, again), &classic(1, 30, ""));
}

#[test]
fn a_users_behaviour_takes_the_place_of_a_built_in_one() {
    let plugin =
        |app: &mut App| _ = app.add_behaviour(Behaviour::city("logit", "").destination(|_: In<Mover>| None));
    let mut city = City::with_plugins(plugin, &classic(1, 30, "logit")).unwrap();
    city.step().unwrap();
    assert_eq!(city.measures().moves, 0);
    assert!(city.set_behaviours(&choices("logit:beta=1")).is_err());
}

#[test]
fn a_users_measure_takes_the_place_of_a_built_in_one() {
    let plugin = |app: &mut App| _ = app.add_measure(Measure::city("chance_dissimilarity", "", || 7u32));
    let mut city = City::with_plugins(plugin, &classic(1, 30, "")).unwrap();
    assert_eq!(city.measure("chance_dissimilarity"), Ok(Some(7.0)));
    assert_eq!(city.measure("moran"), City::set_up(&classic(1, 30, "")).unwrap().measure("moran"));
}
