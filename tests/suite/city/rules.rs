//! The rules, on boards small enough to work by hand.

use std::collections::BTreeMap;

use neighbours::{
    city::{Reason, Verdict},
    prelude::*,
};

use super::{WORKED_EXAMPLE, resident_at, settings_for};

fn verdict(city: &mut City, from: (i32, i32), at: (i32, i32)) -> Verdict {
    let question = (resident_at(city, from.0, from.1), Position::new(at.0, at.1));
    let ask = |In((resident, house)), happiness: Happiness| happiness.at(resident, house).unwrap();
    city.edit(|world| world.run_system_cached_with(ask, question).unwrap()).unwrap()
}

#[test]
fn the_worked_example() {
    let mut city = City::set_up(&settings_for(WORKED_EXAMPLE)).unwrap();
    let green = verdict(&mut city, (3, 3), (3, 3));
    assert_eq!((green.tally.alike, green.tally.occupied, green.reason), (2, 4, None));
    let red = verdict(&mut city, (4, 4), (4, 4));
    assert_eq!((red.tally.alike, red.tally.occupied), (1, 7));
    assert_eq!(red.reason, Some(Reason::ShareTooLow(Share::percent(30))));
}

#[test]
fn a_house_is_judged_as_if_the_mover_had_left_home() {
    let mut city = City::set_up(&settings_for(".....\n.RG..\n.....\n.....")).unwrap();
    let next_door = verdict(&mut city, (1, 1), (1, 2));
    assert_eq!((next_door.tally.alike, next_door.tally.occupied), (0, 1));
}

#[test]
fn exactly_the_threshold_is_enough() {
    // The centre has 3 of 10 alike in the diamond.
    let mut settings = settings_for("..R..\n.RRG.\nGGRGG\n.GG..\n.....");
    settings.neighbourhood = Neighbourhood::Diamond;
    let at_thirty = verdict(&mut City::set_up(&settings).unwrap(), (2, 2), (2, 2));
    assert_eq!((at_thirty.tally.alike, at_thirty.tally.occupied, at_thirty.is_happy()), (3, 10, true));

    settings.rule.threshold = "30.0001%".parse().unwrap();
    assert!(!verdict(&mut City::set_up(&settings).unwrap(), (2, 2), (2, 2)).is_happy());
}

#[test]
fn a_lone_resident_is_unhappy_unless_no_minimum_is_asked() {
    let mut settings = settings_for("R..\n...\n...");
    let mut city = City::set_up(&settings).unwrap();
    city.run(5).unwrap();
    assert_eq!((city.measures().unhappy, city.measures().moves, city.measures().similarity), (1, 1, None));

    settings.rule.min_alike = 0;
    assert!(City::set_up(&settings).unwrap().measures().is_settled());
}

#[test]
fn an_empty_city_has_no_measures() {
    let mut city = City::set_up(&settings_for("...\n...\n...")).unwrap();
    city.run(3).unwrap();
    assert_eq!(
        (city.measures().happy_share(), city.measures().similarity, city.steps_made()),
        (None, None, 3)
    );
}

#[test]
fn the_classic_city_has_exactly_its_thousands() {
    let city = City::set_up(&CitySettings::classic(5)).unwrap();
    let houses = city.houses();
    assert_eq!(
        (houses.population_of(Colour::Red), houses.population_of(Colour::Green), houses.vacant_count()),
        (1000, 1000, 500)
    );
}

#[test]
fn a_mover_picks_evenly_among_the_other_empty_houses() {
    let mut settings = settings_for("R..\n...\n...");
    let mut city = City::set_up(&settings).unwrap();
    let mut arrivals = BTreeMap::new();
    for seed in 0..4000 {
        settings.seed = seed;
        city.reset(&settings).unwrap();
        city.step().unwrap();
        *arrivals.entry(city.map().residents().next().unwrap().0).or_insert(0) += 1;
    }
    assert!(!arrivals.contains_key(&Position::new(0, 0)));
    // Each count has a standard deviation of 21.
    assert!(arrivals.len() == 8 && arrivals.values().all(|count| (420..580).contains(count)), "{arrivals:?}");
}

#[test]
fn with_one_empty_house_each_mover_takes_the_last_one_vacated() {
    let mut settings = settings_for("RGB.");
    settings.edges = Edges::Walls;
    let mut city = City::set_up(&settings).unwrap();
    city.step().unwrap();
    assert_eq!(city.map().to_string(), "GB R\n");
}

#[test]
fn a_torus_too_narrow_for_its_neighbourhood_is_refused() {
    for (size, neighbourhood, fits) in
        [("2x9", "moore", false), ("3", "moore", true), ("9x4", "cross", false), ("5", "square", true)]
    {
        let mut settings = CitySettings::classic(0);
        (settings.size, settings.neighbourhood) = (size.parse().unwrap(), neighbourhood.parse().unwrap());
        let expected = CityError::TorusTooNarrow(settings.size, settings.neighbourhood);
        assert_eq!(settings.check().err(), (!fits).then_some(expected));
    }
}

#[test]
fn lowering_the_threshold_in_a_settled_city_changes_nothing_and_raising_it_does() {
    let mut city = City::set_up(&CitySettings::classic(3)).unwrap();
    city.run(100).unwrap();
    let settled = city.map();
    for (percent, stays) in [(10, true), (60, false)] {
        city.edit(|world| world.resource_mut::<CityRule>().threshold = Share::percent(percent)).unwrap();
        city.run(5).unwrap();
        assert_eq!(city.map() == settled, stays);
    }
}

/// A change here changes what every published seed means.
#[test]
fn seeds_keep_their_meaning() {
    let hash_at_step_20 = |settings: &CitySettings| {
        let mut city = City::set_up(settings).unwrap();
        city.run(20).unwrap();
        city.to_string().bytes().fold(0xcbf2_9ce4_8422_2325u64, |hash, byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
        })
    };
    let mut unusual = CitySettings::classic(u64::MAX);
    unusual.size = "131x17".parse().unwrap();
    unusual.mix = "3:2:1".parse().unwrap();
    unusual.rule.threshold = Share::percent(80);
    unusual.edges = Edges::Walls;
    unusual.neighbourhood = Neighbourhood::Diamond;
    assert_eq!(
        [hash_at_step_20(&CitySettings::classic(7)), hash_at_step_20(&unusual)],
        [9978579737567769096, 2323142500053294411]
    );
}
