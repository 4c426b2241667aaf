//! Starting and stepping Life and Survival.

use std::marker::PhantomData;

use bevy::prelude::*;

use super::{
    Board, CellEntities, LifeError, LifeSet,
    cells::{forget_cells, mirror_cells, mirror_if_changed},
};
use crate::{
    behaviour::{
        BehaviourRegistry, Choice, Selection, Start, Unready, prepare_schedule, run_arrival_systems,
        run_schedule, run_stage, switch,
    },
    grid::{end_frame, forget_messages, strict_schedule, systems_in},
};

pub(super) fn plugin<B: Board>(app: &mut App) {
    use LifeSet::*;

    let mut step = strict_schedule(B::Step::default());
    step.configure_sets((First, Advance, Mirror, React, Last).chain())
        .add_systems((advance_board::<B>.in_set(Advance), mirror_cells::<B>.in_set(Mirror)));
    let open = |set| {
        // Around each of the users' sets, the cell entities catch up with any edit to the board.
        let tidy = if matches!(set, Advance | Mirror) { |_: &mut World| () } else { mirror_if_changed::<B> };
        (move |world: &mut World| run_stage::<B::Step>(world, set, tidy))
            .before(set)
            .run_if(|stride: Res<Stride<B>>| stride.has_user_systems)
    };
    step.add_systems(open(First));
    for (done, next) in [(First, Advance), (Advance, Mirror), (Mirror, React), (React, Last)] {
        step.add_systems(open(next).after(done));
    }
    let own_systems = step.graph().systems.len();
    let stride =
        Stride::<B> { steps: 1, own_systems, has_user_systems: false, outcome: Ok(()), board: PhantomData };
    app.add_schedule(step)
        .init_resource::<B>()
        .init_resource::<CellEntities<B>>()
        .init_resource::<BehaviourRegistry<B::Step>>()
        .insert_resource(stride);
}

/// How many steps one run of the schedule makes. It is 1 if there are cell entities or users' systems.
#[derive(Resource)]
struct Stride<B: Board> {
    steps: u64,
    own_systems: usize,
    has_user_systems: bool,
    outcome: Result<(), LifeError>,
    board: PhantomData<B>,
}

fn advance_board<B: Board>(mut board: ResMut<B>, mut stride: ResMut<Stride<B>>) {
    stride.outcome = board.advance(stride.steps);
}

/// Puts `board` in the place of the world's own: a new one, or a clone.
/// Its cells get new entities, of age 0, and the behaviours that are on start afresh.
pub fn start_board<B: Board>(world: &mut World, board: B) {
    let selection = world.resource::<BehaviourRegistry<B::Step>>().selection().clone();
    start_board_with(world, board, &selection);
}

pub(crate) fn start_board_with<B: Board>(world: &mut World, board: B, selection: &Selection) {
    forget_messages(world);
    forget_cells::<B>(world);
    switch::<B::Step>(world, &Selection::default(), Start::Afresh);
    world.insert_resource(board);
    mirror_cells::<B>(world);
    switch::<B::Step>(world, selection, Start::Afresh);
    mirror_if_changed::<B>(world);
    run_arrival_systems::<B::Step>(world);
}

/// Makes `choices` the behaviours that are on. Those that stay on keep their state. Refused choices
/// change nothing.
pub fn set_board_behaviours<B: Board>(world: &mut World, choices: &[Choice]) -> Result<(), LifeError> {
    let selection = world.resource::<BehaviourRegistry<B::Step>>().select(choices)?;
    switch::<B::Step>(world, &selection, Start::Afresh);
    mirror_board::<B>(world);
    Ok(world.resource_mut::<BehaviourRegistry<B::Step>>().take_fault()?)
}

/// Brings the cell entities up to date after an edit, without making a step.
pub fn mirror_board<B: Board>(world: &mut World) {
    mirror_cells::<B>(world);
    run_arrival_systems::<B::Step>(world);
}

/// Whether a step runs systems of a user's.
pub(crate) fn has_user_systems<B: Board>(world: &World) -> bool {
    systems_in(world, B::Step::default()) > world.resource::<Stride<B>>().own_systems
        || world.resource::<BehaviourRegistry<B::Step>>().any_is_on()
}

/// Whether a user's system or measure could read the cell entities, behaviours that are off aside.
pub(super) fn are_cells_read<B: Board>(world: &World) -> bool {
    let measures = &world.resource::<BehaviourRegistry<B::Step>>().catalogue.measures;
    has_user_systems::<B>(world) || measures.iter().any(|it| it.behaviour.is_none())
}

/// Whether each step takes a run of the schedule.
pub(super) fn is_one_by_one<B: Board>(world: &World) -> bool {
    world.resource::<CellEntities<B>>().limit > 0 || has_user_systems::<B>(world)
}

/// Makes `steps` steps. After an error the board is as the last whole step left it.
pub fn step_board<B: Board>(world: &mut World, steps: u64) -> Result<(), LifeError> {
    prepare_schedule::<B::Step>(world, B::Step::default()).map_err(|unready| match unready {
        Unready::Unordered(cause) => LifeError::Unordered(cause),
        Unready::Failed(error) => error.into(),
    })?;
    let (has_user_systems, one_by_one) = (has_user_systems::<B>(world), is_one_by_one::<B>(world));
    let (runs, steps) = if one_by_one { (steps, 1) } else { (steps.min(1), steps) };

    let mut stride = world.resource_mut::<Stride<B>>();
    (stride.steps, stride.has_user_systems) = (steps, has_user_systems);
    (0..runs).try_for_each(|_| {
        if one_by_one {
            end_frame(world);
        }
        run_schedule::<B::Step>(world, B::Step::default());
        let outcome = std::mem::replace(&mut world.resource_mut::<Stride<B>>().outcome, Ok(()));
        outcome.and(world.resource_mut::<BehaviourRegistry<B::Step>>().take_fault().map_err(Into::into))
    })
}
