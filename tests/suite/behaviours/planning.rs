//! The Planner's tools, on boards that were worked by hand.

use neighbours::prelude::*;

use super::choices;
use crate::city::{resident_at, settings_for};

/// Between walls, where everyone wants at least half of their neighbours alike.
fn town(board: &str, with: &str) -> City {
    let mut settings = settings_for(board);
    (settings.edges, settings.behaviours) = (Edges::Walls, choices(with));
    (settings.rule.threshold, settings.rule.min_alike) = (Share::percent(50), 0);
    City::set_up(&settings).unwrap()
}

/// The first row, with a small letter for whoever is unhappy.
fn row(city: &City) -> String {
    let letter = |(x, letter)| match letter {
        ' ' => '.',
        'R' | 'G' if !city.world().get::<Mood>(resident_at(city, x, 0)).unwrap().is_happy() => {
            letter.to_ascii_lowercase()
        }
        _ => letter,
    };
    (0..).zip(city.map().to_string().lines().next().unwrap().chars()).map(letter).collect()
}

fn after(steps: u64, board: &str, with: &str) -> String {
    let mut city = town(board, with);
    city.run(steps).unwrap();
    row(&city)
}

#[test]
fn a_school_eases_those_within_its_reach_for_as_long_as_it_stands() {
    let mut city = town(".RGRGR", "school:at=0x0,reach=3");
    assert_eq!(row(&city), ".RGRgr");
    city.set_behaviours(&[]).unwrap();
    assert_eq!(row(&city), ".rgrgr");
}

#[test]
fn a_walker_takes_the_closest_house_that_suits_and_crosses_water_only_by_a_bridge() {
    assert_eq!(after(1, "RRRG....", "on-foot"), "RRR.G...");
    assert_eq!(after(5, "RRRG~~..", "on-foot"), "RRRg~~..");
    assert_eq!(after(1, "RRRG~~..", "on-foot bridge:at=5x0"), "RRR.~~G.");
    assert_eq!(after(5, "RRRG~~..", "on-foot:steps=2 bridge:at=5x0"), "RRRg~~..");
}

#[test]
fn a_park_is_filled_by_those_who_can_walk_to_it_with_unlike_side_by_side() {
    // Each house is next to a green, so a red is asked, if one can come.
    assert_eq!(after(1, "G...G^RR", "park:at=2x0,reach=1").to_uppercase(), "GR.RG^..");
    assert_eq!(after(1, "G...~RR", "park:at=2x0,reach=1"), ".G..~RR");
}

#[test]
fn a_block_keeps_its_houses_for_each_colour_in_turn() {
    assert_eq!(row(&town("RR.RRRR", "mixed-block:at=2x0")), "Rr.rRRR");
    assert_eq!(after(4, "RR.RR^..^GG", "on-foot mixed-block:at=2x0")[..5], *"RG.GR");
}

#[test]
fn only_the_first_colour_affords_a_high_rent_or_a_park_unless_there_is_help() {
    assert_eq!(row(&town("RR.GGGG", "high-rent:at=2x0,reach=2")), "RR.ggGG");
    assert_eq!(row(&town("RR.GGGG", "high-rent park:at=2x0,reach=2")), "RR.gggG");
    assert_eq!(row(&town("RR.GGGG", "high-rent:at=2x0,reach=2 rent-help:at=2x0,reach=1")), "RR.GgGG");
}

#[test]
fn a_place_that_is_misspelt_is_refused_with_its_spelling() {
    let settings = super::classic(1, 30, "school:at=3");
    let error = City::set_up(&settings).err().unwrap().to_string();
    assert!(error.contains("school") && error.contains("COLUMNxROW"), "{error}");
}
