//! Taking and restoring snapshots of Life and Survival.

use bevy::prelude::*;

use super::{
    Age, Board, CellEntities, LifeError,
    cells::{forget_cells, mirror_cells},
    mirror_board,
    step::start_board_with,
};
use crate::{
    behaviour::{BehaviourRegistry, Choice, Selection, run_arrival_systems},
    grid::{Accepted, Colour, Extras, SnapshotBounds},
};

/// All that the future of a world of Life or Survival depends on: the board, the behaviours that are
/// on and what they keep, and the colours and ages of the cell entities.
#[derive(Clone)]
pub struct BoardSnapshot<B: Board> {
    pub(crate) board: B,
    pub(crate) behaviours: Vec<Choice>,
    /// The cell entities' state in reading order, if the cells had entities.
    pub(crate) cells: Vec<(Colour, Age)>,
    pub(crate) extras: Extras,
}

impl<B: Board> BoardSnapshot<B> {
    /// The board when it was taken.
    pub fn board(&self) -> &B {
        &self.board
    }

    pub(crate) fn accepted_by(&self, world: &World) -> Result<(Selection, Accepted), LifeError> {
        let registry = world.resource::<BehaviourRegistry<B::Step>>();
        let room = SnapshotBounds { cells: self.cells.len() as u64, size: None };
        Ok((registry.catalogue.select_saved(&self.behaviours)?, registry.extras.accept(&self.extras, room)?))
    }
}

/// Takes a snapshot of the world's board, between steps.
pub fn snapshot_board<B: Board>(world: &mut World) -> BoardSnapshot<B> {
    mirror_board::<B>(world);
    let registry = world.resource::<BehaviourRegistry<B::Step>>();
    let cells = world.resource::<CellEntities<B>>().in_reading_order();
    let looks = |&cell| {
        (world.get(cell).copied().unwrap_or(Colour::Green), world.get(cell).copied().unwrap_or_default())
    };
    BoardSnapshot {
        board: world.resource::<B>().clone(),
        behaviours: registry.choices(),
        cells: cells.iter().map(looks).collect(),
        extras: registry.extras.capture(world, &cells),
    }
}

/// Replaces the world's board with the one in `snapshot`, which may come from another world.
/// A refused snapshot leaves the board alone.
pub fn restore_board<B: Board>(world: &mut World, snapshot: &BoardSnapshot<B>) -> Result<(), LifeError> {
    let (selection, extras) = snapshot.accepted_by(world)?;
    let registry = world.resource::<BehaviourRegistry<B::Step>>().extras.clone();
    if selection.on().next().is_some() {
        world.resource_mut::<CellEntities<B>>().allow_some();
    }
    start_board_with(world, snapshot.board.clone(), &selection);
    if selection.on().next().is_some() {
        // Behaviours' set-up may have changed the cells, so the snapshot's board is put back again.
        forget_cells::<B>(world);
        world.insert_resource(snapshot.board.clone());
        mirror_cells::<B>(world);
    }
    let cells = world.resource::<CellEntities<B>>().in_reading_order();
    world.insert_batch(cells.iter().copied().zip(snapshot.cells.iter().copied()));
    registry.restore(world, &cells, &extras);
    run_arrival_systems::<B::Step>(world);
    Ok(world.resource_mut::<BehaviourRegistry<B::Step>>().take_fault()?)
}
