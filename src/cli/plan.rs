//! What a run's report is to hold: its format, its steps and its pictures.

use std::{
    collections::BTreeSet,
    num::NonZeroU64,
    ops::RangeInclusive,
    path::{Path, PathBuf},
    str::FromStr,
};

use clap::{Args, ValueEnum};

use super::{no_effect::no_effect, tables::TablePaths};
use crate::picture::{FASTEST_ANIMATION, Painter, Palette};

#[derive(Args, Clone, Copy, Default)]
#[command(next_help_heading = "Pictures")]
pub(crate) struct PictureFlags {
    /// The length of the longer side [default: 1000, or 600 for a GIF]
    #[arg(long, value_name = "N", value_parser = |text: &str| within(text, Painter::SIDES))]
    pub(crate) pixels: Option<u32>,

    /// A GIF's frames a second [default: 2 for the city, otherwise 10]
    #[arg(long, value_name = "N", value_parser = |text: &str| within(text, 1..=FASTEST_ANIMATION))]
    pub(crate) fps: Option<u32>,

    /// The colours [default: red-and-green]
    #[arg(long, value_enum)]
    pub(crate) palette: Option<Palette>,

    /// Write the rule, the step and the figures under the board
    #[arg(long)]
    pub(crate) caption: bool,
}

fn within(text: &str, range: RangeInclusive<u32>) -> Result<u32, String> {
    let number = text.parse().ok().filter(|number| range.contains(number));
    number.ok_or_else(|| format!("write a whole number from {} to {}", range.start(), range.end()))
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum Format {
    Text,
    Csv,
    Json,
    /// The last world of Life or Survival
    Rle,
    /// The same as plaintext
    #[value(alias = "plaintext")]
    Cells,
    /// The same as a tree, which can hold a vast pattern
    #[value(name = "mc", alias = "macrocell")]
    Macrocell,
    /// A picture of the last world
    Png,
    /// An animation of the run
    Gif,
}

impl Format {
    /// Whether it holds only the last world.
    pub(crate) const fn is_of_one_step(self) -> bool {
        matches!(self, Self::Png) || self.is_pattern()
    }

    pub(crate) const fn is_pattern(self) -> bool {
        matches!(self, Self::Rle | Self::Cells | Self::Macrocell)
    }

    pub(crate) const fn is_picture(self) -> bool {
        matches!(self, Self::Png | Self::Gif)
    }

    pub(crate) fn of_file(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "txt" => Some(Self::Text),
            "csv" => Some(Self::Csv),
            "json" => Some(Self::Json),
            "rle" => Some(Self::Rle),
            "cells" => Some(Self::Cells),
            "mc" => Some(Self::Macrocell),
            "png" => Some(Self::Png),
            "gif" => Some(Self::Gif),
            _ => None,
        }
    }
}

/// Which steps to show.
#[derive(Clone)]
pub(crate) enum Prints {
    Every(NonZeroU64),
    Some { steps: BTreeSet<u64>, last: bool },
}

impl FromStr for Prints {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text.trim().eq_ignore_ascii_case("all") {
            return Ok(Self::Every(NonZeroU64::MIN));
        }
        let (mut steps, mut last) = (BTreeSet::new(), false);
        for item in text.split(',').map(str::trim) {
            if item.eq_ignore_ascii_case("last") {
                last = true;
            } else {
                steps.insert(item.parse().map_err(|_| "list steps as 0,2,10, or write all or last")?);
            }
        }
        Ok(Self::Some { steps, last })
    }
}

/// What a report is to hold, and where it goes.
pub(crate) struct ReportPlan {
    pub(crate) format: Format,
    pub(crate) out: Option<PathBuf>,
    pub(crate) save: Option<PathBuf>,
    pub(crate) tables: TablePaths,
    pub(crate) picture: PictureFlags,
    pub(crate) first_step: u64,
    pub(crate) last_step: u64,
    pub(crate) prints: Prints,
}

impl ReportPlan {
    /// The first step to show that is not before `step`.
    pub(crate) fn next_print(&self, step: u64) -> Option<u64> {
        let next = match &self.prints {
            Prints::Every(gap) => {
                let next = (step - self.first_step).checked_next_multiple_of(gap.get()).unwrap_or(u64::MAX);
                Some(next.saturating_add(self.first_step).min(self.last_step))
            }
            Prints::Some { steps, last } => {
                let listed = steps.range(step..).next().copied().filter(|&listed| listed <= self.last_step);
                listed.or(last.then_some(self.last_step))
            }
        };
        next.filter(|next| (step..=self.last_step).contains(next))
    }
}

impl PictureFlags {
    /// Refuses any that was given, for a run that makes no picture.
    pub(crate) fn refuse_any(self) -> anyhow::Result<()> {
        let flags = [
            ("--pixels", self.pixels.is_some()),
            ("--fps", self.fps.is_some()),
            ("--palette", self.palette.is_some()),
            ("--caption", self.caption),
        ];
        let given = flags.into_iter().find(|&(_, is_given)| is_given);
        given.map_or(Ok(()), |(flag, _)| Err(Self::refusal(flag)))
    }

    pub(crate) fn refusal(flag: &str) -> anyhow::Error {
        no_effect(flag, "it is for pictures; add --out FILE.png or FILE.gif").refuse()
    }
}
