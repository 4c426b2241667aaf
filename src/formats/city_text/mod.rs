//! A city as rows of letters. [`CityMap`]'s `Display` writes it, and this reads it.

use super::{
    FormatError,
    text::{numbered_lines, quoted},
};
use crate::{
    city::{CityMap, CitySettings},
    grid::{Colour, Position, Size},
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

/// Reads rows of `R`, `G`, `B`, `Y`, `P` and `O`, with a space or `.` for an empty house.
///
/// Editors strip trailing spaces, so empty last rows and columns are known only from a title such
/// as `Step 2 (50x50)`, or from `size`. Of several titled boards, the last is taken.
pub fn read_city(text: &str, size: Option<Size>) -> Result<CityText, FormatError> {
    let mut notes = Vec::new();
    let mut board = Board::default();
    let mut boards_before = 0;
    for (number, line) in numbered_lines(text).filter(|(_, line)| !line.trim_start().starts_with('#')) {
        if let Some(title) = Title::read(number, line)? {
            boards_before += usize::from(board.exists());
            board = Board { title: Some(title), ..Board::default() };
        } else {
            board.add_row(number, line)?;
        }
    }
    if !board.exists() {
        return Err(FormatError::whole("there is no city in it: expected rows of R, G and spaces"));
    }
    if boards_before > 0 {
        notes.push(format!("it holds {} boards, and the last was taken", boards_before + 1));
    }
    let map = board.into_map(size, &mut notes)?;
    Ok(CityText { map, notes })
}

/// Whether `text` is meant as a city rather than a Life pattern. `O` and `.` alone are Life.
pub(crate) fn looks_like_city(text: &str) -> bool {
    let is_row = |&(number, line): &(usize, &str)| {
        !line.trim_start().starts_with('#') && Title::read(number, line).is_ok_and(|title| title.is_none())
    };
    let letters = || numbered_lines(text).filter(is_row).flat_map(|(_, line)| line.chars());
    !letters().any(|letter| "$!=*[@\u{3}".contains(letter))
        && letters().any(|letter| "RGBYPrgyp".contains(letter))
}

struct Title {
    line: usize,
    size: Option<Size>,
}

impl Title {
    fn read(number: usize, line: &str) -> Result<Option<Self>, FormatError> {
        let Some((word, rest)) = line.trim().split_at_checked(4) else { return Ok(None) };
        if !word.eq_ignore_ascii_case("step") {
            return Ok(None);
        }
        let malformed = || FormatError::at(number, "write a title as \"Step 2\" or \"Step 2 (50x50)\"");
        let rest = rest.trim_end_matches(':');
        let (step, size) = match rest.split_once('(') {
            Some((step, size)) => (step, Some(size.strip_suffix(')').ok_or_else(malformed)?)),
            None => (rest, None),
        };
        step.trim().parse::<u64>().map_err(|_| malformed())?;
        let size = size.map(str::parse).transpose().map_err(|error| FormatError::at(number, error))?;
        Ok(Some(Self { line: number, size }))
    }
}

struct Row<'a> {
    line: usize,
    /// Counted from the title, or from the top of the file.
    y: usize,
    houses: &'a str,
    width_with_blanks: usize,
}

#[derive(Default)]
struct Board<'a> {
    title: Option<Title>,
    /// The rows that are not blank.
    rows: Vec<Row<'a>>,
    lines_seen: usize,
}

impl<'a> Board<'a> {
    fn exists(&self) -> bool {
        !self.rows.is_empty() || self.title.as_ref().is_some_and(|title| title.size.is_some())
    }

    fn add_row(&mut self, line: usize, text: &'a str) -> Result<(), FormatError> {
        let houses = text.trim_end();
        let is_house = |letter| letter == ' ' || letter == '.' || Colour::from_letter(letter).is_some();
        if let Some((column, stranger)) = (1..).zip(houses.chars()).find(|&(_, letter)| !is_house(letter)) {
            let cause = format!(
                "{} in column {column} is not a house: use R, G, B, Y, P or O, and a space or . for an empty one",
                quoted(stranger)
            );
            return Err(FormatError::at(line, cause));
        }
        if self.rows.len() > CitySettings::LONGEST_SIDE as usize {
            return Err(FormatError::at(
                line,
                format!("a city may have at most {} rows", CitySettings::LONGEST_SIDE),
            ));
        }
        if !houses.is_empty() {
            self.rows.push(Row { line, y: self.lines_seen, houses, width_with_blanks: text.len() });
        }
        self.lines_seen += 1;
        Ok(())
    }

    fn into_map(self, asked: Option<Size>, notes: &mut Vec<String>) -> Result<CityMap, FormatError> {
        let stated = match (&self.title, asked) {
            (&Some(Title { line, size: Some(titled) }), Some(asked)) if titled != asked => {
                return Err(FormatError::at(
                    line,
                    format!("the title says {titled}, but {asked} was asked for"),
                ));
            }
            (title, asked) => title.as_ref().and_then(|title| title.size).or(asked),
        };

        // Blank lines above the first row are rows under a title, or if a stated size has room.
        let bottom = self.rows.last().map_or(0, |row| row.y + 1);
        let are_rows = self.title.is_some() || stated.is_some_and(|size| bottom <= size.height() as usize);
        let top = if are_rows { 0 } else { self.rows.first().map_or(0, |row| row.y) };

        let size = match stated {
            Some(size) => size,
            None => self.measure(top, bottom, notes)?,
        };
        let mut map = CityMap::empty(size).map_err(FormatError::whole)?;
        for row in &self.rows {
            if row.y - top >= size.height() as usize {
                return Err(FormatError::at(
                    row.line,
                    format!("this is row {}, too many for {} city", row.y - top + 1, with_article(size)),
                ));
            }
            if row.houses.len() > size.width() as usize {
                return Err(FormatError::at(
                    row.line,
                    format!(
                        "this row has {} houses, too many for {} city",
                        row.houses.len(),
                        with_article(size)
                    ),
                ));
            }
            for (x, letter) in (0..).zip(row.houses.chars()) {
                map.set(Position::new(x, (row.y - top) as i32), Colour::from_letter(letter))
                    .map_err(FormatError::whole)?;
            }
        }
        Ok(map)
    }

    /// The size of a board that states none.
    fn measure(&self, top: usize, bottom: usize, notes: &mut Vec<String>) -> Result<Size, FormatError> {
        let width = self.rows.iter().map(|row| row.houses.len()).max().unwrap_or(0);
        let size = Size::new(width as u32, (bottom - top) as u32)
            .ok_or_else(|| FormatError::whole("the board has no size"))?;
        if top > 0 || self.rows.iter().all(|row| row.width_with_blanks > width) {
            notes.push(format!("it was read as {size}; if the blanks around it are empty houses, write them as dots or give the size"));
        }
        Ok(size)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rows(text: &str, size: Option<&str>) -> String {
        read_city(text, size.map(|size| size.parse().unwrap())).unwrap().map.to_string().replace(' ', ".")
    }

    fn refusal(text: &str, size: Option<&str>) -> String {
        read_city(text, size.map(|size| size.parse().unwrap())).unwrap_err().to_string()
    }

    #[test]
    fn pads_short_rows_and_keeps_blank_ones_between() {
        assert_eq!(rows("# a town\nrg.b\n\nY\n\n\n", None), "RG.B\n....\nY...\n");
    }

    #[test]
    fn a_stated_size_settles_empty_rows_and_columns() {
        assert_eq!(rows("Step 4 (3x4)\n\nR\n", None), "...\nR..\n...\n...\n");
        assert_eq!(rows("\nR\n", Some("2x3")), "..\nR.\n..\n");
        assert_eq!(rows("Step 0 (2x1)\n", None), "..\n");
    }

    #[test]
    fn blanks_around_an_unsized_board_are_dropped_with_a_note() {
        for text in ["\nRG\nGR\n", "RG \nGR \n"] {
            let city = read_city(text, None).unwrap();
            assert_eq!(city.map.to_string(), "RG\nGR\n");
            assert!(city.notes[0].contains("2x2"));
        }
    }

    #[test]
    fn takes_the_last_of_several_boards_and_says_so() {
        let city = read_city("Step 0 (2x1)\nRG\n\nStep 2 (2x1)\nGR\n\n# the end\n", None).unwrap();
        assert_eq!(city.map.to_string(), "GR\n");
        assert_eq!(city.notes, ["it holds 2 boards, and the last was taken"]);
    }

    #[test]
    fn refusals_name_the_line_and_the_cause() {
        assert!(refusal("RG\nRX\n", None).starts_with("line 2: 'X' in column 2"));
        assert!(refusal("R\tG\n", None).starts_with("line 1: a tab in column 2"));
        assert!(refusal("RG\nRGR\n", Some("2")).starts_with("line 2: this row has 3 houses"));
        assert!(refusal("Step 1 (2x1)\nRG\nRG\n", None).starts_with("line 3: this is row 2"));
        assert!(refusal("Step 1 (2x1)\nRG\n", Some("3")).contains("2x1, but 3x3"));
        assert!(refusal("Step one\nRG\n", None).starts_with("line 1: write a title"));
        assert!(refusal("Step 0 (99999x99999)\n", None).contains("too large"));
        assert!(refusal("# nothing\n\n", None).contains("no city"));
    }
}
