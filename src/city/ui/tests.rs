//! What the City tab's controls do to land, zones and a census.

use std::time::Duration;

use bevy::prelude::*;

use super::{
    driver::CityDriver,
    session::{self, CityIntent, Groundwork},
};
use crate::{
    city::{CityMap, CitySettings, Houses, Land, Shuffle, Zone, sacramento, zone_counts::count_zones},
    grid::{Edges, Position},
    window::{
        session::{clock::PlaybackIntent, driver::Driver},
        testing::{playing, send},
    },
};

fn map(app: &App) -> CityMap {
    app.world().resource::<Houses>().map()
}

fn landscape(app: &mut App, work: Groundwork, columns: &[i32]) {
    let cells = columns.iter().map(|&x| Position::new(x, 0)).collect();
    send(app, CityIntent::Landscape { cells, work, begins_stroke: true });
}

#[test]
fn painted_land_evicts_is_undone_and_outlasts_replay_and_a_new_city() {
    let start = crate::formats::read_city("RRGGRG", None).ok().map(|city| city.map);
    let settings = CitySettings { start, edges: Edges::Walls, ..CitySettings::classic(1) };
    let app = &mut playing(session::plugin, settings.into(), Duration::ZERO);
    landscape(app, Groundwork::Land(Land::Water), &[1, 2, 99]);
    send(app, PlaybackIntent::Step);
    landscape(app, Groundwork::Zone(Zone::new(4)), &[0, 1]);
    landscape(app, Groundwork::Land(Land::Park), &[5]);
    assert_eq!(map(app).to_string(), "R~~GR^\n");
    assert_eq!([0, 1].map(|x| map(app).zone_at(Position::new(x, 0))), [Zone::new(4), None]);

    send(app, PlaybackIntent::Undo);
    send(app, PlaybackIntent::Replay);
    assert_eq!(map(app).to_string(), "R~~GRG\n");

    // A fifth of four houses is one, to the nearest.
    send(app, CityIntent::New { seed: 2 });
    let new = map(app);
    assert_eq!((&new.to_string()[1..3], new.residents().count()), ("~~", 3));
    assert_eq!(new.zone_at(Position::new(0, 0)), Zone::new(4));

    landscape(app, Groundwork::Clear, &[0, 1, 2]);
    assert!(map(app).terrain.is_plain());
}

#[test]
fn a_census_comes_back_after_a_shuffle_a_run_and_a_flood() {
    let app = &mut playing(session::plugin, sacramento(2000, 1), Duration::ZERO);
    let (first, counts) = (map(app), count_zones(app.world().resource()));
    send(app, CityIntent::FromCensus { shuffle: Shuffle::Everywhere, seed: 5 });
    assert_ne!(count_zones(app.world().resource()), counts);
    let origin = &crate::window::session::history::History::of(app.world(), super::CITY_TAB).timeline.origin;
    let command = CityDriver.command(app.world(), origin).unwrap().to_string();
    assert!(
        command.contains("--map sacramento --groups black,white,asian,hispanic,other --scale 2000 --shuffle"),
        "{command}"
    );

    send(app, PlaybackIntent::Step);
    let cells = first.residents().take(50).map(|(house, _)| house).collect();
    send(app, CityIntent::Landscape { cells, work: Groundwork::Land(Land::Water), begins_stroke: true });
    let flooded = map(app);
    send(app, CityIntent::FromCensus { shuffle: Shuffle::Everywhere, seed: 6 });
    assert!(map(app).terrain == flooded.terrain && map(app) != flooded);
    send(app, CityIntent::FromCensus { shuffle: Shuffle::WithinZones, seed: 1 });
    assert_eq!(map(app), first);
}
