//! The shape of a world: a torus, a walled board, the open plane or a stranger surface.

use std::fmt;

use bevy::math::{I64Vec2, IVec2};

use super::{LifeError, Pattern, Surface};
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
    /// One that has no end one way has a square for its size.
    Surface(Size, Surface),
}

impl Space {
    pub(crate) const fn new(edges: Edges, size: Size) -> Self {
        match edges {
            Edges::Open => Self::Open,
            Edges::Torus => Self::Torus(size),
            Edges::Walls => Self::Walls(size),
        }
    }

    /// `surface`, if it has these `edges`, or else the plain world that has them.
    pub(crate) fn shaped(edges: Edges, size: Size, surface: Option<Surface>) -> Self {
        let Some(surface) = surface.filter(|it| it.edges() == edges) else { return Self::new(edges, size) };
        let side = surface.endless_axis().map(|endless| [size.height(), size.width()][endless]);
        Self::Surface(side.and_then(|side| Size::new(side, side)).unwrap_or(size), surface)
    }

    pub(crate) const fn surface(self) -> Option<Surface> {
        if let Self::Surface(_, surface) = self { Some(surface) } else { None }
    }

    /// The size that it was made from, even if it has no end one way.
    pub(crate) const fn stated_size(self) -> Option<Size> {
        if let Self::Surface(size, _) = self { Some(size) } else { self.size() }
    }

    /// The cell that files count from.
    pub(crate) fn middle(self) -> I64Vec2 {
        self.extent().middle()
    }

    pub(crate) const fn edges(self) -> Edges {
        match self {
            Self::Open => Edges::Open,
            Self::Torus(_) => Edges::Torus,
            Self::Walls(_) => Edges::Walls,
            Self::Surface(_, surface) => surface.edges(),
        }
    }

    pub(crate) const fn size(self) -> Option<Size> {
        match self {
            Self::Open | Self::Surface(_, Surface::Tube { .. } | Surface::Strip { .. }) => None,
            Self::Torus(size) | Self::Walls(size) | Self::Surface(size, _) => Some(size),
        }
    }

    /// Every cell there is.
    pub(crate) fn extent(self) -> CellRect {
        let board = self.stated_size().map_or_else(CellRect::plane, CellRect::from);
        match self.surface().and_then(Surface::endless_axis) {
            Some(0) => CellRect { rows: board.rows, ..CellRect::plane() },
            Some(_) => CellRect { columns: board.columns, ..CellRect::plane() },
            None => board,
        }
    }

    /// The cell that `position` stands for: itself, or the one across the edge of a torus.
    pub(crate) fn resolve(self, position: Position) -> Result<Position, LifeError> {
        match self {
            _ if self.extent().contains(position) => Ok(position),
            Self::Torus(size) => Ok(size.wrap(position)),
            Self::Walls(size) => Err(LifeError::NoSuchCell(position, size)),
            Self::Open => Err(LifeError::TooFar),
            Self::Surface(size, surface) => {
                let cell = surface.across_edge(size, position).filter(|&cell| self.extent().contains(cell));
                cell.ok_or(LifeError::NoSuchCell(position, size))
            }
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
        let Some(board) = self.size() else {
            let misfit = |_| LifeError::Unsuited(format!("the pattern does not lie wholly {self}"));
            return Err(self.surface().map_or(LifeError::TooFar, misfit));
        };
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
            Self::Surface(size, it) if self.size().is_none() => {
                write!(f, "on a {} {} across", it.name(), size.width())
            }
            Self::Surface(size, it) => write!(f, "on {} {}", with_article(size), it.name()),
        }
    }
}
