//! What one house is written as, before it is known what that means.

use std::{fmt, str::FromStr};

use crate::{
    city::Land,
    text::{FormatError, read::quoted},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mark {
    Blank,
    Dot,
    /// A letter, in upper case.
    Letter(char),
    Number(i32),
    /// Water, a park or outside the city, unless `--vacant` names its sign.
    Unbuilt(Land),
    /// A sign or a word, which is a house only because `--vacant` names it.
    Named,
}

impl Mark {
    /// The mark in `field`, which is in `column` of `line`.
    pub(super) fn read(
        field: &str,
        vacant: Option<&Vacant>,
        line: usize,
        column: usize,
    ) -> Result<Self, FormatError> {
        let named = || vacant.filter(|vacant| vacant.is_spelt(field)).map(|_| Self::Named);
        let land = || field.parse().ok().and_then(Land::unbuilt_from_letter).map(Self::Unbuilt);
        Self::usual(field).or_else(named).or_else(land).ok_or_else(|| not_a_house(field, line, column))
    }

    fn usual(field: &str) -> Option<Self> {
        match *field.as_bytes() {
            [] | [b' '] => Some(Self::Blank),
            [b'.'] => Some(Self::Dot),
            [letter] if letter.is_ascii_alphabetic() => {
                Some(Self::Letter(letter.to_ascii_uppercase().into()))
            }
            _ => whole_number(field).map(Self::Number),
        }
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Blank | Self::Named => f.write_str("a blank"),
            Self::Dot => f.write_str("."),
            Self::Letter(letter) => letter.fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::Unbuilt(land) => land.letter().fmt(f),
        }
    }
}

/// A whole number, however numpy or a spreadsheet spells it: `1`, `1.`, `1,0` or `1.000e+00`.
pub(super) fn whole_number(field: &str) -> Option<i32> {
    field.parse().ok().or_else(|| {
        let number: f64 =
            if field.contains(',') { field.replace(',', ".").parse() } else { field.parse() }.ok()?;
        (f64::from(number as i32) == number).then_some(number as i32)
    })
}

/// Refuses `field`, and says what to do if it stands for an empty house.
pub(super) fn not_a_house(field: &str, line: usize, column: usize) -> FormatError {
    const LONGEST_MARK: usize = 30;
    let mut letters = field.chars();
    let shown = match (letters.next(), letters.next()) {
        (Some(only), None) => quoted(only),
        _ => format!("{:?}", field.chars().take(LONGEST_MARK).collect::<String>()),
    };
    if field == "..." {
        let cause =
            "... stands for houses that were left out in printing: write the array with numpy.savetxt";
        return FormatError::at(line, cause);
    }
    let cause = format!(
        "{shown} in column {column} is not a house: use R, G, B, Y, P or O, and a space or . for an empty one"
    );
    let is_visible = |letter: char| {
        !letter.is_control() && !letter.is_whitespace() && letter != char::REPLACEMENT_CHARACTER
    };
    if field.len() <= LONGEST_MARK && field.chars().all(is_visible) && field.parse::<Vacant>().is_ok() {
        FormatError::at(line, format!("{cause}. If it marks an empty house")).settled_by("vacant", field)
    } else {
        FormatError::at(line, cause)
    }
}

/// The mark of an empty house, as `--vacant` gives it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Vacant(String);

impl Vacant {
    pub(super) fn mark(&self) -> Mark {
        Mark::usual(&self.0).unwrap_or(Mark::Named)
    }

    pub(super) fn is_spelt(&self, field: &str) -> bool {
        self.0.eq_ignore_ascii_case(field)
    }
}

impl FromStr for Vacant {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.trim() {
            "" => Ok(Self(".".into())),
            mark if mark.starts_with('#') => {
                Err("# starts a comment, so it cannot mark a house: replace it in the file")
            }
            mark if mark.contains([',', ';', '\t']) => Err("give one mark, such as O or -1"),
            mark => Ok(Self(mark.into())),
        }
    }
}

impl fmt::Display for Vacant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
