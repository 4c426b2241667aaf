//! Terms of utility, the two choosers, and the walk.

use neighbours::prelude::*;

use super::{choices, classic, examples::utility};
use crate::city::{resident_at, residents, settings_for};

fn slope(app: &mut App) {
    app.add_behaviour(
        Behaviour::city("east", "").term("east", |In(it): In<Question>| 0.2 * f64::from(it.house.x)),
    )
    .add_behaviour(Behaviour::city("broken", "").term("nothing", |_: In<Question>| f64::NAN));
}

fn street(houses: &str, with: &str, seed: u64) -> CitySettings {
    let mut settings = settings_for(houses);
    (settings.edges, settings.behaviours, settings.seed) = (Edges::Walls, choices(with), seed);
    settings
}

/// The share of 3,000 runs in which the first resident ends the first step in each house of a street.
fn destinations(houses: &str, with: &str) -> Vec<f64> {
    let (mut city, mut shares) =
        (City::with_plugins(slope, &street(houses, with, 0)).unwrap(), vec![0.0; houses.len()]);
    for seed in 0..3000 {
        city.reset(&street(houses, with, seed)).unwrap();
        city.step().unwrap();
        shares[city.world().get::<Position>(city.resident(0).unwrap()).unwrap().x as usize] += 1.0 / 3000.0;
    }
    shares
}

#[test]
fn the_terms_are_added_up_for_someone_who_has_left_home() {
    let mut city = City::with_plugins(slope, &street("R.G.R", "logit east", 1)).unwrap();
    let red = resident_at(&city, 0, 0);
    for (x, alikeness) in [(1, 0.0), (3, 0.5)] {
        let (terms, sum) = city
            .edit(|world| world.run_system_cached_with(terms_and_sum, (red, Position::new(x, 0))).unwrap())
            .unwrap();
        let east = 0.2 * f64::from(x);
        assert_eq!((terms, sum), (vec![("alikeness", alikeness), ("east", east)], alikeness + east));
    }
}

#[test]
fn best_takes_the_highest_sum() {
    // East of the other red the sum is 1 + 1. At the far end it is 0.2 for each house.
    for (houses, with, expected) in
        [("R.G.R..", "best", 5), ("RG..R....", "best east", 5), ("RG..R.......", "best east", 11)]
    {
        let mut city = City::with_plugins(slope, &street(houses, with, 1)).unwrap();
        let red = resident_at(&city, 0, 0);
        city.step().unwrap();
        assert_eq!(city.world().get::<Position>(red).unwrap().x, expected, "{houses}");
    }
}

#[test]
fn logit_takes_each_house_in_proportion_to_its_weight() {
    // The one empty house is drawn three times, and is worth 0.2 more than home.
    let weight = 3.0 * (2.0 * 0.2f64).exp();
    let shares = destinations("R.", "logit:beta=2,choices=3 east");
    assert!((shares[1] - weight / (1.0 + weight)).abs() < 0.025, "{shares:?}");
    // A weight far beyond what a float can hold.
    assert!(destinations(&format!("R{}", ".".repeat(60)), "logit:beta=100,choices=1 east")[0] == 0.0);
}

#[test]
fn a_term_that_is_not_a_number_is_the_steps_error() {
    let mut city = City::with_plugins(slope, &classic(1, 30, "logit broken")).unwrap();
    let message = city.step().unwrap_err().to_string();
    assert!(message.contains("broken") && message.contains("NaN"), "{message}");
}

#[test]
fn a_walker_alone_goes_at_most_ten_houses_and_may_stay() {
    let shares = destinations("R..............", "walk");
    assert!(shares[0] > 0.1 && shares[5] > 0.0 && shares[11..].iter().sum::<f64>() == 0.0, "{shares:?}");
}

#[test]
fn each_term_of_the_example_has_its_effect() {
    let run = |with: &str| {
        let mut city = City::with_plugins(utility::plugin, &classic(2, 30, with)).unwrap();
        city.run(5).unwrap();
        city
    };
    let empty_near_centre = |city: &City| {
        city.houses().vacant().filter(|&it| city.houses().distance(it, Position::new(25, 25)) < 5).count()
    };
    let (plain, priced, mut sociable) = (run("logit"), run("logit price:weight=2"), run("logit friends"));
    assert!(empty_near_centre(&priced) > 2 * empty_near_centre(&plain));

    let company = |city: &mut City| {
        let everyone = residents(city.world());
        let at_home = |world: &mut World| -> f64 {
            let term =
                |&(home, _, it): &_| world.run_system_cached_with(terms_and_sum, (it, home)).unwrap().0[1].1;
            everyone.iter().map(term).sum()
        };
        city.edit(at_home).unwrap()
    };
    let at_first =
        company(&mut City::with_plugins(utility::plugin, &classic(2, 30, "logit friends")).unwrap());
    assert!(company(&mut sociable) > 1.5 * at_first);
    assert!(include_str!("../../../examples/utility.rs").lines().count() < 60);
}

fn terms_and_sum(
    In((resident, house)): In<(Entity, Position)>,
    utility: Utility,
) -> (Vec<(&'static str, f64)>, f64) {
    (utility.terms_at(resident, house), utility.at(resident, house))
}
