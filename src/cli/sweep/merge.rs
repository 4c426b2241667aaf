//! Putting shards together again.

use std::path::{Path, PathBuf};

use anyhow::{anyhow, bail};

use crate::{
    cli::note,
    lab::{Row, RowReader, Sweep},
    text::{numbered_lines, read_text},
    words::count,
};

pub(crate) fn read_all(paths: &[PathBuf]) -> anyhow::Result<Vec<(&Path, String)>> {
    let with_usual_line_ends =
        |text: String| numbered_lines(&text).flat_map(|(_, line)| [line, "\n"]).collect();
    paths.iter().map(|path| Ok((path.as_path(), with_usual_line_ends(read_text(path)?)))).collect()
}

fn rows<'a>(
    sweep: &'a Sweep,
    (path, text): &'a (&Path, String),
) -> anyhow::Result<impl Iterator<Item = anyhow::Result<Row>>> {
    let in_file = move |cause| anyhow!("{}: {cause}", path.display());
    Ok(RowReader::new(sweep, text.as_bytes()).map_err(in_file)?.map(move |row| row.map_err(in_file)))
}

/// The seed that the shards were given, unless they have no rows.
pub(crate) fn seed_of(sweep: &Sweep, files: &[(&Path, String)]) -> anyhow::Result<Option<u64>> {
    for file in files {
        if let Some(row) = rows(sweep, file)?.next().transpose()? {
            return Ok(Some(sweep.seed_behind(row.point, row.run, row.seed).map_err(anyhow::Error::msg)?));
        }
    }
    Ok(None)
}

/// Every row of the sweep, in order. One that is missing, doubled or another sweep's is refused.
///
/// An interleaved sweep that was stopped early is cut to the runs that every setting has.
pub(crate) fn merged(sweep: &mut Sweep, files: &[(&Path, String)]) -> anyhow::Result<Vec<Row>> {
    let in_words = |point, run| format!("run {run} of {}", sweep.point_in_words(point));
    let mut all = Vec::new();
    for file in files {
        for row in rows(sweep, file)? {
            let (row, path) = (row?, file.0.display());
            if !row.belongs_to(sweep) {
                let run = in_words(row.point, row.run);
                bail!(
                    "{path}: {run} was made by another sweep; give the same flags and --seed as every shard had"
                );
            }
            all.push((row, file.0));
        }
    }
    all.sort_by_key(|(row, _)| row.job(sweep));
    if let Some([(row, one), (_, other)]) =
        all.array_windows().find(|[(one, _), (other, _)]| one.job(sweep) == other.job(sweep))
    {
        bail!("{} is in both {} and {}", in_words(row.point, row.run), one.display(), other.display());
    }
    let first_missing = (0..).zip(&all).take_while(|(job, (row, _))| row.job(sweep) == *job).count() as u64;
    if first_missing < sweep.jobs() {
        let (point, run) = sweep.run_of(first_missing);
        if !sweep.is_interleaved || run == 0 {
            bail!(
                "{} of the {} {}s are missing, from {}: name every shard, and finish any that was interrupted",
                count(sweep.jobs() - all.len() as u64),
                count(sweep.jobs()),
                sweep.job_noun(),
                in_words(point, run)
            );
        }
        note(format_args!(
            "warning: the sweep is unfinished, so this has {run} of the {} runs at each setting",
            sweep.runs
        ));
        sweep.runs = run;
    }
    Ok(all.into_iter().map(|(row, _)| row).take(sweep.jobs() as usize).collect())
}
