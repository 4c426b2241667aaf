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

/// Those of the `buttons` that are of no use for now. They keep their places, so that one press too many does not
/// deal another puzzle.
pub(super) fn idle<const N: usize>(buttons: [(&'static str, bool); N]) -> Vec<&'static str> {
    buttons.into_iter().filter_map(|(button, is_of_use)| (!is_of_use).then_some(button)).collect()
}

/// Where a challenge's puzzles come from. The first is the same for everyone.
#[derive(Clone, Copy)]
pub(super) struct Puzzles {
    seed: u64,
    dealt: u64,
}

impl Puzzles {
    pub(super) fn new(seed: u64) -> Self {
        Self { seed, dealt: 0 }
    }

    pub(super) fn is_fresh(self) -> bool {
        self.dealt > 0
    }

    pub(super) fn next(&mut self) -> u64 {
        self.dealt += 1;
        key_of("puzzle", &[self.seed, self.dealt])
    }
}

pub(super) fn percent_alike(town: &Town) -> u64 {
    (town.similarity() * 100.0).round() as u64
}
