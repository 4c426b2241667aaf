//! The files of `--residents` and its like, which get their rows as the run goes.

use std::{
    io,
    path::{Path, PathBuf},
};

use anyhow::Context;
use bevy::ecs::world::World;

use super::{
    bad_usage,
    output::{Output, cannot_write},
};
use crate::{
    model::{DataRows, DataTable},
    platform::OutputFile,
    text::Table,
};

pub(crate) type TablePaths = Vec<(&'static DataTable, PathBuf)>;

/// Refuses a name that promises something other than a file of plain CSV.
pub(crate) fn check_name(flag: &str, path: &Path) -> anyhow::Result<()> {
    const OTHER_FORMATS: [&str; 10] =
        ["json", "tsv", "xlsx", "parquet", "feather", "gz", "bz2", "xz", "zst", "zip"];
    let is_other =
        path.extension().is_some_and(|it| OTHER_FORMATS.iter().any(|other| it.eq_ignore_ascii_case(other)));
    if is_other || path == Path::new("-") {
        return Err(bad_usage(format!(
            "--{flag} {}: it writes a file of plain CSV, so give a name such as {flag}.csv",
            path.display()
        )));
    }
    Ok(())
}

pub(crate) struct TableFile {
    path: PathBuf,
    file: OutputFile,
    rows: Box<dyn DataRows>,
    last_step: Option<u64>,
}

impl TableFile {
    pub(crate) fn open(table: &DataTable, output: Output, world: &World) -> anyhow::Result<Option<Self>> {
        let opened = output.into_file()?;
        Ok(opened.map(|(path, file)| Self { path, file, rows: (table.open)(world), last_step: None }))
    }

    /// It does nothing if it has this `step` already.
    pub(crate) fn add_step(&mut self, world: &World, step: u64) -> anyhow::Result<()> {
        let (before, mut table) =
            (self.last_step.replace(step), Table::new(&mut self.file as &mut dyn io::Write));
        let mut write = || {
            if before.is_none() {
                table.add_row(self.rows.header())?;
            }
            if before != Some(step) {
                self.rows.add_step(world, &mut table)?;
            }
            table.flush()
        };
        write().with_context(|| cannot_write(&self.path))
    }

    pub(crate) fn finish(self) -> anyhow::Result<()> {
        self.file.finish().with_context(|| cannot_write(&self.path))
    }
}
