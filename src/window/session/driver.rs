//! How the window runs one model.

use std::time::Duration;

use bevy::prelude::*;

use super::{Tab, history::Origin};
use crate::{
    behaviour::Choice,
    language::tr_noop,
    model::{ModelId, Opening, Saved},
    picture::Plot,
    text::CommandLine,
};

/// Puts a tab's plots and panels back as they were.
pub(crate) type Panels = Box<dyn FnOnce(&mut World) + Send + Sync>;

pub(crate) trait Driver: Sync {
    fn model(&self) -> ModelId;

    fn tab(&self) -> Tab {
        Tab(self.model().name())
    }

    /// Starts a new run, from anything but a saved world.
    fn open(&self, world: &mut World, opening: Opening) -> Result;
    fn resume(&self, world: &mut World, saved: &Saved) -> Result;
    /// Starts the same world again, under the present rule.
    fn replay(&self, world: &mut World) -> Result;

    /// Makes `behaviours` part of the start of the run, for a model whose `open` leaves them as they were.
    fn begin_with(&self, _: &mut World, _behaviours: &[Choice]) -> Result {
        Ok(())
    }

    /// Whether a run that has just been opened waits for Play, since its start is worth a look.
    fn opens_paused(&self, _: &World) -> bool {
        false
    }

    /// Steps a second at each stop of the slider. The last is infinite: as fast as possible.
    fn speeds(&self) -> &'static [f64] {
        &[0.5, 1.0, 2.0, 4.0, 8.0, 15.0, 30.0, 60.0, 120.0, f64::INFINITY]
    }

    /// An index into the speeds.
    fn first_speed(&self) -> usize;

    /// The most of each frame that steps may take. Bevy would otherwise catch up without limit, and
    /// slow steps would freeze the window.
    fn frame_budget(&self) -> Duration {
        USUAL_FRAME_BUDGET
    }

    /// What a step is called, in English.
    fn step_noun(&self, _: &World) -> &'static str {
        tr_noop("step")
    }

    /// Whether its timeline has as much room for steps 1 to 10 as for 10 to 100.
    fn has_logarithmic_time(&self) -> bool {
        false
    }

    /// Whether more steps would change nothing, so that the clock may as well wait.
    fn is_at_rest(&self, world: &World) -> bool;

    /// How many steps are made in place of each, if the model leaps. It may then also take several frames over a leap,
    /// in which [`advance`](Self::advance) makes no step.
    fn stride(&self, _: &World) -> Option<u64> {
        None
    }

    /// Makes from one step to `most`, stopping early to avoid a noticeable pause if it can.
    fn advance(&self, world: &mut World, most: u64) -> Result {
        self.model().advance(world, most)
    }

    /// Does `work` in the window's world, and in any that it is compared with.
    fn in_each_world(&self, world: &mut World, work: &dyn Fn(&mut World) -> Result) -> Result {
        work(world)
    }

    /// Snapshots of the window's world, and then of any that it is compared with.
    fn snapshot(&self, world: &mut World) -> Vec<Saved> {
        vec![self.model().snapshot(world)]
    }

    fn restore(&self, world: &mut World, saved: &[Saved]) -> Result {
        saved.iter().try_for_each(|saved| self.model().restore(world, saved))
    }

    /// Brings the plots up to date. If `is_past`, it only moves their cursor.
    fn record(&self, world: &mut World, is_past: bool);
    fn panels(&self, world: &World) -> Panels;
    /// Starts to plot a measure, given its place in the catalogue.
    fn plot(&self, _: &mut World, _measure: usize) {}
    fn plotted(&self, world: &World) -> Vec<usize>;
    /// The first of its plots, for pictures.
    fn main_plot(&self, world: &World) -> Plot;
    /// Its main figure in a few words, such as "74% alike".
    fn headline(&self, world: &World) -> String;
    /// Completes the command for a run's origin with the present rule, behaviours and seed.
    fn command(&self, world: &World, origin: &Origin) -> Option<CommandLine>;
}

/// Leaves time to draw sixty frames a second.
pub(crate) const USUAL_FRAME_BUDGET: Duration = Duration::from_millis(12);
