//! The city's residents, houses and zones as tidy CSV.

use std::io;

use bevy::prelude::*;

use super::{
    CityClock, Houses, Mood, Preference, ResidentId, Zone,
    columns::{DataColumn, has_own_thresholds, house_columns, resident_columns},
    terrain::Terrain,
    zone_counts::{ByColour, count_zones},
};
use crate::{
    grid::{Colour, Position},
    model::{Csv, DataRows, DataTable},
    text::as_text,
};

pub(super) const RESIDENTS: DataTable = DataTable {
    name: "residents",
    title: "Every resident at every step…",
    open: |world| {
        let terrain = &world.resource::<Houses>().terrain;
        Box::new(ResidentRows {
            columns: resident_columns(world),
            has_threshold: has_own_thresholds(world),
            has_group: terrain.census.is_some(),
            has_zone: terrain.has_zones(),
        })
    },
};

pub(super) const HOUSES: DataTable = DataTable {
    name: "houses",
    title: "Every house at every step…",
    open: |world| {
        Box::new(HouseRows {
            columns: house_columns(world),
            has_zone: world.resource::<Houses>().terrain.has_zones(),
        })
    },
};

pub(super) const ZONES: DataTable = DataTable {
    name: "zones",
    title: "Every zone at every step…",
    open: |world| Box::new(ZoneRows::new(&world.resource::<Houses>().terrain)),
};

/// It is empty for a house that is in no zone.
fn zone_cell(terrain: &Terrain, zone: Option<Zone>) -> String {
    zone.map(|zone| as_text(terrain.zone_name(zone))).unwrap_or_default()
}

struct ResidentRows {
    columns: Vec<DataColumn<Entity>>,
    has_threshold: bool,
    has_group: bool,
    has_zone: bool,
}

impl DataRows for ResidentRows {
    fn header(&self) -> Vec<&str> {
        let added = self
            .columns
            .iter()
            .map(|column| &column.name[..])
            .chain(self.has_threshold.then_some("threshold"))
            .chain(self.has_group.then_some("group"))
            .chain(self.has_zone.then_some("zone"));
        ["step", "id", "x", "y", "colour", "happy"].into_iter().chain(added).collect()
    }

    fn add_step(&self, world: &World, table: &mut Csv) -> io::Result<()> {
        let (step, houses) = (world.resource::<CityClock>().step().to_string(), world.resource::<Houses>());
        for (house @ Position { x, y }, resident) in houses.residents() {
            let found = world.entity(resident).get_components::<(&ResidentId, &Colour, &Mood, &Preference)>();
            let (id, colour, mood, preference) = found.map_err(io::Error::other)?;
            let own = [
                step.clone(),
                id.number().to_string(),
                x.to_string(),
                y.to_string(),
                colour.to_string(),
                mood.is_happy().to_string(),
            ];
            let added = self.columns.iter().map(|column| as_text(column.cell(world, resident)));
            let threshold =
                self.has_threshold.then(|| preference.threshold(world.resource()).fraction().to_string());
            let group =
                self.has_group.then(|| as_text(houses.terrain.group_name(*colour).unwrap_or("").into()));
            let zone = self.has_zone.then(|| zone_cell(&houses.terrain, houses.zone_at(house)));
            table.add_row(own.into_iter().chain(added).chain(threshold).chain(group).chain(zone))?;
        }
        Ok(())
    }
}

struct HouseRows {
    columns: Vec<DataColumn<Position>>,
    has_zone: bool,
}

impl DataRows for HouseRows {
    fn header(&self) -> Vec<&str> {
        let added = self.columns.iter().map(|column| &column.name[..]);
        ["step", "x", "y"].into_iter().chain(added).chain(self.has_zone.then_some("zone")).collect()
    }

    fn add_step(&self, world: &World, table: &mut Csv) -> io::Result<()> {
        let (step, houses) = (world.resource::<CityClock>().step().to_string(), world.resource::<Houses>());
        houses.size().positions().filter(|&cell| houses.is_house(cell)).try_for_each(|house| {
            let added = self.columns.iter().map(|column| as_text(column.cell(world, house)));
            let zone = self.has_zone.then(|| zone_cell(&houses.terrain, houses.zone_at(house)));
            table.add_row(
                [step.clone(), house.x.to_string(), house.y.to_string()].into_iter().chain(added).chain(zone),
            )
        })
    }
}

struct ZoneRows {
    /// A column for each group or colour.
    groups: Vec<String>,
    /// The same again for the census, if there is one.
    census: Vec<String>,
}

impl ZoneRows {
    const OWN: [&str; 5] = ["step", "zone", "houses", "residents", "unhappy"];

    fn new(terrain: &Terrain) -> Self {
        let Some(census) = &terrain.census else {
            return Self { groups: Colour::ALL.map(|it| it.name().into()).into(), census: Vec::new() };
        };
        let is_taken = |name: &String| Self::OWN.contains(&&name[..]) || name.starts_with("census_");
        let prefix = if census.groups.iter().any(is_taken) { "group_" } else { "" };
        let named = |prefix| census.groups.iter().map(|name| as_text(format!("{prefix}{name}"))).collect();
        Self { groups: named(prefix), census: named("census_") }
    }
}

impl DataRows for ZoneRows {
    fn header(&self) -> Vec<&str> {
        Self::OWN.into_iter().chain(self.groups.iter().chain(&self.census).map(String::as_str)).collect()
    }

    fn add_step(&self, world: &World, table: &mut Csv) -> io::Result<()> {
        let (step, houses) = (world.resource::<CityClock>().step().to_string(), world.resource::<Houses>());
        let (census, mut counts) = (houses.terrain.census.as_deref(), count_zones(houses));
        counts.resize(counts.len().max(census.map_or(0, |it| it.zones.len() + 1)), default());
        let mut unhappy = vec![0; counts.len()];
        for (house, resident) in houses.residents() {
            let is_unhappy = world.get::<Mood>(resident).is_some_and(|mood| !mood.is_happy());
            unhappy[Zone::index(houses.zone_at(house))] += u32::from(is_unhappy);
        }

        for (number, (count, unhappy)) in counts.into_iter().zip(unhappy).enumerate() {
            let zone = Zone::new(number as u16);
            let then: Option<&ByColour> =
                census.zip(zone).and_then(|(it, zone)| Some(&it.zone(zone)?.residents));
            // A zone of the census has a row even if nobody lived there, so that the table joins to the map.
            if count.houses == 0 && then.is_none() {
                continue;
            }
            let figures = [count.houses, count.residents.iter().sum(), unhappy]
                .into_iter()
                .chain(count.residents.into_iter().take(self.groups.len()))
                .chain(then.copied().unwrap_or_default().into_iter().take(self.census.len()));
            table.add_row(
                [step.clone(), zone_cell(&houses.terrain, zone)]
                    .into_iter()
                    .chain(figures.map(|it| it.to_string())),
            )?;
        }
        Ok(())
    }
}
