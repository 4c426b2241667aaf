//! The second pass of a step: each mover in turn takes a random empty house.

use std::mem;

use bevy::{ecs::change_detection::ContiguousMut, prelude::*};
use multiversion::multiversion;

use super::{
    CityClock, CitySet, CityStep, Houses, Mood, Resident,
    bits::{WORD, append_set_bits, pack},
    houses::{EMPTY, index_of},
    measures::MoveCount,
};
use crate::grid::Position;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Journeys>().add_systems(
        CityStep,
        (find_movers, choose_houses, move_in)
            .chain()
            .in_set(CitySet::Relocate)
            .run_if(|houses: Res<Houses>| houses.vacant_count() > 0),
    );
}

/// This step's moves.
///
/// Turns go in reading order and components lie in another, so the moves are settled on the index
/// and then written to the entities in one sweep. Looking up each mover is several times slower.
#[derive(Resource, Default)]
struct Journeys {
    /// One bit a house.
    leaving: Vec<u64>,
    /// For each word of `leaving`, how many movers have their turn before it.
    turns_before: Vec<u32>,
    /// In the order of the turns. Being dense, it stays in the cache where a plane of houses would not.
    destinations: Vec<u32>,
    /// One entry for each table of residents, in the order of the query.
    rows: Vec<Movers>,
}

#[derive(Default)]
struct Movers {
    rows: Vec<u32>,
    /// Where each of them is: first their home, then their new house.
    houses: Vec<u32>,
}

fn find_movers(
    houses: Res<Houses>,
    residents: Query<(&Position, &Mood), With<Resident>>,
    mut journeys: ResMut<Journeys>,
) -> Result {
    let width = houses.size().width();
    let Journeys { leaving, rows, .. } = &mut *journeys;
    leaving.clear();
    leaving.resize(houses.codes.len().div_ceil(WORD), 0);
    rows.resize_with(residents.contiguous_iter()?.count(), default);

    for ((positions, moods), movers) in residents.contiguous_iter()?.zip(rows) {
        list_movers(moods, &mut movers.rows);
        movers.houses.clear();
        movers.houses.extend(movers.rows.iter().map(|&row| index_of(positions[row as usize], width)));
        for &home in &movers.houses {
            leaving[home as usize / WORD] |= 1 << (home as usize % WORD);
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
    clock: Res<CityClock>,
    mut houses: ResMut<Houses>,
    mut journeys: ResMut<Journeys>,
    mut count: ResMut<MoveCount>,
) {
    let Journeys { leaving, turns_before, destinations, .. } = &mut *journeys;
    if leaving.iter().all(|&movers| movers == 0) {
        return;
    }
    destinations.clear();
    count_turns(leaving, turns_before);
    let mut random = clock.random("city moves");
    let mut vacancies = houses.take_vacancies();
    let (vacant, codes) = (vacancies.len() as u32, &mut houses.codes[..]);

    const WORDS_AT_ONCE: usize = 32;
    let (mut homes, mut chosen, mut colours) = (Vec::new(), Vec::new(), Vec::new());
    for (words, first) in leaving.chunks(WORDS_AT_ONCE).zip((0..).step_by(WORDS_AT_ONCE * WORD)) {
        homes.clear();
        for (&word, first) in words.iter().zip((first..).step_by(WORD)).filter(|&(&word, _)| word != 0) {
            append_set_bits(&mut homes, first, word);
        }
        chosen.clear();
        chosen.extend(homes.iter().map(|_| random.below(vacant)));
        for (chosen, &home) in chosen.iter_mut().zip(&homes) {
            // Trading home for a vacancy costs the same however few there are, never picks home
            // itself, and leaves it for the movers still to come.
            *chosen = mem::replace(&mut vacancies[*chosen as usize], home);
        }
        colours.clear();
        colours.extend(homes.iter().map(|&home| mem::replace(&mut codes[home as usize], EMPTY)));
        for (&house, &colour) in chosen.iter().zip(&colours) {
            codes[house as usize] = colour;
        }
        destinations.extend_from_slice(&chosen);
        count.0 += homes.len() as u64;
    }
    houses.vacancies = Some(vacancies);
    houses.revision += 1;
}

#[multiversion(targets("x86_64+avx2+bmi2+popcnt"))]
fn count_turns(leaving: &[u64], turns_before: &mut Vec<u32>) {
    turns_before.resize(leaving.len(), 0);
    let mut turns = 0;
    for (before, word) in turns_before.iter_mut().zip(leaving) {
        *before = turns;
        turns += word.count_ones();
    }
}

/// Replaces each of the movers' homes with their new house.
#[multiversion(targets("x86_64+avx2+bmi2+popcnt"))]
fn look_up_destinations(houses: &mut [u32], leaving: &[u64], turns_before: &[u32], destinations: &[u32]) {
    for house in houses {
        let (word, bit) = (*house as usize / WORD, *house as usize % WORD);
        let turn = turns_before[word] + (leaving[word] & ((1 << bit) - 1)).count_ones();
        *house = destinations[turn as usize];
    }
}

fn move_in(
    mut journeys: ResMut<Journeys>,
    mut houses: ResMut<Houses>,
    mut residents: Query<(Entity, &mut Position), (With<Resident>, With<Mood>)>,
) -> Result {
    let width = houses.size().width();
    let occupants = &mut houses.residents[..];
    let Journeys { leaving, turns_before, destinations, rows } = &mut *journeys;

    for ((entities, positions), movers) in residents.contiguous_iter_mut()?.zip(rows) {
        look_up_destinations(&mut movers.houses, leaving, turns_before, destinations);
        let journeys = || movers.rows.iter().zip(&movers.houses).map(|(&row, &house)| (row as usize, house));
        for (row, house) in journeys() {
            occupants[house as usize] = entities[row];
        }
        // Marking movers one by one keeps `Changed<Position>` true to who moved.
        let (positions, mut ticks) = ContiguousMut::bypass_change_detection_split(positions);
        let now = ticks.this_run();
        let changed = ticks.changed_mut();
        for (row, house) in journeys() {
            positions[row] = Position::new((house % width) as i32, (house / width) as i32);
            changed[row] = now;
        }
    }
    Ok(())
}
