//! Founds a city on a census map: scales its counts, adds empty houses, and lays its zones out.

use std::{num::NonZeroU32, path::Path, sync::Arc};

use super::{
    CityMap, CitySettings, Shuffle, Zone,
    census_map::{CensusMap, CensusZone},
    geography::{Cartogram, MapFile, Outline, borders, scaled_counts, shares_of},
};
use crate::{
    grid::{Colour, Edges, Share},
    text::{FormatError, read::decode},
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
    pub(crate) fn read(text: &str, path: &Path) -> Result<Self, FormatError> {
        let title = path.file_stem().unwrap_or_default().display().to_string();
        Ok(Self { file: MapFile::read(text)?, title, credit: "" })
    }

    pub(crate) fn sacramento() -> Result<Self, FormatError> {
        let text = decode(include_bytes!("../../assets/sacramento-2000.geojson.gz").into());
        Ok(Self {
            file: MapFile::read(&text.map_err(FormatError::whole)?)?,
            title: "Sacramento, 2000".into(),
            credit: "Data: US Census Bureau, 2000 Census, Summary File 3, by way of PySAL.",
        })
    }

    /// The zones, each with its `residents` of each group.
    pub(crate) fn zones(&self, residents: &[Vec<u32>]) -> Vec<CensusZone> {
        let zones = self.file.names().iter().zip(self.file.outlines()).zip(residents);
        zones.map(|((name, outline), residents)| census_zone(name, outline, residents)).collect()
    }

    /// The board, on which each zone's residents are yet to be shuffled.
    pub(crate) fn lay_out(&self, plan: &MapPlan) -> Result<CityMap, FormatError> {
        plan.check_groups().map_err(FormatError::whole)?;
        let people = self.file.counts(&plan.groups)?;
        let everyone: f64 = people.iter().flatten().sum();
        plan.check_room(everyone).map_err(FormatError::whole)?;

        let residents = scaled_counts(&people, plan.scale.get().into());
        let sizes: Vec<u32> = residents.iter().map(|zone| zone.iter().sum()).collect();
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
            zones: self.zones(&residents),
        }));
        map.as_in_census().ok_or_else(|| FormatError::whole("its zones could not be laid out"))
    }
}

fn census_zone(name: &str, outline: &Outline, residents: &[u32]) -> CensusZone {
    let ring = |ring: &Vec<[f32; 2]>| {
        let mut ring: Vec<_> =
            ring.iter().map(|point| point.map(|it| (it * f32::from(u16::MAX)).round() as u16)).collect();
        ring.dedup();
        ring
    };
    CensusZone {
        name: name.into(),
        residents: std::array::from_fn(|colour| residents.get(colour).copied().unwrap_or(0)),
        outline: outline.rings.iter().map(ring).collect(),
    }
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
