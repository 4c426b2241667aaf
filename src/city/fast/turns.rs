//! Gives residents their turns as `turns::move_at_random` does, counting neighbours on a padded board.

use bevy::prelude::*;
use multiversion::multiversion;

use super::{
    bits::{WORD, append_set_bits, pitch_of},
    judge::LastJudging,
    state::FastPathState,
    tallies::list_occupied,
};
use crate::{
    city::{
        CityClock, CityRule, Houses, Mood, Preference, Resident, UpdateOrder,
        index::{
            houses::{EMPTY, house_finder},
            stencil::Stencil,
        },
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
    (clock, order, rule): (Res<CityClock>, Res<UpdateOrder>, Res<CityRule>),
    (mut houses, mut moves, mut judging): (ResMut<Houses>, ResMut<MoveCount>, ResMut<LastJudging>),
    mut residents: Query<(&mut Position, &mut Mood), With<Resident>>,
) {
    let (houses, tallies, rule) = (&mut *houses, judging.tallies_mut(), *rule);
    let (mut board, mut random) = (std::mem::take(&mut tallies.padded), clock.random(RANDOM_STREAM));
    let (stride, centre) = (board.stride(), board.centre());
    let (stencil, mut queue) =
        (Stencil::new(stride, houses.neighbourhood()), list_corners(houses, stride as u32));
    let (house_at_corner, house_at) = (house_finder(stride as u32), house_finder(houses.size().width()));

    order.take_turns(&mut queue, &clock, |corner| {
        let around = &board.codes()[*corner as usize..];
        let code = around[centre];
        if rule.check(Preference::COMMON, stencil.tally(around, code)).is_ok() {
            return;
        }
        let home = house_at_corner(*corner);
        let from = houses.number_of(home);
        let to = moving_rule(from, houses.vacancies_mut(), &mut random);
        let house = house_at(to);
        if let Some((mut position, mut mood)) =
            houses.resident_at(home).and_then(|it| residents.get_mut(it).ok())
        {
            *position = house;
            // The survey then need look only at the houses whose verdict has changed.
            mood.set_if_neq(Mood::judged(tallies.is_content()(house)));
        }
        houses.record_move(from, to);
        board.set(home, EMPTY);
        board.set(house, code);
        *corner = house.y as u32 * stride as u32 + house.x as u32;
        moves.0 += 1;
    });
    tallies.padded = board;
}

/// Where each resident's neighbourhood begins on the padded board, in reading order.
#[multiversion(targets("x86_64+avx2+bmi1+popcnt"))]
fn list_corners(houses: &Houses, stride: u32) -> Vec<u32> {
    let (mut occupied, mut corners) = (Vec::new(), Vec::with_capacity(houses.population() as usize));
    list_occupied(houses, &mut occupied);
    for (row, y) in occupied.chunks(pitch_of(houses.size()) as usize / WORD).zip(0..) {
        for (&word, first) in row.iter().zip((y * stride..).step_by(WORD)) {
            append_set_bits(&mut corners, first, word);
        }
    }
    corners
}
