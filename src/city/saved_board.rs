//! A city's board in a saved world: its rows, and its zones.

use std::sync::Arc;

use super::{CityMap, Land, Zone, census_map::CensusMap};
use crate::grid::{Colour, Position, Size};

/// Each is a zone's number, or 0 for none, and how many cells in a row have it, in reading order.
pub(super) type ZoneRuns = Vec<(u16, u32)>;

pub(super) fn rows_of(map: &CityMap) -> Vec<String> {
    map.lines('.').collect()
}

pub(super) fn zones_of(map: &CityMap) -> Option<ZoneRuns> {
    let runs = map.terrain.zones().chunk_by(PartialEq::eq);
    map.terrain.has_zones().then(|| runs.map(|run| (Zone::index(run[0]) as u16, run.len() as u32)).collect())
}

pub(super) fn map_of(
    rows: &[String],
    zones: Option<&ZoneRuns>,
    census: Option<&Arc<CensusMap>>,
) -> Result<CityMap, String> {
    let width = rows.first().map_or(0, String::len);
    let size =
        Size::new(width as u32, rows.len() as u32).filter(|_| rows.iter().all(|row| row.len() == width));
    let mut map = CityMap::empty(size.ok_or("the board's rows are not all of one length")?)
        .map_err(|error| error.to_string())?;
    for (y, row) in (0..).zip(rows) {
        for (x, letter) in (0..).zip(row.chars()).filter(|&(_, letter)| letter != '.') {
            match (Colour::from_letter(letter), Land::unbuilt_from_letter(letter)) {
                (None, None) => return Err(format!("row {y} of the board has {letter:?} in it")),
                (_, Some(land)) => map.set_land(Position::new(x, y), land),
                (colour, _) => map.set(Position::new(x, y), colour),
            }
            .map_err(|error| error.to_string())?;
        }
    }

    let Some(runs) = zones else { return Ok(map) };
    if runs.iter().map(|&(_, length)| u64::from(length)).sum::<u64>() != map.size().area() {
        return Err("zones does not cover the board".into());
    }
    let zones = runs.iter().flat_map(|&(number, length)| (0..length).map(move |_| Zone::new(number)));
    for (cell, zone) in map.size().positions().zip(zones) {
        map.set_zone(cell, zone).map_err(|error| error.to_string())?;
    }
    Arc::make_mut(&mut map.terrain).census = census.cloned();
    if census.is_some() && map.as_in_census().is_none() {
        return Err("census does not fit the zones".into());
    }
    Ok(map)
}
