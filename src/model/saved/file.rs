//! The envelope of a saved world: its format, its version and its checksum.

use std::{
    collections::BTreeMap,
    fmt::Display,
    io::{self, Write},
};

use flate2::Crc;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::{
    checksum::{self, Summed, Unread},
    fields::parse,
};
use crate::{
    model::{Saved, Snapshot},
    text::{FormatError, read::without_byte_order_mark},
};

pub(crate) const EXTENSION: &str = "neighbours";
const FORMAT: &str = "neighbours world";
const VERSION: u64 = 1;

pub(crate) fn write_world(snapshot: &dyn Snapshot, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{{\"format\": \"{FORMAT}\", \"version\": {VERSION}, \"world\":")?;
    let mut summed = io::BufWriter::new(Summed { out, sum: Crc::new(), length: 0 });
    snapshot.write_record(&mut summed)?;
    let Summed { out, sum, .. } = summed.into_inner().map_err(io::IntoInnerError::into_error)?;
    writeln!(out, ",\n\"checksum\": \"{}\"}}", checksum::spelling(&sum))
}

impl Saved {
    pub(crate) fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        write_world(&**self, out)
    }
}

/// Checks the envelope, and gives `read` the name of the model and its part.
pub(crate) fn read_world(
    text: &str,
    read: impl FnOnce(&str, Unread) -> Result<Saved, String>,
) -> Result<Saved, FormatError> {
    #[derive(Deserialize)]
    struct Model {
        model: String,
    }

    let envelope: BTreeMap<String, &RawValue> =
        serde_json::from_str(without_byte_order_mark(text)).map_err(|error| {
            damaged(if error.is_eof() { "it is cut short".into() } else { error.to_string() })
        })?;
    let field = |name: &str| envelope.get(name).copied();
    if field("format").and_then(|format| parse::<String>(format).ok()).is_none_or(|format| format != FORMAT) {
        return Err(FormatError::whole("this is JSON, but not a saved world; --save writes those"));
    }
    match field("version").map(parse::<u64>) {
        Some(Ok(VERSION)) => (),
        Some(Ok(version)) if version > VERSION => {
            return Err(FormatError::whole(format!(
                "it was saved in format version {version}, and this program reads up to version {VERSION}: use a newer Neighbours"
            )));
        }
        _ => return Err(damaged("it has no version")),
    }
    if let Some(stray) =
        envelope.keys().find(|key| !["format", "version", "world", "checksum"].contains(&&key[..]))
    {
        return Err(damaged(format!("{stray:?} has no place in it")));
    }
    let world = field("world").ok_or_else(|| damaged("it has no world"))?;
    let checksum = field("checksum").map(parse).transpose().map_err(damaged)?;
    parse::<Model>(world).and_then(|it| read(&it.model, Unread { world, checksum })).map_err(damaged)
}

fn damaged(cause: impl Display) -> FormatError {
    FormatError::whole(format!("the saved world is damaged: {cause}"))
}
