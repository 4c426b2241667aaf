//! `FILE.partial`, in which a sweep's rows are safe as soon as they are finished.
//!
//! The output is written from it once the sweep is over, so an earlier output lasts until then. A journal
//! that another sweep left is not touched: this one then takes `FILE.2.partial`, and so on.

use std::{
    io::{self, BufRead, BufReader, Read, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, anyhow, bail};

use crate::{
    cli::{note, output::cannot_write},
    lab::{
        Row, RowReader, Shard, Sweep,
        report::{Format, write_lines},
    },
    platform::{OutputFile, files},
    words::{count, plural},
};

/// What the command line says of rows that an earlier run may have left.
#[derive(Clone, Copy)]
pub(crate) struct Request<'a> {
    pub(crate) out: &'a Path,
    pub(crate) format: Format,
    pub(crate) shard: Shard,
    pub(crate) wants_resume: bool,
    pub(crate) has_seed: bool,
}

pub(crate) struct Journal {
    path: PathBuf,
    file: Box<dyn Write>,
    kept: u64,
}

/// The rows of this sweep that some file begins with.
struct Earlier {
    path: PathBuf,
    rows: u64,
    /// Where the last of them ends.
    length: u64,
    seed: u64,
}

impl Journal {
    /// Begins one, with any rows that are to be kept. Resuming with no `--seed`, it gives `sweep` theirs.
    /// The caller must have claimed the output, which keeps other sweeps out of its journals too.
    pub(crate) fn open(request: Request, sweep: &mut Sweep) -> anyhow::Result<Self> {
        let journals = journals_of(request.out);
        let earlier = rows_to_keep(request, &journals, sweep)?;
        let is_reusable = |path: &PathBuf| {
            earlier.as_ref().is_some_and(|earlier| earlier.path == *path)
                || whole_lines(path).is_ok_and(|(lines, _)| lines <= 1)
        };
        let unused = (1..).map(|number| journal_path(request.out, number)).find(|path| !path.exists());
        let own = journals.iter().filter(|path| is_reusable(path));
        let path =
            own.max_by_key(|path| files::stamp(path).map_or(0, |(_, length)| length)).cloned().or(unused);
        let path = path.context("there is no free name for the unfinished rows")?;
        for other in journals.iter().filter(|other| !is_reusable(other)) {
            note(format_args!("{} holds rows of another run, and is left as it is", other.display()));
        }

        let begin = || {
            let mut start = OutputFile::create(&path)?;
            write_lines([Row::header(sweep)], &mut start)?;
            if let Some(Earlier { path, length, .. }) = &earlier {
                for row in
                    RowReader::new(sweep, files::open(path)?.take(*length)).map_err(io::Error::other)?
                {
                    write_lines(row.map_err(io::Error::other)?.lines(sweep), &mut start)?;
                }
            }
            start.finish()?;
            files::append_to(&path)
        };
        let file = begin().with_context(|| cannot_write(&path))?;
        sweep.base.seed = earlier.as_ref().map_or(sweep.base.seed, |earlier| earlier.seed);
        Ok(Self { path, file, kept: earlier.map_or(0, |earlier| earlier.rows) })
    }

    pub(crate) fn kept(&self) -> u64 {
        self.kept
    }

    pub(crate) fn add(&mut self, row: &Row, sweep: &Sweep) -> anyhow::Result<()> {
        write_lines(row.lines(sweep), &mut self.file).with_context(|| cannot_write(&self.path))
    }

    pub(crate) fn read_back(
        &self,
        sweep: &Sweep,
        take: &mut dyn FnMut(Row) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let in_file = |cause: String| anyhow!("{}: {cause}", self.path.display());
        let file = files::open(&self.path).map_err(|error| in_file(error.to_string()))?;
        RowReader::new(sweep, file).map_err(in_file)?.try_for_each(|row| take(row.map_err(in_file)?))
    }

    pub(crate) fn discard(self) {
        drop(self.file);
        // The report is whole by now, so a journal that lingers loses nothing.
        let _ = files::remove(&self.path);
    }
}

fn journal_path(out: &Path, number: u32) -> PathBuf {
    out.with_added_extension(if number == 1 { "partial".into() } else { format!("{number}.partial") })
}

/// Those that exist.
fn journals_of(out: &Path) -> Vec<PathBuf> {
    let folder = out.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let number_in = |name: &str| name.strip_suffix(".partial")?.rsplit_once('.')?.1.parse::<u32>().ok();
    let mut numbers: Vec<_> =
        files::list(folder).filter_map(|path| number_in(&path.to_string_lossy())).chain([1]).collect();
    numbers.sort_unstable();
    numbers.dedup();
    numbers.into_iter().map(|number| journal_path(out, number)).filter(|path| path.is_file()).collect()
}

/// Refuses to run again what has been run already, and to resume when there are only another sweep's rows.
fn rows_to_keep(request: Request, journals: &[PathBuf], sweep: &Sweep) -> anyhow::Result<Option<Earlier>> {
    let Request { out, format, shard, wants_resume, .. } = request;
    // Release 1 wrote CSV rows straight into the output.
    let table = Some(out).filter(|out| format == Format::Csv && out.is_file());
    let (mut ours, mut first_refusal) = (Vec::new(), None);
    for path in journals.iter().map(PathBuf::as_path).chain(table) {
        match rows_in(path, sweep, request).with_context(|| format!("cannot resume from {}", path.display()))
        {
            Ok(earlier) => ours.push(earlier),
            Err(refusal) => _ = first_refusal.get_or_insert(refusal),
        }
    }
    if let Some(refusal) = first_refusal.filter(|_| wants_resume && ours.is_empty()) {
        return Err(refusal);
    }

    let total = shard.share_of(sweep.jobs());
    let is_unfinished = |earlier: &Earlier| earlier.path != out || earlier.rows < total;
    // With no seed to tell them apart, the unfinished sweep is the one that is meant.
    let best = (ours.into_iter().filter(|earlier| earlier.rows > 0))
        .max_by_key(|earlier| (is_unfinished(earlier) && !(wants_resume && request.has_seed), earlier.rows));
    match best {
        Some(earlier) if !wants_resume && is_unfinished(&earlier) => bail!(
            "{} holds {} of this sweep's {}: add --resume to keep them, or delete it to start again",
            earlier.path.display(),
            count(earlier.rows),
            plural(total, sweep.job_noun())
        ),
        best => Ok(best.filter(|_| wants_resume)),
    }
}

/// How many lines of a file are whole, and where they end. A run that was killed may have torn the last.
fn whole_lines(path: &Path) -> io::Result<(u64, u64)> {
    let (mut file, mut line, mut lines, mut length) = (BufReader::new(files::open(path)?), Vec::new(), 0, 0);
    while file.read_until(b'\n', &mut line)? > 0 && line.ends_with(b"\n") {
        (lines, length) = (lines + 1, length + line.len() as u64);
        line.clear();
    }
    Ok((lines, length))
}

fn rows_in(path: &Path, sweep: &Sweep, Request { shard, has_seed, .. }: Request) -> anyhow::Result<Earlier> {
    let (length, mut theirs, mut rows) = (whole_lines(path)?.1, sweep.clone(), 0);
    if length > 0 {
        for row in RowReader::new(sweep, files::open(path)?.take(length)).map_err(anyhow::Error::msg)? {
            let row = row.map_err(anyhow::Error::msg)?;
            if rows == 0 && !has_seed {
                theirs.base.seed =
                    sweep.seed_behind(row.point, row.run, row.seed).map_err(anyhow::Error::msg)?;
            }
            if row.job(sweep) != shard.job(rows) || !row.belongs_to(&theirs) {
                let (noun, row) = (sweep.job_noun(), rows + 1);
                bail!(
                    "{noun} {row} was made by another sweep: give the same flags, --seed and --shard as then"
                );
            }
            rows += 1;
        }
    }
    // A lone row fits some seed or other, whatever sweep it came from.
    let rows = if rows == 1 && !has_seed { 0 } else { rows };
    Ok(Earlier { path: path.into(), rows, length, seed: theirs.base.seed })
}
