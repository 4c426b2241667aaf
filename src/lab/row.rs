//! What one run came to, and that as a line of CSV.

use std::{collections::HashMap, io::Read};

use super::Sweep;

/// How a run stood at its last step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    /// Everyone has been happy since this step.
    Settled(u64),
    /// Some are unhappy, and nothing can change.
    Stuck,
    Moving,
}

impl Ending {
    pub(crate) const fn settled_at(self) -> Option<u64> {
        if let Self::Settled(step) = self { Some(step) } else { None }
    }

    pub(crate) const fn word(self) -> &'static str {
        match self {
            Self::Settled(_) => "settled",
            Self::Stuck => "stuck",
            Self::Moving => "moving",
        }
    }
}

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

/// Reads a sweep's rows back. Their seeds are left for the caller to check.
pub(crate) struct RowReader<'a, R> {
    sweep: &'a Sweep,
    records: csv::StringRecordsIntoIter<R>,
    /// For each axis, its stops by label.
    stops: Vec<HashMap<&'a str, usize>>,
}

impl<'a, R: Read> RowReader<'a, R> {
    pub(crate) fn new(sweep: &'a Sweep, input: R) -> Result<Self, String> {
        let mut reader = csv::ReaderBuilder::new().trim(csv::Trim::All).from_reader(input);
        let (found, wanted) = (reader.headers().map_err(|error| error.to_string())?, Row::header(sweep));
        if *found != wanted {
            return Err(format!("its first line is not this sweep's, which is {}", wanted.join(",")));
        }
        let stops =
            sweep.axes.iter().map(|axis| axis.stops.iter().map(|stop| &stop.label[..]).zip(0..).collect());
        Ok(Self { sweep, records: reader.into_records(), stops: stops.collect() })
    }

    fn row(&self, record: &csv::StringRecord) -> Result<Row, String> {
        let (sweep, cells): (_, Vec<_>) = (self.sweep, record.iter().collect());
        let (labels, [run, seed, step, settled_at, figures @ .., state]) = cells.split_at(sweep.axes.len())
        else {
            return Err("it has too few cells".into());
        };
        let mut point = 0;
        for ((label, stops), axis) in labels.iter().zip(&self.stops).zip(&sweep.axes) {
            let stop =
                stops.get(label).ok_or_else(|| format!("this sweep has no {} of {label:?}", axis.name))?;
            point = point * axis.stops.len() + stop;
        }
        let whole = |cell: &str| cell.parse::<u64>().map_err(|_| format!("{cell:?} is not a whole number"));
        if whole(step)? != sweep.last_step() {
            return Err(format!("it ran to step {step}, and this sweep runs to {}", sweep.last_step()));
        }
        let run = u32::try_from(whole(run)?).ok().filter(|&run| run < sweep.runs);
        let run = run.ok_or_else(|| format!("this sweep has only {} runs at each setting", sweep.runs))?;
        let ending = match (*state, *settled_at) {
            ("settled", step) => Ending::Settled(whole(step)?),
            ("stuck", "") => Ending::Stuck,
            ("moving", "") => Ending::Moving,
            _ => return Err(format!("{state:?} is not the state of a run that has this settled_at")),
        };
        let figure = |cell: &&str| match cell.parse::<f64>() {
            _ if cell.is_empty() => Ok(None),
            Ok(figure) if figure.is_finite() => Ok(Some(figure)),
            _ => Err(format!("{cell:?} is not a number")),
        };
        Ok(Row {
            point,
            run,
            seed: whole(seed)?,
            ending,
            figures: figures.iter().map(figure).collect::<Result<_, _>>()?,
        })
    }
}

impl<R: Read> Iterator for RowReader<'_, R> {
    type Item = Result<Row, String>;

    fn next(&mut self) -> Option<Self::Item> {
        let line = |position: Option<&csv::Position>| position.map_or(0, csv::Position::line);
        Some(match self.records.next()? {
            Ok(record) => {
                self.row(&record).map_err(|cause| format!("line {}: {cause}", line(record.position())))
            }
            Err(error) if matches!(error.kind(), csv::ErrorKind::UnequalLengths { .. }) => {
                Err(format!("line {}: it is cut short, or has too many cells", line(error.position())))
            }
            Err(error) => Err(error.to_string()),
        })
    }
}
