//! The flags that every model's subcommand shares.

use std::{
    collections::BTreeSet,
    io::IsTerminal,
    num::NonZeroU64,
    path::{Path, PathBuf},
};

use clap::Args;

use super::{
    Next, WindowFlags, bad_usage,
    no_effect::no_effect,
    note,
    output::{check_files_are_apart, check_input_is_apart, check_input_is_apart_from, chosen_format},
    plan::{Format, PictureFlags, Prints, ReportPlan},
    report::Outputs,
    run::Run,
    tables::{TablePaths, check_name},
    watch,
};
use crate::{
    model::{Opening, RunOptions},
    picture::Poster,
    text::{looks_like_world, read_text},
};

#[derive(Args, Default)]
#[command(next_help_heading = "The run")]
pub(crate) struct RunFlags {
    /// Seed for all randomness [default: a fresh one, which is reported]
    #[arg(long, value_name = "N")]
    pub(crate) seed: Option<u64>,

    /// How many steps to make; from a saved world, how many more
    #[arg(long, value_name = "N")]
    steps: Option<u64>,

    /// Which steps to show: a list such as 0,2,10, or all, or last
    #[arg(long, value_name = "STEPS")]
    print: Option<Prints>,

    /// Show every Nth step, and the last
    #[arg(long, value_name = "N", conflicts_with = "print")]
    every: Option<NonZeroU64>,

    /// The form of the results [default: text, or what --out's extension says]
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<Format>,

    /// Write the results to a file instead of standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,

    /// Save the last world, to go on from later
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,

    /// Animate in the terminal, until stopped or for --steps
    #[arg(long, conflicts_with_all = ["print", "every", "format", "out", "window", "screenshot", "fullscreen"])]
    watch: bool,

    /// Open the window on this run, until stopped or for --steps
    #[arg(long, conflicts_with_all = ["print", "every", "format", "out", "save"])]
    window: bool,

    #[command(flatten)]
    window_flags: WindowFlags,

    #[command(flatten)]
    picture: PictureFlags,

    /// The subcommand fills this in, from flags of its own.
    #[arg(skip)]
    pub(crate) tables: TablePaths,
}

impl RunFlags {
    /// Says how to replay a run whose seed was not given.
    pub(crate) fn report_seed(&self, seed: u64) {
        if self.seed.is_none() {
            note(format_args!("Replay this run with --seed {seed}"));
        }
    }

    pub(crate) fn wants_window(&self) -> anyhow::Result<bool> {
        if self.window_flags.language.is_some() && !self.window {
            return Err(no_effect("--language", "the terminal speaks only English; add --window").refuse());
        }
        if self.window_flags.any() && !self.window {
            return Err(
                no_effect("--screenshot or --fullscreen", "they are for the window; add --window").refuse()
            );
        }
        if self.window || self.watch {
            self.picture.refuse_any()?;
        }
        Ok(self.window)
    }

    /// Refuses a `flag` that is for pictures, unless the run makes one.
    pub(crate) fn check_makes_picture(&self, flag: &str) -> anyhow::Result<()> {
        if self.format()?.is_picture() { Ok(()) } else { Err(PictureFlags::refusal(flag)) }
    }

    pub(crate) fn has_palette(&self) -> bool {
        self.picture.palette.is_some()
    }

    /// Whether the world lasts beyond the report.
    pub(crate) fn keeps_world(&self) -> bool {
        self.window || self.save.is_some()
    }

    pub(crate) fn open_window(&self, opening: Opening, options: RunOptions) -> Next {
        Next::window(opening, RunOptions { steps: self.steps, ..options }, self.window_flags.clone())
    }

    /// Runs the model that `start` makes, which is at `first_step`, once the flags have been found sound.
    pub(crate) fn run_in_terminal<M: Run>(
        &self,
        first_step: u64,
        start: impl FnOnce() -> anyhow::Result<M>,
    ) -> anyhow::Result<Next> {
        let plan = self.plan::<M>(first_step)?;
        let outputs = Outputs::claim(&plan)?;
        let mut model = start()?;
        let is_bare = (plan.format.is_of_one_step() || plan.format.is_picture()) && !self.picture.caption;
        if model.measured().were_asked_for && is_bare {
            no_effect("--measure", "this format has no place for figures; use text, csv or json").tell();
        }
        if self.picture.fps.is_some() && plan.format == Format::Png {
            no_effect("--fps", "a PNG is one picture; use FILE.gif for an animation").tell();
        }
        if !self.watch {
            return outputs.report(&mut model, &plan).map(|()| Next::Exit);
        }
        let _deferral = watch::defer_signals();
        let watched = watch::run(&mut model, self.steps.map(|_| plan.last_step));
        outputs.save(&mut model, watched).map(|()| Next::Exit)
    }

    /// Refuses to replace the file that the run starts from, unless by a board that can be started from too.
    pub(crate) fn check_source(&self, source: Option<&Path>) -> anyhow::Result<()> {
        for (table, path) in &self.tables {
            source
                .into_iter()
                .try_for_each(|source| check_input_is_apart_from(table.name, source, Some(path)))?;
        }
        let (Some(source), Some(out)) = (source, self.out.as_deref()) else { return Ok(()) };
        let Err(refusal) = check_input_is_apart(source, Some(out)) else { return Ok(()) };
        let is_board =
            matches!(self.format()?, Format::Text | Format::Rle | Format::Cells | Format::Macrocell);
        // The file is read by its name in --out, since standard input can be read only once.
        if is_board && !looks_like_world(&read_text(out)?) { Ok(()) } else { Err(refusal) }
    }

    pub(crate) fn format(&self) -> anyhow::Result<Format> {
        let endings = ".txt, .csv, .json, .png, .gif, .rle, .cells or .mc";
        Ok(chosen_format(self.format, self.out.as_deref(), Format::of_file, endings)?.unwrap_or(Format::Text))
    }

    fn plan<M: Run>(&self, first_step: u64) -> anyhow::Result<ReportPlan> {
        let format = self.format()?;
        self.check_format::<M>(format)?;
        if self.picture.caption && self.picture.pixels.is_some_and(|pixels| pixels < Poster::SMALLEST) {
            return Err(bad_usage(format!("--caption: it needs --pixels of at least {}", Poster::SMALLEST)));
        }
        let tables = self.tables.iter().map(|(table, path)| (table.name, path.as_path()));
        tables.clone().try_for_each(|(flag, path)| check_name(flag, path))?;
        let files: Vec<_> =
            self.save.as_deref().map(|save| ("save", save)).into_iter().chain(tables).collect();
        check_files_are_apart(&files, self.out.as_deref())?;
        let listed = match &self.print {
            Some(Prints::Some { steps, .. }) => steps.clone(),
            _ => BTreeSet::new(),
        };
        let latest = listed.last().copied().unwrap_or(0);
        let last_step = match self.steps {
            Some(steps) => first_step
                .checked_add(steps)
                .ok_or_else(|| bad_usage("--steps: the count of steps would overflow"))?,
            None => first_step.saturating_add(M::DEFAULT_STEPS).max(latest),
        };
        if latest > last_step {
            return Err(bad_usage(format!(
                "--print asks for step {latest}, but --steps stops at {last_step}"
            )));
        }
        if let Some(early) = listed.first().filter(|&&step| step < first_step) {
            return Err(bad_usage(format!(
                "--print asks for step {early}, but the saved world is at step {first_step}"
            )));
        }
        let prints = match (self.print.clone().or(self.every.map(Prints::Every)), format) {
            (Some(asked), _) if !format.is_of_one_step() || !self.tables.is_empty() => asked,
            _ if format.is_of_one_step() => Prints::Some { steps: BTreeSet::new(), last: false },
            (_, Format::Text) => Prints::Some {
                steps: M::DEFAULT_PRINTS.iter().copied().chain([first_step]).collect(),
                last: true,
            },
            _ => {
                // A file shows nothing until it is whole, so a very long one looks like a hang.
                let most = if format.is_picture() { 10_000 } else { 10_000_000 };
                if self.out.is_some() && last_step - first_step > most {
                    note(
                        "every step will be written, and none can be skipped: --every or --print writes fewer",
                    );
                }
                Prints::Every(NonZeroU64::MIN)
            }
        };
        let (out, save, picture) = (self.out.clone(), self.save.clone(), self.picture);
        Ok(ReportPlan {
            format,
            out,
            save,
            tables: self.tables.clone(),
            picture,
            first_step,
            last_step,
            prints,
        })
    }

    fn check_format<M: Run>(&self, format: Format) -> anyhow::Result<()> {
        let shows_more = self
            .print
            .as_ref()
            .is_some_and(|it| !matches!(it, Prints::Some { steps, .. } if steps.is_empty()));
        let fault = if format.is_pattern() && M::WRITE_PATTERN.is_none() {
            "--format or --out: this model's world is not a Life pattern; use text, csv or json".into()
        } else if format.is_of_one_step() && self.tables.is_empty() && (shows_more || self.every.is_some()) {
            no_effect("--print or --every", "this format holds only the last step; choose it with --steps")
                .to_string()
        } else if !format.is_picture() {
            return self.picture.refuse_any();
        } else if self.out.is_none() && std::io::stdout().is_terminal() {
            "--format: a terminal cannot show a picture; add --out".into()
        } else {
            return Ok(());
        };
        Err(bad_usage(fault))
    }
}
