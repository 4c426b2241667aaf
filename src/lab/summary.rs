//! Means and confidence intervals, in memory that does not grow with the number of runs.

use super::{Ending, Row, Sweep};
use crate::{behaviour::Unit, words::round_marks};

/// A running mean and variance, by Welford's method.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Mean {
    count: u32,
    mean: f64,
    squares: f64,
}

impl Mean {
    fn add(&mut self, figure: f64) {
        self.count += 1;
        let gap = figure - self.mean;
        self.mean += gap / f64::from(self.count);
        self.squares += gap * (figure - self.mean);
    }

    pub(crate) fn count(self) -> u32 {
        self.count
    }

    pub(crate) fn value(self) -> Option<f64> {
        (self.count > 0).then_some(self.mean)
    }

    /// Half the width of the 95% confidence interval. One run gives none.
    pub(crate) fn margin(self) -> Option<f64> {
        let freedom = self.count.checked_sub(1).filter(|&freedom| freedom > 0)?;
        Some(students_t(freedom) * (self.squares / f64::from(freedom) / f64::from(self.count)).sqrt())
    }

    /// The ends of the interval, or the mean twice.
    pub(crate) fn band(self) -> Option<[f64; 2]> {
        let margin = self.margin().unwrap_or(0.0);
        self.value().map(|mean| [mean - margin, mean + margin])
    }
}

/// The 97.5th percentile of Student's t: from tables, then by its series in 1/`freedom`.
fn students_t(freedom: u32) -> f64 {
    const FIRST: [f64; 6] = [12.7062, 4.3027, 3.1824, 2.7764, 2.5706, 2.4469];
    const SERIES: [f64; 5] = [1.959_964, 2.372_272, 2.822_499, 2.555_85, 1.589_53];
    let by_series = || SERIES.iter().rev().fold(0.0, |sum, term| sum / f64::from(freedom) + term);
    FIRST.get(freedom as usize - 1).copied().unwrap_or_else(by_series)
}

/// The runs of one point.
#[derive(Clone, Debug, Default)]
pub(crate) struct PointSummary {
    pub(crate) runs: u32,
    pub(crate) stuck: u32,
    /// It is 0 for a model that never settles.
    unsettled: u32,
    /// Over the runs that settled.
    pub(crate) settled_at: Mean,
    /// One for each column, over the runs in which it is not blank.
    pub(crate) figures: Vec<Mean>,
    /// The same at each of the sweep's earlier steps.
    earlier: Vec<Vec<Mean>>,
    /// The first few, for charts to show one by one.
    pub(crate) samples: Vec<Row>,
}

impl PointSummary {
    pub(crate) fn settled(&self) -> u32 {
        self.settled_at.count
    }

    pub(crate) fn has_unsettled(&self) -> bool {
        self.unsettled > 0
    }

    pub(crate) fn figure(&self, column: usize) -> Mean {
        self.figures.get(column).copied().unwrap_or_default()
    }

    /// The means of every column at each step that is reported.
    pub(crate) fn series(&self, sweep: &Sweep) -> impl Iterator<Item = (u64, &[Mean])> {
        let last = (self.runs > 0).then(|| (sweep.last_step(), &self.figures[..]));
        sweep.earlier_steps().zip(self.earlier.iter().map(Vec::as_slice)).chain(last)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Summary {
    pub(crate) points: Vec<PointSummary>,
    samples_each: usize,
    can_settle: bool,
}

impl Summary {
    const MOST_SAMPLES: usize = 3000;

    pub(crate) fn new(sweep: &Sweep) -> Self {
        let samples_each = (Self::MOST_SAMPLES / sweep.points()).min(50);
        Self {
            points: vec![PointSummary::default(); sweep.points()],
            samples_each,
            can_settle: sweep.can_settle(),
        }
    }

    pub(crate) fn add(&mut self, row: &Row) {
        let point = &mut self.points[row.point];
        point.runs += 1;
        point.unsettled += u32::from(self.can_settle && row.ending.settled_at().is_none());
        point.stuck += u32::from(row.ending == Ending::Stuck);
        row.ending.settled_at().into_iter().for_each(|step| point.settled_at.add(step as f64));
        point.earlier.resize(row.earlier.len(), Vec::new());
        for (means, figures) in
            point.earlier.iter_mut().zip(&row.earlier).chain([(&mut point.figures, &row.figures)])
        {
            means.resize(figures.len(), Mean::default());
            for (mean, figure) in means.iter_mut().zip(figures) {
                figure.iter().for_each(|&figure| mean.add(figure));
            }
        }
        if point.samples.len() < self.samples_each {
            point.samples.push(Row { earlier: Vec::new(), figures: row.figures.clone(), ..*row });
        }
    }

    pub(crate) fn runs(&self) -> u64 {
        self.points.iter().map(|point| u64::from(point.runs)).sum()
    }

    pub(crate) fn unsettled(&self) -> u64 {
        self.points.iter().map(|point| u64::from(point.unsettled)).sum()
    }

    /// Round figures for a column's axis, which span its intervals and, if wanted, its samples.
    pub(crate) fn levels(&self, column: usize, unit: Unit, with_samples: bool) -> Option<Vec<f64>> {
        let figures = self.points.iter().flat_map(|point| {
            let samples =
                point.samples.iter().filter(move |_| with_samples).filter_map(move |row| row.figures[column]);
            point.figure(column).band().into_iter().flatten().chain(samples)
        });
        Some(levels_for(span(figures)?, self.range(column)?, unit))
    }

    /// As [`levels`](Self::levels), for the means at every step.
    pub(crate) fn levels_over_time(&self, column: usize, unit: Unit) -> Option<Vec<f64>> {
        let steps = self.points.iter().flat_map(|point| point.earlier.iter().chain([&point.figures]));
        let means = steps.filter_map(|means| means.get(column));
        let bands = span(means.clone().filter_map(|mean| mean.band()).flatten())?;
        Some(levels_for(bands, span(means.filter_map(|mean| mean.value()))?, unit))
    }

    /// The least and the greatest mean of a column.
    pub(crate) fn range(&self, column: usize) -> Option<[f64; 2]> {
        span(self.points.iter().filter_map(|point| point.figure(column).value()))
    }
}

fn span(figures: impl Iterator<Item = f64>) -> Option<[f64; 2]> {
    figures.map(|it| [it; 2]).reduce(|[low, high], [it, _]| [low.min(it), high.max(it)])
}

/// Round figures from `low` to `high`, for a column whose `means` have that span.
fn levels_for([low, high]: [f64; 2], means: [f64; 2], unit: Unit) -> Vec<f64> {
    // A confidence interval may go below 0 even where no figure can.
    let floor = if means[0] >= 0.0 && unit != Unit::Number { 0.0 } else { f64::MIN };
    match unit {
        Unit::Share if means[1] <= 1.0 => round_marks(low.clamp(floor, 0.9), 1.0, 6),
        _ if high > low.min(0.0) => round_marks(low.clamp(floor, 0.0), high, 6),
        _ => round_marks(low, low + 1.0, 6),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn students_t_matches_printed_tables() {
        for (freedom, printed) in [(1, 12.706), (7, 2.365), (10, 2.228), (19, 2.093), (120, 1.980)] {
            assert!((students_t(freedom) - printed).abs() < 0.0006, "{freedom}");
        }
    }

    #[test]
    fn an_interval_worked_by_hand() {
        let mut mean = Mean::default();
        mean.add(2.0);
        assert_eq!((mean.value(), mean.margin()), (Some(2.0), None));
        [4.0, 4.0, 6.0].into_iter().for_each(|figure| mean.add(figure));
        // The variance is 8/3, so the standard error is the root of 2/3.
        assert!((mean.margin().unwrap() - 3.1824 * 0.816_497).abs() < 1e-5);
    }
}
