//! A saved world's checksum: the CRC-32 of its text as the program writes it, with the blanks left out.

use std::{
    io::{self, Write},
    sync::Arc,
};

use flate2::Crc;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::value::RawValue;

use super::fields::parse;
use crate::{
    grid::{Extras, Written},
    text::read::MOST_WORLD_BYTES,
};

const MISMATCH: &str = "its checksum does not match. If you changed it on purpose, delete \"checksum\"";

/// Leaving blanks out lets an editor indent the file or change its line ends.
fn add_to_sum(sum: &mut Crc, bytes: &[u8]) {
    bytes.split(u8::is_ascii_whitespace).for_each(|word| sum.update(word));
}

pub(super) fn spelling(sum: &Crc) -> String {
    format!("{:08x}", sum.sum())
}

/// Sums what passes through it.
pub(super) struct Summed<'a> {
    pub(super) out: &'a mut dyn Write,
    pub(super) sum: Crc,
    pub(super) length: u64,
}

impl Write for Summed<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.length += bytes.len() as u64;
        if self.length > MOST_WORLD_BYTES - 1000 {
            return Err(io::Error::other(format!(
                "the world takes more than the limit of {} GiB",
                MOST_WORLD_BYTES >> 30
            )));
        }
        add_to_sum(&mut self.sum, bytes);
        self.out.write_all(bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// A model's part of the file. Its first key is `model`, and its last is `kept`.
pub(crate) trait Record: Serialize + DeserializeOwned {
    fn kept(&mut self) -> &mut Written;

    /// Forgets that the run had settled or repeated, which an edit to the file may have made untrue.
    fn forget_settling(&mut self);
}

/// A model's part of the file before it is parsed, and the checksum that the file states.
pub(crate) struct Unread<'a> {
    pub(super) world: &'a RawValue,
    pub(super) checksum: Option<String>,
}

impl Unread<'_> {
    /// Parses it and checks the sum. With no sum, it is taken to have been edited.
    pub(crate) fn checked<R: Record>(self) -> Result<(R, Extras), String> {
        let Self { world, checksum: stated } = self;
        let mut sum = Crc::new();
        add_to_sum(&mut sum, world.get().as_bytes());
        let doubted = stated.clone().filter(|stated| *stated != spelling(&sum));
        let mut record =
            parse::<R>(world).map_err(|cause| if doubted.is_some() { MISMATCH.into() } else { cause })?;
        let kept = std::mem::take(record.kept());
        if stated.is_none() {
            record.forget_settling();
        }
        let Some(stated) = doubted else { return Ok((record, Extras::from_json(kept))) };

        // A tool may have put the keys in another order, so the sum is taken again in ours.
        let (ours, mut head) =
            (serde_json::to_string(&record).map_err(|error| error.to_string())?, Crc::new());
        add_to_sum(&mut head, ours.strip_suffix("{}}").unwrap_or_default().as_bytes());
        let is_whole = move |kept: &Written| {
            let (mut sum, mut tail) = (Crc::new(), Crc::new());
            add_to_sum(
                &mut tail,
                format!("{}}}", serde_json::to_string(kept).unwrap_or_default()).as_bytes(),
            );
            sum.combine(&head);
            sum.combine(&tail);
            if spelling(&sum) == stated { Ok(()) } else { Err(MISMATCH.to_owned()) }
        };
        let is_reordered = !world.get().trim_start_matches('{').trim_start().starts_with("\"model\"");
        match is_whole(&kept) {
            // Only a world that has the users' types knows the order of their fields.
            Err(_) if is_reordered && !kept.is_empty() => {
                Ok((record, Extras::from_json(kept).checked_by(Arc::new(is_whole))))
            }
            checked => checked.map(|()| (record, Extras::from_json(kept))),
        }
    }
}
