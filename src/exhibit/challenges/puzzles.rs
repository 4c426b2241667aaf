//! What the challenges share: where their puzzles come from, and how they are scored and worded.

use crate::{
    exhibit::{Score, worlds::Town},
    grid::key_of,
};

/// The seed of every first puzzle. Stored scores refer to those.
pub(super) const SEED: u64 = 1;

/// The name of a challenge's text, for how it stands.
pub(super) fn text_of(challenge: &str, score: Option<Score>, is_over: bool) -> String {
    let without_score = if is_over { "missed" } else { "begin" };
    format!("{challenge}.{}", if score.is_some() { "done" } else { without_score })
}

/// Where a challenge's puzzles come from. The first is the same for everyone.
#[derive(Clone, Copy)]
pub(super) struct Puzzles {
    pub(super) seed: u64,
    pub(super) dealt: u64,
}

impl Puzzles {
    pub(super) fn next(&mut self) -> u64 {
        self.dealt += 1;
        key_of("puzzle", &[self.seed, self.dealt])
    }
}

pub(super) fn percent_alike(town: &Town) -> u64 {
    (town.similarity() * 100.0).round() as u64
}
