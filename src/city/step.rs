//! The schedules that make a step, and the functions that run them.

use bevy::{ecs::schedule::ScheduleLabel, prelude::*};

use super::{
    CityError, CityMeasures, Houses, RunTotals, conditions::ConditionRegistry, index::sync,
    measures::MoveCount,
};
use crate::{
    behaviour::{Roster, Unready, all_rest, prepare_schedule, run_schedule, run_stage, welcome},
    grid::{Clock, end_frame, strict_schedule, systems_in},
};

pub(super) fn plugin(app: &mut App) {
    use CitySet::*;

    let mut step = strict_schedule(CityStep);
    let sets = [First, Judge, Decide, Relocate, React, Survey];
    let open = |set| move |world: &mut World| run_stage::<CityStep>(world, set, sync::reconcile);
    step.add_systems(open(First).before(First).run_if(others_have_systems));
    for (done, next) in sets.into_iter().zip(sets.into_iter().skip(1).chain([Last])) {
        step.configure_sets(done.before(next));
        step.add_systems(open(next).after(done).before(next).run_if(others_have_systems));
    }
    step.add_systems(survey_after_moves.in_set(Survey));

    let mut survey = strict_schedule(CitySurvey);
    survey.configure_sets((SurveySet::Judge, SurveySet::Measure).chain());

    app.add_schedule(step)
        .add_schedule(survey)
        .init_resource::<CityClock>()
        .init_resource::<FastPathState>()
        .init_resource::<RunTotals>()
        .init_resource::<Roster<CityStep>>();
}

/// One step of the city. Add systems to one of its [`CitySet`]s.
///
/// Two systems that share data must have an order, or the step returns [`CityError::Unordered`].
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct CityStep;

/// The stages of a [`CityStep`], in order. [`Houses`] is exact at the start of each.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CitySet {
    /// Empty, for users. The clock shows the new step; the board is as the last one left it.
    First,
    /// Judges everyone on the unchanged board. After it, every [`Mood`](super::Mood) is true.
    Judge,
    /// Empty, for users: change who is moving, or move them yourself with [`Moves`](super::Moves).
    Decide,
    /// Takes everyone who is still moving, in reading order, to a random empty house.
    Relocate,
    /// Empty, for users: act on the new board. Moods are still those from before the moves.
    React,
    /// Runs [`CitySurvey`]. After it, moods and measures describe the new board.
    Survey,
    /// Empty, for users: read the results.
    Last,
}

/// Brings moods and measures up to date. It runs at the end of each step and after each edit, so
/// its systems must not change the board.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct CitySurvey;

/// The stages of a [`CitySurvey`], in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SurveySet {
    /// Sets every [`Mood`](super::Mood), and the [`CityMeasures`].
    Judge,
    /// Empty, for users' own measures.
    Measure,
}

/// The city's step number and source of randomness.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq, Deref)]
pub struct CityClock(pub(super) Clock);

/// Makes one step.
///
/// If a resident had to be turned away from a house, the step is still made in full, and the
/// error says where.
pub fn step_city(world: &mut World) -> Result<(), CityError> {
    advance(world, Touched::Perhaps, 1)
}

/// Brings the index, moods and measures up to date after an edit, without making a step.
pub fn survey_city(world: &mut World) -> Result<(), CityError> {
    sync::reconcile(world);
    welcome::<CityStep>(world);
    world.resource_mut::<FastPathState>().had_quiet_step = false;
    run_strictly(world, CitySurvey)?;
    RunTotals::observe(world, 0);
    sync::take_fault(world)
}

/// Whether no step can change the city, as it stood when it was last judged.
///
/// That is never known while the step has a system that belongs to no behaviour. See also
/// [`Behaviour::rests_when`](crate::behaviour::Behaviour::rests_when).
pub fn city_is_at_rest(world: &World) -> bool {
    let (measures, roster) = (world.resource::<CityMeasures>(), world.resource::<Roster<CityStep>>());
    let is_idle = (measures.is_settled() || measures.is_stuck()) && !roster.any_has_step_systems();
    (is_idle || world.resource::<FastPathState>().had_quiet_step)
        && !has_plain_systems(world)
        && !world.resource::<ConditionRegistry>().any_reads_clock(roster.selection())
}

/// Whether anything but the city's own code has had the world since its last survey.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Touched {
    No,
    #[default]
    Perhaps,
}

/// What is known about code other than the city's own. Where there is none, checking the index and
/// judging twice can be left out, and only changed moods need writing. No result differs.
#[derive(Resource, Default)]
pub(super) struct FastPathState {
    touched: Touched,
    have_systems: bool,
    own_systems: usize,
    /// The houses as the step's survey saw them, to tell whether the last set changed them.
    surveyed_revision: u64,
    is_surveying_moves: bool,
    /// Whether the last step changed nothing, while every behaviour promised that it would rest.
    pub(super) had_quiet_step: bool,
}

impl FastPathState {
    pub(super) fn have_systems(&self) -> bool {
        self.have_systems
    }

    /// Whether the city's own relocation is all that has happened since everyone was last judged.
    pub(super) fn only_relocation_has_acted(&self) -> bool {
        self.is_surveying_moves && !self.have_systems
    }
}

fn others_have_systems(state: Res<FastPathState>) -> bool {
    state.have_systems
}

pub(super) fn others_may_have_acted(state: Res<FastPathState>) -> bool {
    state.have_systems || state.touched == Touched::Perhaps
}

pub(super) fn count_own_systems(world: &mut World) {
    world.resource_mut::<FastPathState>().own_systems = count_systems(world);
}

fn count_systems(world: &World) -> usize {
    systems_in(world, CityStep) + systems_in(world, CitySurvey)
}

/// Whether a user has added systems straight to the schedules.
pub(super) fn has_plain_systems(world: &World) -> bool {
    count_systems(world) > world.resource::<FastPathState>().own_systems
}

pub(super) fn advance(world: &mut World, mut touched: Touched, steps: u64) -> Result<(), CityError> {
    let roster = world.resource::<Roster<CityStep>>();
    let has_behaviours = roster.any_is_on();
    let have_systems = has_behaviours
        || has_plain_systems(world)
        || world.resource::<ConditionRegistry>().any_applies(roster.selection());

    for made in 0..steps {
        if touched == Touched::No && city_is_at_rest(world) {
            world.resource_mut::<CityMeasures>().moves = 0;
            world.resource_mut::<CityClock>().0.advance(steps - made);
            break;
        }
        let mut state = world.resource_mut::<FastPathState>();
        (state.touched, state.have_systems, state.had_quiet_step) = (touched, have_systems, false);
        let revision = world.resource::<Houses>().revision();
        let were_resting = has_behaviours && all_rest::<CityStep>(world);
        make_step(world, touched, have_systems)?;
        world.resource_mut::<FastPathState>().had_quiet_step =
            were_resting && world.resource::<Houses>().revision() == revision && all_rest::<CityStep>(world);
        touched = Touched::No;
    }
    Ok(())
}

fn make_step(world: &mut World, touched: Touched, others_have_systems: bool) -> Result<(), CityError> {
    // Checked first, so that a step that cannot run leaves the clock alone.
    initialize(world, CityStep)?;
    initialize(world, CitySurvey)?;
    if touched == Touched::Perhaps {
        sync::reconcile(world);
    }
    if others_have_systems {
        end_frame(world);
    }
    world.resource_mut::<CityClock>().0.advance(1);
    world.resource_mut::<MoveCount>().0 = 0;
    run_schedule::<CityStep>(world, CityStep);

    if others_have_systems {
        sync::reconcile(world);
        welcome::<CityStep>(world);
        if world.resource::<Houses>().revision() != world.resource::<FastPathState>().surveyed_revision {
            survey_after_moves(world);
        }
    }
    RunTotals::observe(world, world.resource::<CityMeasures>().moves);
    sync::take_fault(world)
}

fn survey_after_moves(world: &mut World) {
    world.resource_mut::<CityMeasures>().moves = world.resource::<MoveCount>().0;
    world.resource_mut::<FastPathState>().surveyed_revision = world.resource::<Houses>().revision();
    world.resource_mut::<FastPathState>().is_surveying_moves = true;
    run_schedule::<CityStep>(world, CitySurvey);
    world.resource_mut::<FastPathState>().is_surveying_moves = false;
}

pub(super) fn run_strictly(world: &mut World, label: impl ScheduleLabel + Clone) -> Result<(), CityError> {
    initialize(world, label.clone())?;
    run_schedule::<CityStep>(world, label);
    Ok(())
}

fn initialize(world: &mut World, label: impl ScheduleLabel) -> Result<(), CityError> {
    prepare_schedule::<CityStep>(world, label).map_err(|unready| match unready {
        Unready::Unordered(cause) => CityError::Unordered(cause),
        Unready::Failed(error) => error.into(),
    })
}
