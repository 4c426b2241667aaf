//! Life 1.05: blocks of `.` and `*`, each at a position of its own.

use bevy::math::I64Vec2;

use super::{PatternFile, pattern_file::read_pair, rle_header::tagged};
use crate::text::{FormatError, numbered_lines};

pub(super) fn read(text: &str, file: &mut PatternFile) -> Result<(), FormatError> {
    let mut cursor = I64Vec2::ZERO;
    file.frame = None;
    for (number, line) in numbered_lines(text).map(|(number, line)| (number, line.trim_end())) {
        let remark = line.trim_start();
        if let Some(position) = tagged(remark, "#P").or(tagged(remark, "#p")) {
            cursor = if position.is_empty() { I64Vec2::ZERO } else { read_pair(number, position)? };
        } else if let Some(rule) = tagged(remark, "#R").or(tagged(remark, "#r")) {
            file.set_rule(number, rule);
        } else if tagged(remark, "#N") == Some("") {
            file.rule = None;
        } else if !remark.starts_with('#') && !line.is_empty() {
            file.add_row(number, cursor, line)?;
            cursor.y += 1;
        }
    }
    Ok(())
}
