//! Finding the board in a text, among comments, titles and earlier boards.

use std::borrow::Cow;

use crate::{
    city::CitySettings,
    grid::Size,
    text::{FormatError, numbered_lines},
};

/// A line that is neither blank, nor a comment, nor a title.
pub(super) struct Line<'a> {
    pub(super) number: usize,
    /// Counted from the title, or from the top of the file. Blank lines count, and comments do not.
    pub(super) y: usize,
    pub(super) text: Cow<'a, str>,
}

#[derive(Default)]
pub(super) struct Board<'a> {
    pub(super) title: Option<Title>,
    pub(super) lines: Vec<Line<'a>>,
    /// The `y` that one more line would have.
    pub(super) end: usize,
}

impl<'a> Board<'a> {
    pub(super) fn last_in(text: &'a str, notes: &mut Vec<String>) -> Result<Self, FormatError> {
        let (mut board, mut boards_before) = (Self::default(), 0);
        for (number, line) in numbered_lines(text).filter(|(_, line)| !is_comment(line)) {
            if let Some(title) = Title::read(number, line)? {
                boards_before += usize::from(board.exists());
                board = Self { title: Some(title), ..Self::default() };
            } else {
                board.add_line(number, line)?;
            }
        }
        if !board.exists() {
            return Err(FormatError::whole("there is no city in it: expected rows of R, G and spaces"));
        }
        if boards_before > 0 {
            notes.push(format!("it holds {} boards, and the last was taken", boards_before + 1));
        }
        Ok(board)
    }

    /// The size that the title gives, or else the one that was asked for.
    pub(super) fn stated_size(&self, asked: Option<Size>) -> Result<Option<Size>, FormatError> {
        match (&self.title, asked) {
            (&Some(Title { line, size: Some(titled) }), Some(asked)) if titled != asked => {
                Err(FormatError::at(line, format!("the title says {titled}, but {asked} was asked for")))
            }
            (title, asked) => Ok(title.as_ref().and_then(|title| title.size).or(asked)),
        }
    }

    fn exists(&self) -> bool {
        self.lines.iter().any(|line| !line.text.trim().is_empty())
            || self.title.as_ref().is_some_and(|title| title.size.is_some())
    }

    fn add_line(&mut self, number: usize, text: &'a str) -> Result<(), FormatError> {
        // A line of tabs may be a row of empty houses.
        if !text.trim().is_empty() || text.contains('\t') {
            self.lines.push(Line { number, y: self.end, text: text.into() });
        }
        self.end += 1;
        check_rows(self.lines.len(), number)
    }
}

/// Stops a reader at `line` once it holds more rows than any city has, with its size line and heading.
pub(super) fn check_rows(rows: usize, line: usize) -> Result<(), FormatError> {
    if rows > CitySettings::LONGEST_SIDE as usize + 2 {
        return Err(FormatError::at(
            line,
            format!("a city may have at most {} rows", CitySettings::LONGEST_SIDE),
        ));
    }
    Ok(())
}

/// A spreadsheet's `sep=;` is a comment too. A row that starts with an error such as `#N/A` is not.
pub(super) fn is_comment(line: &str) -> bool {
    const ERRORS: [&str; 7] = ["#N/A", "#REF!", "#DIV/0!", "#VALUE!", "#NAME?", "#NUM!", "#NULL!"];
    let line = line.trim_start();
    let is_row = || line.split_once([',', ';', '\t']).is_some_and(|(cell, _)| ERRORS.contains(&cell));
    line.starts_with('#') && !is_row() || line.starts_with("sep=")
}

pub(super) struct Title {
    line: usize,
    size: Option<Size>,
}

impl Title {
    pub(super) fn read(number: usize, line: &str) -> Result<Option<Self>, FormatError> {
        let Some((word, rest)) = line.trim().split_at_checked(4) else { return Ok(None) };
        if !word.eq_ignore_ascii_case("step") {
            return Ok(None);
        }
        let malformed = || FormatError::at(number, "write a title as \"Step 2\" or \"Step 2 (50x50)\"");
        let rest = rest.trim_end_matches([':', ',', ';']);
        let (step, size) = match rest.split_once('(') {
            Some((step, size)) => (step, Some(size.strip_suffix(')').ok_or_else(malformed)?)),
            None => (rest, None),
        };
        step.trim().parse::<u64>().map_err(|_| malformed())?;
        let size = size.map(str::parse).transpose().map_err(|error| FormatError::at(number, error))?;
        Ok(Some(Self { line: number, size }))
    }
}
