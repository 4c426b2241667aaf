//! CSV, with a row for each pattern. No field ever needs quotes.

use std::{
    fmt::Write as _,
    io::{self, Write},
};

use rayon::prelude::*;

use crate::{
    census::{Census, CensusError, Progress},
    platform::threads::yield_if_due,
};

const ROWS_IN_A_BLOCK: u32 = 1 << 12;
const BLOCKS_AT_ONCE: usize = 32;

pub(super) async fn write(census: &Census, out: &mut dyn Write, progress: &Progress) -> io::Result<()> {
    writeln!(out, "neighbourhood,pattern,initial,final,died_at,fate,period")?;
    let patterns = census.settings().patterns();
    let starts: Vec<_> = (0..patterns).step_by(ROWS_IN_A_BLOCK as usize).collect();
    for task in census.tasks() {
        let blank_or = |figure: Option<u64>| figure.map_or(String::new(), |figure| figure.to_string());
        let tails = task.groups().iter().map(|group| group.trial).map(|trial| {
            let (died_at, period) = (blank_or(trial.died_at), blank_or(trial.ending.period()));
            format!(",{},{},{died_at},{},{period}\n", trial.initial, trial.last, trial.ending.name())
        });
        let (name, tails) = (task.rule().neighbourhood().name(), tails.collect::<Vec<_>>());
        let block = |&start: &u32| {
            let (mut rows, numbers) = (String::new(), start..patterns.min(start + ROWS_IN_A_BLOCK));
            progress.add(numbers.len() as u64);
            for number in numbers {
                // Writing to memory cannot fail.
                let _ = write!(rows, "{name},{number}{}", tails[task.group_of(number)]);
            }
            rows
        };
        for starts in starts.chunks(BLOCKS_AT_ONCE) {
            yield_if_due().await;
            if progress.is_cancelled() {
                return Err(io::Error::other(CensusError::Cancelled));
            }
            let blocks: Vec<_> = starts.par_iter().map(block).collect();
            blocks.iter().try_for_each(|rows| out.write_all(rows.as_bytes()))?;
        }
    }
    Ok(())
}
