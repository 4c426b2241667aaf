//! `neighbours census`.

use std::{path::PathBuf, time::Duration};

use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};

use super::{
    Census, CensusError, CensusSettings, Progress,
    report::{Format, wording},
};
use crate::{
    cli::{
        Next, WindowFlags, bad_usage,
        no_effect::no_effect,
        note,
        output::{Output, chosen_format},
    },
    grid::{Neighbourhood, Size},
    life::{LifeRule, RuleText, Space, cell_command::blame_flag},
    model::RunOptions,
    platform::{threads, without_yielding},
    text::ReportFormat,
};

const EXAMPLES: &str = "\
Runs Life from every pattern that fits a box, each alone on a torus, and counts what becomes of them.

Examples:
  neighbours census                                   the classroom exercise's three tasks
  neighbours census --out census.ipynb                the same as a notebook; or .html, .csv, .json
  neighbours census --neighbourhood diamond           what the literature calls von Neumann of radius 2
  neighbours census --rule B36/S23 --size 20          another rule, on a smaller torus
  neighbours census --neighbourhood moore --box 5     all 33,554,432 patterns of 5x5";

#[derive(Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
pub(crate) struct CensusArguments {
    /// Any of moore, von-neumann, cross, diamond and square [default: moore,von-neumann,cross]
    #[arg(long, alias = "neighborhood", value_name = "NAMES", value_delimiter = ',')]
    neighbourhood: Vec<Neighbourhood>,

    /// Birth and survival counts, with or without Hensel's letters, or a name such as HighLife
    #[arg(long, default_value = "B3/S23")]
    rule: RuleText,

    /// The torus: cells along each side, or WIDTHxHEIGHT [default: 50]
    #[arg(long, value_name = "N|WxH")]
    size: Option<Size>,

    /// The step at which patterns are judged
    #[arg(long, value_name = "N", default_value_t = 100)]
    steps: u64,

    /// Cells along each side of the box, from 1 to 5
    #[arg(long = "box", value_name = "N", default_value_t = 4)]
    box_side: u32,

    /// Say what each record holder ends as on the open plane, in text and HTML
    #[arg(long, conflicts_with = "window")]
    objects: bool,

    /// The form of the results [default: text, or what --out's extension says]
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<Format>,

    /// Write the results to a file instead of standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,

    /// Open the window on this census
    #[arg(long, conflicts_with_all = ["format", "out"])]
    window: bool,
}

pub(crate) fn run(arguments: CensusArguments) -> anyhow::Result<Next> {
    let settings = arguments.settings()?;
    if arguments.window {
        return Ok(Next::window(settings.into(), RunOptions::default(), WindowFlags::default()));
    }
    let endings = ".html, .ipynb, .csv, .json or .txt";
    let format = chosen_format(arguments.format, arguments.out.as_deref(), Format::of_file, endings)?
        .unwrap_or(Format::Text);
    if arguments.objects && !matches!(format, Format::Text | Format::Html) {
        no_effect("--objects", "only text and HTML have a place for them").tell();
    }
    let out = Output::claim(arguments.out.as_deref())?;

    let total = u64::from(settings.patterns()) * settings.rules.len() as u64;
    let census =
        with_progress("run", total, |progress| without_yielding(Census::take_watched(&settings, progress)))?;
    if format == Format::Csv {
        // CSV has no place for the title and the conditions.
        note(format_args!("{}. {}", wording::title(&settings), wording::conditions(&settings)));
    }
    out.write(|out| match arguments.out {
        Some(_) => Ok(with_progress("written", total, |progress| {
            without_yielding(format.write(&census, out, progress))
        })?),
        None => Ok(without_yielding(format.write(&census, out, &Progress::default()))?),
    })?;
    Ok(Next::Exit)
}

impl CensusArguments {
    fn settings(&self) -> anyhow::Result<CensusSettings> {
        let size = match self.rule.space {
            None => self.size.unwrap_or(Size::CLASSIC),
            Some(Space::Torus(size)) => self.size.unwrap_or(size),
            Some(_) => {
                return Err(bad_usage(
                    "--rule: a census is taken on a torus; leave out the part after the colon",
                ));
            }
        };
        let settings = CensusSettings {
            size,
            steps: self.steps,
            box_side: self.box_side,
            names_objects: self.objects,
            ..self.tasks()?
        };
        settings.check().map_err(|error| {
            let flags = match error {
                CensusError::NoSuchBox(_) => "--box",
                CensusError::BoxOverhangs(..) => "--box and --size",
                _ if settings.cell_rule.is_some_and(|rule| !rule.suits_a_census()) => "--rule",
                _ => "--rule and --size",
            };
            bad_usage(format!("{flags}: {error}"))
        })?;
        Ok(settings)
    }

    /// The rule for each neighbourhood. Counts must fit the widest, and the others drop any too high.
    fn tasks(&self) -> anyhow::Result<CensusSettings> {
        let listed = match (&self.neighbourhood[..], self.rule.neighbourhood()) {
            ([], Neighbourhood::Moore) => CensusSettings::EXERCISE.to_vec(),
            ([], own) => vec![own],
            (listed, _) => listed.to_vec(),
        };
        let firsts = listed.iter().enumerate().filter(|&(index, one)| !listed[..index].contains(one));
        let neighbourhoods: Vec<_> = firsts.map(|(_, &one)| one).collect();
        let widest = neighbourhoods.iter().copied().max_by_key(|neighbourhood| neighbourhood.cells());
        if let Some(rule) = self.rule.on(None).ok().filter(|rule| rule.as_life_rule().is_none()) {
            self.neighbourhood.iter().try_for_each(|&it| rule.on(Some(it)).map(drop)).map_err(blame_flag)?;
            return Ok(CensusSettings::default().under(rule));
        }
        let rule = self.rule.on(widest).and_then(LifeRule::try_from).map_err(blame_flag)?;
        let rules = neighbourhoods.into_iter().map(|neighbourhood| rule.cut_to(neighbourhood)).collect();
        Ok(CensusSettings { rules, ..CensusSettings::default() })
    }
}

/// Does `work`, with a progress bar if that takes long enough to wonder.
fn with_progress<T>(verb: &str, total: u64, work: impl FnOnce(&Progress) -> T) -> T {
    let template = format!("{{wide_bar}} {{human_pos}} of {{human_len}} patterns {verb}, {{eta}} left");
    let style = ProgressStyle::with_template(&template).unwrap_or_else(|_| ProgressStyle::default_bar());
    let (progress, bar) = (Progress::default(), ProgressBar::new(total).with_style(style));
    threads::with_ticker(
        Duration::from_millis(500),
        || bar.set_position(progress.patterns()),
        || work(&progress),
    )
}
