//! The examples, as plugins and as programs.

#![allow(dead_code, reason = "each example has a `main`")]

#[path = "../../../examples/enclaves.rs"]
mod enclaves;
#[path = "../../../examples/old_age.rs"]
pub mod old_age;
#[path = "../../../examples/rent.rs"]
pub mod rent;
#[path = "../../../examples/utility.rs"]
pub mod utility;

use neighbours::{formats::library_pattern, prelude::*};

use super::{choices, classic};
use crate::city::settings_for;

#[test]
fn the_priced_out_move_and_those_with_nowhere_to_go_are_counted() {
    let mut settings = classic(1, 0, "rent:peak=14 nearest");
    settings.rule.min_alike = 0;
    let mut city = City::with_plugins(rent::plugin, &settings).unwrap();
    let at_first = city.measure("priced_out").unwrap().unwrap();
    city.run(200).unwrap();
    let at_last = city.measure("priced_out").unwrap().unwrap();
    assert!(city.is_at_rest() && 0.0 < at_last && at_last < at_first - 200.0, "{at_first} {at_last}");
    assert_eq!(at_last, f64::from(city.measures().unhappy));
}

#[test]
fn the_enclosed_are_counted_as_by_hand() {
    let mut settings = settings_for("RRRG.G");
    settings.edges = Edges::Walls;
    assert_eq!(City::with_plugins(enclaves::plugin, &settings).unwrap().measure("enclosed"), Ok(Some(0.5)));
}

#[test]
fn a_block_dies_of_old_age_only_while_the_behaviour_is_on() {
    let settings = library_pattern("block").unwrap().life_settings().unwrap();
    let mut life = Life::with_plugins(old_age::plugin, &settings).unwrap();
    life.run(3).unwrap();
    assert_eq!(life.measure("oldest"), Ok(None));
    life.set_behaviours(&choices("old-age:span=5")).unwrap();
    life.step().unwrap();
    assert_eq!((life.board().population(), life.measure("oldest")), (4, Ok(Some(4.0))));
    life.step().unwrap();
    assert_eq!((life.board().population(), life.measure("oldest")), (0, Ok(None)));
}

#[test]
#[ignore = "needs the examples built, as a plain `cargo test` leaves them"]
fn each_example_has_the_whole_command_line() {
    for (example, arguments, expected) in [
        ("rent", "behaviours", "peak=9"),
        (
            "rent",
            "city --with rent:peak=3 --with nearest --format csv",
            "step,happy_share,similarity,moves,priced_out\n",
        ),
        (
            "rent",
            "sweep --vary rent.peak=0,2 --runs 2 --steps 5 --format csv",
            "total_moves,priced_out,state\n0,0,",
        ),
        (
            "utility",
            "city --with logit --with price --with friends --steps 0 --residents /dev/stdout --out /dev/null --format csv",
            "step,id,x,y,colour,happy,friends\n0,0,",
        ),
        ("enclaves", "city --format csv", "moves,enclosed\n"),
        (
            "old_age",
            "life block --with old-age:span=2 --steps 2 --format csv",
            "oldest\n0,4,0\n1,4,1\n2,0,\n",
        ),
    ] {
        let output =
            crate::child::timed(crate::child::example(example)).args(arguments.split(' ')).output().unwrap();
        assert!(
            output.status.success() && String::from_utf8_lossy(&output.stdout).contains(expected),
            "{output:?}"
        );
    }
}
