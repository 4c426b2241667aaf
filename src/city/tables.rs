//! The city's residents and houses as tidy CSV.

use std::io;

use bevy::prelude::*;

use super::{
    CityClock, Houses, Mood, Preference, ResidentId,
    columns::{DataColumn, has_own_thresholds, house_columns, resident_columns},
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
        Box::new(ResidentRows { columns: resident_columns(world), has_threshold: has_own_thresholds(world) })
    },
};

pub(super) const HOUSES: DataTable = DataTable {
    name: "houses",
    title: "Every house at every step…",
    open: |world| Box::new(HouseRows(house_columns(world))),
};

struct ResidentRows {
    columns: Vec<DataColumn<Entity>>,
    has_threshold: bool,
}

impl DataRows for ResidentRows {
    fn header(&self) -> Vec<&str> {
        let added = self
            .columns
            .iter()
            .map(|column| &column.name[..])
            .chain(self.has_threshold.then_some("threshold"));
        ["step", "id", "x", "y", "colour", "happy"].into_iter().chain(added).collect()
    }

    fn add_step(&self, world: &World, table: &mut Csv) -> io::Result<()> {
        let step = world.resource::<CityClock>().step().to_string();
        for (Position { x, y }, resident) in world.resource::<Houses>().residents() {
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
            table.add_row(own.into_iter().chain(added).chain(threshold))?;
        }
        Ok(())
    }
}

struct HouseRows(Vec<DataColumn<Position>>);

impl DataRows for HouseRows {
    fn header(&self) -> Vec<&str> {
        ["step", "x", "y"].into_iter().chain(self.0.iter().map(|column| &column.name[..])).collect()
    }

    fn add_step(&self, world: &World, table: &mut Csv) -> io::Result<()> {
        let step = world.resource::<CityClock>().step().to_string();
        world.resource::<Houses>().size().positions().try_for_each(|house| {
            let added = self.0.iter().map(|column| as_text(column.cell(world, house)));
            table.add_row([step.clone(), house.x.to_string(), house.y.to_string()].into_iter().chain(added))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{city::formats::read_city, prelude::*, text::Table};

    #[derive(Component, Clone, Reflect)]
    struct Card {
        motto: String,
        debt: f64,
        landlord: Option<Entity>,
    }

    #[derive(Component, Clone, Reflect)]
    struct Lucky(Share);

    #[test]
    fn fields_are_columns_and_text_stays_text() {
        let card = |In(it): In<Newcomer>, houses: Res<Houses>| Card {
            motto: ["=1+1", "a, \"b\"\nc"][it.position.x as usize].into(),
            debt: -0.125,
            landlord: houses.resident_at(Position::new(it.position.x + 1, 0)),
        };
        let lucky = |_: In<Newcomer>| Lucky(Share::percent(5));
        let plugin = move |app: &mut App| {
            app.add_behaviour(Behaviour::city("papers", "").component("card", card).component("x", lucky));
        };
        let (start, behaviours) = (Some(read_city("RG", None).unwrap().map), vec!["papers".parse().unwrap()]);
        let settings = CitySettings { start, edges: Edges::Walls, behaviours, ..CitySettings::classic(0) };
        let (city, mut bytes) = (City::with_plugins(plugin, &settings).unwrap(), Vec::new());
        let (rows, mut table) =
            ((RESIDENTS.open)(city.world()), Table::new(&mut bytes as &mut dyn io::Write));
        table.add_row(rows.header()).and_then(|()| rows.add_step(city.world(), &mut table)).unwrap();
        drop(table);
        assert_eq!(
            String::from_utf8(bytes).unwrap(),
            "step,id,x,y,colour,happy,card_motto,card_debt,card_landlord,papers.x\n\
             0,0,0,0,red,false,'=1+1,-0.125,1,0.05\n\
             0,1,1,0,green,false,\"a, \"\"b\"\"\nc\",-0.125,,0.05\n"
        );
    }
}
