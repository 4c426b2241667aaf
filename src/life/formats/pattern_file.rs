//! A Life pattern as a file gives it, in whichever format, and the world that it asks for.

use std::sync::Arc;

use bevy::math::I64Vec2;

use super::{LifeWorld, birth_from_nothing::Convention};
use crate::{
    grid::{CellRect, Edges, Neighbourhood, Size},
    life::{
        CellRule, CellSet, EngineChoice, LifeError, LifeSettings, Pattern, RuleText, Space, Surface,
        engines::Engine, hash::Quadtree, rule_words::split_words,
    },
    text::{FormatError, read::quoted},
    words::count,
};

/// A Life pattern read from text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PatternFile {
    /// The live cells, at the position that the file gives, or else from (0, 0). Under a B0 rule a file may
    /// draw the dead ones instead, which [`life_settings`](Self::life_settings) allows for. They are left
    /// out if they are a vast pattern of a macrocell file, which only `life_settings` gives.
    pub cells: Pattern,
    /// The name that the file gives.
    pub name: Option<String>,
    /// What the reader had to decide, for the user to be told.
    pub notes: Vec<String>,
    /// The rule as written, and its line. It is judged later, since a flag may replace it.
    pub(super) rule: Option<(Option<usize>, String)>,
    /// The columns and rows that the file spells out, dead ones included, unless it gives a position.
    pub(super) frame: Option<I64Vec2>,
    pub(super) generation: u64,
    /// Whether the cells that are drawn are alive whatever the rule.
    pub(super) has_true_cells: bool,
    /// The cells of a macrocell file, as it has them.
    pub(in crate::life) tree: Option<Arc<Quadtree>>,
}

/// The command-line flags that override what the file says.
#[derive(Clone, Copy, Default)]
pub(crate) struct Overrides {
    pub(crate) rule: Option<CellRule>,
    pub(crate) neighbourhood: Option<Neighbourhood>,
    pub(crate) edges: Option<Edges>,
    pub(crate) size: Option<Size>,
    pub(crate) surface: Option<Surface>,
}

impl Overrides {
    /// The file's `written` world with these flags applied. A size alone turns an open world into a torus.
    pub(crate) fn space(&self, written: Space) -> Space {
        let implied =
            if written == Space::Open && self.size.is_some() { Edges::Torus } else { written.edges() };
        let surface = self.surface.or(written.surface().filter(|_| self.edges.is_none()));
        let size = self.size.or(written.stated_size()).unwrap_or(Size::CLASSIC);
        Space::shaped(self.edges.unwrap_or(implied), size, surface)
    }
}

impl PatternFile {
    /// A file before any of it is read.
    pub(super) fn blank() -> Self {
        Self {
            cells: Pattern::default(),
            name: None,
            notes: Vec::new(),
            rule: None,
            frame: Some(I64Vec2::ZERO),
            generation: 0,
            has_true_cells: false,
            tree: None,
        }
    }

    /// The file that would hold `world`, less its generation.
    pub(crate) fn of_world(world: &LifeWorld) -> Result<Self, LifeError> {
        let cells = world.cells.clone().into_pattern()?;
        let (cells, rule) = (cells.shifted(-world.middle())?, Some((None, world.spelling())));
        Ok(Self { cells, rule, frame: None, has_true_cells: true, ..Self::blank() })
    }

    /// Whether its cells were left as a tree.
    pub(crate) fn is_vast(&self) -> bool {
        self.cells.is_empty() && self.tree.as_ref().is_some_and(|tree| tree.population() > 0)
    }

    /// Fills in the cells of a macrocell file that were left as a tree, unless they are vast.
    pub(crate) fn expand(&mut self) -> Result<(), FormatError> {
        if let Some(tree) = self.tree.take().filter(|_| self.cells.is_empty()) {
            self.cells = CellSet::Tree(tree).into_pattern().map_err(FormatError::whole)?;
        }
        Ok(())
    }

    /// The world that the file describes: Conway's rule on the open plane, where it names no other.
    pub fn life_settings(&self) -> Result<LifeSettings, FormatError> {
        self.clone().into_life_settings(&Overrides::default()).map(|(settings, _)| settings)
    }

    /// The world, and all that the user should be told about it.
    pub(crate) fn into_life_settings(
        mut self,
        flags: &Overrides,
    ) -> Result<(LifeSettings, Vec<String>), FormatError> {
        let rule = flags.rule.map_or_else(|| self.rule_on(flags.neighbourhood), Ok)?;
        let is_all_given = flags.edges.is_some_and(|edges| edges == Edges::Open || flags.size.is_some());
        let written = if is_all_given { self.space().unwrap_or_default() } else { self.space()? };
        let space = flags.space(written);
        Engine::check(rule, space).map_err(|error| self.at_rule(error))?;
        let suits_hashing = self.tree.is_some();
        if space != Space::Open {
            self.expand()?;
        }

        if self.generation > 0 {
            self.notes
                .push(format!("it is at generation {}, which is step 0 of this run", count(self.generation)));
        }
        let start = match space.size() {
            Some(size) => self.live_cells_on(size, space.edges(), Some(size) != written.size())?,
            None if space == Space::Open => std::mem::take(&mut self.cells),
            None => self
                .cells
                .shifted(space.middle() - self.frame.unwrap_or_default() / 2)
                .map_err(FormatError::whole)?,
        };
        self.notes.extend(flags.rule.and_then(|rule| start.note_on_states_lost(rule)));
        let settings = LifeSettings {
            edges: space.edges(),
            size: space.stated_size().unwrap_or(Size::CLASSIC),
            surface: space.surface(),
            generation: self.generation,
            tree: self.tree.take().filter(|_| start.is_empty()),
            suits_hashing,
            engine: if suits_hashing { EngineChoice::Auto } else { EngineChoice::Tiles },
            ..LifeSettings::open(start).under(rule)
        };
        settings.check().map_err(FormatError::whole)?;
        Ok((settings, self.notes))
    }

    /// The rule and world as the file writes them, if it does.
    pub(crate) fn rule_text(&self) -> Option<&str> {
        self.rule.as_ref().map(|(_, text)| text.as_str())
    }

    pub(crate) fn rule_on(&self, neighbourhood: Option<Neighbourhood>) -> Result<CellRule, FormatError> {
        let written = RuleText::without_space(self.rule_text().unwrap_or("Life"))
            .map_err(|error| self.at_rule(error))?;
        written.on(neighbourhood).map_err(|error| self.at_rule(error))
    }

    pub(crate) fn space(&self) -> Result<Space, FormatError> {
        let written = RuleText::space_in(self.rule_text().unwrap_or_default());
        written.map(Option::unwrap_or_default).map_err(|error| self.at_rule(error))
    }

    fn at_rule(&self, cause: impl ToString) -> FormatError {
        match &self.rule {
            Some((Some(line), _)) => FormatError::at(*line, cause),
            _ => FormatError::whole(cause),
        }
    }

    /// The cells that are alive on a board of `size`. The file's own rule says what its cells mean,
    /// whichever rule is then run.
    pub(crate) fn live_cells_on(
        &mut self,
        size: Size,
        edges: Edges,
        may_move: bool,
    ) -> Result<Pattern, FormatError> {
        let drawn = self.place_on(size, may_move)?;
        let convention = match (self.rule_on(None), self.rule_text()) {
            (Ok(rule), Some(spelling)) if !self.has_true_cells => Convention::of(rule, spelling),
            _ => Convention::TRUE_CELLS,
        };
        self.notes
            .extend(convention.notes(self.generation.into(), Space::new(edges, size)).map(String::from));
        if convention.is_inverted_at(self.generation.into()) {
            drawn.inverted_on(size).map_err(FormatError::whole)
        } else {
            Ok(drawn)
        }
    }

    /// The cells as drawn, on a board of `size`. A file's (0, 0) is the board's middle, not its top left.
    /// Cells whose stated position is off the board are centred if `may_move`, and otherwise refused.
    fn place_on(&mut self, size: Size, may_move: bool) -> Result<Pattern, FormatError> {
        let (board, bounds) = (CellRect::from(size), self.cells.bounds());
        let shift = board.extent() / 2 - self.frame.unwrap_or_default() / 2;
        if board.covers(&CellRect::at(bounds.top_left() + shift, bounds.extent())) {
            return self.cells.shifted(shift).map_err(FormatError::whole);
        }
        let centred = self.cells.centred_in(size).map_err(FormatError::whole)?;
        if self.frame.is_none() {
            let (width, height, corner) = (bounds.width(), bounds.height(), bounds.top_left());
            let misfit = LifeError::DoesNotFit { width, height, board: size };
            let misfit = format!("{misfit} at its position, {},{}", corner.x, corner.y);
            if !may_move {
                return Err(FormatError::whole(misfit));
            }
            self.notes.push(format!("{misfit}, so it was centred"));
        }
        Ok(centred)
    }

    /// Takes the rule that `line` gives, less any words after it.
    pub(super) fn set_rule(&mut self, line: usize, text: &str) {
        let (rule, words) = split_words(text);
        if !words.is_empty() {
            self.notes.push(format!("line {line}: the rule is {rule}, and the words after it were skipped"));
        }
        self.rule = Some((Some(line), rule.into()));
    }

    /// Brings to life the `length` cells from `start` rightwards, which `line` spells.
    pub(super) fn add_run(&mut self, line: usize, start: I64Vec2, length: i64) -> Result<(), FormatError> {
        self.cells.add_run(start, length).map_err(|error| FormatError::at(line, error))
    }

    /// Adds one row of `.` and `O` or `*`.
    pub(super) fn add_row(&mut self, line: usize, start: I64Vec2, row: &str) -> Result<(), FormatError> {
        if let Some((column, stranger)) = (1..).zip(row.chars()).find(|&(_, letter)| !".Oo*".contains(letter))
        {
            let stranger = quoted(stranger);
            return Err(FormatError::at(
                line,
                format!(
                    "{stranger} in column {column} is not a cell: use . for a dead one, and O or * for a live one"
                ),
            ));
        }
        let mut x = 0;
        for run in row.split('.') {
            if !run.is_empty() {
                self.add_run(line, start + I64Vec2::new(x, 0), run.len() as i64)?;
            }
            x += run.len() as i64 + 1;
        }
        Ok(())
    }
}

/// Two signed whole numbers, with a comma or blanks between them.
pub(super) fn read_pair(line: usize, text: &str) -> Result<I64Vec2, FormatError> {
    let mut numbers =
        text.split([',', ' ', '\t']).filter(|number| !number.is_empty()).map(str::parse::<i128>);
    match (numbers.next(), numbers.next(), numbers.next()) {
        (Some(Ok(x)), Some(Ok(y)), None) => match (i32::try_from(x), i32::try_from(y)) {
            (Ok(x), Ok(y)) => Ok(I64Vec2::new(x.into(), y.into())),
            _ => Err(FormatError::at(line, LifeError::TooFar)),
        },
        _ => Err(FormatError::at(line, "expected a position: two whole numbers, x and y")),
    }
}
