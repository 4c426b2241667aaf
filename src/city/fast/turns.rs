//! Gives residents their turns as `turns::move_at_random` does, judging again only where something has changed.

use bevy::prelude::*;

use super::{judge::LastJudging, state::FastPathState};
use crate::{
    city::{
        CityClock, CityRule, Houses, Preference, Resident, UpdateOrder,
        index::houses::house_finder,
        measures::MoveCount,
        moving::{RANDOM_STREAM, moving_rule},
    },
    grid::Position,
};

/// Whether the fast path is in use, the rule alone decides who is happy, and the last judging still holds.
pub(crate) fn is_possible(
    In(is_needed): In<bool>,
    judging: Res<LastJudging>,
    state: Res<FastPathState>,
) -> bool {
    is_needed && judging.plain_tallies().is_some() && !state.others_may_have_acted() && !state.is_extended
}

pub(crate) fn move_at_random(
    (clock, order, rule, judging): (Res<CityClock>, Res<UpdateOrder>, Res<CityRule>, Res<LastJudging>),
    (mut houses, mut moves, mut state): (ResMut<Houses>, ResMut<MoveCount>, ResMut<FastPathState>),
    mut positions: Query<&mut Position, With<Resident>>,
) {
    let Some(tallies) = judging.plain_tallies() else { return };
    let (houses, mut random) = (&mut *houses, clock.random(RANDOM_STREAM));
    let house_at = house_finder(houses.size().width());
    // A resident is known to be happy unless their house has a 1 here.
    let mut is_in_doubt = tallies.discontent_flags(houses);
    let mut take_turn = |home: &mut u32, is_in_doubt: &mut [u8], houses: &mut Houses| {
        let house = house_at(*home);
        let Some((resident, colour)) = houses.resident_at(house).zip(houses.colour_at(house)) else { return };
        if rule.check(Preference::COMMON, houses.tally(house, colour)).is_ok() {
            return;
        }
        let new_home = moving_rule(*home, houses.vacancies_mut(), &mut random);
        houses.record_move(std::mem::replace(home, new_home), new_home);
        positions.get_mut(resident).into_iter().for_each(|mut position| *position = house_at(new_home));
        moves.0 += 1;
        houses.mark_around(house, is_in_doubt);
        houses.mark_around(house_at(new_home), is_in_doubt);
        is_in_doubt[new_home as usize] = 1;
    };
    order.take_turns(&mut houses.homes(None), &clock, |home| {
        if is_in_doubt[*home as usize] == 1 {
            take_turn(home, &mut is_in_doubt, houses);
        }
    });
    // Some who were judged happy may have moved, so the survey must look at everyone.
    state.others_have_run = true;
}
