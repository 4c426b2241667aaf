//! Life 1.06: a live cell's `x y` on each line.

use super::{PatternFile, pattern_file::read_pair, rle_header::tagged};
use crate::text::{FormatError, numbered_lines};

pub(super) fn read(text: &str, file: &mut PatternFile) -> Result<(), FormatError> {
    file.frame = None;
    for (number, line) in numbered_lines(text).map(|(number, line)| (number, line.trim())) {
        if let Some(rule) = tagged(line, "#R") {
            file.set_rule(number, rule);
        } else if !line.starts_with('#') && !line.is_empty() {
            file.add_run(number, read_pair(number, line)?, 1)?;
        }
    }
    Ok(())
}
