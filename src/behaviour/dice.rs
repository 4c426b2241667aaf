//! A behaviour's random numbers, and noticing when two of its systems draw the same ones.

use std::{cell::RefCell, ops::Range};

use bevy::{platform::collections::HashMap, prelude::*};
use multiversion::multiversion;

use crate::grid::{Clock, Position, Random, Share, Size, key_of, scramble};

/// The random numbers of the behaviour that is running. Ask for `Res<Dice>` in any of its systems.
///
/// They depend only on the seed, the step, the behaviour's name, and how many calls added systems to it before
/// this one's. So no other behaviour can disturb them, and they are the same after a rewind. Each call begins
/// its stream again.
///
/// Systems that are added in one call share their dice, and it is an error for two of them to draw
/// the same numbers. Give each a [`stream`](Self::stream).
#[derive(Resource, Clone, Copy, Debug, Default)]
pub struct Dice {
    key: u64,
    /// Whether another system could draw the same numbers.
    is_shared: bool,
}

impl Dice {
    /// `group` tells a behaviour's groups of systems apart.
    pub(super) fn new(behaviour: &str, clock: Clock, group: usize) -> Self {
        Self { key: key_of(behaviour, &[clock.seed(), clock.step(), group as u64]), is_shared: false }
    }

    /// Dice whose numbers have nothing to do with these, or with those of any other `name`.
    ///
    /// ```
    /// use neighbours::prelude::*;
    ///
    /// fn two_coins(dice: Res<Dice>, mut residents: Query<(&Position, &mut Mood)>) {
    ///     let (job, family) = (dice.stream("job"), dice.stream("family"));
    ///     for (&home, mut mood) in &mut residents {
    ///         let comes_up = |coin: Dice| coin.random_at(home).chance(Share::percent(2));
    ///         if comes_up(job) || comes_up(family) {
    ///             mood.set_moving(true);
    ///         }
    ///     }
    /// }
    /// ```
    pub fn stream(&self, name: &str) -> Self {
        if self.is_shared {
            note(|draws| {
                if !draws.names.iter().any(|known| known == name) {
                    draws.names.push(name.into());
                }
            });
        }
        Self { key: key_of(name, &[self.key]), is_shared: false }
    }

    /// This step's stream.
    pub fn random(&self) -> Random {
        self.draw(self.key)
    }

    /// This step's stream for one house or cell. Use it inside a query, whose order is not defined.
    #[inline]
    pub fn random_at(&self, cell: Position) -> Random {
        self.draw(key_at(self.key, cell))
    }

    pub(crate) fn random_for_number(&self, number: u64) -> Random {
        self.draw(key_of("agent", &[self.key, number]))
    }

    /// The cells of a board for which `random_at(cell).chance(chance)` is true, in reading order. On a large
    /// board this is several times quicker than asking about each.
    pub fn cells_with_chance(&self, size: Size, chance: Share) -> Vec<Position> {
        self.cells_with_chance_in(0..size.height(), size, chance)
    }

    /// The same for only some `rows`.
    pub(crate) fn cells_with_chance_in(&self, rows: Range<u32>, size: Size, chance: Share) -> Vec<Position> {
        // Shared dice must note every draw, and every cell is a candidate for a certainty.
        let mut cells = candidates(self.key, rows, size, if self.is_shared { Share::ALL } else { chance });
        cells.retain(|&cell| self.random_at(cell).chance(chance));
        cells
    }

    #[inline]
    fn draw(&self, key: u64) -> Random {
        if self.is_shared {
            note(|draws| draws.keys.push(key));
        }
        Random::from_key(key)
    }
}

#[inline(always)]
fn key_at(key: u64, cell: Position) -> u64 {
    scramble(key ^ scramble(u64::from(cell.x as u32) << 32 | u64::from(cell.y as u32)))
}

/// The cells that pass [`Random::may_have_chance`], tested 64 at a time.
#[multiversion(targets("x86_64+avx512bw+avx512dq+avx512vl", "x86_64+avx2"))]
fn candidates(key: u64, rows: Range<u32>, size: Size, chance: Share) -> Vec<Position> {
    let mut cells = Vec::new();
    for y in rows {
        for first in (0..size.width()).step_by(64) {
            let cell = |lane: u32| Position::new((first + lane) as i32, y as i32);
            let mut lanes = 0u64;
            for lane in 0..64 {
                lanes |= u64::from(Random::from_key(key_at(key, cell(lane))).may_have_chance(chance)) << lane;
            }
            while lanes != 0 {
                cells.extend(Some(cell(lanes.trailing_zeros())).filter(|&cell| size.contains(cell)));
                lanes &= lanes - 1;
            }
        }
    }
    cells
}

/// What one system has drawn.
#[derive(Default)]
struct Draws {
    keys: Vec<u64>,
    names: Vec<String>,
}

thread_local! {
    /// The index of the running system, and what each has drawn. Empty unless systems are sharing dice.
    static DRAW_LOG: RefCell<(usize, Vec<Draws>)> = const { RefCell::new((0, Vec::new())) };
}

#[cold]
fn note(entry: impl FnOnce(&mut Draws)) {
    DRAW_LOG.with_borrow_mut(|(roller, draws)| draws.get_mut(*roller).map(entry));
}

pub(super) fn hand_to(roller: usize) {
    DRAW_LOG.with_borrow_mut(|table| table.0 = roller);
}

/// Two systems that drew the same numbers.
pub(super) struct Shared {
    pub(super) first: usize,
    pub(super) second: usize,
    pub(super) stream: Option<String>,
}

/// Gives `run` the dice that `dice_users` systems share, and lists the pairs that drew the same numbers.
pub(super) fn roll<T>(dice: Dice, dice_users: usize, run: impl FnOnce(Dice) -> T) -> (T, Vec<Shared>) {
    if dice_users < 2 {
        return (run(dice), Vec::new());
    }
    DRAW_LOG.set((0, (0..dice_users).map(|_| Draws::default()).collect()));
    let outcome = run(Dice { is_shared: true, ..dice });
    let (_, draws) = DRAW_LOG.take();

    let (mut shared, mut first_to_draw) = (Vec::new(), HashMap::new());
    let is_one_alone = draws.iter().filter(|draws| !draws.keys.is_empty()).count() < 2;
    for (second, Draws { keys, names }) in draws.iter().enumerate() {
        let keys = keys.iter().take_while(|_| !is_one_alone);
        let first =
            keys.map(|&key| *first_to_draw.entry(key).or_insert(second)).find(|&first| first != second);
        shared.extend(first.map(|first| Shared { first, second, stream: None }));
        for name in names {
            let first = draws[..second].iter().position(|earlier| earlier.names.contains(name));
            shared.extend(first.map(|first| Shared { first, second, stream: Some(name.clone()) }));
        }
    }
    (outcome, shared)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cells_with_a_chance_are_those_whose_own_streams_say_so() {
        for (size, percent) in [("1", 100), ("64x300", 1), ("130x90", 50), ("70x70", 100), ("70x70", 0)] {
            let (size, chance): (Size, _) = (size.parse().unwrap(), Share::percent(percent));
            let dice = Dice::new("test", Clock::new(percent.into(), 3), 0);
            let expected: Vec<_> =
                size.positions().filter(|&cell| dice.random_at(cell).chance(chance)).collect();
            assert_eq!(dice.cells_with_chance(size, chance), expected);
        }
    }
}
