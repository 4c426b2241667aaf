//! Shares the work on a large city among threads.

use std::sync::mpsc;

use bevy::prelude::*;
use rayon::prelude::*;

use crate::city::Houses;

/// How many threads a city may use. No result depends on it.
#[derive(Resource, Clone, Copy, Default)]
pub(crate) enum Parallelism {
    #[default]
    AllCores,
    /// For the cities of a sweep, which already have a thread each.
    OneThread,
}

impl Parallelism {
    /// The residents or houses in one part of a pass: few enough for their working lists to stay in the cache.
    pub(crate) const PART: usize = 8192;

    /// Only a large city gains from more threads.
    pub(crate) fn for_city(self, houses: &Houses) -> Self {
        if houses.size().area() >= 100_000 { self } else { Self::OneThread }
    }

    /// A pipeline: `begin` makes parts, and `finish` takes them in order, on a second thread if there is one.
    pub(crate) fn relay<Part: Send>(
        self,
        begin: impl FnOnce(&mut dyn FnMut(Part)) + Send,
        mut finish: impl FnMut(Part) + Send,
    ) {
        if matches!(self, Self::OneThread) || rayon::current_num_threads() == 1 {
            return begin(&mut finish);
        }
        let (sender, parts) = mpsc::channel();
        rayon::join(
            move || begin(&mut |part| drop(sender.send(part))),
            move || parts.into_iter().for_each(finish),
        );
    }

    pub(crate) fn map<Part: Send, Made: Send>(
        self,
        parts: impl Iterator<Item = Part>,
        work: impl Fn(Part) -> Made + Send + Sync,
    ) -> Vec<Made> {
        match self {
            Self::AllCores => Vec::from_iter(parts).into_par_iter().map(work).collect(),
            Self::OneThread => parts.map(work).collect(),
        }
    }
}
