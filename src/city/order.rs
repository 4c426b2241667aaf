//! The order in which residents have their turns, and when they are judged.

use std::{fmt, str::FromStr};

use bevy::prelude::*;

use super::CityClock;
use crate::grid::ParseError;

/// Who has a turn to move in a step, and when. A change takes effect at the next step.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum UpdateOrder {
    /// Everyone is judged, and then the unhappy move in reading order.
    #[default]
    Reading,
    /// Everyone is judged, and then the unhappy move in a fresh random order.
    Shuffled,
    /// Everyone has one turn, in a fresh random order. They are judged then, and move at once.
    InTurn,
    /// As [`InTurn`](Self::InTurn), but each turn goes to a resident who is drawn with replacement.
    Random,
}

impl UpdateOrder {
    /// Every order.
    pub const ALL: &[Self] = &[Self::Reading, Self::Shuffled, Self::InTurn, Self::Random];

    /// The spelling on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Reading => "reading",
            Self::Shuffled => "shuffled",
            Self::InTurn => "in-turn",
            Self::Random => "random",
        }
    }

    /// Whether each resident is judged at their own turn, and not along with everyone else.
    pub const fn judges_at_turn(self) -> bool {
        matches!(self, Self::InTurn | Self::Random)
    }

    /// Gives one step's turns to a `queue`, which must be in reading order.
    #[inline]
    pub(super) fn take_turns<T>(self, queue: &mut [T], clock: &CityClock, mut turn: impl FnMut(&mut T)) {
        let mut random = clock.random("city turns");
        if matches!(self, Self::Shuffled | Self::InTurn) {
            random.shuffle(queue);
        }
        for next in 0..queue.len() {
            let chosen = if self == Self::Random { random.below(queue.len() as u32) as usize } else { next };
            turn(&mut queue[chosen]);
        }
    }
}

impl FromStr for UpdateOrder {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let name = text.trim().replace(['_', ' '], "-").to_ascii_lowercase();
        let order = Self::ALL.iter().copied().find(|order| order.name() == name);
        order.ok_or_else(|| ParseError("the orders are reading, shuffled, in-turn and random".into()))
    }
}

impl fmt::Display for UpdateOrder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
