//! `Places`: the value of a parameter that is some cells of the board.

use std::{fmt, ops::Deref, str::FromStr};

use bevy::prelude::*;

use crate::grid::{ParseError, Position};

/// Up to 16 cells, such as where the schools are. It reads as a slice, in reading order.
///
/// It is written as columns and rows, both from 0: `3x4`, or `3x4_10x12`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Reflect)]
pub struct Places {
    cells: [Position; Self::MOST],
    count: usize,
}

impl Places {
    pub(crate) const MOST: usize = 16;

    /// One that is given twice counts once.
    pub(crate) fn new(cells: impl IntoIterator<Item = Position>) -> Result<Self, ParseError> {
        let mut given = Vec::from_iter(cells);
        given.sort_unstable();
        given.dedup();
        let mut places = Self { count: given.len(), ..default() };
        let too_many = || ParseError(format!("there may be at most {} places", Self::MOST));
        places.cells.get_mut(..given.len()).ok_or_else(too_many)?.copy_from_slice(&given);
        Ok(places)
    }

    /// Whether `cell` lies in the disc of radius `reach` about any of them. A disc does not go round a torus.
    pub fn reach(&self, cell: Position, reach: u32) -> bool {
        let (reach, square) = (u64::from(reach), |one: i32, other| u64::from(one.abs_diff(other)).pow(2));
        self.iter().any(|place| {
            square(place.x, cell.x).saturating_add(square(place.y, cell.y)) <= reach * (reach + 1)
        })
    }
}

impl Deref for Places {
    type Target = [Position];

    fn deref(&self) -> &[Position] {
        self.cells.get(..self.count).unwrap_or_default()
    }
}

impl FromStr for Places {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let read = |word: &str| {
            let (column, row) = word.split_once(['x', 'X', '×'])?;
            let [column, row] = [column, row].map(|it| it.parse::<i32>().ok().filter(|&it| it >= 0));
            Some(Position::new(column?, row?))
        };
        let words = text.split(['_', ' ']).filter(|word| !word.is_empty());
        let malformed =
            || ParseError(format!("{text:?} is not places: write COLUMNxROW, as in 3x4 or 3x4_10x12"));
        Self::new(words.map(read).collect::<Option<Vec<_>>>().ok_or_else(malformed)?)
    }
}

impl fmt::Display for Places {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.iter().map(|cell| format!("{}x{}", cell.x, cell.y)).collect::<Vec<_>>().join("_"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_order_has_one_spelling_and_a_mistake_is_refused() {
        assert_eq!(" 10X12 3x4_3×4".parse::<Places>().unwrap().to_string(), "3x4_10x12");
        let seventeen: String = (0..17).map(|column| format!("{column}x0_")).collect();
        for (text, cause) in [("3", "COLUMNxROW"), ("-1x2", "COLUMNxROW"), (&seventeen, "at most 16")] {
            assert!(text.parse::<Places>().unwrap_err().0.contains(cause), "{text}");
        }
    }

    #[test]
    fn discs_have_21_and_37_cells() {
        let places: Places = "9x9".parse().unwrap();
        let cells = || (0..400).map(|place| Position::new(place % 20, place / 20));
        assert_eq!([0, 2, 3].map(|reach| cells().filter(|&it| places.reach(it, reach)).count()), [1, 21, 37]);
    }
}
