//! What the tools ask of a board of cells.

use std::marker::PhantomData;

use bevy::prelude::*;

use super::{CellDriver, CellModel, Run, run::set_behaviours};
use crate::{
    behaviour::Choice,
    grid::{CellRect, Position},
    life::{CellRule, LifeError, Pattern, engines::Engine, mirror_board},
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
    SetRule(CellRule),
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
                world.resource::<Run<B>>().boards(board).any(|it| it.state(cell) != u8::from(is_alive))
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
            let bytes = added.bytes() as usize;
            on_board(ChangeKind::Edit, move |board: &mut B| board.overlay(&cleared, &added)).holding(bytes)
        }
        Edit::SetRule(rule) => {
            Engine::check(rule, board.space())?;
            let neighbourhood_of = |rule: CellRule| rule.counts().map(|counts| counts.neighbourhood());
            let old = neighbourhood_of(board.cell_rule());
            on_board(ChangeKind::Rule, move |board: &mut B| {
                // A compared board that already has the new neighbourhood takes the old one.
                let own = neighbourhood_of(board.cell_rule()).filter(|&own| Some(own) != old);
                let kept = if own == neighbourhood_of(rule) { own.and(old) } else { own };
                board.set_cell_rule(kept.map_or(rule, |neighbourhood| rule.cut_to(neighbourhood)))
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
