//! The file in which a sweep's rows are safe as soon as they are finished.

use std::{
    fs::{self, File, OpenOptions},
    io::{self, BufRead, BufReader, Read, Seek},
    path::{Path, PathBuf},
};

use anyhow::{Context, anyhow, bail};

use super::{SweepArguments, cannot_write};
use crate::{
    lab::{
        Row, RowReader, Shard, Sweep,
        report::{Format, write_line},
    },
    words::count,
};

/// For CSV it is the output itself. Any other output is written from it once the sweep is over.
pub(super) struct Journal {
    path: PathBuf,
    file: Option<File>,
    kept: u64,
    /// Where the rows that are kept end.
    length: u64,
}

impl Journal {
    /// Looks at what an earlier run left. Resuming with no `--seed`, it gives `sweep` that run's.
    /// A device or a pipe has no journal.
    pub(super) fn find(
        out: &Path,
        format: Format,
        sweep: &mut Sweep,
        shard: Shard,
        arguments: &SweepArguments,
    ) -> anyhow::Result<Option<Self>> {
        if out.exists() && !out.is_file() {
            return Ok(None);
        }
        let path = if format == Format::Csv { out.into() } else { out.with_added_extension("partial") };
        let fresh = Self { path: path.clone(), file: None, kept: 0, length: 0 };
        if !path.exists() {
            return Ok(Some(fresh));
        }
        let mut earlier = sweep.clone();
        let found = whole_rows(&path, &mut earlier, shard, arguments.seed.is_none());
        if arguments.resume {
            let (kept, length) = found.with_context(|| format!("cannot resume from {}", path.display()))?;
            *sweep = if kept > 0 { earlier } else { sweep.clone() };
            return Ok(Some(Self { kept, length, ..fresh }));
        }
        let total = shard.share_of(sweep.jobs());
        match found {
            Ok((kept, _)) if kept > 0 && (kept < total || format != Format::Csv) => bail!(
                "{} holds {} of this sweep's {} rows: add --resume to keep them, or delete it to start again",
                path.display(),
                count(kept),
                count(total)
            ),
            _ => Ok(Some(fresh)),
        }
    }

    pub(super) fn kept(&self) -> u64 {
        self.kept
    }

    /// Cuts the file back to the rows that are kept.
    pub(super) fn open(&mut self, sweep: &Sweep) -> anyhow::Result<()> {
        let open = || {
            let mut file = OpenOptions::new().write(true).create(true).truncate(false).open(&self.path)?;
            file.set_len(self.length)?;
            file.seek(io::SeekFrom::End(0))?;
            if self.length == 0 {
                write_line(Row::header(sweep), &mut file)?;
            }
            io::Result::Ok(file)
        };
        self.file = Some(open().with_context(|| cannot_write(&self.path))?);
        Ok(())
    }

    pub(super) fn add(&mut self, row: &Row, sweep: &Sweep) -> anyhow::Result<()> {
        let written = self.file.iter_mut().try_for_each(|file| write_line(row.cells(sweep), file));
        written.with_context(|| cannot_write(&self.path))
    }

    pub(super) fn read_back(
        &self,
        sweep: &Sweep,
        take: &mut dyn FnMut(Row) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let in_file = |cause| anyhow!("{}: {cause}", self.path.display());
        RowReader::new(sweep, File::open(&self.path)?)
            .map_err(in_file)?
            .try_for_each(|row| take(row.map_err(in_file)?))
    }

    pub(super) fn discard(self) {
        drop(self.file);
        // The report is whole by now, so a journal that lingers loses nothing.
        let _ = fs::remove_file(self.path);
    }
}

/// How many of the shard's rows the file begins with, and their length. A torn last line is left out.
fn whole_rows(path: &Path, sweep: &mut Sweep, shard: Shard, needs_seed: bool) -> anyhow::Result<(u64, u64)> {
    let (mut file, mut line, mut length) = (BufReader::new(File::open(path)?), Vec::new(), 0);
    while file.read_until(b'\n', &mut line)? > 0 && line.ends_with(b"\n") {
        length += std::mem::take(&mut line).len() as u64;
    }
    if length == 0 {
        return Ok((0, 0));
    }
    let reference = sweep.clone();
    let mut kept = 0;
    for row in RowReader::new(&reference, File::open(path)?.take(length)).map_err(anyhow::Error::msg)? {
        let row = row.map_err(anyhow::Error::msg)?;
        if kept == 0 && needs_seed {
            sweep.base.seed = sweep.seed_behind(row.point, row.run, row.seed).map_err(anyhow::Error::msg)?;
        }
        if row.job(sweep) != shard.job(kept) || !row.belongs_to(sweep) {
            bail!(
                "line {} was made by another sweep: give the same flags, --seed and --shard as then",
                kept + 2
            );
        }
        kept += 1;
    }
    // A lone row fits some seed or other, whatever sweep it came from.
    Ok(if kept == 1 && needs_seed { (0, 0) } else { (kept, length) })
}
