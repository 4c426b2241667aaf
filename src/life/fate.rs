//! Noticing that a world has died or begun to repeat itself.

use std::fmt;

use bevy::{math::IVec2, platform::collections::HashMap};

use super::{Space, engines::Engine};
use crate::{
    grid::scramble,
    words::{count, plural},
};

/// How a world has ended up.
///
/// A period is exact. So is the step since which the world has repeated, for the first 65,536
/// steps; after that it may be late by one part in 30,000.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fate {
    /// Nothing is alive, and nothing will be.
    Died {
        /// The first step with no live cell.
        at: u64,
    },
    /// No cell changes any more.
    Frozen {
        /// The step at which the world became as it is.
        since: u64,
    },
    /// The same worlds come round again and again.
    Periodic {
        /// The first step that is repeated.
        since: u64,
        /// The steps from one time to the next.
        period: u64,
    },
    /// The same shapes come round again, each time further along. Only a pattern of up to 512 cells
    /// on the open plane is watched for this.
    Travelling {
        /// The first step whose shape is repeated.
        since: u64,
        /// The steps from one time to the next.
        period: u64,
        /// The columns and rows travelled in that time.
        shift: IVec2,
    },
}

impl Fate {
    /// The fate of a world whose shapes come round, `shift` further along each time.
    pub(super) fn repeating(since: u64, period: u64, shift: IVec2) -> Self {
        match (period, shift) {
            (1, IVec2::ZERO) => Self::Frozen { since },
            (_, IVec2::ZERO) => Self::Periodic { since, period },
            _ => Self::Travelling { since, period, shift },
        }
    }

    /// After how many steps the very same world comes round, if it does.
    pub const fn period(self) -> Option<u64> {
        match self {
            Self::Died { .. } | Self::Frozen { .. } => Some(1),
            Self::Periodic { period, .. } => Some(period),
            Self::Travelling { .. } => None,
        }
    }
}

/// A clause to follow "the world", such as "died out at step 130".
impl fmt::Display for Fate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Died { at } => write!(f, "died out at step {}", count(at)),
            Self::Frozen { since } => write!(f, "has been frozen since step {}", count(since)),
            Self::Periodic { since, period } => {
                write!(f, "has been periodic since step {}, with period {}", count(since), count(period))
            }
            Self::Travelling { since, period, shift } => {
                let way = |cells: i32, back, forth| {
                    (cells != 0).then(|| format!("{} {}", cells.abs(), if cells < 0 { back } else { forth }))
                };
                let ways = [way(shift.x, "left", "right"), way(shift.y, "up", "down")];
                let ways = ways.into_iter().flatten().collect::<Vec<_>>().join(" and ");
                let (since, period) = (count(since), plural(period, "step"));
                write!(f, "has been travelling since step {since}: {ways} in each period of {period}")
            }
        }
    }
}

const MOST_REMEMBERED: usize = 1 << 16;
/// The most cells in a pattern that is watched for travelling, which costs a pass over them each step.
const LARGEST_TRAVELLER: u64 = 512;

/// Remembers the worlds seen so far by their hashes: all of them at first, then ever fewer. Every
/// step is compared with those, so any period is found, in flat memory.
#[derive(Clone, Default)]
pub(super) struct FateWatch {
    fate: Option<Fate>,
    /// For each hash, the step at which it was seen and the world's top left corner.
    seen: HashMap<u64, (u64, IVec2)>,
    /// One step in 2 to this power is remembered.
    thinning: u32,
    /// The step after which some went unseen, so that nothing more can be told.
    pub(super) blind_since: Option<u64>,
}

impl FateWatch {
    pub(super) fn knowing(fate: Option<Fate>) -> Self {
        Self { fate, ..Self::default() }
    }

    pub(super) fn bytes(&self) -> u64 {
        24 * self.seen.capacity() as u64
    }

    pub(super) fn fate(&self) -> Option<Fate> {
        self.fate
    }

    /// Takes note of the world at `step`. Noting a step twice does no harm.
    pub(super) fn observe(&mut self, engine: &Engine, step: u64) {
        if self.fate.is_some() || self.blind_since.is_some() {
            return;
        }
        if engine.population() == 0 && !engine.rule().has_birth_from_nothing() {
            self.fate = Some(Fate::Died { at: step });
            return;
        }
        let (hash, corner) = fingerprint(engine);
        match self.seen.get(&hash) {
            Some(&(since, was_at)) if since < step => {
                *self = Self::knowing(Some(Fate::repeating(since, step - since, corner - was_at)));
            }
            _ if step.trailing_zeros() >= self.thinning => {
                self.seen.insert(hash, (step, corner));
                if self.seen.len() > MOST_REMEMBERED {
                    self.thinning += 1;
                    self.seen.retain(|_, (step, _)| step.trailing_zeros() >= self.thinning);
                }
            }
            _ => (),
        }
    }

    pub(super) fn has_seen_anything(&self) -> bool {
        !self.seen.is_empty()
    }
}

/// A hash of the world, and the corner from which it was measured.
fn fingerprint(engine: &Engine) -> (u64, IVec2) {
    if engine.space() != Space::Open || engine.population() > LARGEST_TRAVELLER {
        return (engine.hash().unwrap_or_default(), IVec2::ZERO);
    }
    let (corner, mut hash) = (engine.bounds().top_left().as_ivec2(), 0u64);
    engine.for_each_cell(|cell, state| {
        let cell = cell.offset(-corner);
        let place = scramble((cell.x as u32 as u64) << 32 | cell.y as u32 as u64);
        hash = hash.wrapping_add(if state == 1 { place } else { scramble(place ^ u64::from(state)) });
    });
    (hash, corner)
}
