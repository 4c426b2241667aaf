//! A sweep's means over time, laid out for the report's chart and the Lab tab's.

use super::{Summary, Sweep};
use crate::words::{count, round_marks};

/// More would be a tangle.
pub(crate) const MOST_LINES: usize = 8;
/// A chart has fewer pixels than this.
const MOST_STEPS: usize = 500;

/// The means of one point. Each has its place from 0 to 1 along the steps, its value and its interval.
pub(crate) struct TimeLine {
    pub(crate) point: usize,
    pub(crate) means: Vec<(f64, f64, [f64; 2])>,
}

impl TimeLine {
    /// One for each point, or for points that are evenly spread among them if there are too many.
    pub(crate) fn all(sweep: &Sweep, summary: &Summary, column: usize) -> Vec<Self> {
        let (points, lines) = (sweep.points(), sweep.points().min(MOST_LINES));
        let stride = sweep.earlier_steps().count().div_ceil(MOST_STEPS).max(1);
        let line = |point: usize| {
            let steps = summary.points[point].series(sweep).enumerate();
            let shown = steps.filter(|&(index, (step, _))| index % stride == 0 || step == sweep.last_step());
            let means = shown.filter_map(|(_, (step, means))| {
                Some((along(sweep, step as f64), means[column].value()?, means[column].band()?))
            });
            Self { point, means: means.collect() }
        };
        (0..lines).map(|index| line(index * (points - 1) / (lines - 1).max(1))).collect()
    }

    /// Its values of the varied settings, such as "30, 10".
    pub(crate) fn name(&self, sweep: &Sweep) -> String {
        sweep.labels_at(self.point).collect::<Vec<_>>().join(", ")
    }
}

fn along(sweep: &Sweep, step: f64) -> f64 {
    (step - sweep.base.first_step() as f64) / sweep.steps.max(1) as f64
}

/// Round steps, each with its place from 0 to 1.
pub(crate) fn step_marks(sweep: &Sweep) -> Vec<(f64, String)> {
    let (first, last) = (sweep.base.first_step() as f64, sweep.last_step() as f64);
    let marks = round_marks(first, last.max(first + 1.0), 8).into_iter();
    let marks = marks.filter(|mark| (first..=last).contains(mark) && mark.fract() == 0.0);
    marks.map(|mark| (along(sweep, mark), count(mark as u64))).collect()
}
