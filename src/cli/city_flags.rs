//! The flags that describe a city, which `city` and `sweep` share.

use std::{
    num::NonZeroU32,
    path::{Path, PathBuf},
};

use anyhow::Context;
use clap::Args;

use super::{bad_usage, note_all};
use crate::{
    city::{CityError, CityMap, CitySettings, Mix},
    formats::{read_city, read_text},
    grid::{Edges, Neighbourhood, Share, Size},
    lab::Setting,
};

#[derive(Args)]
#[command(next_help_heading = "The city")]
pub(super) struct CityFlags {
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

    /// The side of the blocks over which dissimilarity is measured [default: 5]
    #[arg(long, value_name = "N")]
    block: Option<NonZeroU32>,

    /// Start from the board in a text file, or in standard input for -
    #[arg(long, value_name = "FILE", conflicts_with_all = ["empty", "mix"])]
    pub(super) from: Option<PathBuf>,
}

impl CityFlags {
    /// `settings` with whatever the flags say, and the board that they name. It is not checked.
    pub(super) fn over(&self, mut settings: CitySettings) -> anyhow::Result<CitySettings> {
        settings.size = self.size.unwrap_or(settings.size);
        settings.empty = self.empty.unwrap_or(settings.empty);
        settings.mix = self.mix.clone().unwrap_or(settings.mix);
        settings.rule.threshold = self.threshold.unwrap_or(settings.rule.threshold);
        settings.rule.min_alike = self.min_alike.unwrap_or(settings.rule.min_alike);
        settings.edges = self.edges.unwrap_or(settings.edges);
        settings.neighbourhood = self.neighbourhood.unwrap_or(settings.neighbourhood);
        settings.block = self.block.unwrap_or(settings.block);
        CitySettings::check_size(settings.size).map_err(blame_flag)?;
        settings.start = self.from.as_deref().map(|path| read_map(path, self.size)).transpose()?;
        Ok(settings)
    }

    /// Blames the flag or the file, as the case may be.
    pub(super) fn check(&self, settings: &CitySettings) -> anyhow::Result<()> {
        match (settings.check(), &self.from) {
            (Err(error @ CityError::TorusTooNarrow(..)), Some(path)) if self.size.is_none() => {
                Err(error).context(path.display().to_string())
            }
            (checked, _) => checked.map_err(blame_flag),
        }
    }

    pub(super) fn gives(&self, setting: Setting) -> bool {
        match setting {
            Setting::Threshold => self.threshold.is_some(),
            Setting::MinAlike => self.min_alike.is_some(),
            Setting::Empty => self.empty.is_some(),
            Setting::Size => self.size.is_some(),
            Setting::Mix => self.mix.is_some(),
            Setting::Edges => self.edges.is_some(),
            Setting::Neighbourhood => self.neighbourhood.is_some(),
            Setting::Block => self.block.is_some(),
            Setting::With | Setting::Parameter(..) => false,
        }
    }
}

fn blame_flag(error: CityError) -> anyhow::Error {
    let flag = match error {
        CityError::OpenEdges => "--edges",
        CityError::MinAlikeTooHigh(..) => "--min-alike",
        _ => "--size",
    };
    bad_usage(format!("{flag}: {error}"))
}

fn read_map(path: &Path, size: Option<Size>) -> anyhow::Result<CityMap> {
    let city = read_city(&read_text(path)?, size).with_context(|| path.display().to_string())?;
    note_all(path, city.notes);
    Ok(city.map)
}
