//! A city as text. [`CityMap`]'s `Display` writes it, and this reads that and the grids of other programs.
//!
//! Reading finds the `board`, chooses its `layout`, cuts it into a `grid` of marks, sets aside any
//! `headings` and `size_line`, settles its `extent`, and gives each mark a meaning in the `legend`.

mod board;
mod brackets;
mod extent;
mod grid;
mod headings;
mod layout;
mod legend;
mod mark;
mod recognise;
mod size_line;
#[cfg(test)]
mod tests;

pub(crate) use mark::Vacant;
pub(crate) use recognise::looks_like_city;

use self::{
    board::Board, extent::Extent, grid::Grid, layout::Layout, legend::Legend, mark::Mark, size_line::SizeLine,
};
use super::CityMap;
use crate::{
    grid::{Position, Size},
    life::formats::rle_header::is_header,
    text::FormatError,
    words::with_article,
};

/// A city read from text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CityText {
    /// The board.
    pub map: CityMap,
    /// What the reader had to decide, for the user to be told.
    pub notes: Vec<String>,
}

/// Reads rows of `R`, `G`, `B`, `Y`, `P` and `O`, with a space or `.` for an empty house. `~` is water, `^` a
/// park and `_` outside the city.
///
/// Editors strip trailing spaces, so empty last rows and columns are known only from a title such
/// as `Step 2 (50x50)`, or from `size`. Of several titled boards, the last is taken.
///
/// Houses may also be separated, or be numbers or other letters. A note then says how they were read.
///
/// ```
/// let city = neighbours::formats::read_city("1,2,0\n0,1,1\n", None)?;
/// assert_eq!(city.map.to_string(), "RG \n RR\n");
/// # Ok::<(), neighbours::formats::FormatError>(())
/// ```
pub fn read_city(text: &str, size: Option<Size>) -> Result<CityText, FormatError> {
    read_city_with(text, size, None)
}

/// The same, where `vacant` may name the mark of an empty house.
pub(crate) fn read_city_with(
    text: &str,
    size: Option<Size>,
    vacant: Option<&Vacant>,
) -> Result<CityText, FormatError> {
    let mut notes = Vec::new();
    let mut board = Board::last_in(text, &mut notes)?;
    if let Some(header) = board.lines.first().filter(|line| is_header(&line.text)) {
        return Err(FormatError::at(
            header.number,
            "this is the header of a Life pattern, not a row of houses",
        ));
    }
    let stated = board.stated_size(size)?;
    let size_line = SizeLine::take_from(&mut board.lines);

    // How the text was read, in clauses. The program's own form needs none.
    let mut reading = Vec::new();
    let is_packed_width = |width| match &size_line {
        Some(size_line) => size_line.gives(width, board.lines.len()),
        None => stated.is_some_and(|size| width <= size.width() as usize),
    };
    let layout = match Layout::of(&board.lines, vacant) {
        (_, Some(packed_width)) if is_packed_width(packed_width) => {
            if board.title.is_none() {
                reading.push("each space is an empty house, since the size has room for it".into());
            }
            Layout::Packed
        }
        (layout, _) => layout,
    };
    reading.extend(layout.in_words());
    if layout == Layout::Brackets {
        board.lines = brackets::rows(&board.lines)?;
    }

    let mut grid = Grid::read(&board, layout, vacant)?;
    let size_line =
        size_line.map(|line| line.unless_row_of(&mut grid, stated, vacant)).transpose()?.flatten();
    headings::remove(&mut grid, stated, &mut reading)?;
    grid.settle_rows(vacant, &mut reading)?;
    let legend = Legend::of(&grid, vacant, &mut reading)?;
    let stated = match size_line {
        Some(size_line) => Some(size_line.check(&grid, stated, &mut reading)?),
        None => stated,
    };
    let extent = Extent::of(&grid, stated, board.title.is_some(), &mut notes)?;
    if !reading.is_empty() {
        notes.push(format!("it was read as {} city: {}", with_article(extent.size), reading.join("; ")));
    }
    Ok(CityText { map: fill(&grid, &extent, &legend)?, notes })
}

fn fill(grid: &Grid, &Extent { left, top, size }: &Extent, legend: &Legend) -> Result<CityMap, FormatError> {
    let mut map = CityMap::empty(size).map_err(FormatError::whole)?;
    for row in &grid.rows {
        let (y, marks) = (row.y - top, &row.marks[left..]);
        let too_many =
            |what| FormatError::at(row.line, format!("{what}, too many for {} city", with_article(size)));
        if y >= size.height() as usize {
            return Err(too_many(format!("this is row {}", y + 1)));
        }
        if marks.len() > size.width() as usize {
            return Err(too_many(format!("this row has {} houses", marks.len())));
        }
        for (x, &mark) in (0..).zip(marks) {
            match mark {
                Mark::Unbuilt(land) => map.set_land(Position::new(x, y as i32), land),
                _ => map.set(Position::new(x, y as i32), legend.colour(mark)),
            }
            .map_err(FormatError::whole)?;
        }
    }
    Ok(map)
}
