use std::marker::PhantomData;

use bevy::{app::Plugins, prelude::*};

use super::{
    Board, CellEntities, LifeBoard, LifeError, LifePlugin, SurvivalBoard, mirror_board, start_board,
    step_board,
};
use crate::grid::world_with;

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

    /// Makes one step.
    pub fn step(&mut self) -> Result<(), LifeError> {
        self.run(1)
    }

    /// Makes `steps` steps. With no cell entities, those that only repeat earlier ones cost nothing.
    pub fn run(&mut self, steps: u64) -> Result<(), LifeError> {
        // An app clears its trackers every frame. Without that the record of despawns grows for ever.
        let batch = if self.world.resource::<CellEntities<B>>().limit > 0 { 1 } else { steps.max(1) };
        (0..steps / batch).try_for_each(|_| {
            self.world.clear_trackers();
            step_board::<B>(&mut self.world, batch)
        })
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
