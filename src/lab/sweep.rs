//! What a sweep is to run, and in which order.

use std::{num::NonZeroU64, str::FromStr};

use super::{Axis, Column, Setting};
use crate::{
    behaviour::{Catalogue, Choice, ValueKind},
    model::{Ending, ModelId, Setup},
    text::CommandLine,
    words::count,
};

/// Every combination of its axes is a *point*, and the last axis changes fastest. Each run of each
/// point is a *job*, numbered in the order of the rows.
#[derive(Clone)]
pub(crate) struct Sweep {
    pub(crate) model: ModelId,
    /// Its seed is the sweep's own, from which each run's is made.
    pub(crate) base: Setup,
    pub(crate) axes: Vec<Axis>,
    pub(crate) runs: u32,
    pub(crate) steps: u64,
    /// The gap between the steps that get a row. With none, only the last does.
    pub(crate) every: Option<NonZeroU64>,
    /// Whether every point has its first run before any has its second, and so on.
    pub(crate) is_interleaved: bool,
    /// Places in the catalogue.
    pub(crate) measures: Vec<usize>,
    pub(crate) catalogue: Catalogue,
}

impl Sweep {
    pub(crate) const MOST_POINTS: u64 = 250_000;
    /// A mean is kept for each point at each step that has rows.
    const MOST_MEANS: u64 = 2_000_000;
    /// Runs' seeds are kept below this, so that a spreadsheet does not round them.
    const SEEDS: u64 = 1 << 48;

    pub(crate) fn can_settle(&self) -> bool {
        !self.catalogue.never_settles
    }

    /// Whether a run with this `ending` is marked as one that had not settled.
    pub(crate) fn is_unsettled(&self, ending: Ending) -> bool {
        self.can_settle() && ending.settled_at().is_none()
    }

    /// Whether every point can be run. Nothing is founded.
    pub(crate) fn check(&self) -> Result<(), String> {
        for (index, axis) in self.axes.iter().enumerate() {
            if self.axes[..index].iter().any(|earlier| earlier.setting == axis.setting) {
                return Err(format!("{} is varied twice", axis.name));
            }
            let is_rival =
                |it: &&Axis| self.catalogue.are_one_setting(&it.setting.name(), &axis.setting.name());
            if let Some(rival) = self.axes[..index].iter().find(is_rival) {
                return Err(format!("{} and {} set the same thing: leave one out", rival.name, axis.name));
            }
            let mut fixed = self.base.source.iter().flat_map(|it| &it.fixes);
            if fixed.any(|&name| axis.setting == Setting::Own(name)) {
                return Err(format!("{} cannot be varied, since the board to start from sets it", axis.name));
            }
        }
        if self.model.is_standard() && self.catalogue.measures.is_empty() {
            return Err("this model has nothing to report: give it a `figure`".into());
        }
        let points =
            self.axes.iter().fold(1u64, |points, axis| points.saturating_mul(axis.stops.len() as u64));
        if points > Self::MOST_POINTS {
            let (points, most) = (count(points), count(Self::MOST_POINTS));
            return Err(format!("{points} combinations are more than the limit of {most}"));
        }
        (0..self.points()).try_for_each(|point| self.applied(point).map(drop))
    }

    pub(crate) fn check_series(&self) -> Result<(), String> {
        let means =
            self.every.map_or(0, |gap| self.steps.div_ceil(gap.get())).saturating_mul(self.points() as u64);
        if means > Self::MOST_MEANS {
            let (means, most) = (count(means), count(Self::MOST_MEANS));
            return Err(format!(
                "{means} steps of all the settings together are more than the limit of {most}"
            ));
        }
        Ok(())
    }

    /// The steps before the last that get a row.
    pub(crate) fn earlier_steps(&self) -> impl Iterator<Item = u64> + use<> {
        let (first, last) = (self.base.first_step(), self.last_step());
        let gap = self.every.map(NonZeroU64::get);
        std::iter::successors(gap.map(|_| first), move |step| step.checked_add(gap?))
            .take_while(move |&it| it < last)
    }

    /// What messages call a job. Under `--every` it has many rows.
    pub(crate) fn job_noun(&self) -> &'static str {
        if self.every.is_some() { "run" } else { "row" }
    }

    /// The point and the run of a job.
    pub(crate) fn run_of(&self, job: u64) -> (usize, u32) {
        let (points, runs) = (self.points() as u64, u64::from(self.runs));
        let (point, run) =
            if self.is_interleaved { (job % points, job / points) } else { (job / runs, job % runs) };
        (point as usize, run as u32)
    }

    pub(crate) fn job_of(&self, point: usize, run: u32) -> u64 {
        let (point, run) = (point as u64, u64::from(run));
        if self.is_interleaved {
            run * self.points() as u64 + point
        } else {
            point * u64::from(self.runs) + run
        }
    }

    pub(crate) fn points(&self) -> usize {
        self.axes.iter().map(|axis| axis.stops.len()).product()
    }

    /// The step at which each run ends.
    pub(crate) fn last_step(&self) -> u64 {
        self.base.first_step().saturating_add(self.steps)
    }

    fn saved_behaviours(&self) -> &[Choice] {
        self.base.saved_behaviours().unwrap_or_default()
    }

    pub(crate) fn jobs(&self) -> u64 {
        self.points() as u64 * u64::from(self.runs)
    }

    /// Which of each axis's stops `point` has.
    pub(crate) fn stops_at(&self, point: usize) -> Vec<usize> {
        let mut stride = self.points();
        let stop = |axis: &Axis| {
            stride /= axis.stops.len();
            point / stride % axis.stops.len()
        };
        self.axes.iter().map(stop).collect()
    }

    /// The value of each axis at `point`, as typed.
    pub(crate) fn labels_at(&self, point: usize) -> impl Iterator<Item = &str> {
        self.axes.iter().zip(self.stops_at(point)).map(|(axis, stop)| &axis.stops[stop].label[..])
    }

    /// Such as "threshold=30, empty=10".
    pub(crate) fn point_in_words(&self, point: usize) -> String {
        let pairs =
            self.axes.iter().zip(self.labels_at(point)).map(|(axis, label)| format!("{}={label}", axis.name));
        if self.axes.is_empty() { "the one setting".into() } else { pairs.collect::<Vec<_>>().join(", ") }
    }

    /// The setup of one run. Its seed depends on the sweep's, on the settings and on `run`, and not on
    /// what else is swept. So it also tells whether a row in a file belongs to this sweep.
    pub(crate) fn settings_at(&self, point: usize, run: u32) -> Result<Setup, String> {
        let setup = self.applied(point)?;
        let seed = self.model.run_key(&setup, run).wrapping_add(self.base.seed) % Self::SEEDS;
        Ok(Setup { seed, ..setup })
    }

    /// The sweep's own seed, if one of its runs had `seed`.
    pub(crate) fn seed_behind(&self, point: usize, run: u32, seed: u64) -> Result<u64, String> {
        let offset = self.settings_at(point, run)?.seed.wrapping_sub(self.base.seed);
        Ok(seed.wrapping_sub(offset) % Self::SEEDS)
    }

    /// The behaviours that a flag, an axis or the saved world names, whose measures are therefore columns.
    pub(crate) fn behaviours_named(&self) -> Vec<usize> {
        let mut all = self.base.clone();
        for axis in &self.axes {
            axis.stops.iter().for_each(|stop| _ = axis.setting.apply(&stop.text, &mut all));
        }
        let choices = all.behaviours.iter().chain(self.saved_behaviours());
        choices.filter_map(|choice| self.catalogue.behaviour(&choice.name).ok()).collect()
    }

    /// Whether the measure called `name` can be anything but blank, at any point.
    pub(crate) fn can_measure(&self, name: &str) -> bool {
        let varied = self.axes.iter().filter(|axis| axis.kind == ValueKind::Word).flat_map(|axis| {
            axis.stops.iter().filter_map(|stop| {
                let mut setup = self.base.clone();
                axis.setting.apply(&stop.text, &mut setup).ok().map(|()| setup)
            })
        });
        [self.base.clone()].into_iter().chain(varied).any(|setup| self.model.can_measure(&setup, name))
    }

    /// A point for each value of `with`, which is the only axis that changes which behaviours are on.
    fn points_along_with(&self) -> impl Iterator<Item = usize> {
        let mut from_with =
            self.axes.iter().skip_while(|axis| axis.setting != Setting::With).map(|it| it.stops.len());
        let (stops, stride): (_, usize) = (from_with.next().unwrap_or(1), from_with.product());
        (0..stops).map(move |stop| stop * stride)
    }

    /// The behaviours that are on in any run.
    pub(crate) fn behaviours_in_use(&self) -> Vec<usize> {
        let settings = self.points_along_with().filter_map(|point| self.applied(point).ok());
        settings
            .flat_map(|it| it.behaviours)
            .filter_map(|choice| self.catalogue.behaviour(&choice.name).ok())
            .collect()
    }

    /// A note on which behaviours the `with=none` rows keep or drop, where that is not obvious.
    pub(crate) fn remark_on_control(&self) -> Option<String> {
        let axis = self.axes.iter().find(|axis| axis.setting == Setting::With)?;
        let point = self.points_along_with().nth(axis.stops.iter().position(|stop| stop.text == "none")?)?;
        let names = |choices: &[Choice]| choices.iter().map(Choice::name).collect::<Vec<_>>().join(" and ");
        let (on, saved) =
            (names(&self.settings_at(point, 0).ok()?.behaviours), names(self.saved_behaviours()));
        match (&on[..], &saved[..]) {
            ("", "") => None,
            ("", _) => {
                Some(format!("the rows with=none drop the saved world's {saved}, and the others keep it"))
            }
            _ => Some(format!("the rows with=none still have {on} on, as every row does")),
        }
    }

    pub(crate) fn columns(&self) -> Vec<Column> {
        let measures = self.measures.iter().map(|&index| &self.catalogue.measures[index]);
        let measures =
            measures.map(|it| Column { name: it.name, description: it.description, unit: it.unit });
        self.model.columns().0.iter().copied().chain(measures).collect()
    }

    /// The place among the [`columns`](Self::columns) of the one that matters most.
    pub(crate) fn headline(&self) -> usize {
        self.model.columns().1
    }

    /// The command that makes this sweep.
    pub(crate) fn command(&self) -> CommandLine {
        let model = self.model;
        let line = CommandLine::new("sweep");
        let line = if model.is_swept_by_default() { line } else { line.flag("model", model.name()) };
        let line = self.axes.iter().fold(line, |line, axis| line.flag("vary", axis.spelling()));
        let costly =
            self.measures.iter().map(|&index| &self.catalogue.measures[index]).filter(|it| it.is_costly);
        let costly: Vec<_> = costly.map(|listing| listing.name).collect();
        let line = self.every.into_iter().fold(line, |line, gap| line.flag("every", gap));
        let line = if self.is_interleaved { line.word("--interleave") } else { line };
        // A preset may have set what is varied, and the command line refuses both at once.
        let is_varied =
            |name: &&str| self.axes.iter().any(|it| self.catalogue.are_one_setting(name, &it.setting.name()));
        let varied = self.catalogue.settings.iter().map(|setting| setting.name).filter(is_varied);
        varied
            .fold(model.flags(&self.base, line), CommandLine::without)
            .with(&self.base.behaviours, false)
            .flag_unless("measure", costly.join(","), String::new())
            .flag("runs", self.runs)
            .flag("steps", self.steps)
            .flag("seed", self.base.seed)
    }

    /// The command that replays one run.
    pub(crate) fn replay(&self, point: usize, run: u32) -> Result<CommandLine, String> {
        let settings = self.settings_at(point, run)?;
        Ok(self.model.command(&settings).flag("steps", self.steps).flag("seed", settings.seed))
    }

    fn applied(&self, point: usize) -> Result<Setup, String> {
        let mut settings = self.base.clone();
        for (axis, stop) in self.axes.iter().zip(self.stops_at(point)) {
            let stop = &axis.stops[stop];
            axis.setting
                .apply(&stop.text, &mut settings)
                .map_err(|cause| format!("{}={}: {cause}", axis.name, stop.label))?;
        }
        // A behaviour that is being compared is on only where `with` names it, whatever else sets its parameters.
        for (axis, stop) in
            self.axes.iter().zip(self.stops_at(point)).filter(|(axis, _)| axis.setting == Setting::With)
        {
            let place = |choice: &Choice| self.catalogue.behaviour(&choice.name).ok();
            let named_at = |stop| axis.behaviours_at(stop).filter_map(|choice| place(&choice));
            let left_out: Vec<_> = (0..axis.stops.len())
                .flat_map(named_at)
                .filter(|&it| !named_at(stop).any(|here| here == it))
                .collect();
            settings.behaviours.retain(|choice| place(choice).is_none_or(|it| !left_out.contains(&it)));
        }
        let at_point =
            |cause: &dyn ToString| format!("{}: {}", self.point_in_words(point), cause.to_string());
        self.model.check(&settings, &self.catalogue).map_err(|error| at_point(&error))?;
        let selection = self
            .catalogue
            .select_amended(self.saved_behaviours(), &settings.behaviours)
            .map_err(|error| at_point(&error))?;
        Ok(Setup { behaviours: self.catalogue.choices(&selection), ..settings })
    }
}

/// One of several parts of a sweep. Jobs are dealt out in turn, so that each part gets some of the slow ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shard {
    /// From 1.
    pub(crate) number: u64,
    pub(crate) out_of: u64,
}

impl Shard {
    pub(crate) const WHOLE: Self = Self { number: 1, out_of: 1 };

    /// How many of `all` the jobs are this shard's.
    pub(crate) fn share_of(self, all: u64) -> u64 {
        all.saturating_sub(self.number - 1).div_ceil(self.out_of)
    }

    /// Its `index`th job.
    pub(crate) fn job(self, index: u64) -> u64 {
        index.saturating_mul(self.out_of).saturating_add(self.number - 1)
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers =
            text.split_once('/').and_then(|(k, n)| k.trim().parse().ok().zip(n.trim().parse().ok()));
        match numbers {
            Some((number, out_of)) if (1..=out_of).contains(&number) => Ok(Self { number, out_of }),
            _ => Err("write a shard as K/N, with K from 1 to N"),
        }
    }
}
