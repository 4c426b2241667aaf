//! The step number and the seed, from which all of a run's randomness comes.

use super::{Position, Random};

/// How far a run has come, and the source of all its randomness.
///
/// Draws are keyed by seed, step and the name of a stream. There is no generator state to save,
/// and a system that draws from its own stream disturbs no other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    seed: u64,
    step: u64,
}

impl Clock {
    pub(crate) const fn new(seed: u64, step: u64) -> Self {
        Self { seed, step }
    }

    /// The seed that replays this run.
    pub const fn seed(&self) -> u64 {
        self.seed
    }

    /// The number of the step that the world shows, or that is being made. The start is step 0.
    pub const fn step(&self) -> u64 {
        self.step
    }

    /// This step's random numbers for the stream called `stream`.
    pub fn random(&self, stream: &str) -> Random {
        Random::keyed(stream, &[self.seed, self.step])
    }

    /// This step's random numbers for one cell. Use it inside a query, whose order is not defined.
    pub fn random_at(&self, stream: &str, cell: Position) -> Random {
        Random::keyed(stream, &[self.seed, self.step, cell.x as u64, cell.y as u64])
    }

    pub(crate) const fn advance(&mut self, steps: u64) {
        self.step = self.step.saturating_add(steps);
    }
}
