//! Puts the city's systems in order, and runs a step.

use bevy::{
    ecs::{
        schedule::{ScheduleConfigs, ScheduleLabel},
        system::ScheduleSystem,
    },
    prelude::*,
};

use super::{
    CityClock, CityError, CityMeasures, CityRule, CitySet, CityStep, CitySurvey, Houses, RunTotals,
    SurveySet, UpdateOrder,
    behaviours::turnover,
    city_is_at_rest,
    conditions::{ConditionRegistry, any_reads_clock},
    fast::{
        state::{FastPathState, Touched, has_direct_systems},
        {self},
    },
    happiness,
    index::sync,
    measures::MoveCount,
    moving,
    turns::{self, Decisions},
    utility,
};
use crate::{
    behaviour::{
        BehaviourRegistry, Moment, Unready, Value, all_rest, prepare_schedule, run_arrival_systems,
        run_schedule, run_stage,
    },
    grid::{end_frame, strict_schedule},
    platform::warn_once,
};

pub(super) fn plugin(app: &mut App) {
    use CitySet::*;

    let mut step = strict_schedule(CityStep);
    let sets = [First, Judge, Decide, Relocate, React, Survey];
    let is_extended = |state: Res<FastPathState>| state.is_extended;
    let open = |set| (move |world: &mut World| begin_set(world, set)).run_if(is_extended);
    step.add_systems(open(First).before(First));
    for (done, next) in sets.into_iter().zip(sets.into_iter().skip(1).chain([Last])) {
        step.configure_sets(done.before(next));
        step.add_systems(open(next).after(done).before(next));
    }
    let any_house_is_empty = |houses: Res<Houses>| houses.vacant_count() > 0;
    step.add_systems((
        // The survey that closed the last step has judged this board, unless other code has run since.
        judging().in_set(Judge).run_if(|state: Res<FastPathState>| state.others_may_have_acted()),
        relocation().in_set(Relocate).run_if(any_house_is_empty),
        survey_after_moves.in_set(Survey),
    ));

    let mut survey = strict_schedule(CitySurvey);
    survey.configure_sets((SurveySet::Judge, SurveySet::Measure).chain());
    survey.add_systems(judging().in_set(SurveySet::Judge));

    app.add_schedule(step)
        .add_schedule(survey)
        .init_resource::<CityClock>()
        .init_resource::<CityRule>()
        .init_resource::<RunTotals>()
        .init_resource::<BehaviourRegistry<CityStep>>();
}

fn relocation() -> ScheduleConfigs<ScheduleSystem> {
    let were_judged_together = |order: Res<UpdateOrder>| !order.judges_at_turn();
    let await_turns =
        |order: Res<UpdateOrder>, it: Res<Decisions>| order.judges_at_turn() && !it.are_turns_taken;
    let take_turns = |In(is_fast), world: &mut World, happiness: &mut turns::HappinessState| {
        if is_fast {
            _ = world.run_system_cached(fast::turns::move_at_random);
        } else {
            turns::move_at_random(world, happiness);
        }
    };
    (
        plain_or_fast(moving::relocate, fast::relocate::systems()).run_if(were_judged_together),
        fast::is_needed.pipe(fast::turns::is_possible).pipe(take_turns).run_if(await_turns),
    )
        .chain()
}

fn judging() -> ScheduleConfigs<ScheduleSystem> {
    let plain = (happiness::judge, fast::judge::measure).chain();
    let note_judging = |mut state: ResMut<FastPathState>| state.others_have_run = false;
    (plain_or_fast(plain, fast::judge::judge_and_measure), note_judging).chain()
}

/// Runs `plain` in a small city, and `fast` in a large one or a sweep.
fn plain_or_fast<Plain, Fast>(
    plain: impl IntoScheduleConfigs<ScheduleSystem, Plain>,
    fast: impl IntoScheduleConfigs<ScheduleSystem, Fast>,
) -> ScheduleConfigs<ScheduleSystem> {
    (plain.run_if(not(fast::is_needed)), fast.run_if(fast::is_needed)).chain()
}

/// Runs the systems that behaviours have in `set`. The index is checked, and arrival systems run, only before
/// and after code that is not the city's own.
fn begin_set(world: &mut World, set: CitySet) {
    if set == CitySet::Decide {
        world.resource_mut::<Decisions>().since = Some(world.increment_change_tick());
    }
    let registry = world.resource::<BehaviourRegistry<CityStep>>();
    let (has_systems, has_arrivals) =
        (registry.any_runs_at(Moment::Step(set)), registry.any_runs_at(Moment::Arrival));
    if has_systems || world.resource::<FastPathState>().needs_check() {
        run_stage::<CityStep>(world, set, sync::reconcile);
        let mut state = world.resource_mut::<FastPathState>();
        state.others_have_run |= has_systems || has_arrivals;
        // A stage ends with its arrival systems, so only their work is left to check.
        state.checks_due = state.checks_due.saturating_sub(1).max(u8::from(has_systems && has_arrivals));
    }
}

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
    run_arrival_systems::<CityStep>(world);
    world.resource_mut::<FastPathState>().note_edit();
    run_strictly(world, CitySurvey)?;
    RunTotals::observe(world, 0);
    sync::take_fault(world)
}

pub(super) fn advance(world: &mut World, mut touched: Touched, steps: u64) -> Result<(), CityError> {
    let (registry, conditions) =
        (world.resource::<BehaviourRegistry<CityStep>>(), world.resource::<ConditionRegistry>());
    let (has_behaviours, has_direct_systems) = (registry.any_is_on(), has_direct_systems(world));
    let is_extended = has_behaviours || has_direct_systems || conditions.applying(registry).next().is_some();
    let (time_matters, order) = (any_reads_clock(world), *world.resource::<UpdateOrder>());
    turns::check_order(order, &registry.catalogue, registry.selection())?;
    if has_behaviours {
        utility::warn_if_unused(world);
        warn_of_stray_places(registry, world.resource());
        let has_turnover =
            registry.catalogue.behaviour("turnover").is_ok_and(|it| registry.selection().is_on(it));
        if has_turnover && turnover::rounds_to_nobody(world) {
            warn_once("turnover has no effect, since its share comes to less than half a resident".into());
        }
    }

    for made in 0..steps {
        if touched == Touched::No && city_is_at_rest(world) {
            world.resource_mut::<CityMeasures>().moves = 0;
            world.resource_mut::<CityClock>().0.advance(steps - made);
            break;
        }
        let mut state = world.resource_mut::<FastPathState>();
        (state.is_extended, state.has_direct_systems) = (is_extended, has_direct_systems);
        state.others_have_run |= time_matters;
        state.had_quiet_step = false;
        let revision = world.resource::<Houses>().revision();
        let were_resting = has_behaviours && all_rest::<CityStep>(world);
        make_step(world, touched, is_extended)?;
        // When turns are drawn with replacement, someone unhappy may only have been passed over.
        let had_all_turns = order != UpdateOrder::Random || world.resource::<CityMeasures>().is_settled();
        world.resource_mut::<FastPathState>().had_quiet_step = were_resting
            && had_all_turns
            && world.resource::<Houses>().revision() == revision
            && all_rest::<CityStep>(world);
        touched = Touched::No;
    }
    Ok(())
}

fn warn_of_stray_places(registry: &BehaviourRegistry<CityStep>, houses: &Houses) {
    for (listing, values) in registry.catalogue.behaviours.iter().zip(&registry.selection().0) {
        for value in values.iter().flatten().flatten() {
            if let Value::Places(places) = value
                && let Some(stray) = places.iter().find(|&&place| !houses.size().contains(place))
            {
                let (name, size) = (listing.name, houses.size());
                warn_once(format!("{name} has a place at {stray}, which is outside this {size} city"));
            }
        }
    }
}

fn make_step(world: &mut World, touched: Touched, is_extended: bool) -> Result<(), CityError> {
    // Checked first, so that a step that cannot run leaves the clock alone.
    initialize(world, CityStep)?;
    initialize(world, CitySurvey)?;
    if touched == Touched::Perhaps {
        sync::reconcile(world);
        world.resource_mut::<FastPathState>().note_edit();
    }
    if is_extended {
        end_frame(world);
    }
    world.resource_mut::<CityClock>().0.advance(1);
    world.resource_mut::<MoveCount>().0 = 0;
    *world.resource_mut::<Decisions>() = Decisions::default();
    run_schedule::<CityStep>(world, CityStep);

    if is_extended {
        if world.resource::<FastPathState>().needs_check() {
            sync::reconcile(world);
            run_arrival_systems::<CityStep>(world);
        }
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
