//! Tidy tables of a model's world, with a row for each resident or each house at every step.

use std::io::{self, Write};

use bevy::prelude::*;

use crate::text::Table;

pub(crate) struct DataTable {
    /// Its flag, and the end of its file's name.
    pub(crate) name: &'static str,
    /// What the window's menu calls it.
    pub(crate) title: &'static str,
    /// Settles its columns, by the behaviours that are on in the world.
    pub(crate) open: fn(&World) -> Box<dyn DataRows>,
}

pub(crate) type Csv<'a> = Table<&'a mut dyn Write>;

/// The rows of a [`DataTable`], which are written a step at a time so that memory stays flat.
pub(crate) trait DataRows: Send + Sync {
    fn header(&self) -> Vec<&str>;
    fn add_step(&self, world: &World, table: &mut Csv) -> io::Result<()>;
}
