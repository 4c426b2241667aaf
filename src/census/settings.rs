//! The settings of a census, their limits, and how patterns are numbered.

use std::sync::Arc;

use crate::{
    grid::{Edges, Neighbourhood, Position, Size},
    life::{LifeError, LifeRule, LifeSettings, Pattern, Space, engine::TileEngine},
    model::Opening,
    words::with_article,
};

/// All that decides the results of a census. The default is the classroom exercise.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CensusSettings {
    /// The rule of each task.
    pub rules: Vec<LifeRule>,
    /// The torus that each pattern has to itself.
    pub size: Size,
    /// The step at which patterns are judged.
    pub steps: u64,
    /// The cells along each side of the box, from 1 to [`LARGEST_BOX`](Self::LARGEST_BOX).
    pub box_side: u32,
}

/// Why a census could not be taken.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CensusError {
    /// The box has no cells, or too many.
    #[error("a box is from 1 to {most} cells on a side, not {0}", most = CensusSettings::LARGEST_BOX)]
    NoSuchBox(u32),

    /// The box is wider or taller than the torus.
    #[error("a {0}x{0} box does not fit {size} torus", size = with_article(.1))]
    BoxOverhangs(u32, Size),

    /// There is no task.
    #[error("a census needs at least one rule")]
    NoRule,

    /// The number has more binary digits than the box has cells.
    #[error("there is no pattern {0} in a {1}x{1} box")]
    NoSuchPattern(u32, u32),

    /// A world was past one of Life's limits.
    #[error(transparent)]
    Life(#[from] LifeError),

    /// It was stopped before its end.
    #[error("the census was cancelled")]
    Cancelled,
}

impl Default for CensusSettings {
    fn default() -> Self {
        let rules = Self::EXERCISE.map(|neighbourhood| LifeRule::CONWAY.cut_to(neighbourhood));
        Self { rules: rules.into(), size: Size::CLASSIC, steps: 100, box_side: 4 }
    }
}

impl CensusSettings {
    /// The side of the largest box, which holds 33,554,432 patterns.
    pub const LARGEST_BOX: u32 = 5;

    pub(crate) const EXERCISE: [Neighbourhood; 3] =
        [Neighbourhood::Moore, Neighbourhood::VonNeumann, Neighbourhood::Cross];

    /// Whether a census can be taken on these settings. Nothing is allocated.
    pub fn check(&self) -> Result<(), CensusError> {
        if !(1..=Self::LARGEST_BOX).contains(&self.box_side) {
            return Err(CensusError::NoSuchBox(self.box_side));
        }
        if self.box_side > self.size.width().min(self.size.height()) {
            return Err(CensusError::BoxOverhangs(self.box_side, self.size));
        }
        self.rules.first().ok_or(CensusError::NoRule)?;
        Ok(self.rules.iter().try_for_each(|&rule| TileEngine::check(rule, Space::Torus(self.size)))?)
    }

    /// The world in which pattern `number` runs under `rule`.
    ///
    /// A pattern is its number in binary, laid out row by row with the highest digit top left.
    pub fn life_settings(&self, rule: LifeRule, number: u32) -> Result<LifeSettings, CensusError> {
        self.check_pattern(number)?;
        let margin = |side: u32| ((side - self.box_side) / 2) as i32;
        let corner = (margin(self.size.width()), margin(self.size.height())).into();
        let start = self.cells_of(number).map(|cell| cell.offset(corner)).collect();
        Ok(LifeSettings { rule, edges: Edges::Torus, size: self.size, ..LifeSettings::open(start) })
    }

    pub(super) fn check_pattern(&self, number: u32) -> Result<(), CensusError> {
        self.check()?;
        (number < self.patterns()).then_some(()).ok_or(CensusError::NoSuchPattern(number, self.box_side))
    }

    /// The rule of the widest neighbourhood. Its birth and survival counts include all the others'.
    pub(crate) fn widest_rule(&self) -> LifeRule {
        // `max_by_key` takes the last of equals, so the rules are reversed to get the first.
        self.rules.iter().rev().max_by_key(|rule| rule.neighbourhood().cells()).copied().unwrap_or_default()
    }

    pub(crate) const fn patterns(&self) -> u32 {
        1 << self.box_side.pow(2)
    }

    /// The digit of a pattern's number that stands for a cell of the box.
    pub(crate) const fn bit_of(&self, cell: Position) -> u32 {
        self.patterns() >> (1 + cell.y as u32 * self.box_side + cell.x as u32)
    }

    pub(crate) fn box_size(&self) -> Size {
        Size::new(self.box_side, self.box_side).unwrap_or(Size::CLASSIC)
    }

    pub(crate) fn cells_of(&self, number: u32) -> impl Iterator<Item = Position> {
        self.box_size().positions().filter(move |&cell| number & self.bit_of(cell) != 0)
    }

    pub(crate) fn pattern(&self, number: u32) -> Pattern {
        self.cells_of(number).collect()
    }
}

impl From<CensusSettings> for Opening {
    fn from(settings: CensusSettings) -> Self {
        Self::Own("census", Arc::new(settings))
    }
}
