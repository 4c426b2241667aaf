//! The behaviours that do not search.

use neighbours::prelude::*;

use super::{choices, classic, state};
use crate::city::{assert_index_is_exact, resident_at, residents, settings_for};

#[test]
fn lowering_the_threshold_changes_nothing_and_wanting_a_mix_mixes_the_city_again() {
    let mut similarities = 0.0;
    for seed in 0..10 {
        let mut city = City::set_up(&classic(seed, 30, "")).unwrap();
        city.run(200).unwrap();
        let divided = city.map();
        city.edit(|world| world.resource_mut::<CityRule>().threshold = Share::percent(10)).unwrap();
        city.run(50).unwrap();
        assert_eq!(city.map(), divided);
        city.set_behaviours(&choices("want-mix:limit=80")).unwrap();
        city.run(1000).unwrap();
        assert_eq!(city.measures().unhappy, 0);
        similarities += city.measures().similarity.unwrap();
    }
    assert!((similarities / 10.0 - 0.47).abs() < 0.015, "{similarities}");
}

#[test]
fn exactly_the_limit_is_still_a_mix() {
    for (limit, is_happy) in [("50", true), ("49.9", false)] {
        let mut settings = settings_for("RRG");
        (settings.edges, settings.behaviours) = (Edges::Walls, choices(&format!("want-mix:limit={limit}")));
        let city = City::set_up(&settings).unwrap();
        assert_eq!(city.world().get::<Mood>(resident_at(&city, 1, 0)).unwrap().is_happy(), is_happy);
    }
}

#[test]
fn varied_thresholds_are_drawn_once_from_each_colours_range_newcomers_included() {
    let mut city =
        City::set_up(&classic(4, 30, "varied:low=20,high=40,green-low=60,green-high=80 turnover:share=5"))
            .unwrap();
    let thresholds = |city: &City| -> Vec<_> {
        let threshold = |it| city.world().get::<Preference>(it).unwrap().threshold(&default()).fraction();
        residents(city.world()).into_iter().map(|(_, colour, who)| (who, colour, threshold(who))).collect()
    };
    let first = thresholds(&city);
    city.run(10).unwrap();
    let last = thresholds(&city);
    assert!(last.iter().all(|now| first.iter().all(|then| then.0 != now.0 || then == now)));
    for (colour, middle) in [(Colour::Red, 0.3), (Colour::Green, 0.7)] {
        let gaps: Vec<_> = last.iter().filter(|it| it.1 == colour).map(|it| it.2 - middle).collect();
        let mean = |of: fn(f64) -> f64| gaps.iter().copied().map(of).sum::<f64>() / gaps.len() as f64;
        assert!(gaps.iter().all(|gap| gap.abs() <= 0.1) && mean(|gap| gap).abs() < 0.008);
        assert!((mean(f64::abs) - 0.05).abs() < 0.004);
    }
}

#[test]
fn swapping_sorts_a_full_city_and_moves_only_the_unhappy_into_each_others_houses() {
    let mut settings = classic(2, 45, "swap");
    settings.empty = Share::NONE;
    let mut city = City::set_up(&settings).unwrap();
    let before: Vec<_> = residents(city.world())
        .into_iter()
        .map(|it| (it, city.world().get::<Mood>(it.2).unwrap().is_happy()))
        .collect();
    city.step().unwrap();
    let mut moved = 0;
    for &((home, colour, who), was_happy) in &before {
        let now = *city.world().get::<Position>(who).unwrap();
        if now != home {
            let ((_, other_colour, other), _) = before.iter().find(|(it, _)| it.0 == now).unwrap();
            assert!(
                !was_happy && *other_colour != colour && city.world().get::<Position>(*other) == Some(&home)
            );
            moved += 1;
        }
    }
    // Half of all random pairs are of different colours.
    let unhappy = before.iter().filter(|it| !it.1).count() as f64;
    assert!(moved == city.measures().moves && (moved as f64 / unhappy - 0.5).abs() < 0.1);
    city.run(1_000_000).unwrap();
    assert!(city.is_at_rest() && city.measures().similarity.unwrap() > 0.8);
}

#[test]
fn the_restless_move_at_their_rate_and_the_city_never_rests() {
    let mut settings = classic(3, 0, "restless:chance=10");
    settings.rule.min_alike = 0;
    let mut city = City::set_up(&settings).unwrap();
    let mut moves = 0;
    for _ in 0..50 {
        city.step().unwrap();
        moves += city.measures().moves;
    }
    // The standard deviation is 95.
    assert!((9_650..10_350).contains(&moves) && !city.is_at_rest(), "{moves}");
}

#[test]
fn the_restless_are_found_in_every_row_of_a_city_that_is_shared_among_threads() {
    let mut settings = classic(3, 0, "restless:chance=100");
    settings.size = Size::new(400, 301).unwrap();
    let mut city = City::set_up(&settings).unwrap();
    city.step().unwrap();
    assert_eq!(city.measures().moves, 400 * 301 * 4 / 5);
}

#[test]
fn turnover_replaces_its_share_in_the_starting_mix_even_in_a_full_city() {
    for empty in [0, 20] {
        let mut settings = classic(5, 30, "turnover:share=10");
        (settings.mix, settings.empty) = ("3:1".parse().unwrap(), Share::percent(empty));
        let mut city = City::set_up(&settings).unwrap();
        let before = residents(city.world());
        city.step().unwrap();
        let gone = before.iter().filter(|it| city.world().get_entity(it.2).is_err()).count();
        assert_eq!((gone, city.measures().residents as usize), (before.len() / 10, before.len()));

        let repaint = |residents: Query<Entity, With<Resident>>, mut moves: Moves| {
            residents.iter().for_each(|resident| moves.recolour(resident, Colour::Blue));
        };
        city.edit(|world| world.run_system_cached(repaint).unwrap()).unwrap();
        city.run(120).unwrap();
        assert!(
            (f64::from(city.houses().population_of(Colour::Red)) / before.len() as f64 - 0.75).abs() < 0.04
        );
        assert_index_is_exact(city.world());
    }
}

#[test]
fn thresholds_adapt_as_worked_by_hand_until_they_reach_their_limits() {
    // Nobody can move. The second red is happy beside a green, the green is unhappy, and the first red meets nobody unlike.
    let mut settings = settings_for("RRG");
    (settings.edges, settings.behaviours) = (Edges::Walls, choices("adapting:amount=4,low=25,high=40"));
    let mut city = City::set_up(&settings).unwrap();
    for expected in [[30, 26, 34], [30, 25, 38], [30, 25, 40], [30, 25, 40]] {
        city.step().unwrap();
        assert_eq!(state(&city).1, expected.map(Share::percent));
    }
    assert!(city.is_at_rest());
}

#[test]
fn stopping_early_and_restoring_and_reusing_a_world_all_give_the_same_future() {
    let mut reused = City::set_up(&classic(0, 60, "varied best turnover adapting")).unwrap();
    for with in [
        "look",
        "nearest want-mix",
        "best",
        "swap",
        "varied adapting nearest",
        "restless turnover look",
        "adapting:amount=7",
        "on-foot school:at=4x4 park:at=12x12",
        "mixed-block:at=4x4 high-rent:at=12x12 rent-help:at=14x12",
    ] {
        let mut settings = classic(8, 55, with);
        settings.size = Size::new(20, 20).unwrap();
        // A system that belongs to no behaviour keeps a city from ever being at rest.
        let tireless = |app: &mut App| _ = app.add_systems(CityStep, (|| ()).in_set(CitySet::Last));
        let mut plain = City::with_plugins(tireless, &settings).unwrap();
        plain.run(3).unwrap();
        let snapshot = plain.snapshot();
        plain.run(150).unwrap();

        reused.reset(&settings).unwrap();
        reused.run(153).unwrap();
        assert_eq!((state(&reused), reused.measures()), (state(&plain), plain.measures()), "{with}");
        reused.reset(&classic(1, 40, "swap varied")).unwrap();
        reused.restore(&snapshot).unwrap();
        reused.run(150).unwrap();
        assert_eq!(state(&reused), state(&plain), "{with}");
    }
}
