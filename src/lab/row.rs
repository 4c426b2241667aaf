//! What one run came to, and that as a line of CSV.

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
}

impl Row {
    pub(crate) fn header(sweep: &Sweep) -> Vec<&str> {
        let varied = sweep.axes.iter().map(|axis| &axis.name[..]);
        let figures = sweep.columns().into_iter().map(|column| column.name);
        varied.chain(["run", "seed", "step", "settled_at"]).chain(figures).chain(["state"]).collect()
    }

    pub(crate) fn cells(&self, sweep: &Sweep) -> Vec<String> {
        let settled_at = self.ending.settled_at().map(|step| step.to_string()).unwrap_or_default();
        let figures =
            sweep.columns().into_iter().zip(&self.figures).map(|(column, &it)| column.unit.in_table(it));
        (sweep.labels_at(self.point).map(String::from))
            .chain([self.run.to_string(), self.seed.to_string(), sweep.last_step().to_string(), settled_at])
            .chain(figures)
            .chain([self.ending.word().into()])
            .collect()
    }

    pub(crate) fn job(&self, sweep: &Sweep) -> u64 {
        self.point as u64 * u64::from(sweep.runs) + u64::from(self.run)
    }

    /// Whether a run of `sweep` would have had this row's seed.
    pub(crate) fn belongs_to(&self, sweep: &Sweep) -> bool {
        sweep.settings_at(self.point, self.run).is_ok_and(|settings| settings.seed == self.seed)
    }
}
