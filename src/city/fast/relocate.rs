//! Moves residents as `moving::relocate` does, in bulk.

use std::mem;

use bevy::{
    ecs::{
        change_detection::{ContiguousMut, Tick},
        schedule::ScheduleConfigs,
        system::ScheduleSystem,
    },
    prelude::*,
};
use multiversion::multiversion;

use super::{
    bits::{WORD, append_set_bits, pack, pitch_of},
    judge::LastJudging,
    state::FastPathState,
};
use crate::{
    city::{
        CityClock, Houses, Mood, Parallelism, Resident, UpdateOrder,
        index::houses::{EMPTY, house_finder, index_of},
        measures::MoveCount,
        moving::{RANDOM_STREAM, moving_rule},
    },
    grid::{Colour, Position, Random, Size},
};

/// Does what `moving::relocate` does.
pub(crate) fn systems() -> ScheduleConfigs<ScheduleSystem> {
    (find_movers, choose_houses, move_in).chain()
}

/// This step's moves.
///
/// Movers do not take turns in the order of the ECS tables. So the moves are chosen on
/// the index, then written to the entities in one pass. Looking up each mover is several times slower.
#[derive(Resource, Default)]
pub(super) struct ChosenMoves {
    /// One bit a house, in rows of whole words.
    leaving: Vec<u64>,
    /// Each mover's new house, indexed by their old one. Other entries are meaningless.
    destinations: Vec<u32>,
    count: usize,
}

type Housed = (With<Resident>, With<Colour>);

fn find_movers(
    houses: Res<Houses>,
    (judging, state): (Res<LastJudging>, Res<FastPathState>),
    residents: Query<(&Position, &Mood), Housed>,
    mut chosen_moves: ResMut<ChosenMoves>,
) -> Result {
    let leaving = &mut chosen_moves.leaving;
    leaving.clear();
    if let Some(tallies) = judging.plain_tallies().filter(|_| !state.others_may_have_acted()) {
        tallies.list_discontent(&houses, leaving);
        return Ok(());
    }
    let (pitch, mut rows) = (pitch_of(houses.size()), Vec::new());
    leaving.resize(pitch as usize / WORD * houses.size().height() as usize, 0);
    for (positions, moods) in residents.contiguous_iter()? {
        for (positions, moods) in positions.chunks(Parallelism::PART).zip(moods.chunks(Parallelism::PART)) {
            list_movers(moods, &mut rows);
            for home in rows.iter().map(|&row| index_of(positions[row as usize], pitch) as usize) {
                leaving[home / WORD] |= 1 << (home % WORD);
            }
        }
    }
    Ok(())
}

#[multiversion(targets("x86_64+avx2+bmi1+popcnt"))]
fn list_movers(moods: &[Mood], rows: &mut Vec<u32>) {
    rows.clear();
    let (batches, rest) = moods.as_chunks::<WORD>();
    for (batch, first) in batches.iter().zip((0..).step_by(WORD)) {
        if batch.iter().fold(false, |any, mood| any | mood.is_moving()) {
            append_set_bits(rows, first, pack(&std::array::from_fn(|row| batch[row].is_moving().into())));
        }
    }
    let rest = ((moods.len() - rest.len()) as u32..).zip(rest);
    rows.extend(rest.filter_map(|(row, mood)| mood.is_moving().then_some(row)));
}

fn choose_houses(
    (clock, order, parallelism): (Res<CityClock>, Res<UpdateOrder>, Res<Parallelism>),
    mut houses: ResMut<Houses>,
    mut chosen_moves: ResMut<ChosenMoves>,
    mut moves: ResMut<MoveCount>,
) {
    let ChosenMoves { leaving, destinations, count } = &mut *chosen_moves;
    *count = leaving.iter().map(|movers| movers.count_ones() as usize).sum();
    if *count == 0 {
        return;
    }
    destinations.resize(houses.codes.len(), 0);
    let (mut random, mut vacancies) = (clock.random(RANDOM_STREAM), houses.take_vacancies());
    let (size, parallelism, codes) = (houses.size(), parallelism.for_city(&houses), &mut houses.codes);
    parallelism.relay(
        |hand_on| {
            let mut take = |homes: Vec<u32>| hand_on((choose(&homes, &mut vacancies, &mut random), homes));
            if *order == UpdateOrder::Reading {
                return in_batches(leaving, size, take);
            }
            let (mut queue, mut turns) = (Vec::new(), Vec::new());
            in_batches(leaving, size, |homes| queue.extend(homes));
            order.take_turns(&mut queue, &clock, |&mut home| turns.push(home));
            turns.chunks(Parallelism::PART).for_each(|homes| take(homes.into()));
        },
        |(chosen, homes)| {
            let (codes, destinations) = (&mut codes[..], &mut destinations[..]);
            for (house, home) in chosen.into_iter().zip(homes) {
                destinations[home as usize] = house;
                codes[house as usize] = mem::replace(&mut codes[home as usize], EMPTY);
            }
        },
    );
    moves.0 += *count as u64;
    houses.vacancies = Some(vacancies);
    houses.revision += 1;
}

fn choose(homes: &[u32], vacancies: &mut [u32], random: &mut Random) -> Vec<u32> {
    // A copy of the generator can stay in registers.
    let (mut chosen, mut copy) = (homes.to_vec(), random.clone());
    chosen.iter_mut().for_each(|house| *house = moving_rule(*house, vacancies, &mut copy));
    *random = copy;
    chosen
}

/// Gives `take` the movers' homes in reading order, a part at a time.
#[multiversion(targets("x86_64+avx2+bmi1+popcnt"))]
fn in_batches(leaving: &[u64], size: Size, mut take: impl FnMut(Vec<u32>)) {
    let mut homes = Vec::new();
    for (row, y) in leaving.chunks(pitch_of(size) as usize / WORD).zip(0..) {
        for (&word, first) in
            row.iter().zip((y * size.width()..).step_by(WORD)).filter(|&(&word, _)| word != 0)
        {
            append_set_bits(&mut homes, first, word);
            if homes.len() + WORD > Parallelism::PART {
                take(mem::replace(&mut homes, Vec::with_capacity(Parallelism::PART)));
            }
        }
    }
    take(homes);
}

/// When more than one resident in this many moves, it is quicker to list everyone for the index afresh.
const CROWD: usize = 8;

fn move_in(
    (chosen_moves, parallelism): (Res<ChosenMoves>, Res<Parallelism>),
    mut houses: ResMut<Houses>,
    mut residents: Query<(Entity, &Mood, &mut Position), Housed>,
) -> Result {
    if chosen_moves.count == 0 {
        return Ok(());
    }
    let (size, population, parallelism) =
        (houses.size(), houses.population() as usize, parallelism.for_city(&houses));
    let is_crowd = chosen_moves.count * CROWD > population && residents.count() == population;
    let mut parts = Vec::new();
    for (entities, moods, positions) in residents.contiguous_iter_mut()? {
        let (positions, ticks) = ContiguousMut::bypass_change_detection_split(positions);
        houses.relocated_at = ticks.this_run();
        parts.push((entities, moods, positions, ticks));
    }
    let parts = parts.iter_mut().flat_map(|(entities, moods, positions, ticks)| {
        let now = ticks.this_run();
        let written =
            positions.chunks_mut(Parallelism::PART).zip(ticks.changed_mut().chunks_mut(Parallelism::PART));
        let read = entities.chunks(Parallelism::PART).zip(moods.chunks(Parallelism::PART));
        read.zip(written).map(move |((entities, moods), (positions, changed))| Part {
            entities,
            moods,
            positions,
            changed,
            now,
        })
    });

    if !is_crowd {
        let occupants = houses.occupants.by_house_mut();
        for mut part in parts {
            for row in move_part(&mut part, &chosen_moves, size) {
                occupants[index_of(part.positions[row as usize], size.width()) as usize] =
                    part.entities[row as usize];
            }
        }
        return Ok(());
    }
    let unsorted = houses.occupants.replace_all();
    unsorted.residents.resize(population, Entity::PLACEHOLDER);
    unsorted.houses.resize(population, 0);
    let (mut listed, mut homes) = (&mut unsorted.residents[..], &mut unsorted.houses[..]);
    let parts = parts.filter_map(|part| {
        let length = ..part.entities.len();
        Some((listed.split_off_mut(length)?, homes.split_off_mut(length)?, part))
    });
    parallelism.map(parts, |(listed, homes, mut part)| {
        move_part(&mut part, &chosen_moves, size);
        listed.copy_from_slice(part.entities);
        homes
            .iter_mut()
            .zip(&*part.positions)
            .for_each(|(home, &house)| *home = index_of(house, size.width()));
    });
    Ok(())
}

/// Some rows of a table of residents.
struct Part<'a> {
    entities: &'a [Entity],
    moods: &'a [Mood],
    positions: &'a mut [Position],
    changed: &'a mut [Tick],
    now: Tick,
}

/// Gives the movers their new positions, and returns their rows.
#[multiversion(targets("x86_64+avx2+bmi2+popcnt"))]
fn move_part(part: &mut Part, chosen_moves: &ChosenMoves, size: Size) -> Vec<u32> {
    let (destinations, house_at, mut rows) =
        (&chosen_moves.destinations[..], house_finder(size.width()), Vec::new());
    let (positions, changed, now) = (&mut *part.positions, &mut *part.changed, part.now);
    list_movers(part.moods, &mut rows);
    // In a short loop of their own, these reads' cache misses overlap.
    let mut found: Vec<_> = rows.iter().map(|&row| index_of(positions[row as usize], size.width())).collect();
    found.iter_mut().for_each(|house| *house = destinations[*house as usize]);
    for (&row, &house) in rows.iter().zip(&found) {
        // Setting only the movers' change ticks keeps `Changed<Position>` exact.
        (positions[row as usize], changed[row as usize]) = (house_at(house), now);
    }
    rows
}
