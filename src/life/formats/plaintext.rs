//! Plaintext, or `.cells`: a pattern drawn with `.` and `O`.

use std::io::{self, Write};

use bevy::math::I64Vec2;

use super::{LifeWorld, PatternFile};
use crate::{
    life::Pattern,
    text::{FormatError, numbered_lines},
    words::with_article,
};

/// Every dead cell takes a byte, so a few cells far apart could fill a disk.
const MOST_CELLS: u64 = 200_000_000;

/// Also reads the boards that the program prints, of which it takes the last.
pub(super) fn read(text: &str, file: &mut PatternFile) -> Result<(), FormatError> {
    let (mut y, mut extent, mut boards) = (0, I64Vec2::ZERO, 0);
    let mut omission = None;
    // Golly reads no rule from plaintext, so it never inverts the cells of a B0 rule there.
    file.has_true_cells = true;
    for (number, line) in numbered_lines(text).map(|(number, line)| (number, line.trim_end())) {
        if let Some(comment) = line.trim_start().strip_prefix(['!', '#']) {
            match comment.split_once(':').map(|(key, value)| (key.trim(), value.trim())) {
                Some(("Name", name)) if !name.is_empty() => file.name = Some(name.into()),
                Some(("Rule", rule)) => file.set_rule(number, rule),
                _ => (),
            }
        } else if line.starts_with("Step ") {
            (y, extent, file.cells) = (0, I64Vec2::ZERO, Pattern::default());
            boards += 1;
            omission = (!line.ends_with("(0x0)")).then_some(number);
        } else {
            file.add_row(number, I64Vec2::new(0, y), line)?;
            y += 1;
            if !line.is_empty() {
                (extent, omission) = (extent.max(I64Vec2::new(line.len() as i64, y)), None);
            }
        }
    }
    if let Some(title) = omission {
        return Err(FormatError::at(title, "this board has no rows"));
    }
    if boards > 1 {
        file.notes.push(format!("it holds {boards} boards, and the last was taken"));
    }
    file.frame = Some(extent);
    Ok(())
}

/// Writes the bounding box of the cells. The format has no place for a rule, so that is a comment.
pub(crate) fn write_plaintext(out: &mut dyn Write, world: &LifeWorld) -> io::Result<()> {
    let cells = world.cells.clone().into_pattern().map_err(io::Error::other)?;
    if cells.has_dying_cells() {
        return Err(io::Error::other("plaintext has no letter for a dying cell: use RLE"));
    }
    let bounds = cells.bounds();
    if bounds.area() > MOST_CELLS {
        let size = format!("{}x{}", bounds.width(), bounds.height());
        return Err(io::Error::other(format!(
            "{} pattern is too large for plaintext: use RLE",
            with_article(size)
        )));
    }
    writeln!(out, "!Rule: {}", world.spelling())?;
    let mut cells = cells.cells().peekable();
    for y in bounds.rows {
        // Some programs skip a blank line, so an empty row is one dot.
        let mut row = vec![b'.'];
        while let Some(cell) = cells.next_if(|cell| i64::from(cell.y) == y) {
            row.resize((i64::from(cell.x) - bounds.columns.start) as usize, b'.');
            row.push(b'O');
        }
        row.push(b'\n');
        out.write_all(&row)?;
    }
    Ok(())
}
