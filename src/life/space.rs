//! The shape of a world: a torus, a walled board or the open plane.

use std::fmt;

use bevy::math::{I64Vec2, IVec2};

use super::{LifeError, Pattern};
use crate::{
    grid::{CellRect, Edges, Position, Size},
    words::with_article,
};

/// Edges, with the size that goes with them. A board's top left cell is (0, 0).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Space {
    #[default]
    Open,
    Torus(Size),
    Walls(Size),
}

impl Space {
    pub(crate) const fn new(edges: Edges, size: Size) -> Self {
        match edges {
            Edges::Open => Self::Open,
            Edges::Torus => Self::Torus(size),
            Edges::Walls => Self::Walls(size),
        }
    }

    pub(crate) const fn edges(self) -> Edges {
        match self {
            Self::Open => Edges::Open,
            Self::Torus(_) => Edges::Torus,
            Self::Walls(_) => Edges::Walls,
        }
    }

    pub(crate) const fn size(self) -> Option<Size> {
        match self {
            Self::Open => None,
            Self::Torus(size) | Self::Walls(size) => Some(size),
        }
    }

    /// Every cell there is.
    pub(crate) fn extent(self) -> CellRect {
        self.size().map_or_else(CellRect::plane, CellRect::from)
    }

    /// The cell that `position` stands for: itself, or the one across the edge of a torus.
    pub(crate) fn resolve(self, position: Position) -> Result<Position, LifeError> {
        match self {
            _ if self.extent().contains(position) => Ok(position),
            Self::Torus(size) => Ok(size.wrap(position)),
            Self::Walls(size) => Err(LifeError::NoSuchCell(position, size)),
            Self::Open => Err(LifeError::TooFar),
        }
    }

    pub(crate) fn beside(self, cell: Position, offset: IVec2) -> Option<Position> {
        self.resolve(cell.offset(offset)).ok()
    }

    /// `pattern` as it lands on the board: wrapped on a torus, and otherwise whole or not at all.
    pub(crate) fn receive(self, pattern: &Pattern) -> Result<Pattern, LifeError> {
        let (bounds, board) = (pattern.bounds(), self.extent());
        if !matches!(self, Self::Torus(_)) || bounds.extent().cmpgt(board.extent()).any() {
            return self.check_holds(pattern).map(|()| pattern.clone());
        }
        let first_lap = bounds.top_left().div_euclid(board.extent());
        [(0, 0), (1, 0), (0, 1), (1, 1)].into_iter().try_fold(Pattern::default(), |landed, lap| {
            let corner = (first_lap + I64Vec2::from(lap)) * board.extent();
            Ok(landed.union(&pattern.within(&CellRect::at(corner, board.extent())).shifted(-corner)?))
        })
    }

    /// Whether every cell of `pattern` is on the board.
    pub(crate) fn check_holds(self, pattern: &Pattern) -> Result<(), LifeError> {
        let (bounds, extent) = (pattern.bounds(), self.extent());
        if extent.covers(&bounds) {
            return Ok(());
        }
        let Some(board) = self.size() else { return Err(LifeError::TooFar) };
        let stray = || pattern.cells().find(|&cell| !extent.contains(cell));
        match bounds.extent().cmple(extent.extent()).all().then(stray).flatten() {
            Some(stray) => Err(LifeError::NoSuchCell(stray, board)),
            None => Err(LifeError::DoesNotFit { width: bounds.width(), height: bounds.height(), board }),
        }
    }
}

/// The world as words in a sentence, such as "on a 50x50 torus".
impl fmt::Display for Space {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Open => f.write_str("on the open plane"),
            Self::Torus(size) => write!(f, "on {} torus", with_article(size)),
            Self::Walls(size) => write!(f, "within {size} walls"),
        }
    }
}
