//! Playing a run again in a world of its own.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use bevy::prelude::*;

use super::{Change, History, Keyframe, present_step};
use crate::{
    behaviour::Extensions,
    model::{ModelId, Saved},
    platform::{threads::yield_if_due, without_yielding},
    window::session::driver::Driver,
};

const MOST_STEPS_WITH_ENTITIES: u64 = 1000;

/// How far an export has come, and whether it is still wanted.
#[derive(Default)]
pub(crate) struct Progress {
    pub(crate) steps: AtomicU64,
    pub(crate) is_cancelled: AtomicBool,
}

/// A run that can be played again in a world of its own, on another thread.
pub(crate) struct Replay {
    pub(crate) model: ModelId,
    extensions: Extensions,
    start: Keyframe,
    changes: Vec<(u64, Change)>,
    end: u64,
}

/// What will look at the cells of Life or Survival, which decides whether they need entities.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Audience {
    Pictures,
    Figures,
    Measures,
}

impl Replay {
    /// The whole timeline.
    pub(crate) fn of(world: &World, driver: &dyn Driver) -> Option<Self> {
        let timeline = &History::of(world, driver.tab()).timeline;
        Some(Self::between(world, driver, timeline.keyframes.first()?, timeline.end))
    }

    /// The shortest way to the step on screen.
    pub(crate) fn of_present(world: &World, driver: &dyn Driver) -> Option<Self> {
        let step = present_step(world, driver);
        Some(Self::between(
            world,
            driver,
            History::of(world, driver.tab()).timeline.keyframe_for(step)?,
            step,
        ))
    }

    /// Only the start, with the changes that were made there.
    pub(crate) fn of_start(world: &World, driver: &dyn Driver) -> Option<Self> {
        let start = History::of(world, driver.tab()).timeline.keyframes.first()?;
        Some(Self::between(world, driver, start, start.step))
    }

    fn between(world: &World, driver: &dyn Driver, start: &Keyframe, end: u64) -> Self {
        let changes = History::of(world, driver.tab()).timeline.changes_due(start.changes, end);
        let extensions = world.resource::<Extensions>().clone();
        Self { model: driver.model(), extensions, start: start.clone(), changes, end }
    }

    pub(crate) fn last_world(self) -> Result<Saved> {
        let (model, end, mut last) = (self.model, self.end, None);
        // Entities give cells their ages, but are too slow for a long run.
        let audience =
            if self.steps() <= MOST_STEPS_WITH_ENTITIES { Audience::Measures } else { Audience::Pictures };
        without_yielding(self.play(u64::MAX, audience, &Progress::default(), |world| {
            last = (model.step(world) == end).then(|| model.snapshot(world));
            Ok(())
        }))?;
        last.ok_or("the run did not reach its end".into())
    }

    pub(crate) fn steps(&self) -> u64 {
        self.end - self.start.step
    }

    /// The least gap between the steps that are shown which leaves at most `most` of them.
    pub(crate) fn gap_for(steps: u64, most: u64) -> u64 {
        steps.div_ceil(most.saturating_sub(1).max(1)).max(1)
    }

    /// Shows `visit` the world at the start, every `gap` steps, and at the end.
    pub(crate) async fn play(
        self,
        gap: u64,
        audience: Audience,
        progress: &Progress,
        mut visit: impl FnMut(&mut World) -> Result,
    ) -> Result {
        let (model, mut world) = (self.model, self.model.new_world(&self.extensions));
        model.restore(&mut world, &self.start.worlds[0])?;
        let (mut changes, mut next) = (self.changes.iter().peekable(), self.start.step);
        loop {
            yield_if_due().await;
            let step = model.step(&world);
            progress.steps.store(step - self.start.step, Ordering::Relaxed);
            if progress.is_cancelled.load(Ordering::Relaxed) {
                return Err("it was cancelled".into());
            }
            while let Some((_, change)) = changes.next_if(|&&(at, _)| at <= step) {
                (change.apply)(&mut world)?;
            }
            if step == next {
                visit(&mut world)?;
                if step == self.end {
                    return Ok(());
                }
                next = next.saturating_add(gap).min(self.end);
            }
            let most = match audience {
                Audience::Pictures => model.ready_for_picture(&mut world, next - step),
                Audience::Figures => model.ready_for_picture(&mut world, u64::MAX).min(next - step),
                Audience::Measures => next - step,
            };
            model.advance(&mut world, changes.peek().map_or(most, |(at, _)| most.min(at - step)))?;
            world.clear_trackers();
        }
    }
}
