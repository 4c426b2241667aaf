//! The size of a board, and how it is written.

use std::{fmt, str::FromStr};

use super::{ParseError, Position};

/// The width and height of a board, each from 1 to [`Size::LONGEST_SIDE`].
///
/// Written `50` for a square or `80x40` for 80 columns and 40 rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    width: u32,
    height: u32,
}

impl Size {
    /// The place of `cell` in reading order, if it is on the board.
    pub(crate) fn place_of(self, cell: Position) -> Option<usize> {
        self.contains(cell).then(|| cell.y as usize * self.width() as usize + cell.x as usize)
    }

    /// The longest side whose cells all have a [`Position`]. Each model sets a lower limit.
    pub const LONGEST_SIDE: u32 = i32::MAX as u32;

    /// The 50×50 board of the classroom exercises.
    pub const CLASSIC: Self = Self { width: 50, height: 50 };

    /// A board of `width` columns and `height` rows, unless a side is 0 or too long.
    pub const fn new(width: u32, height: u32) -> Option<Self> {
        if width == 0 || height == 0 || width > Self::LONGEST_SIDE || height > Self::LONGEST_SIDE {
            return None;
        }
        Some(Self { width, height })
    }

    /// The number of columns.
    pub const fn width(self) -> u32 {
        self.width
    }

    /// The number of rows.
    pub const fn height(self) -> u32 {
        self.height
    }

    /// The number of cells.
    pub const fn area(self) -> u64 {
        self.width as u64 * self.height as u64
    }

    /// Whether `position` is on a board of this size whose top left cell is (0, 0).
    pub const fn contains(self, position: Position) -> bool {
        (position.x as u32) < self.width && (position.y as u32) < self.height
    }

    /// The cell of the board that `position` becomes when opposite edges are joined.
    pub const fn wrap(self, position: Position) -> Position {
        Position::new(position.x.rem_euclid(self.width as i32), position.y.rem_euclid(self.height as i32))
    }

    /// Every cell, in reading order.
    pub fn positions(self) -> impl Iterator<Item = Position> {
        (0..self.height as i32).flat_map(move |y| (0..self.width as i32).map(move |x| Position::new(x, y)))
    }
}

impl FromStr for Size {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        let side = |digits: &str| {
            let digits = digits.trim();
            if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
                return Err(ParseError("write a size as 50 or 80x40".into()));
            }
            Ok(digits.parse().unwrap_or(u32::MAX))
        };
        let (width, height) = (side(width)?, side(height)?);
        Self::new(width, height).ok_or_else(|| {
            ParseError(match width.min(height) {
                0 => "each side must be at least 1".into(),
                _ => format!("no side may be longer than {}", Self::LONGEST_SIDE),
            })
        })
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_squares_and_oblongs() {
        assert_eq!("50".parse(), Ok(Size::CLASSIC));
        for text in ["80x40", "80X40", "80×40", "80 x 40"] {
            assert_eq!(text.parse().ok(), Size::new(80, 40), "{text}");
        }
    }

    #[test]
    fn refuses_what_is_not_a_size() {
        for text in ["", "0", "5x0", "-3", "x", "5x", "5x5x5", "2.5", "99999999999999999999"] {
            assert!(text.parse::<Size>().is_err(), "{text}");
        }
    }
}
