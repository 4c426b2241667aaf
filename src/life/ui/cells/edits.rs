//! What the tools ask of a board of cells.

use std::marker::PhantomData;

use bevy::prelude::*;

use super::{CellDriver, CellModel, Run, run::set_behaviours};
use crate::{
    behaviour::Choice,
    grid::{CellRect, Position},
    life::{LifeError, LifeRule, Pattern, mirror_board, tile::Tile},
    window::session::{
        clock::{ApplyIntents, applying},
        history::{self, Change, ChangeKind},
    },
};

pub(super) fn plugin<B: CellModel>(app: &mut App) {
    app.add_systems(PreUpdate, applying(apply::<B>).in_set(ApplyIntents).run_if(resource_equals(B::TAB)));
}

/// A change to the board on screen, and to any that it is being compared with.
#[derive(Message, Clone, Debug)]
pub(crate) enum Edit {
    /// A whole stroke is undone at once.
    Paint {
        cells: Vec<Position>,
        is_alive: bool,
        begins_stroke: bool,
    },
    Overlay {
        cleared: CellRect,
        added: Pattern,
    },
    /// Compared boards take the birth and survival counts, and keep their own neighbourhoods.
    SetRule(LifeRule),
    SetBehaviours(Vec<Choice>),
}

fn apply<B: CellModel>(world: &mut World, edit: Edit) -> Result {
    if !matches!(edit, Edit::Paint { begins_stroke: false, .. } | Edit::SetBehaviours(_)) {
        history::begin_gesture(world, B::TAB);
    }
    let board = world.resource::<B>();
    let change = match edit {
        Edit::Paint { mut cells, is_alive, .. } => {
            cells.retain(|&cell| {
                world.resource::<Run<B>>().boards(board).any(|it| it.is_alive(cell) != is_alive)
            });
            if cells.is_empty() {
                return Ok(());
            }
            let bytes = size_of_val(&cells[..]);
            on_board(ChangeKind::Edit, move |board: &mut B| {
                cells.iter().try_for_each(|&cell| board.set(cell, is_alive))
            })
            .holding(bytes)
        }
        Edit::Overlay { cleared, added } => {
            let bytes = added.tiles().len() * size_of::<Tile>();
            on_board(ChangeKind::Edit, move |board: &mut B| board.overlay(&cleared, &added)).holding(bytes)
        }
        Edit::SetRule(rule) => {
            rule.check_on(board.space().edges())?;
            let old = board.rule().neighbourhood();
            on_board(ChangeKind::Rule, move |board: &mut B| {
                // A compared board that already has the new neighbourhood takes the old one.
                board.set_rule(match board.rule().neighbourhood() {
                    own if own == old => rule,
                    own if own == rule.neighbourhood() => rule.cut_to(old),
                    own => rule.cut_to(own),
                })
            })
        }
        Edit::SetBehaviours(choices) => {
            Change::new(ChangeKind::Behaviours, move |world| set_behaviours::<B>(world, &choices))
        }
    };
    history::act(world, &CellDriver::<B>(PhantomData), change)
}

fn on_board<B: CellModel>(
    what: ChangeKind,
    change: impl Fn(&mut B) -> Result<(), LifeError> + Send + Sync + 'static,
) -> Change {
    Change::new(what, move |world| {
        let outcome = change(&mut world.resource_mut::<B>());
        mirror_board::<B>(world);
        Ok(outcome?)
    })
}
