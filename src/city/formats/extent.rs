//! Which of the blanks around a grid are empty houses.

use super::{grid::Grid, layout::Layout};
use crate::{grid::Size, text::FormatError};

/// The part of a grid that is the city.
pub(super) struct Extent {
    pub(super) left: usize,
    pub(super) top: usize,
    pub(super) size: Size,
}

impl Extent {
    pub(super) fn of(
        grid: &Grid,
        stated: Option<Size>,
        is_titled: bool,
        notes: &mut Vec<String>,
    ) -> Result<Self, FormatError> {
        let ((left, top), (right, bottom)) = (grid.near_corner(), grid.far_corner());
        let size = match stated {
            Some(size) => size,
            None if grid.layout.is_by_column() => measure_columns(grid, is_titled, notes)?,
            None => measure_fields(grid, notes)?,
        };
        // Blanks before the first house are houses if the size has room, and under a title in any case.
        let is_by_column = grid.layout.is_by_column();
        let left = if is_by_column || right <= size.width() as usize { 0 } else { left };
        let top = if is_by_column && is_titled || bottom <= size.height() as usize { 0 } else { top };
        Ok(Self { left, top, size })
    }
}

fn size(width: usize, height: usize) -> Result<Size, FormatError> {
    Size::new(width as u32, height as u32).ok_or_else(|| FormatError::whole("the board has no size"))
}

/// Editors add and strip spaces and blank lines, so blanks around the houses do not show the size.
fn measure_columns(grid: &Grid, is_titled: bool, notes: &mut Vec<String>) -> Result<Size, FormatError> {
    let (top, (right, bottom)) = (if is_titled { 0 } else { grid.near_corner().1 }, grid.far_corner());
    let size = size(right, bottom - top)?;
    if top > 0 || grid.rows.iter().all(|row| row.width_with_blanks > right) {
        notes.push(format!("it was read as {size}; if the blanks around it are empty houses, write them as dots or give the size"));
    }
    Ok(size)
}

/// Blank fields around the houses may be empty houses, or a separator after each row, or a spreadsheet's margin.
fn measure_fields(grid: &Grid, notes: &mut Vec<String>) -> Result<Size, FormatError> {
    let ((left, top), (right, bottom)) = (grid.near_corner(), grid.far_corner());
    let whole = size(grid.width_with_blanks, grid.height_with_blanks)?;
    let (Ok(inner), Layout::Separator(_)) = (size(right - left, bottom - top), grid.layout) else {
        return Ok(whole);
    };
    let is_square = |size: Size| size.width() == size.height();
    if inner == whole || !grid.marks_empty_houses && is_square(whole) && !is_square(inner) {
        return Ok(whole);
    }
    if grid.marks_empty_houses || is_square(inner) && !is_square(whole) {
        notes.push(format!(
            "the blank fields around it were left out; if they are empty houses, give the size, {whole}"
        ));
        return Ok(inner);
    }
    let cause = format!(
        "a whole row or column at the edge is blank, so the city is {inner} without it or {whole} with it. Give either size: for the second"
    );
    let line =
        if top > 0 || bottom == grid.height_with_blanks { grid.rows.first() } else { grid.rows.last() };
    Err(FormatError::at(line.map_or(1, |row| row.line), cause).settled_by("size", whole))
}
