//! A first line that gives the size, such as `4`, `4,5` or `4x5`.

use super::{
    Vacant,
    board::Line,
    grid::{Grid, Row},
    layout::unquoted,
    mark::Mark,
};
use crate::{
    grid::{Colour, Size},
    text::FormatError,
};

pub(super) struct SizeLine<'a> {
    line: Line<'a>,
    /// The sides in the order written, since courses differ on whether rows or columns come first.
    size: Size,
}

impl<'a> SizeLine<'a> {
    /// Takes the first of several lines, if it is one or two numbers.
    pub(super) fn take_from(lines: &mut Vec<Line<'a>>) -> Option<Self> {
        let [first, _, ..] = &lines[..] else { return None };
        let text = first.text.trim().trim_end_matches([',', ';']);
        let fields = text.split([',', ';', ' ', '\t', 'x', 'X', '×']).filter(|field| !field.is_empty());
        let sides: Option<Vec<u32>> = fields.take(3).map(|field| unquoted(field).parse().ok()).collect();
        let size = match sides?[..] {
            [side] => Size::new(side, side),
            [one, other] => Size::new(one, other),
            _ => None,
        }?;
        Some(Self { line: lines.remove(0), size })
    }

    /// Whether it gives these sides, in either order.
    pub(super) fn gives(&self, width: usize, height: usize) -> bool {
        self.readings().any(|size| (size.width() as usize, size.height() as usize) == (width, height))
    }

    fn readings(&self) -> impl Iterator<Item = Size> {
        [self.size].into_iter().chain(Size::new(self.size.height(), self.size.width()))
    }

    /// Puts the line back at the top of a grid of numbers, if it is one of its rows.
    pub(super) fn unless_row_of(
        self,
        grid: &mut Grid,
        stated: Option<Size>,
        vacant: Option<&Vacant>,
    ) -> Result<Option<Self>, FormatError> {
        let Some(row) = Row::read(&self.line, grid.layout, vacant).ok().filter(|row| could_be_in(row, grid))
        else {
            return Ok(Some(self));
        };
        let (width, height) = (grid.far_corner().0, grid.rows.len());
        if self.gives(width, height) {
            match stated {
                Some(stated) if stated.height() as usize == height => return Ok(Some(self)),
                Some(_) => (),
                None => {
                    let cause = format!(
                        "this may be the size, {width}x{height}, or a row. If it is the size, put # before it. If it is a row"
                    );
                    return Err(FormatError::at(row.line, cause)
                        .settled_by("size", format!("{width}x{}", height + 1)));
                }
            }
        }
        grid.rows.insert(0, row);
        Ok(None)
    }

    /// The size of the city, if the line agrees with the grid and with any size `stated` elsewhere.
    pub(super) fn check(
        &self,
        grid: &Grid,
        stated: Option<Size>,
        reading: &mut Vec<String>,
    ) -> Result<Size, FormatError> {
        let ((left, top), (right, bottom)) = (grid.near_corner(), grid.far_corner());
        let (width, height) = (if grid.layout.is_by_column() { right } else { right - left }, bottom - top);
        // Trailing blanks may count as empty houses, but missing ones may not: the file could be truncated.
        let (most_width, most_height) = match grid.layout.is_by_column() {
            _ if grid.marks_empty_houses => (width, height),
            true => {
                (grid.width_with_blanks, grid.height_with_blanks.saturating_sub(self.line.y + 1).max(height))
            }
            false => (grid.width_with_blanks, grid.height_with_blanks),
        };
        let fits = |size: &Size| {
            (width..=most_width).contains(&(size.width() as usize))
                && (height..=most_height).contains(&(size.height() as usize))
        };
        let refuse = |cause: String| {
            Err(FormatError::at(
                self.line.number,
                format!("this line gives the size {}, but {cause}", self.size),
            ))
        };
        let exact =
            self.readings().find(|size| size.width() as usize == width && size.height() as usize == height);
        match (exact.or_else(|| self.readings().find(fits)), stated) {
            (None, _) => refuse(format!("the grid is {width}x{height}")),
            (Some(size), Some(stated)) if size != stated => refuse(format!("{stated} was asked for")),
            (Some(size), _) => {
                reading.push(format!("line {} is its size", self.line.number));
                Ok(size)
            }
        }
    }
}

/// Whether `row` is as wide as the rows of `grid`, and has houses like theirs.
fn could_be_in(row: &Row, grid: &Grid) -> bool {
    let (width, has) = (grid.far_corner().0, |mark| grid.marks().any(|other| other == mark));
    let is_padded = row.marks.len() < width || row.marks.contains(&Mark::Blank);
    let is_house = |&mark: &Mark| match mark {
        Mark::Number(0..=2) => true,
        Mark::Number(number) => has(mark) || !is_padded && number as usize <= Colour::ALL.len(),
        _ => true,
    };
    !grid.marks().any(|mark| matches!(mark, Mark::Letter(_)))
        && row.width_with_blanks >= width
        && row.marks.iter().all(is_house)
        && (!is_padded || grid.has_blank_houses() || !has(Mark::Number(0)))
}
