mod extending;
mod ids;
mod index;
mod indices;
mod land;
mod measures;
mod naive;
mod orders;
mod rules;
mod snapshots;
mod statistics;

use neighbours::{formats::read_city, prelude::*};

/// The classic rule on a board written as text.
pub fn settings_for(board: &str) -> CitySettings {
    let mut settings = CitySettings::classic(1);
    settings.start = Some(read_city(board, None).unwrap().map);
    settings
}

/// A 5×5 torus that is worked through in the model's documentation.
const WORKED_EXAMPLE: &str = "GGRGR\nRRRR.\nGG...\nGRGGG\nGRR.R";

pub fn resident_at(city: &City, x: i32, y: i32) -> Entity {
    city.houses().resident_at(Position::new(x, y)).unwrap()
}

/// The board as the residents' components tell it, never looking at the index.
pub fn residents(world: &World) -> Vec<(Position, Colour, Entity)> {
    let mut query = world.try_query_filtered::<(&Position, &Colour, Entity), With<Resident>>().unwrap();
    let mut residents: Vec<_> =
        query.iter(world).map(|(&house, &colour, entity)| (house, colour, entity)).collect();
    residents.sort();
    residents
}

#[track_caller]
pub fn assert_index_is_exact(world: &World) {
    let houses = world.resource::<Houses>();
    let indexed: Vec<_> = houses
        .size()
        .positions()
        .filter_map(|house| Some((house, houses.colour_at(house)?, houses.resident_at(house)?)))
        .collect();
    assert_eq!(indexed, residents(world));
    assert_eq!(houses.population() as usize, indexed.len());
    let built = houses.size().positions().filter(|&cell| houses.land_at(cell) == Land::Housing).count();
    assert_eq!(houses.vacant().count() + indexed.len(), built);
    assert_eq!(houses.vacant().count(), houses.vacant_count() as usize);
    for colour in Colour::ALL {
        assert_eq!(
            houses.population_of(colour) as usize,
            indexed.iter().filter(|entry| entry.1 == colour).count()
        );
    }
}
