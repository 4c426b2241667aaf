use bevy::prelude::*;

use super::{CityClock, CityMeasures, city_is_at_rest};

/// How a run has gone so far. Begin it at the start, and let it observe each step and each edit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Course {
    pub(crate) step: u64,
    pub(crate) total_moves: u64,
    pub(crate) is_at_rest: bool,
    /// The step since which everyone has been happy and nobody has moved.
    calm_since: Option<u64>,
}

impl Course {
    pub(crate) fn begin(world: &World) -> Self {
        let mut course = Self { step: world.resource::<CityClock>().step(), ..default() };
        course.observe(world);
        course
    }

    pub(crate) fn observe(&mut self, world: &World) {
        let (step, measures) = (world.resource::<CityClock>().step(), world.resource::<CityMeasures>());
        let moves = if step > self.step { measures.moves } else { 0 };
        *self = Self {
            step,
            total_moves: self.total_moves + moves,
            is_at_rest: city_is_at_rest(world),
            calm_since: measures.is_settled().then(|| self.calm_since.filter(|_| moves == 0).unwrap_or(step)),
        };
    }

    /// A behaviour may move even the happy, so under one a single calm board proves nothing.
    pub(crate) fn settled_at(&self) -> Option<u64> {
        self.calm_since.filter(|&since| self.is_at_rest || since < self.step)
    }
}
