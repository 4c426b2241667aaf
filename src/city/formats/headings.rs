//! The numbers that pandas and spreadsheets put above a grid's columns and before its rows.

use super::{grid::Grid, layout::Layout, mark::Mark};
use crate::{
    grid::{Colour, Size},
    text::FormatError,
};

/// Removes a first row and a first column that only count the others.
pub(super) fn remove(
    grid: &mut Grid,
    stated: Option<Size>,
    reading: &mut Vec<String>,
) -> Result<(), FormatError> {
    let (Some(first), Layout::Separator(_) | Layout::Spaces) = (grid.rows.first(), grid.layout) else {
        return Ok(());
    };
    let (line, width, height) = (first.line, grid.far_corner().0, grid.rows.len());
    let top: Vec<_> = (0..width).map(|x| first.marks.get(x).copied().unwrap_or(Mark::Blank)).collect();
    let side: Vec<_> =
        grid.rows.iter().map(|row| row.marks.first().copied().unwrap_or(Mark::Blank)).collect();

    // A row that counts up to a colour which the grid also uses is probably houses, not a heading.
    let is_heading = |marks: &[Mark], what: &str, has_room: Option<bool>| {
        let Some(last) = counts_to(marks) else { return Ok(false) };
        if last as usize > Colour::ALL.len() || grid.marks().any(|mark| matches!(mark, Mark::Letter(_))) {
            return Ok(true);
        }
        match has_room {
            _ if last < 3 || grid.marks().filter(|&mark| mark == Mark::Number(last)).count() > 1 => Ok(false),
            Some(has_room) => Ok(!has_room),
            None => {
                let cause = format!(
                    "the first {what} only counts to {last}. If it is a heading, remove it. If it holds houses"
                );
                Err(FormatError::at(line, cause).settled_by("size", format!("{width}x{height}")))
            }
        }
    };
    let (has_top, has_side) = match (top.split_first(), side.split_first()) {
        (Some((Mark::Blank, top)), Some((_, side))) if counts_to(top).and(counts_to(side)).is_some() => {
            (true, true)
        }
        _ => (
            is_heading(&top, "row", stated.map(|size| size.height() as usize >= height))?,
            is_heading(&side, "column", stated.map(|size| size.width() as usize >= width))?,
        ),
    };
    if has_top {
        grid.rows.remove(0);
        reading.push(format!("line {line} numbers the columns"));
    }
    if has_side {
        for row in &mut grid.rows {
            row.marks.remove(0);
            row.width_with_blanks -= 1;
        }
        reading.push("the first column numbers the rows".into());
    }
    Ok(())
}

/// The last of three or more marks, if they count up from 0 or 1.
fn counts_to(marks: &[Mark]) -> Option<i32> {
    let [Mark::Number(first @ (0 | 1)), _, .., Mark::Number(last)] = *marks else { return None };
    marks.iter().zip(first..).all(|(&mark, number)| mark == Mark::Number(number)).then_some(last)
}
