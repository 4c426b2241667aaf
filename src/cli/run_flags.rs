//! The flags that every model's subcommand shares.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    str::FromStr,
};

use clap::{Args, ValueEnum};

use super::{
    additions::{AdditionFlags, Gauges},
    bad_usage,
    model::Model,
    note,
    open::{self, WindowFlags},
    report, watch,
};
use crate::{
    behaviour::Extensions,
    grid::fresh_seed,
    scenes::{Opening, Staging},
};

#[derive(Args, Default)]
#[command(next_help_heading = "The run")]
pub(super) struct RunFlags {
    /// Seed for all randomness [default: a fresh one, which is reported]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// How many steps to make
    #[arg(long, value_name = "N")]
    steps: Option<u64>,

    /// Which steps to show: a list such as 0,2,10, or all, or last
    #[arg(long, value_name = "STEPS")]
    print: Option<Prints>,

    /// The form of the results [default: text, or what --out's extension says]
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<Format>,

    /// Write the results to a file instead of standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,

    /// Animate in the terminal, until stopped or for --steps
    #[arg(long, conflicts_with_all = ["print", "format", "out", "window", "screenshot", "fullscreen"])]
    watch: bool,

    /// Open the window on this run, until stopped or for --steps
    #[arg(long, conflicts_with_all = ["print", "format", "out"])]
    window: bool,

    #[command(flatten)]
    window_flags: WindowFlags,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum Format {
    Text,
    Csv,
    Json,
    /// The last world of Life or Survival
    Rle,
    /// The same as plaintext
    #[value(alias = "plaintext")]
    Cells,
}

impl Format {
    fn of_file(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "txt" => Some(Self::Text),
            "csv" => Some(Self::Csv),
            "json" => Some(Self::Json),
            "rle" => Some(Self::Rle),
            "cells" => Some(Self::Cells),
            _ => None,
        }
    }
}

/// Which steps to show.
#[derive(Clone)]
pub(super) enum Prints {
    All,
    Some { steps: BTreeSet<u64>, last: bool },
}

impl FromStr for Prints {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text.trim().eq_ignore_ascii_case("all") {
            return Ok(Self::All);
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
pub(super) struct ReportPlan {
    pub(super) format: Format,
    pub(super) out: Option<PathBuf>,
    pub(super) last_step: u64,
    prints: Prints,
}

impl ReportPlan {
    /// The first step to show that is not before `step`.
    pub(super) fn next_print(&self, step: u64) -> Option<u64> {
        let next = match &self.prints {
            Prints::All => Some(step),
            Prints::Some { steps, last } => {
                let listed = steps.range(step..).next().copied().filter(|&listed| listed <= self.last_step);
                listed.or(last.then_some(self.last_step))
            }
        };
        next.filter(|next| (step..=self.last_step).contains(next))
    }
}

impl RunFlags {
    pub(super) fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(fresh_seed)
    }

    /// Says how to replay a run whose seed was not given.
    pub(super) fn report_seed(&self, seed: u64) {
        if self.seed.is_none() {
            note(format_args!("Replay this run with --seed {seed}"));
        }
    }

    pub(super) fn wants_window(&self) -> anyhow::Result<bool> {
        if self.window_flags.any() && !self.window {
            return Err(bad_usage("--screenshot and --fullscreen are for the window: add --window"));
        }
        Ok(self.window)
    }

    pub(super) fn open_window(
        &self,
        opening: Opening,
        (additions, gauges): (AdditionFlags, Gauges),
        extensions: &Extensions,
    ) -> anyhow::Result<()> {
        let staging =
            Staging { last_step: self.steps, behaviours: additions.behaviours, measures: gauges.indices() };
        open::window(opening, staging, &self.window_flags, extensions)
    }

    /// Runs the model that `start` makes, once the flags have been found sound.
    pub(super) fn run_in_terminal<M: Model>(
        &self,
        start: impl FnOnce() -> anyhow::Result<M>,
    ) -> anyhow::Result<()> {
        if self.watch { watch::run(start()?, self.steps) } else { report::run(&self.plan::<M>()?, start) }
    }

    fn plan<M: Model>(&self) -> anyhow::Result<ReportPlan> {
        let endings = ".txt, .csv, .json, .rle or .cells";
        let format = chosen_format(self.format, self.out.as_deref(), Format::of_file, endings)?
            .unwrap_or(Format::Text);
        if matches!(format, Format::Rle | Format::Cells) {
            if M::PATTERN.is_none() {
                return Err(bad_usage(format!(
                    "--format or --out: a {} is not a Life pattern; use text, csv or json",
                    M::NAME
                )));
            }
            if self
                .print
                .as_ref()
                .is_some_and(|print| !matches!(print, Prints::Some { steps, .. } if steps.is_empty()))
            {
                return Err(bad_usage(
                    "--print: a pattern file holds only the last step; choose it with --steps",
                ));
            }
        }
        let latest_print = match &self.print {
            Some(Prints::Some { steps, .. }) => steps.last().copied().unwrap_or(0),
            _ => 0,
        };
        let last_step = self.steps.unwrap_or(M::DEFAULT_STEPS.max(latest_print));
        if latest_print > last_step {
            return Err(bad_usage(format!(
                "--print asks for step {latest_print}, but --steps stops at {last_step}"
            )));
        }
        let prints = self.print.clone().unwrap_or_else(|| match format {
            Format::Text => Prints::Some { steps: M::DEFAULT_PRINTS.iter().copied().collect(), last: true },
            Format::Csv | Format::Json => Prints::All,
            Format::Rle | Format::Cells => Prints::Some { steps: BTreeSet::new(), last: false },
        });
        Ok(ReportPlan { format, out: self.out.clone(), last_step, prints })
    }
}

/// The format that --format asks for, or that the extension of --out implies.
pub(super) fn chosen_format<F: PartialEq>(
    asked: Option<F>,
    out: Option<&Path>,
    of_file: fn(&Path) -> Option<F>,
    endings: &str,
) -> anyhow::Result<Option<F>> {
    let Some(path) = out else { return Ok(asked) };
    match (of_file(path), asked) {
        (Some(implied), Some(asked)) if implied != asked => Err(bad_usage(format!(
            "--format and the extension of --out {} disagree: change one",
            path.display()
        ))),
        (Some(format), _) | (None, Some(format)) => Ok(Some(format)),
        (None, None) => Err(bad_usage(format!(
            "--out {} names no format: end it in {endings}, or add --format",
            path.display()
        ))),
    }
}
