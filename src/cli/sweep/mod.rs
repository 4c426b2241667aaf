//! `neighbours sweep`.

mod journal;
mod merge;
mod model_flags;

use std::{
    io::{self, IsTerminal},
    num::{NonZeroU32, NonZeroU64, NonZeroUsize},
    path::PathBuf,
    sync::atomic::AtomicBool,
    time::{Duration, Instant},
};

use clap::{ArgMatches, Args, Command};
use indicatif::{ProgressBar, ProgressStyle};
pub(crate) use model_flags::ModelFlags;

use self::journal::{Journal, Request};
use super::{
    Program,
    additions::AdditionFlags,
    bad_usage,
    no_effect::no_effect,
    note,
    output::{Output, check_input_is_apart, chosen_format},
    standard,
};
use crate::{
    behaviour::MeasureListing,
    grid::fresh_seed,
    lab::{
        Axis, Row, Shard, Sweep,
        report::{Format, Report},
        run_jobs,
    },
    model::ModelId,
    platform::{threads::cores, without_yielding},
    text::ReportFormat,
    words::{count, plural, with_article},
};

const EXAMPLES: &str = "\
A range from..to:step includes both ends, and a list is a,b,c. What can be varied: any of the model's
flags, with, and a behaviour's NAME.parameter.

Examples:
  neighbours sweep --vary threshold=0..100:5                          means, with confidence intervals
  neighbours sweep --vary threshold=0..100:5 --out report.html        the same with charts
  neighbours sweep --vary with=none,look,nearest --measure freeman    behaviours compared
  neighbours sweep --vary want-mix.limit=50..100:10 --threshold 10    a behaviour's parameter
  neighbours sweep --vary order=reading,random --every 1 --steps 20   means over time
  neighbours sweep --model life --vary fill=0..100:5                  another model
  neighbours sweep --vary empty=5..50:5 --seed 7 --shard 2/4 --out 2.csv
  neighbours sweep --vary empty=5..50:5 --seed 7 --merge 1.csv 2.csv 3.csv 4.csv --out report.html";

const MOST_THREADS: usize = 1024;

#[derive(Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
pub(crate) struct SweepArguments {
    /// The model to run. Its own flags follow from this, and `--model NAME --help` lists them
    #[arg(long, value_name = "NAME", required = false)]
    model: String,

    /// A setting and its values; repeat it for every combination
    #[arg(long, value_name = "NAME=VALUES")]
    vary: Vec<String>,

    /// Runs at each setting
    #[arg(long, value_name = "N", default_value = "20")]
    runs: NonZeroU32,

    /// Steps in each run
    #[arg(long, value_name = "N", default_value_t = 200)]
    steps: u64,

    /// Give each run a row for its first step and every Nth, besides the last
    #[arg(long, value_name = "N")]
    every: Option<NonZeroU64>,

    /// Make one run of every setting before a second of any, so that a sweep that is stopped covers them evenly
    #[arg(long)]
    interleave: bool,

    /// The seed from which each run's is made [default: a fresh one, which is reported]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Make only the Kth of N parts, counting from 1. Every part needs the same --seed
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,

    /// How many runs to make at once [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,

    /// The form of the results [default: text, or what --out's extension says]
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<Format>,

    /// Write the results to a file instead of standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,

    /// Keep the rows that an interrupted sweep to the same --out had finished
    #[arg(long, requires = "out")]
    resume: bool,

    /// Run nothing, and take the rows from the CSV files of this sweep's shards
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with_all = ["shard", "resume"])]
    merge: Vec<PathBuf>,

    #[command(flatten)]
    additions: AdditionFlags,
}

/// The model that this process's arguments name, unless that is the `usual` one.
fn other_model(usual: &dyn ModelFlags, program: &Program) -> Option<ModelId> {
    let words: Vec<_> = std::env::args_os().map(|word| word.to_string_lossy().into_owned()).collect();
    let name_at = |at: usize| match words[at].strip_prefix("--model")? {
        "" => words.get(at + 1).map(String::as_str),
        rest => rest.strip_prefix('='),
    };
    program.models().named((0..words.len()).find_map(name_at)?).ok().filter(|&model| model != usual.model())
}

/// Adds the flags of the model that is to be swept, which is the `usual` one unless another is named.
pub(crate) fn with_model_flags(command: Command, usual: &dyn ModelFlags, program: &Program) -> Command {
    let command = command.mut_arg("model", |model| model.default_value(usual.model().name()));
    match other_model(usual, program) {
        Some(model) => model.add_to(command, program),
        None => usual.add_to(command, program),
    }
}

pub(crate) fn run(
    arguments: SweepArguments,
    matches: &ArgMatches,
    usual: &dyn ModelFlags,
    program: &Program,
) -> anyhow::Result<()> {
    let model =
        program.models().named(&arguments.model).map_err(|cause| bad_usage(format!("--model: {cause}")))?;
    let flags = if model == usual.model() { usual } else { &model };
    let out = arguments.out.as_deref();
    let format = chosen_format(arguments.format, out, Format::of_file, ".html, .csv, .json or .txt")?;
    let format = format.unwrap_or(Format::Text);
    let threads = arguments.threads.map_or_else(cores, NonZeroUsize::get);
    if arguments.threads.is_some() && threads > MOST_THREADS {
        return Err(bad_usage(format!("--threads: the limit is {MOST_THREADS}")));
    }
    let shard = arguments.shard.unwrap_or(Shard::WHOLE);
    let (mut sweep, given) = arguments.sweep(matches, flags, program)?;
    if shard != Shard::WHOLE && arguments.seed.is_none() {
        return Err(bad_usage(
            "--shard: add --seed, and give every shard the same, or they will not be one sweep",
        ));
    }
    // Merged rows may take the place of some of their own.
    let shards = arguments.merge.iter().filter(|_| format != Format::Csv);
    shards.chain(standard::source_path(matches)).try_for_each(|input| check_input_is_apart(input, out))?;

    let output = Output::claim(out)?;
    arguments.warn_of_surprises(&sweep, flags, &given, &output);
    if !arguments.merge.is_empty() {
        let texts = merge::read_all(&arguments.merge)?;
        if arguments.seed.is_none() {
            sweep.base.seed = merge::seed_of(&sweep, &texts)?.unwrap_or(sweep.base.seed);
        }
        let rows = merge::merged(&mut sweep, &texts)?;
        return write_report(format, &sweep, shard, output, |take| rows.into_iter().try_for_each(take));
    }

    let (wants_resume, has_seed) = (arguments.resume, arguments.seed.is_some());
    let request =
        out.filter(|_| output.is_file()).map(|out| Request { out, format, shard, wants_resume, has_seed });
    let journal = request.map(|request| Journal::open(request, &mut sweep)).transpose()?;
    if arguments.seed.is_none() {
        note(format_args!("Replay this sweep with --seed {}", sweep.base.seed));
    }
    let total = shard.share_of(sweep.jobs());
    let run_from = |first: u64, take: &mut dyn FnMut(Row) -> anyhow::Result<()>| {
        let (mut progress, jobs) =
            (Progress::new(first, total, out.is_none()), (first..total).map(|index| shard.job(index)));
        let threads = threads.min((total - first).try_into().unwrap_or(usize::MAX));
        let (take, is_stopped) = (|row| progress.around(|| take(row)), AtomicBool::new(false));
        without_yielding(run_jobs((&sweep, &program.extensions), jobs, threads, &is_stopped, take))
    };
    let Some(mut journal) = journal else {
        return write_report(format, &sweep, shard, output, |take| run_from(0, take));
    };
    if journal.kept() > 0 {
        note(format_args!("Resuming after {} of {}", count(journal.kept()), plural(total, "run")));
    }
    run_from(journal.kept(), &mut |row| journal.add(&row, &sweep))?;
    write_report(format, &sweep, shard, output, |take| journal.read_back(&sweep, take))?;
    journal.discard();
    Ok(())
}

/// Writes the rows that `supply` hands over.
fn write_report(
    format: Format,
    sweep: &Sweep,
    shard: Shard,
    output: Output,
    supply: impl FnOnce(&mut dyn FnMut(Row) -> anyhow::Result<()>) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    output.write(|out| {
        let mut report = Report::begin(format, sweep, shard, out)?;
        supply(&mut |row| Ok(report.add(&row)?))?;
        Ok(report.finish().map(drop)?)
    })
}

impl SweepArguments {
    fn warn_of_surprises(&self, sweep: &Sweep, flags: &dyn ModelFlags, given: &[&str], output: &Output) {
        let given = given.iter().map(|name| (name.to_string(), format!("--{name}")));
        let varied =
            sweep.axes.iter().map(|axis| (axis.setting.name(), format!("--vary {}", axis.setting.name())));
        flags.warn(sweep, &given.chain(varied).collect::<Vec<_>>());

        let (catalogue, measures) = (&sweep.catalogue, &sweep.measures);
        if self.threads.is_some() && !self.merge.is_empty() {
            no_effect("--threads", "--merge runs nothing").tell();
        }
        if self.resume && !output.is_file() {
            no_effect("--resume", "--out is not a file, so no rows were kept").tell();
        }
        sweep.remark_on_control().into_iter().for_each(|remark| note(format_args!("warning: {remark}")));
        for level in
            measures.iter().filter_map(|&it| catalogue.chance_level(it)).filter(|it| !measures.contains(it))
        {
            let MeasureListing { name, chance_of, .. } = catalogue.measures[level];
            note(format_args!(
                "Chance alone gives {} above 0; --measure {name} says how much.",
                with_article(chance_of.unwrap_or_default())
            ));
        }
    }

    /// The sweep, and the names of the settings that flags have given.
    fn sweep(
        &self,
        matches: &ArgMatches,
        flags: &dyn ModelFlags,
        program: &Program,
    ) -> anyhow::Result<(Sweep, Vec<&'static str>)> {
        let (model, seed) = (flags.model(), self.seed.unwrap_or_else(fresh_seed));
        let catalogue = program.catalogue(model).clone();
        let axis = |text: &String| {
            Axis::read(text, &catalogue).map_err(|cause| bad_usage(format!("--vary {text}: {cause}")))
        };
        let axes: Vec<_> = self.vary.iter().map(axis).collect::<Result<_, _>>()?;
        let (mut base, given) = flags.read(matches, seed, &axes, program)?;
        for varied in axes.iter().map(|axis| axis.setting.name()) {
            if let Some(name) = given.iter().find(|name| catalogue.are_one_setting(name, &varied)) {
                return Err(bad_usage(format!("--vary {varied}: --{name} is given as well; leave one out")));
            }
        }
        self.additions.check(&catalogue, base.saved_behaviours().unwrap_or_default())?;
        base.behaviours = if base.saved_behaviours().is_some() || base.behaviours.is_empty() {
            self.additions.behaviours.clone()
        } else {
            // They are a preset's, which gives way to flags and axes alike.
            axes.iter().for_each(|axis| axis.release_from_preset(&mut base, &catalogue));
            catalogue.overridden(&base.behaviours, &self.additions.behaviours)
        };
        let mut sweep = Sweep {
            model,
            base,
            axes,
            runs: self.runs.get(),
            steps: self.steps,
            every: self.every,
            is_interleaved: self.interleave,
            measures: Vec::new(),
            catalogue,
        };
        sweep.check().map_err(|cause| bad_usage(format!("--vary: {cause}")))?;
        sweep.check_series().map_err(|cause| bad_usage(format!("--every: {cause}")))?;
        sweep.measures = self
            .additions
            .measures(&sweep.catalogue, &sweep.behaviours_named(), |name| sweep.can_measure(name))?;
        Ok((sweep, given))
    }
}

/// A bar on a terminal, and elsewhere, such as in a cluster's log, a line now and then.
struct Progress {
    bar: ProgressBar,
    shares_terminal: bool,
    last_line: Instant,
}

impl Progress {
    fn new(done: u64, total: u64, has_stdout: bool) -> Self {
        let style = ProgressStyle::with_template("{wide_bar} {human_pos} of {human_len} runs, {eta} left");
        let bar = ProgressBar::new(total).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
        let bar = bar.with_position(done);
        bar.reset_eta();
        bar.tick();
        Self { bar, shares_terminal: has_stdout && io::stdout().is_terminal(), last_line: Instant::now() }
    }

    /// Counts a run, whose row `write` may put on the terminal.
    fn around<T>(&mut self, write: impl FnOnce() -> T) -> T {
        let written = if self.shares_terminal { self.bar.suspend(write) } else { write() };
        self.bar.inc(1);
        if self.bar.is_hidden() && self.last_line.elapsed() > Duration::from_secs(30) {
            self.last_line = Instant::now();
            let (done, all) = (self.bar.position(), self.bar.length().unwrap_or(0));
            note(format_args!("{} of {} runs", count(done), count(all)));
        }
        written
    }
}
