//! Text that every model reads or writes: files, parse errors, tables, command lines and links.

mod command;
mod error;
mod link;
pub(crate) mod read;
mod report_format;
mod table;

pub(crate) use command::CommandLine;
pub use error::FormatError;
pub(crate) use link::Link;
pub use read::{ReadError, read_text};
pub(crate) use read::{looks_like_world, numbered_lines};
pub(crate) use report_format::ReportFormat;
pub(crate) use table::{Table, as_text};
