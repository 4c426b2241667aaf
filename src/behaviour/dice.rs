use bevy::prelude::*;

use crate::grid::{Clock, Position, Random, key_of, scramble};

/// The random numbers of the behaviour that is running. Ask for `Res<Dice>` in any of its systems.
///
/// They depend on the seed, the step and the behaviour's name alone, so no other behaviour can
/// disturb them, and they are the same after a rewind. Each call begins its stream again.
#[derive(Resource, Clone, Copy, Debug, Default)]
pub struct Dice {
    key: u64,
}

impl Dice {
    /// `turn` tells a behaviour's own systems apart.
    pub(super) fn new(behaviour: &str, clock: Clock, turn: usize) -> Self {
        Self { key: key_of(behaviour, &[clock.seed(), clock.step(), turn as u64]) }
    }

    /// This step's stream.
    pub fn random(&self) -> Random {
        Random::from_key(self.key)
    }

    /// This step's stream for one house or cell. Use it inside a query, whose order is not defined.
    #[inline]
    pub fn random_at(&self, cell: Position) -> Random {
        Random::from_key(scramble(
            self.key ^ scramble(u64::from(cell.x as u32) << 32 | u64::from(cell.y as u32)),
        ))
    }
}
