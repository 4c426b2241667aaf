//! Where the unhappy go: the second of Schelling's two rules, and the system that applies it.
//!
//! This is the only copy of the rule, and large cities call it too. The first rule is in `happiness.rs`.

use bevy::prelude::*;

use super::{CityClock, Houses, Mood, Resident, UpdateOrder, measures::MoveCount};
use crate::grid::{Colour, Position, Random};

/// A mover takes any empty house at random, without looking at its neighbours. Their old home takes
/// its place among the empty houses, so a later mover may get it.
///
/// Houses are given by number, counting in reading order.
#[inline]
pub(super) fn moving_rule(home: u32, empty_houses: &mut [u32], random: &mut Random) -> u32 {
    let choice = random.below(empty_houses.len() as u32);
    std::mem::replace(&mut empty_houses[choice as usize], home)
}

/// Moves everyone whose [`Mood`] says so, one at a time. It runs only if some house is empty.
///
/// The orders that judge each resident at their own turn are in `turns.rs`.
pub(super) fn relocate(
    clock: Res<CityClock>,
    order: Res<UpdateOrder>,
    mut houses: ResMut<Houses>,
    mut moves: ResMut<MoveCount>,
    mut residents: Query<(&mut Position, &Mood), (With<Resident>, With<Colour>)>,
) {
    let mut movers: Vec<_> = residents.iter_mut().filter(|(_, mood)| mood.is_moving()).collect();
    // A query has no fixed order. Starting from reading order makes a seed give the same city every time.
    movers.sort_by_key(|(position, _)| **position);

    let mut random = clock.random(RANDOM_STREAM);
    order.take_turns(&mut movers, &clock, |(position, _)| {
        let home = houses.number_of(**position);
        let new_home = moving_rule(home, houses.vacancies_mut(), &mut random);
        houses.record_move(home, new_home);
        **position = houses.position_of(new_home);
        moves.0 += 1;
    });
}

/// The name of the random numbers that moves use. They also depend on the seed and the step.
pub(super) const RANDOM_STREAM: &str = "city moves";
