//! Water, parks and outside: nobody gets there by any route, and saves keep them and the zones.

use bevy::ecs::system::RunSystemOnce;
use neighbours::{
    formats::{SavedWorld, read_world},
    prelude::*,
};

use super::{assert_index_is_exact, residents, settings_for};

/// `settings` on their own first board, of which about a third has become other land.
pub fn with_land(settings: &CitySettings) -> CitySettings {
    let mut map = City::set_up(settings).unwrap().map();
    for cell in map.size().positions() {
        let kinds = [Land::Water, Land::Park, Land::Outside];
        let land = kinds.get((cell.x * cell.x + cell.y / 2 * 5) as usize % 11).copied().unwrap_or_default();
        map.set_land(cell, land).unwrap();
    }
    let mut settings = settings.clone();
    settings.start = Some(map);
    settings
}

/// The same, with zones that are bands of 7 rows. The top band is in none.
pub fn with_land_and_zones(settings: &CitySettings) -> CitySettings {
    let mut settings = with_land(settings);
    let map = settings.start.as_mut().unwrap();
    map.size().positions().for_each(|cell| map.set_zone(cell, Zone::new(cell.y as u16 / 7)).unwrap());
    settings
}

fn square(side: u32) -> CitySettings {
    let mut settings = CitySettings::classic(3);
    (settings.size, settings.rule.threshold) = (Size::new(side, side).unwrap(), Share::percent(60));
    with_land_and_zones(&settings)
}

#[test]
fn nobody_moves_to_other_land_or_arrives_there_under_any_behaviour_or_order() {
    use UpdateOrder::*;
    let ways = ["restless", "look", "nearest", "best", "walk", "logit", "swap", "turnover:share=20", ""];
    // The larger city takes the fast path.
    for (side, order, with) in [20, 70]
        .into_iter()
        .flat_map(|side| [Reading, Shuffled, InTurn, Random].map(|order| (side, order)))
        .flat_map(|(side, order)| ways.map(|with| (side, order, with)))
        .filter(|&(_, order, with)| with != "swap" || matches!(order, Reading | Shuffled))
    {
        let mut settings = square(side);
        (settings.order, settings.behaviours) = (order, with.parse().into_iter().collect());
        let (start, mut city) = (settings.start.clone().unwrap(), City::set_up(&settings).unwrap());
        city.run(3).unwrap();
        assert_index_is_exact(city.world());
        let everyone = residents(city.world());
        assert!(everyone.iter().all(|&(house, ..)| start.land_at(house) == Land::Housing), "{order} {with}");
        assert_eq!(everyone.len(), start.residents().count());
        assert_ne!(city.map(), start, "{side} {order} {with}");
    }
}

#[test]
fn a_river_counts_for_nothing_and_is_no_empty_house() {
    let mut settings = settings_for("R~G\nR~G\nG^_");
    (settings.edges, settings.rule.threshold) = (Edges::Walls, Share::percent(60));
    let mut city = City::set_up(&settings).unwrap();
    city.step().unwrap();
    // The lower red has one of two alike, and the lone green none.
    let measures = city.measures();
    assert_eq!((measures.unhappy, measures.vacancies, measures.is_stuck()), (2, 0, true));
    assert_eq!(city.map().to_string(), "R~G\nR~G\nG^_\n");
    assert_eq!(city.houses().around(Position::new(0, 1)).count(), 2);
}

#[test]
fn whoever_is_sent_to_water_is_turned_away() {
    let mut settings = settings_for("R~.");
    settings.edges = Edges::Walls;
    let (mut city, river) = (City::set_up(&settings).unwrap(), Position::new(1, 0));
    let resident = super::resident_at(&city, 0, 0);
    let refusal = Err(CityError::NoSuchHouse(river));
    assert_eq!(city.edit(|world| _ = world.entity_mut(resident).insert(river)), refusal);
    assert_eq!(city.edit(|world| _ = world.spawn((Resident, river, Colour::Green))), refusal);
    let send = move |mut moves: Moves| moves.move_to(resident, river);
    assert_eq!(city.edit(|world| world.run_system_once(send).unwrap()), refusal);
    assert_eq!(city.map().to_string(), "R~ \n");
    assert_eq!(city.map().set(river, Some(Colour::Red)), refusal);
}

#[test]
fn a_saved_city_goes_on_as_it_would_have_and_keeps_its_land_and_zones() {
    let mut settings = square(20);
    settings.shuffle = Shuffle::WithinZones;
    let (mut city, mut file) = (City::set_up(&settings).unwrap(), Vec::new());
    city.run(2).unwrap();
    SavedWorld::City(city.snapshot()).write(&mut file).unwrap();
    let SavedWorld::City(saved) = read_world(&String::from_utf8(file).unwrap()).unwrap() else { panic!() };
    assert_eq!(saved.settings(), &settings);

    let mut copy = City::set_up(&CitySettings::classic(0)).unwrap();
    copy.restore(&saved).unwrap();
    city.run(3).and(copy.run(3)).unwrap();
    assert_eq!(copy.map(), city.map());
    assert_eq!(copy.houses().zone_at(Position::new(1, 14)), Zone::new(2));
}

#[test]
fn a_shuffle_keeps_the_land_and_within_zones_it_keeps_their_people() {
    let people = |map: &CityMap| {
        let mut people: Vec<_> =
            map.residents().map(|(house, colour)| (map.zone_at(house), colour)).collect();
        people.sort();
        people
    };
    let mut settings = square(30);
    let start = settings.start.clone().unwrap();
    for (shuffle, keeps_zones) in [(Shuffle::WithinZones, true), (Shuffle::Everywhere, false)] {
        settings.shuffle = shuffle;
        let map = City::set_up(&settings).unwrap().map();
        assert_ne!(map, start);
        assert!(map.size().positions().all(|cell| map.land_at(cell) == start.land_at(cell)));
        assert_eq!(map.residents().count(), start.residents().count());
        assert_eq!(people(&map) == people(&start), keeps_zones);
    }
}
