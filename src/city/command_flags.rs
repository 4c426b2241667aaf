//! The flags that describe a city, which `city` and `sweep` share.

use std::{num::NonZeroU32, path::PathBuf};

use anyhow::Context;
use clap::Args;

use super::{
    CityError, CityMap, CitySettings, CitySnapshot, Mix, Shuffle, UpdateOrder,
    flags::CityFile,
    formats::{Vacant, read_city_with},
    geography::looks_like_map,
    like::Like,
    map_city::{MapPlan, NamedMap},
    model::square_of,
    turns::check_order,
};
use crate::{
    behaviour::{Catalogue, Choice},
    cli::{Program, bad_usage, no_effect::no_effect, note, note_all},
    grid::{Edges, Neighbourhood, Share, Size, fresh_seed},
    text::{looks_like_world, read_text},
    words::capitalised,
};

#[derive(Args)]
#[command(next_help_heading = "The city")]
pub(crate) struct CityFlags {
    /// Take the settings of another program's or a paper's model, except those that other flags give
    #[arg(long, value_enum, ignore_case = true, value_name = "MODEL")]
    pub(crate) like: Option<Like>,

    /// Houses along each side, or WIDTHxHEIGHT [default: 50]
    #[arg(long, value_name = "N|WxH")]
    size: Option<Size>,

    /// The share of houses that are empty [default: 20]
    #[arg(long, value_name = "SHARE")]
    empty: Option<Share>,

    /// The ratio of two to six colours: R, G, B, Y, P and O [default: 1:1]
    #[arg(long, value_name = "A:B[:C...]")]
    mix: Option<Mix>,

    /// The least share of neighbours that a resident wants alike [default: 30]
    #[arg(long, value_name = "SHARE")]
    threshold: Option<Share>,

    /// The least number of neighbours that a resident wants alike [default: 1]
    #[arg(long, value_name = "N")]
    min_alike: Option<u8>,

    /// torus (opposite edges are joined) or walls [default: torus]
    #[arg(long)]
    edges: Option<Edges>,

    /// moore (8 houses), von-neumann (4), cross (8), diamond (12) or square (24) [default: moore]
    #[arg(long, alias = "neighborhood", value_name = "NAME")]
    neighbourhood: Option<Neighbourhood>,

    /// A square neighbourhood that reaches this far each way, from 1 to 10
    #[arg(long, value_name = "N", conflicts_with = "neighbourhood", value_parser = square_of)]
    radius: Option<Neighbourhood>,

    /// reading or shuffled (all are judged, and then the unhappy move); in-turn or random (each is judged at their
    /// own turn) [default: reading]
    #[arg(long)]
    order: Option<UpdateOrder>,

    /// The side of the blocks over which segregation is measured, in a city with no zones [default: 5]
    #[arg(long, value_name = "N")]
    block: Option<NonZeroU32>,

    /// Start from a board of text or go on from a saved world; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["empty", "mix"])]
    pub(crate) from: Option<PathBuf>,

    /// What marks an empty house in that board, such as O or -1
    #[arg(long, value_name = "MARK", requires = "from")]
    vacant: Option<Vacant>,

    /// Found a real city, from GeoJSON with a count of each group in each zone. The name sacramento is built in
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "size", "mix"])]
    map: Option<PathBuf>,

    /// The two to six columns of that map which count its groups, in the order of the colours
    #[arg(long, value_name = "NAMES", value_delimiter = ',', allow_hyphen_values = true, requires = "map")]
    groups: Vec<String>,

    /// How many of the map's people one resident stands for [default: 1]
    #[arg(long, value_name = "PEOPLE", requires = "map", value_parser = scale_of)]
    scale: Option<NonZeroU32>,

    /// Shuffle the residents of that map or board over all of its houses
    #[arg(long)]
    shuffle: bool,
}

impl CityFlags {
    pub(crate) fn file(&self) -> Option<CityFile> {
        let plan = self.map.as_ref().map(|_| MapPlan {
            groups: self.groups.iter().map(|name| name.trim().into()).collect(),
            scale: self.scale.unwrap_or(NonZeroU32::MIN),
            empty: self.empty.unwrap_or(self.preset(0).empty),
        });
        let vacant = self.vacant.as_ref().map(Vacant::to_string);
        self.from.clone().or(self.map.clone()).map(|path| CityFile { path, vacant, plan })
    }

    fn preset(&self, seed: u64) -> CitySettings {
        self.like.map_or(CitySettings::classic(seed), |like| like.settings(seed))
    }

    /// The city that the flags and their file describe, with no behaviours but a saved world's or a
    /// preset's. It is not checked.
    pub(crate) fn read(
        &self,
        seed: Option<u64>,
        program: &Program,
    ) -> anyhow::Result<(CitySettings, Option<CitySnapshot>)> {
        let (mut settings, mut saved) = (self.preset(fresh_seed()), None);
        settings.size = self.size.unwrap_or(settings.size);
        CitySettings::check_size(settings.size).map_err(blame_flag)?;
        if let Some(path) = &self.from {
            let text = read_text(path)?;
            if looks_like_map(&text) {
                return Err(bad_usage(format!(
                    "--from: {} is a map; use --map, and name its --groups",
                    path.display()
                )));
            }
            if looks_like_world(&text) {
                if self.vacant.is_some() {
                    return Err(no_effect(
                        "--vacant",
                        "it is for a board of text, and this is a saved world",
                    )
                    .refuse());
                }
                if self.like.is_some() {
                    return Err(bad_usage(
                        "--like is for a new city, and --from names a saved world: leave one out",
                    ));
                }
                let snapshot = program.read_world(path, &text)?.downcast::<CitySnapshot>();
                let snapshot = snapshot.map_err(|other| program.wrong_model(path, &other))?;
                if self.size.is_some_and(|size| size != snapshot.map().size()) {
                    return Err(bad_usage(format!("--size: the saved city is {}", snapshot.map().size())));
                }
                settings = saved.insert(snapshot).settings().clone();
            } else {
                let city = read_city_with(&text, self.size, self.vacant.as_ref())
                    .with_context(|| path.display().to_string())?;
                note_all(path, city.notes);
                settings.start = Some(city.map);
            }
        }
        if let Some(file @ CityFile { plan: Some(plan), .. }) = &self.file() {
            settings = settings.on_census(read_map(file, plan)?);
        }
        if self.shuffle {
            if saved.is_some() {
                return Err(
                    no_effect("--shuffle", "a saved world goes on as it was; found the city again").refuse()
                );
            }
            if settings.start.is_none() {
                return Err(no_effect("--shuffle", "it is for a --map, or a board of text").refuse());
            }
            settings.shuffle = Shuffle::Everywhere;
        }
        if self.edges == Some(Edges::Torus)
            && settings.start.as_ref().is_some_and(|it| it.terrain.census.is_some())
        {
            return Err(bad_usage("--edges: the edges of a map are walls"));
        }
        settings.seed = seed.unwrap_or(settings.seed);
        settings.empty = self.empty.unwrap_or(settings.empty);
        settings.mix = self.mix.clone().unwrap_or(settings.mix);
        settings.rule.threshold = self.threshold.unwrap_or(settings.rule.threshold);
        settings.rule.min_alike = self.min_alike.unwrap_or(settings.rule.min_alike);
        settings.edges = self.edges.unwrap_or(settings.edges);
        settings.neighbourhood = self.neighbourhood.or(self.radius).unwrap_or(settings.neighbourhood);
        settings.order = self.order.unwrap_or(settings.order);
        settings.block = self.block.unwrap_or(settings.block);
        self.like
            .and_then(Like::caveat)
            .into_iter()
            .for_each(|it| note(format_args!("{}.", capitalised(it))));
        Ok((settings, saved))
    }

    /// Checks `settings`. An error names the flag or the file that caused it.
    pub(crate) fn check(&self, settings: &CitySettings) -> anyhow::Result<()> {
        match (settings.check(), &self.from) {
            (Err(error @ CityError::TorusTooNarrow(..)), Some(path)) if self.size.is_none() => {
                Err(error).context(path.display().to_string())
            }
            (checked, _) => checked.map_err(blame_flag),
        }
    }

    /// The settings that flags have given.
    pub(crate) fn given(&self) -> Vec<&'static str> {
        let flags = [
            ("threshold", self.threshold.is_some()),
            ("min-alike", self.min_alike.is_some()),
            ("empty", self.empty.is_some()),
            ("size", self.size.is_some()),
            ("mix", self.mix.is_some()),
            ("edges", self.edges.is_some()),
            ("neighbourhood", self.neighbourhood.is_some()),
            ("block", self.block.is_some()),
            ("order", self.order.is_some()),
            ("radius", self.radius.is_some()),
        ];
        flags.into_iter().filter_map(|(name, is_given)| is_given.then_some(name)).collect()
    }
}

fn scale_of(text: &str) -> Result<NonZeroU32, &'static str> {
    text.trim().parse().map_err(|_| "write a whole number from 1 up, such as 500")
}

fn read_map(file: &CityFile, plan: &MapPlan) -> anyhow::Result<CityMap> {
    let (path, name) = (&file.path, || file.path.display().to_string());
    let map =
        if file.is_sacramento() { NamedMap::sacramento() } else { NamedMap::read(&read_text(path)?, path) };
    let map = map.with_context(name)?;
    let plan = &MapPlan { groups: map.rejoined(&plan.groups), ..plan.clone() };
    plan.check_groups().map_err(|cause| {
        let columns: Vec<_> =
            map.file.count_columns().into_iter().map(|(column, _)| format!("{column:?}")).collect();
        bad_usage(format!(
            "--groups: {cause}; the columns of counts in {} are {}",
            name(),
            columns.join(", ")
        ))
    })?;
    let board = map.lay_out(plan).with_context(name)?;
    let mut notes = map.notes(&plan.groups);
    notes.extend(board.terrain.census.as_ref().and_then(|census| census.on_borders()));
    note_all(path, notes);
    Ok(board)
}

/// Refuses an `order` that one of the `behaviours` cannot follow.
pub(crate) fn check_order_flag(
    order: UpdateOrder,
    behaviours: &[Choice],
    catalogue: &Catalogue,
) -> anyhow::Result<()> {
    catalogue.select(behaviours).map_or(Ok(()), |on| check_order(order, catalogue, &on)).map_err(blame_flag)
}

fn blame_flag(error: CityError) -> anyhow::Error {
    let flag = match error {
        CityError::OpenEdges => "--edges",
        CityError::MinAlikeTooHigh(..) => "--min-alike",
        CityError::AllAtOnce(..) => "--with and --order",
        _ => "--size",
    };
    bad_usage(format!("{flag}: {error}"))
}
