//! The city against the plainest reading of its rules, on seeded random settings.

use std::collections::HashMap;

use neighbours::prelude::*;
use proptest::{prelude::*, test_runner::RngSeed};

use super::{assert_index_is_exact, land::with_land, residents};

/// Alike and occupied neighbours, by looking at every house nearby.
fn count(map: &CityMap, settings: &CitySettings, house: Position) -> (u32, u32) {
    let (width, height) = (map.size().width() as i32, map.size().height() as i32);
    let (mut alike, mut occupied) = (0, 0);
    let reach = settings.neighbourhood.radius() as i32;
    for dy in -reach..=reach {
        for dx in -reach..=reach {
            let is_neighbour = match settings.neighbourhood.name() {
                "moore" => dx.abs() <= 1 && dy.abs() <= 1,
                "von-neumann" => dx.abs() + dy.abs() <= 1,
                "cross" => dx == 0 || dy == 0,
                "diamond" => dx.abs() + dy.abs() <= 2,
                _ => true,
            };
            let (mut x, mut y) = (house.x + dx, house.y + dy);
            if settings.edges == Edges::Torus {
                (x, y) = ((x + width) % width, (y + height) % height);
            }
            if let Some(colour) = map.get(Position::new(x, y)).filter(|_| is_neighbour && (dx, dy) != (0, 0))
            {
                occupied += 1;
                alike += u32::from(Some(colour) == map.get(house));
            }
        }
    }
    (alike, occupied)
}

fn is_happy(map: &CityMap, settings: &CitySettings, percent: u32, house: Position) -> bool {
    let (alike, occupied) = count(map, settings, house);
    alike >= settings.rule.min_alike.into() && alike * 100 >= percent * occupied
}

prop_compose! {
    fn any_city()(
        width in prop_oneof![1..12u32, 60..140u32],
        // Over 4,096 houses, the fast systems stand in for the plain ones.
        height in prop_oneof![3 => 1..14u32, 1 => 69..75u32],
        empty in prop_oneof![Just(0), Just(100), 1..90u32, 1..30u32],
        mix in prop::collection::vec(1..5u32, 2..=6),
        percent in prop_oneof![0..=100u32, Just(25), Just(50)],
        min_alike in 0..4u8,
        is_torus: bool,
        has_land: bool,
        neighbourhood in prop::sample::select(Neighbourhood::ALL),
        seed: u64,
    ) -> (CitySettings, u32) {
        let mut settings = CitySettings::classic(seed);
        settings.size = Size::new(width, height).unwrap();
        settings.empty = Share::percent(empty);
        settings.mix = Mix::new(&mix).unwrap();
        settings.rule.threshold = Share::percent(percent);
        settings.rule.min_alike = min_alike;
        settings.neighbourhood = neighbourhood;
        let can_wrap = width.min(height) > 2 * neighbourhood.radius();
        settings.edges = if is_torus && can_wrap { Edges::Torus } else { Edges::Walls };
        (if has_land { with_land(&settings) } else { settings }, percent)
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..default() })]

    #[test]
    fn moods_and_measures_match_a_plain_count((settings, percent) in any_city()) {
        let mut city = City::set_up(&settings).unwrap();
        for _ in 0..3 {
            let map = city.map();
            let (mut unhappy, mut shares) = (0, Vec::new());
            for (house, _, resident) in residents(city.world()) {
                let expected = is_happy(&map, &settings, percent, house);
                prop_assert_eq!(city.world().get::<Mood>(resident).unwrap().is_happy(), expected);
                unhappy += u32::from(!expected);
                let (alike, occupied) = count(&map, &settings, house);
                shares.extend((occupied > 0).then(|| f64::from(alike) / f64::from(occupied)));
            }
            prop_assert_eq!(city.measures().unhappy, unhappy);
            match city.measures().similarity {
                Some(similarity) => prop_assert!((similarity - shares.iter().sum::<f64>() / shares.len() as f64).abs() < 1e-12),
                None => prop_assert!(shares.is_empty()),
            }
            city.step().unwrap();
        }
    }

    #[test]
    fn the_happy_stay_and_the_unhappy_move_once_in_reading_order((settings, percent) in any_city()) {
        let mut city = City::set_up(&settings).unwrap();
        for _ in 0..3 {
            let (before, everyone) = (city.map(), residents(city.world()));
            let can_move = city.measures().vacancies > 0;
            city.step().unwrap();
            assert_index_is_exact(city.world());
            let after: HashMap<_, _> = residents(city.world()).into_iter().map(|(house, colour, who)| (who, (house, colour))).collect();
            prop_assert_eq!(after.len(), everyone.len());

            // Replays the moves one at a time: each house must have been empty when its turn came.
            let (mut board, mut moves) = (before.clone(), 0);
            for (home, colour, resident) in everyone {
                let (house, colour_after) = after[&resident];
                prop_assert_eq!(colour_after, colour);
                if can_move && !is_happy(&before, &settings, percent, home) {
                    prop_assert_eq!(board.get(house), None);
                    board.set(house, Some(colour)).unwrap();
                    board.set(home, None).unwrap();
                    moves += 1;
                } else {
                    prop_assert_eq!(house, home);
                }
            }
            prop_assert_eq!(board, city.map());
            prop_assert_eq!(city.measures().moves, moves);
        }
    }

    #[test]
    fn asking_gives_the_same_answers_as_judging((settings, percent) in any_city()) {
        let mut city = City::set_up(&settings).unwrap();
        let (map, everyone) = (city.map(), residents(city.world()));
        let ask = |In(resident), happiness: Happiness| happiness.at_home(resident).unwrap();
        city.edit(|world| {
            for &(house, _, resident) in everyone.iter().step_by(7) {
                let verdict = world.run_system_cached_with(ask, resident).unwrap();
                assert_eq!((verdict.tally.alike_count(), verdict.tally.occupied_count()), count(&map, &settings, house));
                assert_eq!(verdict.is_happy(), is_happy(&map, &settings, percent, house));
            }
        }).unwrap();
    }

    #[test]
    fn own_preferences_equal_to_the_common_one_change_nothing((settings, _) in any_city()) {
        let (mut common, mut own) = (City::set_up(&settings).unwrap(), City::set_up(&settings).unwrap());
        own.edit(|world| {
            for mut preference in world.query::<&mut Preference>().iter_mut(world) {
                *preference = Preference::own(settings.rule.threshold);
            }
            world.resource_mut::<CityRule>().threshold = Share::ALL;
        }).unwrap();
        common.run(3).unwrap();
        own.run(3).unwrap();
        prop_assert_eq!(own.map(), common.map());
    }

    #[test]
    fn a_printed_board_reads_back((settings, _) in any_city()) {
        let city = City::set_up(&settings).unwrap();
        let stripped: Vec<_> = city.to_string().lines().map(|line| line.trim_end().to_owned()).collect();
        for text in [city.to_string(), stripped.join("\r\n")] {
            prop_assert_eq!(neighbours::formats::read_city(&text, None).unwrap().map, city.map());
        }
    }
}

#[test]
fn a_city_large_enough_for_threads_is_judged_and_indexed_exactly() {
    for percent in [30, 80] {
        let mut settings = CitySettings::classic(5);
        (settings.size, settings.rule.threshold) = ("401x257".parse().unwrap(), Share::percent(percent));
        // A system of a user's closes the fast paths.
        let idle = |app: &mut App| _ = app.add_systems(CityStep, (|| ()).in_set(CitySet::Decide));
        let (mut fast, mut slow) =
            (City::set_up(&settings).unwrap(), City::with_plugins(idle, &settings).unwrap());
        fast.run(4).unwrap();
        slow.run(4).unwrap();
        assert_index_is_exact(fast.world());
        let map = fast.map();
        assert!(map == slow.map() && fast.measures() == slow.measures());
        for (house, _, resident) in residents(fast.world()) {
            assert_eq!(
                fast.world().get::<Mood>(resident).unwrap().is_happy(),
                is_happy(&map, &settings, percent, house)
            );
        }
    }
}

#[test]
fn every_radius_is_counted_exactly_even_past_255_neighbours() {
    for radius in 1..=10 {
        for (size, edges) in
            [("21x23", Edges::Torus), ("90x47", Edges::Torus), ("75x60", Edges::Walls), ("7x5", Edges::Walls)]
        {
            let mut settings = CitySettings::classic(radius.into());
            (settings.size, settings.edges) = (size.parse().unwrap(), edges);
            (settings.mix, settings.rule.threshold) = ("9:2:1".parse().unwrap(), Share::percent(74));
            settings.neighbourhood = Neighbourhood::of_radius(radius).unwrap();
            let mut city = City::set_up(&settings).unwrap();
            city.step().unwrap();
            let (map, mut shares) = (city.map(), Vec::new());
            for (house, _, resident) in residents(city.world()) {
                let (alike, occupied) = count(&map, &settings, house);
                let is_happy = alike >= 1 && alike * 100 >= 74 * occupied;
                assert_eq!(
                    city.world().get::<Mood>(resident).unwrap().is_happy(),
                    is_happy,
                    "{radius} {size}"
                );
                shares.extend((occupied > 0).then(|| f64::from(alike) / f64::from(occupied)));
            }
            let similarity = shares.iter().sum::<f64>() / shares.len() as f64;
            assert!((city.measures().similarity.unwrap() - similarity).abs() < 1e-9, "{radius} {size}");
        }
    }
}
