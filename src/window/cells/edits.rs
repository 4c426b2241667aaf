//! What the tools ask of a board of cells, and taking it back.

use std::{collections::VecDeque, sync::Arc};

use bevy::prelude::*;

use super::{
    CellModel, camera,
    run::{Run, in_every_world, install, set_behaviours},
};
use crate::{
    behaviour::Choice,
    grid::{CellRect, Position},
    life::{LifeError, LifeRule, Pattern, mirror_board},
    window::{
        PerTab,
        playback::{ApplyIntents, Playback, attempt},
        plot::Trace,
    },
};

pub(super) fn plugin<B: CellModel>(app: &mut App) {
    app.insert_resource(History::<B> { past: VecDeque::new(), undone: Vec::new() })
        .add_systems(PreUpdate, apply_edits::<B>.in_set(ApplyIntents).run_if(resource_equals(B::TAB)));
}

const MOST_MOMENTS: usize = 200;
const MOST_BYTES: u64 = 512 << 20;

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
    /// Rivals take its numbers, and keep their neighbourhoods.
    SetRule(LifeRule),
    SetBehaviours(Vec<Choice>),
    Undo,
    Redo,
}

/// The run as it stood just before something was done to it.
struct Moment<B> {
    boards: Vec<B>,
    start: Option<Arc<B>>,
    traces: Vec<Vec<Trace>>,
}

impl<B: CellModel> Moment<B> {
    fn now(world: &World) -> Self {
        let run = world.resource::<Run<B>>();
        Self {
            boards: run.boards(world.resource()).cloned().collect(),
            start: run.start.clone(),
            traces: run.traces.clone(),
        }
    }

    fn restore(self, world: &mut World) {
        let is_other_world = self.boards[0].space() != world.resource::<B>().space();
        install(world, self.boards);
        let mut run = world.resource_mut::<Run<B>>();
        (run.start, run.traces) = (self.start, self.traces);
        if is_other_world {
            camera::show_all::<B>(world);
        }
    }

    fn weight(&self) -> u64 {
        self.boards.iter().chain(self.start.as_deref()).map(B::weight).sum()
    }
}

#[derive(Resource)]
pub(super) struct History<B: CellModel> {
    past: VecDeque<(Moment<B>, u64)>,
    undone: Vec<Moment<B>>,
}

impl<B: CellModel> History<B> {
    pub(super) fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub(super) fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    fn remember(&mut self, moment: Moment<B>) {
        let weight = moment.weight();
        self.past.push_back((moment, weight));
        let bytes = |past: &VecDeque<(_, u64)>| past.iter().map(|(_, weight)| weight).sum::<u64>();
        while self.past.len() > MOST_MOMENTS || self.past.len() > 1 && bytes(&self.past) > MOST_BYTES {
            self.past.pop_front();
        }
    }
}

/// Makes a change that Undo can take back. One that fails leaves no trace.
pub(crate) fn undoably<B: CellModel>(world: &mut World, change: impl FnOnce(&mut World) -> Result) -> Result {
    let before = Moment::<B>::now(world);
    let outcome = change(world);
    if outcome.is_err() && before.boards.len() > 1 {
        // The first board may have taken what a rival refused.
        before.restore(world);
    } else if outcome.is_ok() && !before.traces.is_empty() {
        let mut history = world.resource_mut::<History<B>>();
        history.undone.clear();
        history.remember(before);
    }
    outcome
}

fn apply_edits<B: CellModel>(world: &mut World) {
    let edits: Vec<_> = world.resource_mut::<Messages<Edit>>().drain().collect();
    for edit in edits {
        attempt(world, |world| apply::<B>(world, edit));
    }
}

fn apply<B: CellModel>(world: &mut World, edit: Edit) -> Result {
    match edit {
        Edit::Paint { cells, is_alive, begins_stroke } => {
            let paint = |world: &mut World| {
                change_boards(world, |board: &mut B| {
                    cells.iter().try_for_each(|&cell| board.set(cell, is_alive))
                })
            };
            if begins_stroke { undoably::<B>(world, paint) } else { paint(world) }
        }
        Edit::Overlay { cleared, added } => undoably::<B>(world, |world| {
            change_boards(world, |board: &mut B| board.overlay(&cleared, &added))
        }),
        Edit::SetRule(rule) => undoably::<B>(world, |world| {
            let old = world.resource::<B>().rule().neighbourhood();
            change_boards(world, |board: &mut B| {
                // Whichever board has the new neighbourhood already trades it for the old.
                board.set_rule(match board.rule().neighbourhood() {
                    own if own == old => rule,
                    own if own == rule.neighbourhood() => rule.cut_to(old),
                    own => rule.cut_to(own),
                })
            })
        }),
        Edit::SetBehaviours(choices) => set_behaviours::<B>(world, &choices),
        Edit::Undo | Edit::Redo => {
            travel::<B>(world, matches!(edit, Edit::Undo));
            Ok(())
        }
    }
}

fn change_boards<B: CellModel>(
    world: &mut World,
    change: impl Fn(&mut B) -> Result<(), LifeError>,
) -> Result {
    in_every_world::<B>(world, |world| {
        let outcome = change(&mut world.resource_mut::<B>());
        mirror_board::<B>(world);
        outcome
    })
}

fn travel<B: CellModel>(world: &mut World, is_back: bool) {
    let mut history = world.resource_mut::<History<B>>();
    let target =
        if is_back { history.past.pop_back().map(|(moment, _)| moment) } else { history.undone.pop() };
    let Some(target) = target else { return };
    let present = Moment::now(world);
    let mut history = world.resource_mut::<History<B>>();
    if is_back {
        history.undone.push(present)
    } else {
        history.remember(present)
    }
    target.restore(world);
    world.resource_mut::<PerTab<Playback>>()[B::TAB].is_playing = false;
}
