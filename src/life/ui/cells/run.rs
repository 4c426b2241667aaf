//! A board of cells on the window's clock, with any others that it is being compared with.

use std::{marker::PhantomData, time::Duration};

use bevy::prelude::*;

use super::{CellModel, Run, camera};
use crate::{
    behaviour::{BehaviourRegistry, Choice, Extensions, Unit},
    grid::Neighbourhood,
    language::{tr, trf},
    life::{
        Automaton, CellEntities,
        cells::forget_cells,
        mirror_board, set_board_behaviours, start_board,
        step::{has_user_systems, is_one_by_one},
        step_board,
    },
    model::{ModelId, Opening, Saved},
    picture::Plot,
    text::CommandLine,
    window::{
        kit::theme::ACCENT,
        session::{
            clock::{ApplyIntents, MOST_TICKS_A_SECOND, Pace},
            driver::{Driver, Panels},
            history::{self, History, Origin},
            measures::{self, MeasurePlots},
        },
    },
};

pub(super) fn plugin<B: CellModel>(app: &mut App) {
    app.insert_resource(Run::<B> { rivals: Vec::new(), traces: Vec::new(), stride: 1 }).add_systems(
        PreUpdate,
        shed_entities_at_speed::<B>.before(ApplyIntents).run_if(resource_equals(B::TAB)),
    );
}

/// A seek runs without cell entities until this many steps are left, which is enough for cells to reach the
/// oldest age that is drawn differently.
const LAST_STEPS_OF_A_SEEK: u64 = 300;

pub(crate) struct CellDriver<B>(pub(crate) PhantomData<B>);

impl<B: CellModel> Driver for CellDriver<B> {
    fn model(&self) -> ModelId {
        B::ID
    }

    fn open(&self, world: &mut World, opening: Opening) -> Result {
        B::open(world, opening)
    }

    fn begin_with(&self, world: &mut World, behaviours: &[Choice]) -> Result {
        let origin = History::of(world, B::TAB).timeline.origin.clone();
        let outcome = set_behaviours::<B>(world, behaviours);
        history::begin_again(world, self, origin);
        outcome
    }

    fn speeds(&self) -> &'static [f64] {
        B::SPEEDS
    }

    fn first_speed(&self) -> usize {
        B::FIRST_SPEED
    }

    fn frame_budget(&self) -> Duration {
        B::FRAME_BUDGET
    }

    fn step_noun(&self, world: &World) -> &'static str {
        world.resource::<B>().step_noun()
    }

    fn has_logarithmic_time(&self) -> bool {
        B::TRACE.is_logarithmic
    }

    fn headline(&self, world: &World) -> String {
        trf!("{n} alive", n = world.resource::<B>().live_count())
    }

    fn plot(&self, world: &mut World, measure: usize) {
        world.resource_mut::<MeasurePlots<B::Step>>().choose(measure, true);
    }

    fn plotted(&self, world: &World) -> Vec<usize> {
        world.resource::<MeasurePlots<B::Step>>().plotted()
    }

    fn main_plot(&self, world: &World) -> Plot {
        let main = B::COLUMNS.0[B::COLUMNS.1];
        let trace = world.resource::<Run<B>>().traces.first().and_then(|traces| traces.first());
        Plot {
            lines: trace.iter().map(|trace| trace.as_line(tr(main.name), ACCENT)).collect(),
            level: None,
            is_of_shares: main.unit == Unit::Share,
            is_logarithmic: B::TRACE.is_logarithmic,
        }
    }

    fn resume(&self, world: &mut World, saved: &Saved) -> Result {
        history::begin(world, self, Origin { is_saved: true, ..default() }, |world| {
            self.restore(world, std::slice::from_ref(saved))?;
            forget_plots::<B>(world);
            world.resource_mut::<Run<B>>().stride = 1;
            world.resource_mut::<B>().adopt()
        })?;
        camera::show_all::<B>(world);
        Ok(())
    }

    fn replay(&self, world: &mut World) -> Result {
        let (mut start, rivals) =
            (first_board::<B>(world)?, world.resource::<Run<B>>().rival_neighbourhoods());
        start.set_cell_rule(world.resource::<B>().cell_rule())?;
        restart(world, start, &rivals, History::of(world, B::TAB).timeline.origin_again())
    }

    fn is_at_rest(&self, world: &World) -> bool {
        !has_user_systems::<B>(world)
            && world.resource::<Run<B>>().boards(world.resource()).all(B::is_at_rest)
    }

    fn stride(&self, world: &World) -> Option<u64> {
        let stride = world.resource::<Run<B>>().stride;
        (stride > 1 || world.resource::<B>().is_leaping()).then_some(stride)
    }

    fn advance(&self, world: &mut World, steps: u64) -> Result {
        /// A shorter leap than this is seldom quicker than its steps.
        const SHORTEST_LEAP: u64 = 64;
        let stride = world.resource::<Run<B>>().stride;
        let steps = match steps_to_seek::<B>(world) {
            Some(left) => {
                shed_entities_at_speed::<B>(world);
                steps.min(left.saturating_sub(LAST_STEPS_OF_A_SEEK)).max(1)
            }
            // The plot gets one point a call, so early calls are short.
            None => steps.min(stride.saturating_mul(1 + world.resource::<B>().steps_made() / stride / 32)),
        };
        let is_far = steps_to_seek::<B>(world).is_some_and(|left| left > 1000 * SHORTEST_LEAP);
        let longest = if is_far { u64::MAX } else { B::MOST_STEPS_AT_ONCE.max(stride) };
        let most = if is_one_by_one::<B>(world) { 1 } else { steps.min(longest) };
        let wants_leaps = !is_one_by_one::<B>(world) && (stride >= SHORTEST_LEAP || is_far);
        if !world.resource_mut::<B>().bypass_change_detection().prepare(most, wants_leaps)? {
            return Ok(());
        }
        let boards = world.resource::<Run<B>>().boards(world.resource());
        let steps = boards.fold(most, |steps, board| board.quick_steps(steps));
        self.in_each_world(world, &|world| Ok(step_board::<B>(world, steps)?))
    }

    fn in_each_world(&self, world: &mut World, work: &dyn Fn(&mut World) -> Result) -> Result {
        work(world)?;
        world.resource_mut::<Run<B>>().rivals.iter_mut().try_for_each(|rival| {
            rival.world_mut().clear_trackers();
            work(rival.world_mut())
        })
    }

    fn snapshot(&self, world: &mut World) -> Vec<Saved> {
        let own = B::ID.snapshot(world);
        let rivals = world.resource_mut::<Run<B>>().into_inner().rivals.iter_mut();
        [own].into_iter().chain(rivals.map(|rival| B::ID.snapshot(rival.world_mut()))).collect()
    }

    fn restore(&self, world: &mut World, saved: &[Saved]) -> Result {
        let Some((own, others)) = saved.split_first() else { return Ok(()) };
        let (space, extensions) = (world.resource::<B>().space(), world.resource::<Extensions>().clone());
        B::ID.restore(world, own)?;
        let rivals = &mut world.resource_mut::<Run<B>>().into_inner().rivals;
        rivals.resize_with(others.len(), || Automaton::holding(extensions.clone(), B::default()));
        rivals
            .iter_mut()
            .zip(others)
            .try_for_each(|(rival, saved)| B::ID.restore(rival.world_mut(), saved))?;
        if world.resource::<B>().space() != space {
            camera::show_all::<B>(world);
        }
        Ok(())
    }

    fn record(&self, world: &mut World, is_past: bool) {
        measures::record::<B::Step>(world, is_past);
        world.resource_scope(|world, mut run: Mut<Run<B>>| {
            let board = world.resource::<B>();
            let points: Vec<_> =
                run.boards(board).map(|board| (board.steps_made(), board.plotted())).collect();
            run.traces.resize(points.len(), Vec::new());
            for (traces, (step, figures)) in run.traces.iter_mut().zip(points) {
                traces.resize(figures.len(), B::TRACE);
                traces
                    .iter_mut()
                    .zip(figures)
                    .for_each(|(trace, figure)| trace.note(step, Some(figure), is_past));
            }
        });
    }

    fn panels(&self, world: &World) -> Panels {
        let traces = world.resource::<Run<B>>().traces.clone();
        let readings = world.resource::<MeasurePlots<B::Step>>().readings.clone();
        Box::new(move |world| {
            world.resource_mut::<Run<B>>().traces = traces;
            world.resource_mut::<MeasurePlots<B::Step>>().readings = readings;
        })
    }

    fn command(&self, world: &World, origin: &Origin) -> Option<CommandLine> {
        let (board, choices) =
            (world.resource::<B>(), world.resource::<BehaviourRegistry<B::Step>>().choices());
        let line = origin.source.clone()?.flag("rule", board.spelling()).with(&choices, origin.is_saved);
        let line = board.further_values().into_iter().fold(line, |line, (name, text)| line.flag(name, text));
        Some(line.flag("seed", board.clock().seed()))
    }
}

/// Starts a new run from `board`, beside the same cells under each of `rivals`.
pub(crate) fn begin<B: CellModel>(
    world: &mut World,
    mut board: B,
    rivals: &[Neighbourhood],
    origin: Origin,
) -> Result {
    board.adopt()?;
    restart(world, board, rivals, origin)?;
    camera::show_all::<B>(world);
    Ok(())
}

fn restart<B: CellModel>(
    world: &mut World,
    board: B,
    neighbourhoods: &[Neighbourhood],
    origin: Origin,
) -> Result {
    let (extensions, choices) =
        (world.resource::<Extensions>(), world.resource::<BehaviourRegistry<B::Step>>().choices());
    let mut rivals = Vec::new();
    for &neighbourhood in neighbourhoods.iter().filter(|_| board.cell_rule().counts().is_some()) {
        let mut rival = board.clone();
        rival.set_cell_rule(rival.cell_rule().cut_to(neighbourhood))?;
        rivals.push(Automaton::extended(extensions, rival, &choices)?);
    }
    history::begin(world, &CellDriver::<B>(PhantomData), origin, |world| {
        start_board(world, board);
        world.resource_mut::<Run<B>>().rivals = rivals;
        forget_plots::<B>(world);
        Ok(())
    })
}

fn forget_plots<B: CellModel>(world: &mut World) {
    world.resource_mut::<Run<B>>().traces.clear();
    world.resource_mut::<MeasurePlots<B::Step>>().readings.clear();
}

/// The board at the start of the run, with any edits made before it was stepped.
pub(crate) fn first_board<B: CellModel>(world: &World) -> Result<B> {
    let timeline = &History::of(world, B::TAB).timeline;
    let mut scratch = B::ID.new_world(world.resource());
    if let Some(start) = timeline.keyframes.first() {
        B::ID.restore(&mut scratch, &start.worlds[0])?;
    }
    timeline
        .changes_due(0, timeline.first())
        .iter()
        .try_for_each(|(_, change)| (change.apply)(&mut scratch))?;
    Ok(scratch.remove_resource().unwrap_or_default())
}

/// Switches behaviours in one world.
pub(crate) fn set_behaviours<B: CellModel>(world: &mut World, choices: &[Choice]) -> Result {
    if !has_user_systems::<B>(world) {
        // Unwatched cells' ages depend on the playback speed. Reset them, so that a replay has the same ones.
        forget_cells::<B>(world);
        world.resource_mut::<CellEntities<B>>().allow_some();
        mirror_board::<B>(world);
    }
    Ok(set_board_behaviours::<B>(world, choices)?)
}

fn steps_to_seek<B: CellModel>(world: &World) -> Option<u64> {
    let target = History::of(world, B::TAB).target;
    target.map(|target| target.saturating_sub(world.resource::<B>().steps_made()))
}

/// Switches cell entities off in fast play or a long seek, unless a user's system or a measure reads them.
fn shed_entities_at_speed<B: CellModel>(world: &mut World) {
    if has_user_systems::<B>(world) {
        return;
    }
    let is_racing = match steps_to_seek::<B>(world) {
        Some(left) => left > LAST_STEPS_OF_A_SEEK,
        None if world.resource::<Run<B>>().stride > 1 => true,
        None => world.resource::<Pace>().wanted.is_some_and(|speed| speed > MOST_TICKS_A_SECOND),
    };
    let is_measured = !world.resource::<MeasurePlots<B::Step>>().readings.is_empty();
    let limit = if is_racing && !is_measured { 0 } else { CellEntities::<B>::USUAL_LIMIT };
    let set_limit = |world: &mut World| {
        if std::mem::replace(&mut world.resource_mut::<CellEntities<B>>().limit, limit) != limit {
            mirror_board::<B>(world);
        }
    };
    set_limit(world);
    world.resource_mut::<Run<B>>().rivals.iter_mut().for_each(|rival| set_limit(rival.world_mut()));
}
