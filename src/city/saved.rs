//! The city in a saved world.

use std::{io, io::Write, num::NonZeroU32, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{
    CityRule, CitySettings, CitySnapshot, Preference, RunTotals, Shuffle, UpdateOrder,
    census_map::CensusMap,
    ids::SavedIds,
    saved_board::{ZoneRuns, map_of, rows_of, zones_of},
};
use crate::{
    behaviour::Choice,
    grid::{Clock, Share, Written},
    model::{
        Saved, Snapshot,
        saved::{self, Unread, on_one_line, spelt},
    },
};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Record {
    model: String,
    seed: u64,
    step: u64,
    behaviours: Vec<String>,
    threshold: Share,
    min_alike: u8,
    edges: String,
    neighbourhood: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    order: Option<String>,
    block: NonZeroU32,
    founded: Founding,
    moves: u64,
    total_moves: u64,
    calm_since: Option<u64>,
    board: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "on_one_line")]
    zones: Option<ZoneRuns>,
    #[serde(serialize_with = "on_one_line")]
    own_thresholds: Vec<Option<u32>>,
    #[serde(serialize_with = "on_one_line")]
    vacancies: Option<Vec<u32>>,
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "on_one_line")]
    ids: Option<SavedIds>,
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "on_one_line")]
    census: Option<CensusMap>,
    kept: Written,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Founding {
    empty: Share,
    mix: String,
    board: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "on_one_line")]
    zones: Option<ZoneRuns>,
    #[serde(skip_serializing_if = "Option::is_none")]
    shuffle: Option<Shuffle>,
}

impl Snapshot for CitySnapshot {
    fn model_name(&self) -> &str {
        "city"
    }

    fn clock(&self) -> Clock {
        Clock::new(self.settings.seed, self.step)
    }

    fn bytes(&self) -> u64 {
        let boards = self.map.size().area() * (1 + u64::from(self.settings.start.is_some()));
        let lists = self.preferences.len() + self.vacancies.as_ref().map_or(0, Vec::len);
        let ids = self.ids.as_ref().map_or(0, |ids| ids.in_reading_order.len());
        boards + 4 * (lists + ids) as u64 + self.extras.bytes()
    }

    fn write_record(&self, out: &mut dyn Write) -> io::Result<()> {
        Ok(serde_json::to_writer_pretty(out, &Record::of(self)?)?)
    }

    fn for_link(&self) -> Option<Saved> {
        Some(Saved::new(Self { ids: None, ..self.clone() }))
    }

    fn board_formats(&self) -> &'static [&'static str] {
        &["txt"]
    }

    fn write_board(&self, _: &str, out: &mut dyn Write) -> io::Result<()> {
        write!(out, "Step {} ({})\n{}", self.step, self.map.size(), self.map)
    }
}

impl Record {
    fn of(city: &CitySnapshot) -> io::Result<Self> {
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
            order: (settings.order != UpdateOrder::Reading).then(|| settings.order.to_string()),
            block: settings.block,
            founded: Founding {
                empty: settings.empty,
                mix: settings.mix.to_string(),
                board: settings.start.as_ref().map(rows_of),
                zones: settings.start.as_ref().and_then(zones_of),
                shuffle: Some(settings.shuffle).filter(|&it| it != Shuffle::No),
            },
            moves: city.moves,
            total_moves: city.totals.total_moves,
            calm_since: city.totals.calm_since,
            board: rows_of(&city.map),
            zones: zones_of(&city.map),
            own_thresholds: city
                .preferences
                .iter()
                .map(|own| own.own_threshold().map(Share::billionths))
                .collect(),
            vacancies: city.vacancies.clone(),
            ids: city.ids.clone(),
            census: city.map.terrain.census.as_deref().cloned(),
            kept: city.extras.to_json().map_err(io::Error::other)?,
        })
    }
}

impl saved::Record for Record {
    fn kept(&mut self) -> &mut Written {
        &mut self.kept
    }

    fn forget_settling(&mut self) {
        self.calm_since = None;
    }
}

pub(super) fn read(unread: Unread) -> Result<Saved, String> {
    let (record, extras) = unread.checked::<Record>()?;
    let (census, founded) = (record.census.map(Arc::new), &record.founded);
    let map = map_of(&record.board, record.zones.as_ref(), census.as_ref())?;
    let settings = CitySettings {
        size: map.size(),
        empty: founded.empty,
        mix: spelt("mix", &founded.mix)?,
        start: founded
            .board
            .as_ref()
            .map(|rows| map_of(rows, founded.zones.as_ref(), census.as_ref()))
            .transpose()?,
        shuffle: founded.shuffle.unwrap_or_default(),
        edges: spelt("edges", &record.edges)?,
        neighbourhood: spelt("neighbourhood", &record.neighbourhood)?,
        rule: CityRule { threshold: record.threshold, min_alike: record.min_alike },
        behaviours: record
            .behaviours
            .iter()
            .map(|choice| spelt("behaviours", choice))
            .collect::<Result<_, _>>()?,
        order: record.order.as_deref().map(|order| spelt("order", order)).transpose()?.unwrap_or_default(),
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
        if !listed.into_iter().eq(map.vacancies()) {
            return Err("vacancies is not a list of the empty houses".into());
        }
    }
    if record.ids.as_ref().is_some_and(|ids| !ids.fit(map.residents().count())) {
        return Err(
            "ids is not a different number below the next for each resident; delete it to number them afresh"
                .into(),
        );
    }
    let preference =
        |own: Option<u32>| own.map_or(Preference::COMMON, |it| Preference::own(Share::from_billionths(it)));
    Ok(Saved::new(CitySnapshot {
        settings,
        step: record.step,
        map,
        preferences: record.own_thresholds.into_iter().map(preference).collect(),
        ids: record.ids,
        vacancies: record.vacancies,
        moves: record.moves,
        totals: RunTotals {
            total_moves: record.total_moves,
            calm_since: record.calm_since.filter(|&since| since <= record.step),
        },
        extras,
        had_quiet_step: None,
    }))
}
