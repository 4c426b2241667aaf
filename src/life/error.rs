//! The errors of Life and Survival.

use super::{
    LifeRule,
    limits::{LONGEST_SURVIVAL_SIDE, MOST_SURVIVAL_CELLS, MOST_TILES},
};
use crate::{
    behaviour::BehaviourError,
    grid::{ExtraError, Neighbourhood, Position, Size},
    words::{count, with_article},
};

/// Why a world of Life or Survival could not be started, changed or stepped.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LifeError {
    /// The rule counts more neighbours than a cell has.
    #[error("no cell can have {0} neighbours, since the {1} neighbourhood has {cells}", cells = .1.cells())]
    CountTooHigh(u8, Neighbourhood),

    /// The neighbourhood is not among [`Neighbourhood::ALL`].
    #[error("{0} is a neighbourhood for the city only: use moore, von-neumann, cross, diamond or square")]
    TooWide(Neighbourhood),

    /// A rule with birth on 0 neighbours was put on the open plane.
    #[error(
        "{0} has birth on 0 neighbours (B0), which would fill an open plane at once: use a torus or walls"
    )]
    BirthFromNothing(LifeRule),

    /// A board is too large to fill.
    #[error(
        "{size} world is too large to fill: the limit is {tiles} tiles of 64x64 cells, about 45000x45000",
        size = with_article(.0),
        tiles = count(MOST_TILES as u64)
    )]
    TooLarge(Size),

    /// The live cells are spread over more memory than is allowed. The world is left as it was.
    #[error(
        "the pattern is spread over more than the limit of {tiles} tiles of 64x64 cells",
        tiles = count(MOST_TILES as u64)
    )]
    Outgrown,

    /// A cell would lie beyond [`Pattern::FARTHEST`](super::Pattern::FARTHEST). The world is left as it was.
    #[error(
        "the pattern reaches past the end of the plane, {far} cells from the origin",
        far = count(Position::FARTHEST as u64)
    )]
    TooFar,

    /// A pattern is wider or taller than the board.
    #[error("the pattern is {width}x{height} and does not fit {size} world", size = with_article(.board))]
    DoesNotFit {
        /// The pattern's columns.
        width: u64,
        /// The pattern's rows.
        height: u64,
        /// The board's size.
        board: Size,
    },

    /// A cell lies outside the board.
    #[error("there is no cell at {0} in {size} world", size = with_article(.1))]
    NoSuchCell(Position, Size),

    /// Survival's rectangle is, or would grow, past [`SurvivalSettings::MOST_CELLS`](super::SurvivalSettings::MOST_CELLS).
    #[error(
        "{width}x{1} world is too large for Survival: the limit is {cells} cells (10000x10000), and {side} on a side",
        width = with_article(.0),
        cells = count(MOST_SURVIVAL_CELLS),
        side = count(LONGEST_SURVIVAL_SIDE)
    )]
    SurvivalTooLarge(u64, u64),

    /// There are more founders than cells.
    #[error("{0} founders do not fit {size} world, which has {cells} cells", size = with_article(.1), cells = .1.area())]
    TooManyFounders(u64, Size),

    /// HashLife was asked for, but cannot run this rule in this world, which are given in words.
    #[error("HashLife runs only rules of two states and radius 1 on the open plane, and not {0}")]
    NotForHashLife(String),

    /// A rule does not go with a world, a neighbourhood or a state.
    #[error("{0}")]
    Unsuited(String),

    /// The cells are too many, or too far apart, for anything but HashLife's tree.
    #[error(
        "the pattern is too vast, or too far out, for this: only HashLife can run it, and only macrocell (.mc) can hold it"
    )]
    Vast,

    /// HashLife's next leap would go past what 64 bits can count. The world is left as it was.
    #[error("the pattern would have more than 2^64 cells, or reach further than 2^60 from the origin")]
    Uncountable,

    /// One step of HashLife needs more than its budget, of so many megabytes. The world is left as it was.
    #[error("one step needs more than HashLife's {0} MB of memory")]
    OutOfMemory(u32),

    /// The behaviours asked for were refused, or one of them failed.
    #[error(transparent)]
    Behaviour(#[from] BehaviourError),

    /// The snapshot holds state that this world has no place for.
    #[error(transparent)]
    Extra(#[from] ExtraError),

    /// The systems of a schedule have no single order.
    #[error("the step's systems have no single order; use .before(), .after() or .chain(): {0}")]
    Unordered(String),
}
