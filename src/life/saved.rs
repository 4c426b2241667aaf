//! Life and Survival in a saved world.

use std::{collections::BTreeMap, io, io::Write, num::NonZeroU64};

use base64::{Engine, prelude::BASE64_STANDARD};
use bevy::math::IVec2;
use serde::{Deserialize, Serialize};

use super::{
    Age, BoardSnapshot, CellRule, CellSet, Fate, LifeBoard, LifeError, Pattern, RuleText, Space,
    SurvivalBoard, SurvivalRecord, Toll,
    editing::Cells,
    tile::{Tile, TileKey},
};
use crate::{
    behaviour::{Choice, sealed},
    grid::{CellRect, Clock, Colour, Edges, Written},
    life::formats::{LifeWorld, read_pattern, write_macrocell, write_plaintext, write_rle},
    model::{
        Saved, Snapshot,
        saved::{self, Unread, on_one_line, spelt},
    },
};

/// Life or Survival.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Record {
    model: String,
    seed: u64,
    step: u64,
    behaviours: Vec<String>,
    rule: String,
    edges: String,
    size: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fate: Option<KnownFate>,
    #[serde(skip_serializing_if = "Option::is_none")]
    survival: Option<Tests>,
    tiles: Tiles,
    /// The planes of a [`Pattern`]'s dying cells.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    fading: Vec<Tiles>,
    /// It takes the place of `tiles`, for a world that would need too many.
    #[serde(skip_serializing_if = "Option::is_none")]
    macrocell: Option<String>,
    colours: String,
    #[serde(serialize_with = "on_one_line")]
    ages: Vec<u64>,
    kept: Written,
}

/// By the column and row of the tile, as `"x,y"`.
type Tiles = BTreeMap<String, String>;

/// A `Fate` as it is saved. `period` is `None` for a world that has died.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct KnownFate {
    since: u64,
    period: Option<NonZeroU64>,
    #[serde(serialize_with = "on_one_line")]
    shift: [i32; 2],
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Tests {
    /// The left, top, width and height.
    #[serde(serialize_with = "on_one_line")]
    area: (i32, i32, u32, u32),
    picks: NonZeroU64,
    tests: u64,
    changed_at: u64,
    births: u64,
    deaths_lonely: u64,
    deaths_crowded: u64,
}

/// A board that has a record.
pub(crate) trait Saveable: Cells {
    /// Adds what only this kind of board has.
    fn complete(&self, record: &mut Record);
    fn resume(record: &Record, rule: CellRule, space: Space, cells: CellSet) -> Result<Self, String>;
}

impl Saveable for LifeBoard {
    fn complete(&self, record: &mut Record) {
        record.fate = self.fate().map(|fate| {
            let (since, period, shift) = match fate {
                Fate::Died { at } => (at, 0, IVec2::ZERO),
                Fate::Frozen { since } => (since, 1, IVec2::ZERO),
                Fate::Periodic { since, period } => (since, period, IVec2::ZERO),
                Fate::Travelling { since, period, shift } => (since, period, shift),
            };
            KnownFate { since, period: NonZeroU64::new(period), shift: shift.to_array() }
        });
    }

    fn resume(record: &Record, rule: CellRule, space: Space, cells: CellSet) -> Result<Self, String> {
        let known = record.fate.as_ref().filter(|fate| fate.since <= record.step);
        let fate = known.map(|&KnownFate { since, period, shift }| {
            let shift = IVec2::from(shift).max(IVec2::splat(-i32::MAX));
            period.map_or(Fate::Died { at: since }, |period| Fate::repeating(since, period.get(), shift))
        });
        LifeBoard::resumed(rule, space, cells, record.clock(), fate).map_err(|error| error.to_string())
    }
}

impl Saveable for SurvivalBoard {
    fn complete(&self, record: &mut Record) {
        let SurvivalRecord { area, picks, tests, toll, changed_at } = self.record();
        let area =
            (area.columns.start as i32, area.rows.start as i32, area.width() as u32, area.height() as u32);
        let (births, deaths_lonely, deaths_crowded) = (toll.births, toll.lonely, toll.crowded);
        record.survival =
            Some(Tests { area, picks, tests, changed_at, births, deaths_lonely, deaths_crowded });
    }

    fn resume(record: &Record, rule: CellRule, space: Space, cells: CellSet) -> Result<Self, String> {
        let is_plain = |cells: &Pattern| !cells.has_dying_cells() && space.surface().is_none();
        let cells = cells
            .into_pattern()
            .ok()
            .filter(is_plain)
            .ok_or("only Life can have such cells or such a world")?;
        let rule = rule.try_into().map_err(|error: LifeError| error.to_string())?;
        let made = record.survival.as_ref().ok_or("it has no record of its tests")?;
        let (left, top, width, height) = made.area;
        let area = CellRect::at([left, top].map(i64::from).into(), [width, height].map(i64::from).into());
        let is_sound = match space.size() {
            Some(size) => area == size.into(),
            None => {
                area.area() > 0
                    && space.extent().covers(&area)
                    && (cells.is_empty() || area.covers(&cells.bounds().grown(1)))
            }
        };
        if !is_sound {
            return Err("its area does not hold its cells".into());
        }
        let toll = Toll { births: made.births, lonely: made.deaths_lonely, crowded: made.deaths_crowded };
        let is_counted = made.tests / made.picks == record.step || made.tests == u64::MAX;
        if !is_counted
            || [toll.births, toll.lonely, toll.crowded, made.changed_at].iter().any(|&some| some > made.tests)
        {
            return Err("its counts do not agree with its step".into());
        }
        let tests =
            SurvivalRecord { area, picks: made.picks, tests: made.tests, toll, changed_at: made.changed_at };
        SurvivalBoard::resumed(rule, space, cells, record.clock(), tests).map_err(|error| error.to_string())
    }
}

impl<B: Saveable> Snapshot for BoardSnapshot<B> {
    fn model_name(&self) -> &str {
        <B::Step as sealed::Model>::NAME
    }

    fn clock(&self) -> Clock {
        *self.board.clock()
    }

    fn bytes(&self) -> u64 {
        self.board.bytes() + size_of_val(&self.cells[..]) as u64 + self.extras.bytes()
    }

    fn write_record(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut record = Record::of(self)?;
        self.board.complete(&mut record);
        Ok(serde_json::to_writer_pretty(out, &record)?)
    }

    fn board_formats(&self) -> &'static [&'static str] {
        let is_vast = self.board.is_vast();
        match self.board.cell_rule() {
            _ if is_vast => &["mc"],
            rule if rule.has_small_table() => &["rle", "cells", "mc"],
            rule if rule.states() > 2 => &["rle"],
            _ => &["rle", "cells"],
        }
    }

    fn write_board(&self, extension: &str, out: &mut dyn Write) -> io::Result<()> {
        let write = match extension {
            "rle" => write_rle,
            "mc" => write_macrocell,
            _ => write_plaintext,
        };
        write(out, &LifeWorld::of(&self.board))
    }
}

impl Record {
    fn of<B: Saveable>(snapshot: &BoardSnapshot<B>) -> io::Result<Self> {
        let (board, clock) = (&snapshot.board, snapshot.clock());
        let tile = |(key, tile): (TileKey, &Tile)| {
            let mut bytes: Vec<_> = tile.rows().iter().flat_map(|row| row.to_le_bytes()).collect();
            bytes.truncate(bytes.iter().rposition(|&byte| byte != 0)? + 1);
            Some((format!("{},{}", key.x, key.y), BASE64_STANDARD.encode(bytes)))
        };
        let tiles_of = |cells: &Pattern| cells.tiles().filter_map(tile).collect();
        let (cells, space, mut macrocell) = (&snapshot.cells, board.space(), Vec::new());
        let live = match board.is_vast() {
            true => write_macrocell(&mut macrocell, &LifeWorld::of(board)).map(|()| Pattern::default())?,
            false => board.cell_set().into_pattern().map_err(io::Error::other)?,
        };
        Ok(Self {
            model: snapshot.model_name().into(),
            seed: clock.seed(),
            step: clock.step(),
            behaviours: snapshot.behaviours.iter().map(Choice::stored).collect(),
            rule: board.spelling(),
            edges: space.edges().to_string(),
            size: space.stated_size().map(|size| size.to_string()),
            fate: None,
            survival: None,
            tiles: tiles_of(&live),
            fading: live.fading.iter().map(tiles_of).collect(),
            macrocell: board.is_vast().then(|| String::from_utf8_lossy(&macrocell).into()),
            colours: cells.iter().map(|(colour, _)| colour.letter()).collect(),
            ages: cells.iter().map(|(_, age)| age.0).collect(),
            kept: snapshot.extras.to_json().map_err(io::Error::other)?,
        })
    }

    fn cells(&self, rule: CellRule) -> Result<CellSet, String> {
        if let Some(text) = &self.macrocell {
            let tree = read_pattern(text).map_err(|error| format!("in its macrocell, {error}"))?.tree;
            return tree
                .filter(|_| self.tiles.is_empty())
                .map(CellSet::Tree)
                .ok_or("its macrocell is not one".into());
        }
        let (filled, fading) = (Self::pattern(&self.tiles)?, self.fading.iter().map(Self::pattern));
        let fading = fading.collect::<Result<Vec<_>, _>>()?;
        let is_sound = fading.len() <= 8 && fading.iter().all(|digit| filled.clone().union(digit) == filled);
        let cells = Some(filled.with_fading(fading))
            .filter(|cells| is_sound && cells.limited_to(rule.states()) == *cells);
        cells.map(CellSet::Tiles).ok_or("its dying cells do not agree with its tiles and its rule".into())
    }

    fn pattern(tiles: &Tiles) -> Result<Pattern, String> {
        if tiles.len() > Pattern::MOST_TILES {
            return Err("it has too many tiles".into());
        }
        let tile = |(place, bits): (&String, &String)| {
            let (x, y) = place.split_once(',')?;
            let key = TileKey { x: x.parse().ok()?, y: y.parse().ok()? };
            let is_near =
                [key.x, key.y].iter().all(|at| at.unsigned_abs() <= Pattern::FARTHEST as u32 / 64 + 1);
            let mut bytes = BASE64_STANDARD
                .decode(bits)
                .ok()
                .filter(|bytes| is_near && bytes.len() <= size_of::<Tile>())?;
            bytes.resize(size_of::<Tile>(), 0);
            Some((key, Tile(std::array::from_fn(|row| u64::from_le_bytes(bytes.as_chunks().0[row])))))
        };
        let tiles = tiles
            .iter()
            .map(|entry| tile(entry).ok_or_else(|| format!("the tile {:?} cannot be read", entry.0)));
        Ok(Pattern::from_tiles(tiles.collect::<Result<Vec<_>, _>>()?.into_iter()))
    }

    fn clock(&self) -> Clock {
        Clock::new(self.seed, self.step)
    }
}

impl saved::Record for Record {
    fn kept(&mut self) -> &mut Written {
        &mut self.kept
    }

    fn forget_settling(&mut self) {
        self.fate = None;
        self.survival.iter_mut().for_each(|made| made.changed_at = made.tests);
    }
}

pub(super) fn read<B: Saveable>(unread: Unread) -> Result<Saved, String> {
    let (record, extras) = unread.checked::<Record>()?;
    let written: RuleText = spelt("rule", &record.rule)?;
    let rule = written.on(None).map_err(|error| format!("its rule: {error}"))?;
    let space = match (spelt("edges", &record.edges)?, &record.size) {
        (Edges::Open, None) => Space::Open,
        (edges @ (Edges::Torus | Edges::Walls), Some(size)) => Space::new(edges, spelt("size", size)?),
        _ => return Err("the edges and the size do not go together".into()),
    };
    let space = match written.space {
        Some(own) if (own.edges(), own.stated_size()) != (space.edges(), space.size()) => {
            return Err("the rule's world is not that of the edges and the size".into());
        }
        own => own.unwrap_or(space),
    };
    let board = B::resume(&record, rule, space, record.cells(rule)?)?;
    let colours: Option<Vec<_>> = record.colours.chars().map(Colour::from_letter).collect();
    let is_one_each =
        |count| count == record.ages.len() && (count == 0 || count as u64 == board.live_cells().population());
    let colours = colours
        .filter(|colours| is_one_each(colours.len()))
        .ok_or("colours and ages are not one for each live cell")?;
    let behaviours = record.behaviours.iter().map(|choice| spelt("behaviours", choice));
    let cells = colours.into_iter().zip(record.ages.into_iter().map(Age)).collect();
    Ok(Saved::new(BoardSnapshot { board, behaviours: behaviours.collect::<Result<_, _>>()?, cells, extras }))
}
