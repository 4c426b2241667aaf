//! The kinds of border that a board can have: joined, walled or open.

use std::{fmt, str::FromStr};

use super::ParseError;

/// What lies beyond the border of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Edges {
    /// Opposite edges are joined.
    Torus,
    /// Nothing lives beyond the border.
    Walls,
    /// There is no border.
    Open,
}

impl Edges {
    /// The spelling on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Torus => "torus",
            Self::Walls => "walls",
            Self::Open => "open",
        }
    }
}

impl FromStr for Edges {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        [Self::Torus, Self::Walls, Self::Open]
            .into_iter()
            .find(|edges| edges.name().eq_ignore_ascii_case(text.trim()))
            .ok_or_else(|| ParseError("edges are torus, walls or (for Life and Survival) open".into()))
    }
}

impl fmt::Display for Edges {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
