//! A board of cells on the window's clock, with any others that it is being compared with.

use std::sync::Arc;

use bevy::prelude::*;

use super::{CellModel, camera};
use crate::{
    behaviour::{Choice, Extensions, Roster},
    grid::Neighbourhood,
    life::{
        Automaton, CellEntities, LifeError, mirror_board, set_board_behaviours, start_board,
        step::is_watched, step_board,
    },
    window::{
        gauges::{self, Gauges},
        playback::{ApplyIntents, MOST_TICKS_A_SECOND, Pace, restart_tick},
        plot::Trace,
    },
};

pub(super) fn plugin<B: CellModel>(app: &mut App) {
    app.insert_resource(Run::<B> { rivals: Vec::new(), start: None, traces: Vec::new() }).add_systems(
        PreUpdate,
        shed_entities_at_speed::<B>.before(ApplyIntents).run_if(resource_equals(B::TAB)),
    );
}

#[derive(Resource)]
pub(crate) struct Run<B: CellModel> {
    /// The same start under other neighbourhoods, each in a world of its own.
    pub(crate) rivals: Vec<Automaton<B>>,
    /// The board as it left step 0. Until it does, the start can still be drawn on.
    pub(super) start: Option<Arc<B>>,
    /// For each board, a trace of each of its figures.
    pub(crate) traces: Vec<Vec<Trace>>,
}

impl<B: CellModel> Run<B> {
    /// The window's own board, which is `first`, and then its rivals.
    pub(crate) fn boards<'a>(&'a self, first: &'a B) -> impl Iterator<Item = &'a B> {
        [first].into_iter().chain(self.rivals.iter().map(Automaton::board))
    }

    pub(crate) fn start<'a>(&'a self, present: &'a B) -> &'a B {
        self.start.as_deref().unwrap_or(present)
    }

    pub(crate) fn rival_neighbourhoods(&self) -> Vec<Neighbourhood> {
        self.rivals.iter().map(|rival| rival.board().rule().neighbourhood()).collect()
    }
}

/// Does `work` in the window's world and then in each rival's, and brings the traces up to date.
pub(super) fn in_every_world<B: CellModel>(
    world: &mut World,
    mut work: impl FnMut(&mut World) -> Result<(), LifeError>,
) -> Result {
    let outcome = work(world).and_then(|()| {
        world.resource_mut::<Run<B>>().rivals.iter_mut().try_for_each(|rival| {
            rival.world_mut().clear_trackers();
            work(rival.world_mut())
        })
    });
    record::<B>(world);
    Ok(outcome?)
}

/// Puts `boards` on screen: the first in the window's world, and the others as its rivals.
pub(super) fn install<B: CellModel>(world: &mut World, boards: Vec<B>) {
    let mut boards = boards.into_iter();
    start_board(world, boards.next().unwrap_or_default());
    let (extensions, choices) =
        (world.resource::<Extensions>(), world.resource::<Roster<B::Step>>().choices());
    let rivals = boards.filter_map(|board| Automaton::extended(extensions, board, &choices).ok()).collect();
    world.resource_mut::<Run<B>>().rivals = rivals;
    restart_tick(world);
}

/// Starts a new run from `board`, beside the same cells under each of `rivals`.
pub(crate) fn begin<B: CellModel>(world: &mut World, board: B, rivals: &[Neighbourhood]) -> Result {
    restart(world, board, rivals)?;
    camera::show_all::<B>(world);
    Ok(())
}

fn restart<B: CellModel>(world: &mut World, board: B, rivals: &[Neighbourhood]) -> Result {
    let mut boards = vec![board];
    for &neighbourhood in rivals {
        let mut rival = boards[0].clone();
        rival.set_rule(rival.rule().cut_to(neighbourhood))?;
        boards.push(rival);
    }
    install(world, boards);
    let mut run = world.resource_mut::<Run<B>>();
    (run.start, run.traces) = (None, Vec::new());
    world.resource_mut::<Gauges<B::Step>>().readings.clear();
    record::<B>(world);
    Ok(())
}

pub(crate) fn replay<B: CellModel>(world: &mut World) -> Result {
    let (run, present) = (world.resource::<Run<B>>(), world.resource::<B>());
    let (mut start, rivals) = (run.start(present).clone(), run.rival_neighbourhoods());
    start.set_rule(present.rule())?;
    super::undoably::<B>(world, |world| restart(world, start, &rivals))
}

pub(crate) fn set_behaviours<B: CellModel>(world: &mut World, choices: &[Choice]) -> Result {
    in_every_world::<B>(world, |world| {
        // A behaviour may read the entities, whatever the speed.
        let mut entities = world.resource_mut::<CellEntities<B>>();
        entities.limit = if entities.limit == 0 { CellEntities::<B>::USUAL_LIMIT } else { entities.limit };
        mirror_board::<B>(world);
        set_board_behaviours::<B>(world, choices)
    })
}

pub(crate) fn is_at_rest<B: CellModel>(world: &World) -> bool {
    !is_watched::<B>(world) && world.resource::<Run<B>>().boards(world.resource()).all(B::is_at_rest)
}

pub(crate) fn advance<B: CellModel>(world: &mut World, steps: u64) -> Result {
    let step = world.resource::<B>().steps_made();
    if step == 0 {
        world.resource_mut::<Run<B>>().start = Some(Arc::new(world.resource::<B>().clone()));
    }
    // The plot gets one point a call, so early calls are short.
    let steps = if world.resource::<CellEntities<B>>().limit > 0 || is_watched::<B>(world) {
        1
    } else {
        steps.min(1 + step / 32)
    };
    let steps = world
        .resource::<Run<B>>()
        .boards(world.resource())
        .fold(steps, |steps, board| board.steps_in_a_moment(steps));
    in_every_world::<B>(world, |world| step_board::<B>(world, steps))
}

fn record<B: CellModel>(world: &mut World) {
    gauges::record::<B::Step>(world);
    world.resource_scope(|world, mut run: Mut<Run<B>>| {
        let points: Vec<_> =
            run.boards(world.resource()).map(|board| (board.steps_made(), board.figures())).collect();
        run.traces.resize(points.len(), Vec::new());
        for (traces, (step, figures)) in run.traces.iter_mut().zip(points) {
            traces.resize(figures.len(), B::TRACE);
            traces.iter_mut().zip(figures).for_each(|(trace, figure)| trace.record(step, Some(figure)));
        }
    });
}

/// Once several steps share a tick, entities that only the drawing would read are not worth their cost.
fn shed_entities_at_speed<B: CellModel>(world: &mut World) {
    let is_racing = world.resource::<Pace>().wanted.is_some_and(|speed| speed > MOST_TICKS_A_SECOND);
    if is_watched::<B>(world) {
        return;
    }
    let is_measured = !world.resource::<Gauges<B::Step>>().readings.is_empty();
    let limit = if is_racing && !is_measured { 0 } else { CellEntities::<B>::USUAL_LIMIT };
    let set_limit = |world: &mut World| {
        if std::mem::replace(&mut world.resource_mut::<CellEntities<B>>().limit, limit) != limit {
            mirror_board::<B>(world);
        }
    };
    set_limit(world);
    world.resource_mut::<Run<B>>().rivals.iter_mut().for_each(|rival| set_limit(rival.world_mut()));
}
