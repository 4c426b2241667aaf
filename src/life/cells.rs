//! Live cells as entities, which follow the board.

use std::marker::PhantomData;

use bevy::{ecs::change_detection::Tick, platform::collections::HashMap, prelude::*};

use super::{Board, Pattern};
use crate::grid::{Colour, Position};

/// Marks a live cell of the [`LifeBoard`](super::LifeBoard).
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct LifeCell;

/// Marks a live cell of the [`SurvivalBoard`](super::SurvivalBoard).
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct SurvivalCell;

/// How many steps a cell's entity has lived through. A newborn's is 0.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Age(pub u64);

/// 1 for a live cell. Under a [`CellRule`](super::CellRule) of more states, a dying cell keeps its entity, and this counts up.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct CellState(pub u8);

/// The entities that stand for the live cells of a board.
///
/// Each has the board's marker, a [`Position`], a [`Colour`], an [`Age`] and a [`CellState`]. It lasts as long as its
/// cell, so components of your own do too. Despawning or moving it does nothing to the board.
#[derive(Resource)]
pub struct CellEntities<B: Board> {
    /// While more cells than this are alive, none has an entity. The default is 50,000.
    ///
    /// Entities cost far more than the rule does. Set this to 0 if nothing reads them.
    pub limit: u64,
    by_cell: HashMap<Position, Entity>,
    mirrored: Pattern,
    mirrored_at: Tick,
    step: u64,
    board: PhantomData<B>,
}

impl<B: Board> Default for CellEntities<B> {
    fn default() -> Self {
        Self {
            limit: Self::USUAL_LIMIT,
            by_cell: default(),
            mirrored: default(),
            mirrored_at: default(),
            step: 0,
            board: PhantomData,
        }
    }
}

impl<B: Board> CellEntities<B> {
    pub(crate) const USUAL_LIMIT: u64 = 50_000;

    /// The entity of the live cell at `cell`.
    pub fn at(&self, cell: Position) -> Option<Entity> {
        self.by_cell.get(&cell).copied()
    }

    /// Restores the usual limit if cell entities were switched off.
    pub(crate) fn allow_some(&mut self) {
        self.limit = if self.limit == 0 { Self::USUAL_LIMIT } else { self.limit };
    }

    pub(super) fn in_reading_order(&self) -> Vec<Entity> {
        self.mirrored.cells().filter_map(|cell| self.at(cell)).collect()
    }
}

pub(crate) fn forget_cells<B: Board>(world: &mut World) {
    let mut entities = world.resource_mut::<CellEntities<B>>();
    let gone = std::mem::take(&mut entities.by_cell);
    entities.mirrored = default();
    for entity in gone.into_values() {
        let _ = world.try_despawn(entity);
    }
}

/// Updates the cell entities, unless the board has not changed since they were last updated.
pub(super) fn mirror_if_changed<B: Board>(world: &mut World) {
    let (then, now) = (world.resource::<CellEntities<B>>().mirrored_at, world.change_tick());
    if world.resource_ref::<B>().last_changed().is_newer_than(then, now) {
        mirror_cells::<B>(world);
    }
}

pub(super) fn mirror_cells<B: Board>(world: &mut World) {
    let now = world.increment_change_tick();
    world.resource_mut::<CellEntities<B>>().mirrored_at = now;
    let (board, entities) = (world.resource::<B>(), world.resource::<CellEntities<B>>());
    if board.live_count() > entities.limit {
        if !entities.by_cell.is_empty() {
            forget_cells::<B>(world);
        }
        return;
    }
    let (step, now) = (board.steps_made(), board.live_cells().into_owned());
    let steps = step.saturating_sub(entities.step);
    let present = world.run_system_cached_with(grow_older::<B>, steps).unwrap_or(0);

    world.resource_scope(|world, mut entities: Mut<CellEntities<B>>| {
        let CellEntities { by_cell, mirrored, .. } = &mut *entities;
        if present != by_cell.len() {
            // Someone has despawned a cell that is still alive, so it needs another entity.
            by_cell.retain(|_, entity| world.get_entity(*entity).is_ok());
            *mirrored = by_cell.keys().copied().collect();
        }
        let (mut born, has_dying) = (Vec::new(), mirrored.has_dying_cells() || now.has_dying_cells());
        for cell in mirrored.difference(&now).cells() {
            match by_cell.remove(&cell) {
                Some(entity) => drop(world.try_despawn(entity)),
                None => born.push(cell),
            }
        }
        let newborns =
            born.iter().map(|&cell| (B::Cell::default(), cell, Colour::Green, Age(0), CellState(1)));
        by_cell.extend(born.iter().copied().zip(world.spawn_batch(newborns)));
        for (&cell, &entity) in by_cell.iter().take_while(|_| has_dying) {
            world
                .get_mut::<CellState>(entity)
                .into_iter()
                .for_each(|mut state| _ = state.set_if_neq(CellState(now.state(cell))));
        }
        (entities.mirrored, entities.step) = (now, step);
    });
}

/// Returns how many cell entities there are.
fn grow_older<B: Board>(In(steps): In<u64>, mut ages: Query<&mut Age, With<B::Cell>>) -> usize {
    if steps > 0 {
        ages.iter_mut().for_each(|mut age| age.0 = age.0.saturating_add(steps));
    }
    ages.count()
}
