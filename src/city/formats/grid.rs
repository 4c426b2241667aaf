//! A board cut into rows of marks.

use super::{
    Vacant,
    board::{Board, Line},
    layout::Layout,
    mark::Mark,
};
use crate::{city::CitySettings, grid::Size, text::FormatError, words::plural};

pub(super) struct Row {
    pub(super) line: usize,
    pub(super) y: usize,
    /// The row's marks, without trailing blanks.
    pub(super) marks: Vec<Mark>,
    pub(super) width_with_blanks: usize,
}

impl Row {
    pub(super) fn read(line: &Line, layout: Layout, vacant: Option<&Vacant>) -> Result<Self, FormatError> {
        // One more, for a row's number.
        const MOST_FIELDS: usize = CitySettings::LONGEST_SIDE as usize + 1;
        let (mut marks, mut fields) = (Vec::new(), 0);
        for field in layout.fields(&line.text) {
            fields += 1;
            let mark = Mark::read(field, vacant, line.number, fields)
                .map_err(|error| refusal_of_pairs(line).unwrap_or(error))?;
            if mark == Mark::Blank {
                continue;
            }
            if fields > MOST_FIELDS {
                let cause = format!("a city may have at most {} columns", CitySettings::LONGEST_SIDE);
                return Err(FormatError::at(line.number, cause));
            }
            marks.resize(fields - 1, Mark::Blank);
            marks.push(mark);
        }
        marks.shrink_to_fit();
        Ok(Self {
            line: line.number,
            y: line.y,
            marks,
            width_with_blanks: fields + layout.trailing_blanks(&line.text),
        })
    }

    /// How many blanks it starts with.
    fn indent(&self) -> usize {
        self.marks.iter().take_while(|&&mark| mark == Mark::Blank).count()
    }
}

pub(super) struct Grid {
    pub(super) layout: Layout,
    /// The rows. After [`settle_rows`](Self::settle_rows), none is all blank.
    pub(super) rows: Vec<Row>,
    pub(super) width_with_blanks: usize,
    pub(super) height_with_blanks: usize,
    /// Whether empty houses have a mark, and no house inside the grid is blank.
    pub(super) marks_empty_houses: bool,
}

impl Grid {
    pub(super) fn read(board: &Board, layout: Layout, vacant: Option<&Vacant>) -> Result<Self, FormatError> {
        let (mut rows, mut width) = (Vec::new(), 0);
        let is_row = |line: &&Line| layout == Layout::Separator('\t') || !line.text.trim().is_empty();
        for line in board.lines.iter().filter(is_row) {
            let row = Row::read(line, layout, vacant)?;
            width = row.marks.len().max(width);
            rows.push(row);
            // The size is checked after each row, allowing for a heading row and a column of row numbers.
            if let Some(size) = Size::new(width.saturating_sub(1) as u32, rows.len() as u32 - 1) {
                CitySettings::check_size(size).map_err(|_| FormatError::at(line.number, too_large()))?;
            }
        }
        Ok(Self {
            layout,
            rows,
            width_with_blanks: 0,
            height_with_blanks: board.end,
            marks_empty_houses: false,
        })
    }

    pub(super) fn marks(&self) -> impl Iterator<Item = Mark> {
        self.rows.iter().flat_map(|row| &row.marks).copied()
    }

    /// The first column and row that are not all blank.
    pub(super) fn near_corner(&self) -> (usize, usize) {
        (self.rows.iter().map(Row::indent).min().unwrap_or(0), self.rows.first().map_or(0, |row| row.y))
    }

    /// One past the last column and row that are not all blank.
    pub(super) fn far_corner(&self) -> (usize, usize) {
        let right = self.rows.iter().map(|row| row.marks.len()).max().unwrap_or(0);
        (right, self.rows.last().map_or(0, |row| row.y + 1))
    }

    /// Whether a house between the corners is blank, or is missing from a short row.
    pub(super) fn has_blank_houses(&self) -> bool {
        let ((left, top), (right, bottom)) = (self.near_corner(), self.far_corner());
        self.marks().filter(|&mark| mark != Mark::Blank).count() < (right - left) * (bottom - top)
    }

    /// Decides what blank lines and short rows mean, and drops the rows that are all blank.
    pub(super) fn settle_rows(
        &mut self,
        vacant: Option<&Vacant>,
        reading: &mut Vec<String>,
    ) -> Result<(), FormatError> {
        let vacant = vacant.map(Vacant::mark);
        let has_mark =
            self.marks().any(|mark| matches!(mark, Mark::Dot | Mark::Number(0)) || Some(mark) == vacant);
        let is_numeric = self.marks().any(|mark| matches!(mark, Mark::Number(_)));
        // Rows must be complete unless a blank can be a house, which an editor may have stripped.
        let is_exact = matches!(self.layout, Layout::Spaces | Layout::Brackets) || is_numeric && has_mark;
        if is_exact || !self.layout.is_by_column() {
            self.close_up(is_exact, reading)?;
        }
        self.width_with_blanks = self.rows.iter().map(|row| row.width_with_blanks).max().unwrap_or(0);
        self.rows.retain(|row| !row.marks.is_empty());
        self.marks_empty_houses = has_mark && !self.has_blank_houses();

        let Some(longest) = self.rows.iter().rev().max_by_key(|row| row.marks.len()) else { return Ok(()) };
        match self.rows.iter().find(|row| row.width_with_blanks < longest.marks.len()) {
            Some(short) if is_exact => {
                let houses = plural(short.width_with_blanks as u64, "house");
                let cause =
                    format!("this row has {houses}, but line {} has {}", longest.line, longest.marks.len());
                return Err(FormatError::at(short.line, cause));
            }
            Some(short) if !self.layout.is_by_column() => {
                reading.push(format!("short rows, such as line {}, end in empty houses", short.line));
            }
            _ => (),
        }
        Ok(())
    }

    /// Renumbers the rows from 0, and leaves out the blank lines of a double-spaced file.
    fn close_up(&mut self, is_exact: bool, reading: &mut Vec<String>) -> Result<(), FormatError> {
        let top = self.rows.first().map_or(0, |row| row.y);
        let is_double_spaced =
            self.rows.len() > 2 && self.rows.array_windows().all(|[one, next]| next.y == one.y + 2);
        match self.rows.array_windows().find(|[one, next]| next.y > one.y + 1) {
            _ if is_double_spaced => reading.push("the blank line after each row is skipped".into()),
            Some([_, after]) if is_exact => {
                let cause =
                    "a blank line parts this row from those above: keep one grid, with no blank lines in it";
                return Err(FormatError::at(after.line, cause));
            }
            Some([_, after]) => {
                reading.push(format!("the blank line above line {} is an empty row", after.line))
            }
            None => (),
        }
        self.rows.iter_mut().for_each(|row| row.y = (row.y - top) / if is_double_spaced { 2 } else { 1 });
        self.height_with_blanks = self.far_corner().1;
        Ok(())
    }
}

/// A clear error for a row such as `M,90 F,10`. Split at its commas, it would give one about `90 F`.
fn refusal_of_pairs(line: &Line) -> Option<FormatError> {
    let is_pair = |word: &str| {
        word.split_once(',').is_some_and(|(mark, figure)| {
            mark.len() == 1 && mark.starts_with(char::is_alphabetic) && figure.parse::<f64>().is_ok()
        })
    };
    let mut words = line.text.split_whitespace();
    let first = words.next().filter(|first| is_pair(first))?;
    (words.next().is_some_and(is_pair) && words.all(is_pair)).then(|| {
        let cause = format!("each house is a letter and a number, as in {first:.30}, and a grid holds only colours: leave the numbers out");
        FormatError::at(line.number, cause)
    })
}

fn too_large() -> String {
    format!("the city is too large: the limit is {} houses", CitySettings::MOST_HOUSES)
}
