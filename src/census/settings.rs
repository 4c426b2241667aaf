//! The settings of a census, their limits, and how patterns are numbered.

use std::sync::Arc;

use crate::{
    grid::{Edges, Neighbourhood, Position, Size},
    life::{CellRule, LifeError, LifeRule, LifeSettings, Pattern, Space, engines::Engine, objects::Ash},
    model::Opening,
    words::with_article,
};

/// All that decides the results of a census. The default is the classroom exercise.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CensusSettings {
    /// The rule of each task.
    pub rules: Vec<LifeRule>,
    /// A non-totalistic rule in Hensel's notation. It takes the place of the counts in each task.
    pub cell_rule: Option<CellRule>,
    /// The torus that each pattern has to itself.
    pub size: Size,
    /// The step at which patterns are judged.
    pub steps: u64,
    /// The cells along each side of the box, from 1 to [`LARGEST_BOX`](Self::LARGEST_BOX).
    pub box_side: u32,
    /// Whether reports say what each record holder ends as.
    pub(crate) names_objects: bool,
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
        Self {
            rules: rules.into(),
            cell_rule: None,
            size: Size::CLASSIC,
            steps: 100,
            box_side: 4,
            names_objects: false,
        }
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
        if let Some(rule) = self.cell_rule.filter(|rule| !rule.suits_a_census()) {
            let cause = format!("a census takes counts or Hensel's letters, with two states, and not {rule}");
            return Err(LifeError::Unsuited(cause).into());
        }
        for &rule in &self.rules {
            Engine::check(self.in_force(rule).on(Some(rule.neighbourhood()))?, Space::Torus(self.size))?;
        }
        Ok(())
    }

    /// The rule that the task for `counts` runs.
    pub(crate) fn in_force(&self, counts: LifeRule) -> CellRule {
        self.cell_rule.map_or(counts.into(), |rule| rule.cut_to(counts.neighbourhood()))
    }

    /// One task under `rule`.
    pub(crate) fn under(self, rule: CellRule) -> Self {
        Self {
            rules: vec![rule.counts().unwrap_or_default()],
            cell_rule: rule.as_life_rule().is_none().then_some(rule),
            ..self
        }
    }

    /// What pattern `number` ends as on the open plane, if it soon settles there.
    pub(crate) fn ash(&self, counts: LifeRule, number: u32) -> Option<Ash> {
        Ash::of(&self.pattern(number), self.in_force(counts), 6000)
    }

    /// The world in which pattern `number` runs under `rule`.
    ///
    /// A pattern is its number in binary, laid out row by row with the highest digit top left.
    pub fn life_settings(&self, rule: LifeRule, number: u32) -> Result<LifeSettings, CensusError> {
        self.check_pattern(number)?;
        let margin = |side: u32| ((side - self.box_side) / 2) as i32;
        let corner = (margin(self.size.width()), margin(self.size.height())).into();
        let start = self.cells_of(number).map(|cell| cell.offset(corner)).collect();
        Ok(LifeSettings {
            edges: Edges::Torus,
            size: self.size,
            ..LifeSettings::open(start).under(self.in_force(rule))
        })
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
