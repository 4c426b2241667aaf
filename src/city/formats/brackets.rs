//! Rows in square brackets, as Python and numpy print them.

use super::board::{Line, check_rows};
use crate::text::{FormatError, read::quoted};

const CALLS: [&str; 2] = ["array(", "np.array("];

pub(super) fn opens(line: &str) -> bool {
    without_call(line).starts_with('[')
}

fn without_call(line: &str) -> &str {
    let line = line.trim_start();
    CALLS.into_iter().find_map(|call| line.strip_prefix(call)).unwrap_or(line)
}

/// The content of each innermost list. Numpy wraps a long row over several lines, and JSON puts all on one.
pub(super) fn rows(lines: &[Line]) -> Result<Vec<Line<'static>>, FormatError> {
    let (mut rows, mut open_row) = (Vec::new(), None::<Line>);
    let (mut depth, mut has_ended) = (0, false);
    let is_call = lines.first().is_some_and(|line| !line.text.trim_start().starts_with('['));
    for line in lines {
        let refuse = |cause: &str| Err(FormatError::at(line.number, cause));
        for letter in without_call(&line.text).chars().chain([' ']) {
            match (letter, &mut open_row) {
                ('[', row)
                    if has_ended
                        || depth == 2
                        || row.as_ref().is_some_and(|row| !row.text.trim().is_empty()) =>
                {
                    return refuse("expected one list of rows, each a list of houses");
                }
                ('[', row) => {
                    depth += 1;
                    *row = Some(Line { number: line.number, y: rows.len(), text: String::new().into() });
                }
                (']', row) if depth > 0 => {
                    depth -= 1;
                    has_ended = row.is_none();
                    rows.extend(row.take());
                    check_rows(rows.len(), line.number)?;
                }
                (_, Some(row)) => row.text.to_mut().push(letter),
                // Skips the rest of `array(...)`, which only gives the type.
                _ if has_ended && is_call => (),
                (',' | ' ' | '\t', None) => (),
                ('.', None) => {
                    return refuse(
                        "... stands for rows that were left out in printing: write the array with numpy.savetxt",
                    );
                }
                (_, None) => return refuse(&format!("{} is outside the brackets of a row", quoted(letter))),
            }
        }
    }
    match lines.last() {
        Some(last) if depth > 0 => {
            Err(FormatError::at(last.number, "a bracket is not closed, so the grid may be cut short"))
        }
        _ => Ok(rows),
    }
}
