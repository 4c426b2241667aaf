//! A saved world's file, around the part that its model writes. `docs/saved-worlds.md` describes it.

mod checksum;
mod fields;
mod file;

pub(crate) use checksum::{Record, Unread};
pub(crate) use fields::{on_one_line, spelt};
pub(crate) use file::{EXTENSION, read_world, write_world};
