//! Founds a city on a census map: scales its counts, adds empty houses, and lays its zones out.

use std::{num::NonZeroU32, path::Path, sync::Arc};

use super::{
    CityMap, CitySettings, Shuffle, Zone,
    census_map::{CensusMap, CensusZone},
    geography::{Cartogram, MapFile, Outline, borders, scaled_counts, shares_of},
};
use crate::{
    grid::{Colour, Edges, Share},
    language::tr_noop,
    text::{FormatError, looks_like_world, read::decode},
    words::{count, number},
};

/// What `--map` calls the map that comes with the program.
pub(crate) const SACRAMENTO: &str = "sacramento";

/// How a map becomes a city.
#[derive(Clone, Debug)]
pub(crate) struct MapPlan {
    /// The columns that count each colour's people.
    pub(crate) groups: Vec<String>,
    /// How many people one resident stands for.
    pub(crate) scale: NonZeroU32,
    pub(crate) empty: Share,
}

pub(crate) struct NamedMap {
    pub(crate) file: MapFile,
    pub(crate) title: String,
    credit: &'static str,
}

impl NamedMap {
    const MOST_PEOPLE: f64 = 4e9;
    pub(crate) fn read(text: &str, path: &Path) -> Result<Self, FormatError> {
        if !looks_like_world(text) {
            return Err(FormatError::whole("it is not GeoJSON: convert it with QGIS, geopandas or ogr2ogr"));
        }
        let title = path.file_stem().unwrap_or_default().display().to_string();
        Ok(Self { file: MapFile::read(text)?, title, credit: "" })
    }

    pub(crate) fn sacramento() -> Result<Self, FormatError> {
        let text = decode(include_bytes!("../../assets/sacramento-2000.geojson.gz").into());
        Ok(Self {
            file: MapFile::read(&text.map_err(FormatError::whole)?)?,
            title: "Sacramento, 2000".into(),
            credit: tr_noop("Data: US Census Bureau, 2000 Census, Summary File 3, by way of PySAL."),
        })
    }

    /// The zones, given each one's `people` of each group.
    pub(crate) fn zones(&self, people: &[Vec<f64>], scale: NonZeroU32) -> Vec<CensusZone> {
        let by_colour =
            |counts: Vec<u32>| std::array::from_fn(|colour| counts.get(colour).copied().unwrap_or(0));
        let counts = scaled_counts(people, 1.0).into_iter().zip(scaled_counts(people, scale.get().into()));
        let zones = self.file.names().iter().zip(self.file.outlines()).zip(counts);
        let zone = |((name, outline), (people, residents)): ((&String, _), _)| CensusZone {
            name: name.clone(),
            people: by_colour(people),
            residents: by_colour(residents),
            outline: on_grid(outline),
        };
        zones.map(zone).collect()
    }

    /// Names that were cut at every comma, joined again where a column's name has commas of its own.
    pub(crate) fn rejoined(&self, mut pieces: &[String]) -> Vec<String> {
        let (columns, mut names) = (self.file.count_columns(), Vec::new());
        while let Some(first) = pieces.first() {
            let length = |name: &str| name.split(',').count();
            let fits = |name: &&String| name.split(',').map(str::trim).eq(pieces.iter().take(length(name)));
            let name = columns
                .iter()
                .map(|(name, _)| name)
                .filter(fits)
                .max_by_key(|name| length(name))
                .unwrap_or(first);
            pieces = &pieces[length(name)..];
            names.push(name.clone());
        }
        names
    }

    /// What the user should know of these `groups`.
    pub(crate) fn notes(&self, groups: &[String]) -> Vec<String> {
        let columns = self.file.count_columns();
        let all: f64 = columns.iter().map(|(_, total)| total).sum();
        let is_sum = |(name, total): &&(String, f64)| {
            groups.contains(name) && columns.len() > 2 && (2.0 * total - all).abs() < 0.5
        };
        let sums = columns.iter().filter(is_sum).map(|(name, _)| {
            format!("{name:?} is as large as all the other columns together, so people may be counted twice")
        });
        self.file.notes(groups).into_iter().chain(sums).collect()
    }

    /// The board, on which each zone's residents are yet to be shuffled.
    pub(crate) fn lay_out(&self, plan: &MapPlan) -> Result<CityMap, FormatError> {
        plan.check_groups().map_err(FormatError::whole)?;
        let people = self.file.counts(&plan.groups)?;
        let everyone: f64 = people.iter().flatten().sum();
        plan.check_room(everyone).map_err(FormatError::whole)?;

        if everyone > Self::MOST_PEOPLE {
            return Err(FormatError::whole(format!(
                "those columns add up to {}, so they cannot count people",
                number(everyone)
            )));
        }

        let zones = self.zones(&people, plan.scale);
        let sizes: Vec<u32> = zones.iter().map(|zone| zone.residents.iter().sum()).collect();
        let total: u32 = sizes.iter().sum();
        if total == 0 {
            let cause =
                format!("those columns hold {} people, which at this scale is nobody", number(everyone));
            return Err(FormatError::whole(cause));
        }
        let vacancies = shares_of(plan.houses_for(total.into()).round() as u32 - total, &sizes);
        let houses: Vec<_> = sizes.iter().zip(vacancies).map(|(size, vacancies)| size + vacancies).collect();

        let borders = borders(self.file.outlines());
        let cartogram = Cartogram::new(self.file.outlines(), &borders, &houses);
        let mut map = CityMap::empty(cartogram.size)
            .map_err(|it| FormatError::whole(format!("{it}; use a larger scale")))?;
        for (cell, &number) in cartogram.size.positions().zip(&cartogram.zones) {
            map.set_zone(cell, Zone::new(number)).map_err(FormatError::whole)?;
        }

        Arc::make_mut(&mut map.terrain).census = Some(Arc::new(CensusMap {
            title: self.title.clone(),
            credit: self.credit.into(),
            groups: plan.groups.clone(),
            scale: plan.scale,
            borders_kept: <[_; 2]>::from(cartogram.borders_kept(&borders)).map(|pairs| pairs as u32),
            zones,
        }));
        map.as_in_census().ok_or_else(|| FormatError::whole("its zones could not be laid out"))
    }
}

fn on_grid(outline: &Outline) -> Vec<Vec<[u16; 2]>> {
    let ring = |ring: &Vec<[f32; 2]>| {
        let mut ring: Vec<_> =
            ring.iter().map(|point| point.map(|it| (it * f32::from(u16::MAX)).round() as u16)).collect();
        ring.dedup();
        ring
    };
    outline.rings.iter().map(ring).collect()
}

impl MapPlan {
    /// A cartogram's board has up to about this many cells for each house.
    const CELLS_A_HOUSE: f64 = 1.6;

    pub(crate) fn check_groups(&self) -> Result<(), String> {
        if !(2..=Colour::ALL.len()).contains(&self.groups.len()) {
            return Err(format!("a city has two to six groups, and not {}", self.groups.len()));
        }
        let repeated =
            self.groups.iter().enumerate().find(|&(place, name)| self.groups[..place].contains(name));
        repeated.map_or(Ok(()), |(_, name)| Err(format!("{name:?} is named twice")))
    }

    /// Whether a city has room for so many `people`.
    pub(crate) fn check_room(&self, people: f64) -> Result<(), String> {
        if self.empty == Share::ALL {
            return Err("not every house can be empty, since its people need some".into());
        }
        let least = self.scale_for(people, CitySettings::MOST_HOUSES);
        if least > self.scale.get().into() {
            return Err(format!(
                "{} people are too many for a board of at most {} cells: use a scale of {} or more",
                number(people),
                count(CitySettings::MOST_HOUSES),
                number(least),
            ));
        }
        Ok(())
    }

    /// The least scale at which so many `people` fit a board of so many `cells`.
    pub(crate) fn scale_for(&self, people: f64, cells: u64) -> f64 {
        (self.houses_for(people) * Self::CELLS_A_HOUSE / cells as f64).ceil()
    }

    fn houses_for(&self, residents: f64) -> f64 {
        residents / (1.0 - self.empty.fraction())
    }
}

impl CitySettings {
    /// The same rule, on a `board` that is as a census has it.
    pub(crate) fn on_census(self, board: CityMap) -> Self {
        Self { start: Some(board), shuffle: Shuffle::WithinZones, edges: Edges::Walls, ..self }
    }
}
