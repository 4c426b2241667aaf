//! [`Life`] and [`Survival`]: a board in a `World` of its own, run without an app.

use std::marker::PhantomData;

use bevy::{app::Plugins, prelude::*};

use super::{
    Board, BoardSnapshot, CellEntities, Fate, LifeBoard, LifeError, LifePlugin, SurvivalBoard, mirror_board,
    restore_board, set_board_behaviours, snapshot_board, start_board,
    step::{are_cells_read, has_user_systems},
    step_board,
};
use crate::{
    behaviour::{BehaviourRegistry, Choice, Extensions, take_measure},
    grid::world_with,
};

/// Life in a world of its own, stepped by plain calls.
///
/// ```
/// use neighbours::{formats::library_pattern, prelude::*};
///
/// let settings = library_pattern("r-pentomino").ok_or("no such pattern")?.life_settings()?;
/// let mut life = Life::set_up(&settings)?;
/// life.run(1103)?;
/// assert_eq!(life.board().population(), 116);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub type Life = Automaton<LifeBoard>;

/// Survival in a world of its own, stepped by plain calls.
///
/// ```
/// use neighbours::prelude::*;
///
/// let mut survival = Survival::set_up(&SurvivalSettings::classic(7))?;
/// survival.run(10_000)?;
/// let toll = survival.board().toll();
/// assert_eq!(survival.board().population(), 1250 + toll.births - toll.lonely - toll.crowded);
/// # Ok::<(), LifeError>(())
/// ```
pub type Survival = Automaton<SurvivalBoard>;

/// [`Life`] or [`Survival`]. It runs the same systems as the window.
pub struct Automaton<B: Board> {
    world: World,
    board: PhantomData<B>,
}

impl Life {
    /// The board's fate, unless a user's system may yet change it.
    pub(crate) fn fate(&self) -> Option<Fate> {
        self.board().fate().filter(|_| !self.has_user_systems())
    }
}

impl<B: Board> Automaton<B> {
    /// Starts a board. Its cells have no entities, since there is no system to read them.
    pub fn set_up(settings: &B::Settings) -> Result<Self, LifeError> {
        Self::with_plugins(
            |app: &mut App| app.world_mut().resource_mut::<CellEntities<B>>().limit = 0,
            settings,
        )
    }

    /// Starts a board with cell entities, and plugins of your own added after [`LifePlugin`].
    /// Only the board's schedule runs, not `Startup` or `Update`.
    pub fn with_plugins<Marker>(
        plugins: impl Plugins<Marker>,
        settings: &B::Settings,
    ) -> Result<Self, LifeError> {
        Ok(Self::holding(plugins, B::new(settings)?))
    }

    pub(crate) fn holding<Marker>(plugins: impl Plugins<Marker>, board: B) -> Self {
        let mut world = world_with((LifePlugin, plugins));
        start_board(&mut world, board);
        Self { world, board: PhantomData }
    }

    /// Starts a board for the program itself. Its cells have entities only if a user's system could read them.
    pub(crate) fn extended(extensions: &Extensions, board: B, choices: &[Choice]) -> Result<Self, LifeError> {
        let mut world = world_with((LifePlugin, extensions.clone()));
        if choices.is_empty() && !are_cells_read::<B>(&world) {
            world.resource_mut::<CellEntities<B>>().limit = 0;
        }
        start_board(&mut world, board);
        set_board_behaviours::<B>(&mut world, choices)?;
        Ok(Self { world, board: PhantomData })
    }

    /// As [`extended`](Self::extended), going on from `snapshot` with the behaviours that `flags` change.
    pub(crate) fn resumed(
        extensions: &Extensions,
        snapshot: &BoardSnapshot<B>,
        flags: &[Choice],
    ) -> Result<Self, LifeError> {
        let mut automaton = Self::extended(extensions, B::default(), &[])?;
        if !flags.is_empty() {
            automaton.world.resource_mut::<CellEntities<B>>().allow_some();
        }
        automaton.restore(snapshot)?;
        automaton.set_behaviours(&Choice::amended(&snapshot.behaviours, flags))?;
        Ok(automaton)
    }

    /// Makes `choices` the behaviours that are on. Those that stay on keep their state.
    pub fn set_behaviours(&mut self, choices: &[Choice]) -> Result<(), LifeError> {
        set_board_behaviours::<B>(&mut self.world, choices)
    }

    /// Takes a snapshot.
    pub fn snapshot(&mut self) -> BoardSnapshot<B> {
        snapshot_board(&mut self.world)
    }

    /// Goes back, or forward, to a snapshot.
    pub fn restore(&mut self, snapshot: &BoardSnapshot<B>) -> Result<(), LifeError> {
        restore_board(&mut self.world, snapshot)
    }

    /// Takes the registered measure called `name`. `None` if there is nothing to measure.
    pub fn measure(&mut self, name: &str) -> Result<Option<f64>, LifeError> {
        let index = self.world.resource::<BehaviourRegistry<B::Step>>().catalogue.measure(name)?;
        Ok(take_measure::<B::Step>(&mut self.world, index)?)
    }

    /// Whether a step runs systems of a user's, so that the board alone does not tell its future.
    pub(crate) fn has_user_systems(&self) -> bool {
        has_user_systems::<B>(&self.world)
    }

    /// Makes one step.
    pub fn step(&mut self) -> Result<(), LifeError> {
        self.run(1)
    }

    /// Makes `steps` steps. With no cell entities, those that only repeat earlier ones cost nothing.
    pub fn run(&mut self, steps: u64) -> Result<(), LifeError> {
        step_board::<B>(&mut self.world, steps)
    }

    /// Lets `change` do anything to the board, then brings the cell entities up to date.
    pub fn edit<T>(&mut self, change: impl FnOnce(&mut B) -> T) -> T {
        let result = change(&mut self.world.resource_mut::<B>());
        mirror_board::<B>(&mut self.world);
        result
    }

    /// The board as it stands.
    pub fn board(&self) -> &B {
        self.world.resource()
    }

    /// The world that holds the board and its cell entities.
    pub fn world(&self) -> &World {
        &self.world
    }

    pub(crate) fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }
}
