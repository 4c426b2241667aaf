//! The city in a saved world.

use std::{io, num::NonZeroU32};

use serde::{Deserialize, Serialize};

use super::{CityMap, CityRule, CitySettings, CitySnapshot, Preference, RunTotals};
use crate::{
    behaviour::Choice,
    formats::saved::{checksum, on_one_line, spelt},
    grid::{Colour, Extras, Position, Share, Size, Written},
};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Record {
    model: String,
    seed: u64,
    step: u64,
    behaviours: Vec<String>,
    threshold: Share,
    min_alike: u8,
    edges: String,
    neighbourhood: String,
    block: NonZeroU32,
    founded: Founding,
    moves: u64,
    total_moves: u64,
    calm_since: Option<u64>,
    board: Vec<String>,
    #[serde(serialize_with = "on_one_line")]
    own_thresholds: Vec<Option<u32>>,
    #[serde(serialize_with = "on_one_line")]
    vacancies: Option<Vec<u32>>,
    kept: Written,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Founding {
    empty: Share,
    mix: String,
    board: Option<Vec<String>>,
}

fn rows_of(map: &CityMap) -> Vec<String> {
    map.rows().map(|row| row.iter().map(|house| house.map_or('.', Colour::letter)).collect()).collect()
}

fn map_of(rows: &[String]) -> Result<CityMap, String> {
    let width = rows.first().map_or(0, String::len);
    let size =
        Size::new(width as u32, rows.len() as u32).filter(|_| rows.iter().all(|row| row.len() == width));
    let mut map = CityMap::empty(size.ok_or("the board's rows are not all of one length")?)
        .map_err(|error| error.to_string())?;
    for (y, row) in (0..).zip(rows) {
        for (x, letter) in (0..).zip(row.chars()).filter(|&(_, letter)| letter != '.') {
            let colour = Colour::from_letter(letter)
                .ok_or_else(|| format!("row {y} of the board has {letter:?} in it"))?;
            map.set(Position::new(x, y), Some(colour)).map_err(|error| error.to_string())?;
        }
    }
    Ok(map)
}

impl Record {
    pub(super) fn of(city: &CitySnapshot) -> io::Result<Self> {
        let settings = &city.settings;
        Ok(Self {
            model: "city".into(),
            seed: settings.seed,
            step: city.step,
            behaviours: settings.behaviours.iter().map(Choice::stored).collect(),
            threshold: settings.rule.threshold,
            min_alike: settings.rule.min_alike,
            edges: settings.edges.to_string(),
            neighbourhood: settings.neighbourhood.to_string(),
            block: settings.block,
            founded: Founding {
                empty: settings.empty,
                mix: settings.mix.to_string(),
                board: settings.start.as_ref().map(rows_of),
            },
            moves: city.moves,
            total_moves: city.totals.total_moves,
            calm_since: city.totals.calm_since,
            board: rows_of(&city.map),
            own_thresholds: city
                .preferences
                .iter()
                .map(|own| own.own_threshold().map(Share::billionths))
                .collect(),
            vacancies: city.vacancies.clone(),
            kept: city.extras.to_json().map_err(io::Error::other)?,
        })
    }
}

impl checksum::Record for Record {
    fn kept(&mut self) -> &mut Written {
        &mut self.kept
    }

    fn forget_verdicts(&mut self) {
        self.calm_since = None;
    }
}

pub(super) fn into_snapshot((record, extras): (Record, Extras)) -> Result<CitySnapshot, String> {
    let map = map_of(&record.board)?;
    let settings = CitySettings {
        size: map.size(),
        empty: record.founded.empty,
        mix: spelt("mix", &record.founded.mix)?,
        start: record.founded.board.as_deref().map(map_of).transpose()?,
        edges: spelt("edges", &record.edges)?,
        neighbourhood: spelt("neighbourhood", &record.neighbourhood)?,
        rule: CityRule { threshold: record.threshold, min_alike: record.min_alike },
        behaviours: record
            .behaviours
            .iter()
            .map(|choice| spelt("behaviours", choice))
            .collect::<Result<_, _>>()?,
        block: record.block,
        seed: record.seed,
    };
    settings.check().map_err(|error| error.to_string())?;
    if settings.board_size() != map.size() {
        return Err("the board is not the size that it was founded at".into());
    }
    let are_shares = record.own_thresholds.iter().flatten().all(|&billionths| billionths <= Share::BILLION);
    if !are_shares || ![0, map.residents().count()].contains(&record.own_thresholds.len()) {
        return Err("own_thresholds is not a share for each resident".into());
    }
    if let Some(mut listed) = record.vacancies.clone() {
        listed.sort_unstable();
        let empty =
            (0..).zip(map.rows().flatten()).filter_map(|(place, house)| house.is_none().then_some(place));
        if !listed.into_iter().eq(empty) {
            return Err("vacancies is not a list of the empty houses".into());
        }
    }
    let preference =
        |own: Option<u32>| own.map_or(Preference::COMMON, |it| Preference::own(Share::from_billionths(it)));
    Ok(CitySnapshot {
        settings,
        step: record.step,
        map,
        preferences: record.own_thresholds.into_iter().map(preference).collect(),
        vacancies: record.vacancies,
        moves: record.moves,
        totals: RunTotals {
            total_moves: record.total_moves,
            calm_since: record.calm_since.filter(|&since| since <= record.step),
        },
        extras,
        had_quiet_step: None,
    })
}
