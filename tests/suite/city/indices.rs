//! The indices over zones, against their textbook formulas, and their chance levels against real shuffles.

use neighbours::{prelude::*, rand::prelude::*};

use super::{land::with_land_and_zones, settings_for};

const NAMES: [&str; 4] = ["dissimilarity", "isolation", "theil", "gini"];

/// Each zone's red, green and blue.
fn zones_of(map: &CityMap) -> Vec<[f64; 3]> {
    let mut zones = vec![[0.0; 3]; 10];
    for (house, colour) in map.residents() {
        zones[map.zone_at(house).map_or(0, Zone::number) as usize][colour.index()] += 1.0;
    }
    zones.retain(|zone| zone[0] + zone[1] > 0.0);
    zones
}

/// As Massey and Denton (1988) write them.
fn textbook(zones: &[[f64; 3]]) -> [f64; 4] {
    let sum = |term: &dyn Fn(&[f64; 3]) -> f64| zones.iter().map(term).sum::<f64>();
    let (totals, size) =
        ([0, 1, 2].map(|colour| sum(&|zone| zone[colour])), |it: &[f64; 3]| it.iter().sum::<f64>());
    let [red, green, _] = totals;
    let entropy = |it: &[f64; 3]| {
        -it.iter().filter(|&&n| n > 0.0).map(|n| n / size(it) * (n / size(it)).ln()).sum::<f64>()
    };
    let (both, share) = (|it: &[f64; 3]| it[0] + it[1], |it: &[f64; 3]| it[0] / (it[0] + it[1]));
    [
        sum(&|zone| (zone[0] / red - zone[1] / green).abs()) / 2.0,
        sum(&|zone| zone[0] / red * zone[0] / size(zone)),
        sum(&|zone| size(zone) * (entropy(&totals) - entropy(zone))) / (entropy(&totals) * size(&totals)),
        sum(&|one| sum(&|other| both(one) * both(other) * (share(one) - share(other)).abs()))
            / (2.0 * both(&totals).powi(2) * share(&totals) * (1.0 - share(&totals))),
    ]
}

fn three_colours() -> City {
    let mut settings = CitySettings::classic(5);
    (settings.size, settings.mix) = (Size::new(9, 60).unwrap(), "2:3:1".parse().unwrap());
    settings.rule.threshold = Share::percent(50);
    let mut city = City::set_up(&with_land_and_zones(&settings)).unwrap();
    city.run(30).unwrap();
    city
}

#[test]
fn they_are_taken_over_zones_with_the_other_houses_as_one_more() {
    let mut city = three_colours();
    for (name, expected) in NAMES.into_iter().zip(textbook(&zones_of(&city.map()))) {
        assert!((city.measure(name).unwrap().unwrap() - expected).abs() < 1e-12, "{name}");
    }
}

#[test]
fn the_chance_levels_are_the_means_of_real_shuffles() {
    const SHUFFLES: usize = 4000;

    let (mut city, mut random) = (three_colours(), StdRng::seed_from_u64(1));
    let map = city.map();
    for (place, name) in NAMES.into_iter().enumerate() {
        let is_counted = |colour| colour != Colour::Blue || ["isolation", "theil"].contains(&name);
        let (homes, mut colours): (Vec<_>, Vec<_>) = map.residents().filter(|it| is_counted(it.1)).unzip();
        let shuffle = |_| {
            let mut map = map.clone();
            colours.shuffle(&mut random);
            homes.iter().zip(&colours).for_each(|(&home, &colour)| map.set(home, Some(colour)).unwrap());
            textbook(&zones_of(&map))[place]
        };
        let mean = (0..SHUFFLES).map(shuffle).sum::<f64>() / SHUFFLES as f64;
        let stated = city.measure(&format!("chance_{name}")).unwrap().unwrap();
        // The standard error of each mean is at most 0.6% of it.
        assert!((stated / mean - 1.0).abs() < 0.025, "{name}: {stated}, and shuffles give {mean}");
    }
}

#[test]
fn with_no_zones_they_are_taken_over_blocks_and_with_one_colour_they_are_blank() {
    let measures = |board| {
        let mut settings = settings_for(board);
        (settings.edges, settings.block) = (Edges::Walls, 2.try_into().unwrap());
        let mut city = City::set_up(&settings).unwrap();
        ["isolation", "theil", "gini", "chance_theil", "chance_gini"].map(|name| city.measure(name).unwrap())
    };
    assert_eq!(measures("RRGG\nRRGG")[..3], [Some(1.0); 3]);
    assert_eq!(measures("RGRG\nGRGR")[..3], [Some(0.5), Some(0.0), Some(0.0)]);
    assert_eq!(measures("RRRR\nRRRR"), [Some(1.0), None, None, None, None]);
}
