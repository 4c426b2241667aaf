//! What one run came to, and that as lines of CSV.

use super::{Ending, Sweep};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Row {
    pub(crate) point: usize,
    pub(crate) run: u32,
    pub(crate) seed: u64,
    pub(crate) ending: Ending,
    /// One for each of the sweep's columns, rounded as a table holds it. So a report is the same
    /// whether its rows were run or read back.
    pub(crate) figures: Vec<Option<f64>>,
    /// The same at each of the sweep's earlier steps.
    pub(crate) earlier: Vec<Vec<Option<f64>>>,
}

impl Row {
    pub(crate) fn header(sweep: &Sweep) -> Vec<&str> {
        let varied = sweep.axes.iter().map(|axis| &axis.name[..]);
        let figures = sweep.columns().into_iter().map(|column| column.name);
        varied.chain(["run", "seed", "step", "settled_at"]).chain(figures).chain(["state"]).collect()
    }

    /// The cells of a line for each step that is reported.
    pub(crate) fn lines(&self, sweep: &Sweep) -> impl Iterator<Item = Vec<String>> {
        let last_change = self.earlier.iter().rposition(|figures| *figures != self.figures);
        let earlier =
            sweep.earlier_steps().zip(&self.earlier).enumerate().map(move |(line, (step, figures))| {
                let has_ended = match self.ending {
                    Ending::Settled(since) => since <= step,
                    _ => Some(line) > last_change,
                };
                self.cells(sweep, step, if has_ended { self.ending } else { Ending::Moving }, figures)
            });
        earlier.chain([self.cells(sweep, sweep.last_step(), self.ending, &self.figures)])
    }

    fn cells(&self, sweep: &Sweep, step: u64, ending: Ending, figures: &[Option<f64>]) -> Vec<String> {
        let settled_at = ending.settled_at().map(|step| step.to_string()).unwrap_or_default();
        let figures = sweep.columns().into_iter().zip(figures).map(|(column, &it)| column.unit.in_table(it));
        (sweep.labels_at(self.point).map(String::from))
            .chain([self.run.to_string(), self.seed.to_string(), step.to_string(), settled_at])
            .chain(figures)
            .chain([ending.word().into()])
            .collect()
    }

    pub(crate) fn job(&self, sweep: &Sweep) -> u64 {
        sweep.job_of(self.point, self.run)
    }

    /// Whether a run of `sweep` would have had this row's seed.
    pub(crate) fn belongs_to(&self, sweep: &Sweep) -> bool {
        sweep.settings_at(self.point, self.run).is_ok_and(|settings| settings.seed == self.seed)
    }
}
