//! The world of Survival on screen, and the runs that came before it.

use std::{marker::PhantomData, time::Duration};

use bevy::prelude::*;

use crate::{
    grid::Share,
    language::tr_noop,
    life::{
        Board, Founders, SurvivalBoard, SurvivalModel, SurvivalSettings,
        model::CellKind,
        ui::cells::{self, CellDriver, CellModel, Run, SURVIVAL_TAB, begin},
    },
    model::{ModelApp, Opening},
    text::CommandLine,
    window::{
        kit::plot::Trace,
        session::{
            clock::add_intents,
            history::Origin,
            tabs::{TabContent, TabInfo, add_tab},
        },
    },
};

pub(crate) fn plugin(app: &mut App) {
    add_tab(app.add_model(SurvivalModel), TAB);
    add_intents(app, |world, NewWorld(settings)| open(world, settings));
    app.add_plugins(cells::session_plugin::<SurvivalBoard>)
        .init_resource::<EarlierRuns>()
        .insert_resource(Draft { running: SurvivalSettings::classic(0), next: SurvivalSettings::classic(0) });
}

const TAB: TabInfo = TabInfo {
    tab: SURVIVAL_TAB,
    title: "Survival",
    about: (
        "Survival",
        "Life, *one cell at a time*. Each test picks a cell at random, which dies of loneliness with no live \
         neighbour, dies of crowding with more than four, and otherwise lives or is born. The founders wear \
         crowns, and cannot die until the first birth.\n\
         Speed it up, then start again sparse or crowded: the plot keeps each run, and they *end alike*.",
    ),
    gestures: cells::GESTURES,
    actions: cells::ACTIONS.split_at(cells::ACTIONS.len() - 1).0,
    content: TabContent::Model(&CellDriver::<SurvivalBoard>(PhantomData)),
};

const MOST_EARLIER_RUNS: usize = 8;

impl CellModel for SurvivalBoard {
    const SPEEDS: &[f64] =
        &[0.5, 1.0, 2.0, 8.0, 30.0, 240.0, 1200.0, 6000.0, 3e4, 2e5, 1e6, 1e7, f64::INFINITY];
    const FIRST_SPEED: usize = 0;
    // Survival's pattern changes gradually, so thirty frames a second are enough.
    const FRAME_BUDGET: Duration = Duration::from_millis(28);
    const IS_SYNCHRONOUS: bool = false;
    // A sparse start takes a thousand times as long to fill a board as a dense one takes to thin out.
    const TRACE: Trace = Trace::LOGARITHMIC;

    fn open(world: &mut World, opening: Opening) -> Result {
        open(world, opening.into_settings(Self::settings)?)
    }

    fn plotted(&self) -> Vec<f64> {
        let toll = self.toll();
        vec![self.density(), toll.births as f64, toll.lonely as f64, toll.crowded as f64]
    }

    fn is_at_rest(&self) -> bool {
        self.frozen_since().is_some()
    }

    fn step_noun(&self) -> &'static str {
        if self.picks() == 1 { tr_noop("test") } else { tr_noop("step") }
    }
}

#[derive(Message, Clone, Debug)]
pub(super) struct NewWorld(pub(super) SurvivalSettings);

/// The settings that the world on screen began with, and those in the panel for the next.
#[derive(Resource)]
pub(super) struct Draft {
    pub(super) running: SurvivalSettings,
    pub(super) next: SurvivalSettings,
}

/// The density of each run that a new world has replaced, oldest first.
#[derive(Resource, Default)]
pub(super) struct EarlierRuns(pub(super) Vec<Trace>);

fn open(world: &mut World, mut settings: SurvivalSettings) -> Result {
    let board = SurvivalBoard::new(&settings)?;
    let line = CommandLine::new("survival").flag("size", settings.size).flag("edges", settings.edges);
    let source = match settings.founders {
        Founders::Share(share) => Some(line.flag("fill", share.exact())),
        Founders::Count(founders) => Some(line.flag("founders", founders)),
        Founders::Pattern(_) => None,
    };
    if let Founders::Pattern(_) = settings.founders {
        settings.founders = Founders::Share(Share::of(board.population(), board.area().area()));
    }
    let has_run = world.resource::<SurvivalBoard>().tests() > 0;
    let density = world.resource::<Run<SurvivalBoard>>().traces.first().map(|traces| traces[0].clone());
    begin(world, board, &[], Origin { source, ..default() })?;

    let earlier = &mut world.resource_mut::<EarlierRuns>().0;
    earlier.extend(density.filter(|_| has_run));
    earlier.drain(..earlier.len().saturating_sub(MOST_EARLIER_RUNS));
    world.insert_resource(Draft { running: settings.clone(), next: settings });
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        life::Survival,
        model::Opening,
        window::testing::{playing, run_until, send},
    };

    fn classic(frame_millis: u64) -> App {
        let opening = Opening::from(SurvivalSettings::classic(3));
        playing((cells::plugin_without_window, plugin), opening, Duration::from_millis(frame_millis))
    }

    #[test]
    fn the_clock_gives_the_plain_loops_world_at_any_speed() {
        let mut plain = Survival::set_up(&SurvivalSettings::classic(3)).unwrap();
        plain.run(3000).unwrap();
        for (speed, frame_millis) in [(5, 250), (7, 16), (12, 16)] {
            let mut app = classic(frame_millis);
            run_until(&mut app, 3000, speed);
            let board = app.world().resource::<SurvivalBoard>();
            assert_eq!(
                (board.pattern(), board.toll()),
                (plain.board().pattern(), plain.board().toll()),
                "speed {speed}"
            );
        }
    }

    #[test]
    fn a_run_stays_on_the_plot_once_it_has_made_a_test() {
        let mut app = classic(16);
        send(&mut app, NewWorld(SurvivalSettings::classic(4)));
        assert!(app.world().resource::<EarlierRuns>().0.is_empty());
        run_until(&mut app, 500, 12);
        send(&mut app, NewWorld(SurvivalSettings::classic(5)));
        assert_eq!(app.world().resource::<EarlierRuns>().0.len(), 1);
    }
}
