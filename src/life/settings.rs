//! The settings that a world of Life starts from.

use std::{borrow::Cow, sync::Arc};

use super::{
    CellRule, CellSet, EngineChoice, LifeError, LifeRule, Pattern, Space, Surface,
    engine::check_fillable,
    engines::Engine,
    families::gallery::Showpiece,
    hash::{HashEngine, Quadtree},
    soup::soup,
};
use crate::grid::{Clock, Edges, ParseError, Share, Size};

/// All that decides how a world of Life starts and runs.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LifeSettings {
    /// Birth, survival and the neighbourhood.
    pub rule: LifeRule,
    /// A torus, walls or the open plane.
    pub edges: Edges,
    /// The size of the board, whose top left cell is (0, 0). On the open plane, that of the soup.
    pub size: Size,
    /// The share of cells that start alive, chosen at random.
    pub fill: Share,
    /// The cells to start from, where they lie. It takes the place of `fill`.
    pub start: Option<Pattern>,
    /// The seed of the soup.
    pub seed: u64,
    /// A rule of any family. It takes the place of `rule`.
    pub cell_rule: Option<CellRule>,
    /// Which engine runs it. That is the tiles, unless it is from a macrocell file.
    pub engine: EngineChoice,
    /// HashLife's budget of memory.
    pub megabytes: u32,
    /// How the edges are joined, if not plainly. It holds only while `edges` are its own.
    pub(crate) surface: Option<Surface>,
    /// The tree of a macrocell file, which takes the place of an empty `start`.
    pub(crate) tree: Option<Arc<Quadtree>>,
    /// Whether to begin on HashLife if the choice is left open.
    pub(crate) suits_hashing: bool,
    /// The generation that the file of `start` says it is at. Steps still count from 0.
    pub(crate) generation: u64,
}

impl Showpiece {
    pub(crate) fn settings(&self, seed: u64) -> Result<LifeSettings, ParseError> {
        let (size, fill) =
            (Size::new(self.soup.0, self.soup.0).unwrap_or(Size::CLASSIC), Share::percent(self.soup.1));
        Ok(LifeSettings { size, fill, ..LifeSettings::classic(seed) }.under(self.rule.parse()?))
    }
}

impl LifeSettings {
    /// Conway's rule on a 50×50 torus that is 35% alive.
    pub fn classic(seed: u64) -> Self {
        Self {
            rule: LifeRule::CONWAY,
            edges: Edges::Torus,
            size: Size::CLASSIC,
            fill: Share::percent(35),
            start: None,
            seed,
            cell_rule: None,
            engine: EngineChoice::Tiles,
            megabytes: HashEngine::USUAL_MEGABYTES,
            surface: None,
            tree: None,
            suits_hashing: false,
            generation: 0,
        }
    }

    /// Conway's rule on the open plane, from `start`.
    pub fn open(start: Pattern) -> Self {
        Self { edges: Edges::Open, start: Some(start), ..Self::classic(0) }
    }

    /// Whether a world can be started on these settings. Nothing is allocated.
    pub fn check(&self) -> Result<(), LifeError> {
        Engine::check(self.any_rule(), self.space())?;
        if self.engine == EngineChoice::Hash {
            HashEngine::check(self.any_rule(), self.space())?;
        }
        match &self.start {
            Some(start) => self.space().check_holds(start),
            None => check_fillable(self.size),
        }
    }

    pub(crate) fn space(&self) -> Space {
        Space::shaped(self.edges, self.size, self.surface)
    }

    /// The rule in force.
    pub(crate) fn any_rule(&self) -> CellRule {
        self.cell_rule.unwrap_or(self.rule.into())
    }

    /// The same under `rule`, which is in the field `rule` if it can be.
    pub(crate) fn under(self, rule: CellRule) -> Self {
        Self {
            rule: rule.counts().unwrap_or_default(),
            cell_rule: rule.as_life_rule().is_none().then_some(rule),
            ..self
        }
    }

    pub(crate) fn vast_start(&self) -> Option<&Arc<Quadtree>> {
        self.tree.as_ref().filter(|_| self.start.as_ref().is_some_and(Pattern::is_empty))
    }

    /// The engine at step 0.
    pub(super) fn first_engine(&self) -> Result<Engine, LifeError> {
        let (rule, space) = (self.any_rule(), self.space());
        let is_hashed = match self.engine {
            EngineChoice::Auto => self.suits_hashing && HashEngine::can_run(rule, space),
            choice => choice == EngineChoice::Hash,
        };
        match (self.vast_start().cloned(), is_hashed) {
            (Some(tree), true) => HashEngine::new(rule, space, tree, self.megabytes).map(Engine::Hash),
            (Some(tree), false) => Engine::new(rule, space, &CellSet::Tree(tree).into_pattern()?),
            (None, true) => {
                let tree = Arc::new(Quadtree::of(&self.first_cells().in_state_one())?);
                HashEngine::new(rule, space, tree, self.megabytes).map(Engine::Hash)
            }
            (None, false) => Engine::new(rule, space, &self.first_cells()),
        }
    }

    /// The cells at step 0. The settings must have passed [`check`](Self::check).
    fn first_cells(&self) -> Cow<'_, Pattern> {
        let random = || Clock::new(self.seed, 0).random("life soup");
        match &self.start {
            Some(start) => Cow::Borrowed(start),
            None => Cow::Owned(soup(self.size, self.fill.part_of(self.size.area()), &mut random())),
        }
    }
}
