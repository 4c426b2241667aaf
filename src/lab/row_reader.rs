//! Reads a sweep's rows back from CSV, as the program wrote them or as a spreadsheet saved them again.

use std::{
    collections::HashMap,
    io::{BufRead, BufReader, Read},
};

use super::{Ending, Row, Sweep};
use crate::behaviour::Unit;

/// A title, or a spreadsheet's `sep=;`, may stand above the headings.
const MOST_LINES_ABOVE: u64 = 20;

/// The rows' seeds are left for the caller to check.
pub(crate) struct RowReader<'a, R> {
    sweep: &'a Sweep,
    records: csv::StringRecordsIntoIter<BufReader<R>>,
    headings: csv::StringRecord,
    /// The line that the headings are on.
    first_line: u64,
    delimiter: u8,
    /// Where each of the sweep's columns is in the file.
    places: Vec<usize>,
    /// For each axis, its stops by label.
    stops: Vec<HashMap<&'a str, usize>>,
}

fn records<R: Read>(input: R, delimiter: u8) -> csv::StringRecordsIntoIter<R> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true).trim(csv::Trim::All);
    builder.from_reader(input).into_records()
}

/// The headings on `line` and what separates them, if it has a sweep's.
fn headings_in(line: &[u8]) -> Option<(csv::StringRecord, u8)> {
    b",;\t".iter().find_map(|&delimiter| {
        let cells = records(line, delimiter).next()?.ok()?;
        cells.iter().any(|cell| cell.eq_ignore_ascii_case("seed")).then_some((cells, delimiter))
    })
}

impl<'a, R: Read> RowReader<'a, R> {
    pub(crate) fn new(sweep: &'a Sweep, input: R) -> Result<Self, String> {
        let (mut input, wanted) = (BufReader::new(input), Row::header(sweep));
        let lines = (1..=MOST_LINES_ABOVE).zip(input.by_ref().split(b'\n').map_while(Result::ok));
        let found = lines.filter_map(|(number, line)| Some((number, headings_in(&line)?))).next();
        let (first_line, (headings, delimiter)) =
            found.ok_or_else(|| format!("it has no line of headings such as {}", wanted.join(",")))?;

        let mut places = Vec::new();
        for name in &wanted {
            let is_it =
                |&place: &usize| headings[place].eq_ignore_ascii_case(name) && !places.contains(&place);
            places.push((0..headings.len()).find(is_it).ok_or_else(|| {
                format!("it has no column {name}; this sweep's columns are {}", wanted.join(","))
            })?);
        }
        // pandas writes its index as a column with no name, and gives it this one on reading it back.
        let is_named = |name: &str| !name.is_empty() && !name.starts_with("Unnamed: ");
        let stray =
            headings.iter().enumerate().find(|&(place, name)| is_named(name) && !places.contains(&place));
        if let Some((_, name)) = stray {
            return Err(format!(
                "it has a column {name}, and this sweep has not: give the same --vary and --measure, or delete it"
            ));
        }
        let stops =
            sweep.axes.iter().map(|axis| axis.stops.iter().map(|stop| &stop.label[..]).zip(0..).collect());
        let (records, stops) = (records(input, delimiter), stops.collect());
        Ok(Self { sweep, records, headings, first_line, delimiter, places, stops })
    }

    /// One line, which must be of the step `due`.
    fn row(&self, record: &csv::StringRecord, due: u64) -> Result<Row, String> {
        let sweep = self.sweep;
        if record.iter().skip(self.headings.len()).any(|cell| !cell.is_empty()) {
            return Err("it has too many cells".into());
        }
        let cells: Option<Vec<_>> = self.places.iter().map(|&place| record.get(place)).collect();
        let cells = cells.unwrap_or_default();
        let Some((labels, &[run, seed, step, settled_at, ref figures @ .., state])) =
            cells.split_at_checked(sweep.axes.len())
        else {
            return Err("it is cut short".into());
        };
        let mut point = 0;
        for (axis, label) in labels.iter().enumerate() {
            point = point * sweep.axes[axis].stops.len() + self.stop(axis, label)?;
        }
        if whole::<u64>("step", step)? != due {
            return Err(match sweep.every {
                None => format!(
                    "it ran to step {step}, and this sweep runs to {due}: give the same --steps and any --every"
                ),
                Some(_) => format!(
                    "it is of step {step}, where this sweep has step {due}: give the same --every and --steps, and \
                     keep each run's lines together and in order"
                ),
            });
        }
        let run = u32::try_from(whole::<u64>("run", run)?).ok().filter(|&run| run < sweep.runs);
        let run = run.ok_or_else(|| format!("this sweep has only {} runs at each setting", sweep.runs))?;
        let ending = match (&state.to_ascii_lowercase()[..], is_blank(settled_at)) {
            ("settled", false) => Ending::Settled(whole("settled_at", settled_at)?),
            ("stuck", true) => Ending::Stuck,
            ("moving", true) => Ending::Moving,
            _ => return Err(format!("{state:?} is not the state of a run that has this settled_at")),
        };
        let figures = sweep.columns().into_iter().zip(figures).map(|(column, cell)| match column.unit {
            _ if is_blank(cell) => Ok(None),
            Unit::Count => whole::<i128>(column.name, cell).map(|count| Some(count as f64)),
            unit => {
                let figure = self.fraction(cell, unit).ok_or_else(|| not_plain(column.name, cell))?;
                if unit == Unit::Share && !(0.0..=1.0).contains(&figure) && self.is_built_in(column.name) {
                    return Err(format!("its {} is {cell}, and a share must be from 0 to 1", column.name));
                }
                Ok(Some(figure))
            }
        });
        let (seed, figures) = (whole("seed", seed)?, figures.collect::<Result<_, _>>()?);
        Ok(Row { point, run, seed, ending, figures, earlier: Vec::new() })
    }

    /// A user's measure that is shown in percent may lie outside 0 to 1.
    fn is_built_in(&self, column: &str) -> bool {
        let catalogue = &self.sweep.catalogue;
        catalogue.measures.iter().skip(catalogue.built_in_measures).all(|measure| measure.name != column)
    }

    /// A spreadsheet writes `0.10` as `0.1` or `0,1`, and `30%` as `30.00%`.
    fn stop(&self, axis: usize, label: &str) -> Result<usize, String> {
        let value = |text: &str| {
            Some((self.fraction(text.trim_end_matches('%'), Unit::Number)?, text.ends_with('%')))
        };
        let stops = &self.sweep.axes[axis].stops;
        let is_alike = |other: &str| {
            other.eq_ignore_ascii_case(label) || value(other).is_some_and(|it| Some(it) == value(label))
        };
        let alike = || stops.iter().position(|stop| is_alike(&stop.label));
        self.stops[axis].get(label).copied().or_else(alike).ok_or_else(|| {
            let is_fragile = stops.iter().any(|stop| stop.label.contains([':', '/']));
            let hint = if is_fragile { "; a spreadsheet turns such values into times and dates" } else { "" };
            format!("this sweep has no {} of {label:?}{hint}", self.sweep.axes[axis].name)
        })
    }

    /// A comma is a decimal point, unless it could as well mark the thousands.
    fn fraction(&self, cell: &str, unit: Unit) -> Option<f64> {
        let is_grouped = cell
            .split_once(',')
            .is_some_and(|(head, tail)| tail.len() == 3 && head.trim_start_matches('-') != "0");
        let is_ambiguous = is_grouped && unit != Unit::Share && self.delimiter != b';';
        cell.replacen(',', ".", 1).parse().ok().filter(|figure: &f64| figure.is_finite() && !is_ambiguous)
    }
}

/// R and pandas have words for a blank.
fn is_blank(cell: &str) -> bool {
    ["", "NA", "NaN", "nan"].contains(&cell)
}

/// A column that has blanks comes back from pandas as `12.0`.
fn whole<T: std::str::FromStr>(column: &str, cell: &str) -> Result<T, String> {
    let digits = [".0", ",0", ".00", ",00"].into_iter().find_map(|zeros| cell.strip_suffix(zeros));
    digits.unwrap_or(cell).parse().map_err(|_| not_plain(column, cell))
}

fn not_plain(column: &str, cell: &str) -> String {
    if cell.to_ascii_lowercase().contains("e+") {
        format!(
            "its {column} has been rounded to {cell}, as a spreadsheet does: use the file that the sweep wrote"
        )
    } else {
        format!("its {column} is {cell:?}, and must be a plain number as the sweep wrote it")
    }
}

impl<R: Read> Iterator for RowReader<'_, R> {
    type Item = Result<Row, String>;

    /// A run whose lines are cut short by the end of the file is left out, as one that was not finished.
    fn next(&mut self) -> Option<Self::Item> {
        let mut so_far: Option<Row> = None;
        for step in self.sweep.earlier_steps().chain([self.sweep.last_step()]) {
            // Files that were joined end to end have their headings again.
            let is_row = |record: &csv::StringRecord| {
                record.iter().any(|cell| !cell.is_empty()) && *record != self.headings
            };
            let record = self.records.find(|record| record.as_ref().map_or(true, is_row))?;
            // The record's own position is before any empty lines above it.
            let line = self.first_line + self.records.reader().position().line() - 1;
            let row = record.map_err(|error| error.to_string()).and_then(|record| {
                let row = self.row(&record, step).and_then(|row| joined(so_far.take(), row));
                row.map_err(|cause| format!("line {line}: {cause}"))
            });
            match row {
                Ok(row) => so_far = Some(row),
                refused => return Some(refused),
            }
        }
        so_far.map(Ok)
    }
}

/// A run's lines `so_far`, with the `next`.
fn joined(so_far: Option<Row>, next: Row) -> Result<Row, String> {
    let Some(Row { point, run, seed, figures, mut earlier, .. }) = so_far else { return Ok(next) };
    if (point, run, seed) != (next.point, next.run, next.seed) {
        return Err(
            "it is of another run than the line before: keep each run's lines together and in order".into()
        );
    }
    earlier.push(figures);
    Ok(Row { earlier, ..next })
}
