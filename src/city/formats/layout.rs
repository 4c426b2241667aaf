//! How a row is cut into houses.

use std::collections::BTreeSet;

use super::{Vacant, board::Line, brackets, mark::whole_number};
use crate::grid::Colour;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Layout {
    /// Each character is a house, as the program prints them.
    Packed,
    /// Every second character is a house, from the one at this index. A house may be a space.
    EverySecond(usize),
    /// Any run of spaces separates.
    Spaces,
    Separator(char),
    /// Lists, as Python and numpy print them.
    Brackets,
}

impl Layout {
    /// The layout of `lines` and, if they could be packed instead, how wide they would then be.
    pub(super) fn of(lines: &[Line], vacant: Option<&Vacant>) -> (Self, Option<usize>) {
        let rows: Vec<_> =
            lines.iter().map(|line| line.text.trim_end()).filter(|row| !row.is_empty()).collect();
        let has = |part: &str| rows.iter().any(|row| row.contains(part));
        let layout = match () {
            () if rows.first().is_some_and(|row| brackets::opens(row)) => Self::Brackets,
            // Beside semicolons or tabs, a comma is a decimal point.
            () if has(";") => Self::Separator(';'),
            () if has("\t") && !has(",\t") => Self::Separator('\t'),
            () if has(",") => Self::Separator(','),
            () if is_numeric(&rows) => of_numbers(&rows),
            () if has_words(&rows, vacant) => Self::Spaces,
            () => {
                let packed_width = || rows.iter().map(|row| row.chars().count()).max();
                return of_spaced_letters(&rows, vacant)
                    .map_or((Self::Packed, None), |it| (it, packed_width()));
            }
        };
        (layout, None)
    }

    /// Whether a house is known by its column, so that a blank line is a row of empty houses.
    pub(super) const fn is_by_column(self) -> bool {
        matches!(self, Self::Packed | Self::EverySecond(_))
    }

    pub(super) fn in_words(self) -> Option<String> {
        let separator = match self {
            Self::Packed => return None,
            Self::Brackets => return Some("each list in brackets is a row".into()),
            Self::EverySecond(_) | Self::Spaces => "spaces",
            Self::Separator(';') => "semicolons",
            Self::Separator('\t') => "tabs",
            Self::Separator(_) => "commas",
        };
        Some(format!("houses are separated by {separator}"))
    }

    /// What is written for each house of `row`, without its quotes.
    pub(super) fn fields(self, row: &str) -> Box<dyn Iterator<Item = &str> + '_> {
        let characters = || row.trim_end().split_inclusive(|_| true);
        match self {
            Self::Packed => Box::new(characters()),
            Self::EverySecond(first) => Box::new(characters().skip(first).step_by(2)),
            Self::Separator(separator) => Box::new(row.split(separator).map(unquoted)),
            Self::Spaces | Self::Brackets => Box::new(items(row).map(unquoted)),
        }
    }

    /// How many more houses the blanks at the end of `row` could be.
    pub(super) fn trailing_blanks(self, row: &str) -> usize {
        let blanks = row.len() - row.trim_end().len();
        match self {
            Self::Packed => blanks,
            Self::EverySecond(_) => blanks / 2,
            _ => 0,
        }
    }
}

pub(super) fn unquoted(field: &str) -> &str {
    let field = field.trim();
    ['"', '\'']
        .into_iter()
        .find_map(|quote| field.strip_prefix(quote)?.strip_suffix(quote))
        .map_or(field, str::trim)
}

/// The items between blanks and commas. One in quotes may itself be a blank.
fn items(mut row: &str) -> impl Iterator<Item = &str> {
    let is_gap = |letter: char| letter == ',' || letter.is_whitespace();
    std::iter::from_fn(move || {
        row = row.trim_start_matches(is_gap);
        let first = row.chars().next()?;
        let closing_quote = if "\"'".contains(first) { row[1..].find(first) } else { None };
        let item;
        (item, row) =
            row.split_at(closing_quote.map(|at| at + 2).or_else(|| row.find(is_gap)).unwrap_or(row.len()));
        Some(item)
    })
}

fn is_numeric(rows: &[&str]) -> bool {
    let count = |is_kind: fn(&u8) -> bool| rows.iter().flat_map(|row| row.bytes()).filter(is_kind).count();
    count(u8::is_ascii_digit) > count(u8::is_ascii_alphabetic)
}

fn of_numbers(rows: &[&str]) -> Layout {
    let is_decimal = |row: &&str| row.get(1..3) == Some(".0") && whole_number(row).is_some();
    if rows.iter().any(|row| row.trim_start().contains(' ')) || rows.iter().all(is_decimal) {
        // Rows of unequal counts may have blanks for their empty houses.
        every_second(rows).filter(|_| !are_equally_long(rows)).unwrap_or(Layout::Spaces)
    } else {
        Layout::Packed
    }
}

/// Whether houses are quoted, or are words such as `None`, whose letters must not become colours.
fn has_words(rows: &[&str], vacant: Option<&Vacant>) -> bool {
    let words = || rows.iter().flat_map(|row| row.split(' ')).filter(|word| word.chars().nth(1).is_some());
    let is_foreign = |word: &&str| {
        word.len() < 12
            && word.chars().any(|letter| letter.is_alphabetic() && Colour::from_letter(letter).is_none())
            && word.chars().filter(|letter| letter.is_alphabetic()).collect::<BTreeSet<_>>().len() > 2
    };
    let is_repeated = |word| words().filter(|&other| other == word).nth(1).is_some();
    rows.first().is_some_and(|row| row.trim_start().starts_with(['"', '\'']))
        || vacant.is_some_and(|vacant| words().any(|word| vacant.is_spelt(word)))
        || are_equally_long(rows) && words().find(is_foreign).is_some_and(is_repeated)
}

fn of_spaced_letters(rows: &[&str], vacant: Option<&Vacant>) -> Option<Layout> {
    let is_empty_house = |word: &str| word == "." || vacant.is_some_and(|vacant| vacant.is_spelt(word));
    let words = || rows.iter().flat_map(|row| row.split(' '));
    // Where empty houses have a mark of their own, spaces between aligned columns are only spacing.
    let is_table = words().all(|word| word.chars().nth(1).is_none())
        && words().any(is_empty_house)
        && rows.len() > 1
        && are_equally_long(rows)
        && rows.iter().all(|row| columns(row).eq(columns(rows[0])));
    if is_table { Some(Layout::Spaces) } else { every_second(rows) }
}

/// The layout, if every second column is blank throughout and at least two others are not.
fn every_second(rows: &[&str]) -> Option<Layout> {
    let used = || rows.iter().flat_map(|row| columns(row));
    let first = used().next()?;
    (used().all(|column| column % 2 == first % 2) && used().any(|column| column != first))
        .then_some(Layout::EverySecond(first % 2))
}

/// The columns of `row` that are not blank.
fn columns(row: &str) -> impl Iterator<Item = usize> {
    row.chars().enumerate().filter(|&(_, letter)| letter != ' ').map(|(column, _)| column)
}

/// Whether every row has the same number of words, and more than one.
fn are_equally_long(rows: &[&str]) -> bool {
    let mut counts = rows.iter().map(|row| row.split_whitespace().count());
    counts.next().is_some_and(|first| first > 1 && counts.all(|count| count == first))
}
