//! The files of `--residents` and its like, which get their rows as the run goes.

use std::{io, path::PathBuf};

use anyhow::Context;
use bevy::ecs::world::World;

use super::output::{Output, cannot_write};
use crate::{
    model::{DataRows, DataTable},
    platform::OutputFile,
    text::Table,
};

pub(crate) type TablePaths = Vec<(&'static DataTable, PathBuf)>;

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
