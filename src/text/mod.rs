//! Text that every model reads or writes: files, parse errors, tables and command lines.

mod command;
mod error;
pub(crate) mod read;
mod table;

pub(crate) use command::CommandLine;
pub use error::FormatError;
pub use read::{ReadError, read_text};
pub(crate) use read::{looks_like_world, numbered_lines};
pub(crate) use table::Table;
