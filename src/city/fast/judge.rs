//! The first pass of a step: everyone is judged on the unchanged board.

use bevy::{
    ecs::change_detection::{ContiguousMut, Tick},
    prelude::*,
};
use multiversion::multiversion;

use super::{
    state::{FastPathState, others_may_have_acted},
    tallies::Tallies,
};
use crate::{
    city::{
        CityMeasures, CityRule, CitySet, CityStep, CitySurvey, Happiness, Houses, Mood, Parallelism,
        Preference, Question, Resident, SurveySet,
    },
    grid::{Colour, Position},
};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<CityRule>()
        .init_resource::<LastJudging>()
        // The survey that closed the last step has judged this board, unless it has been touched.
        .add_systems(CityStep, judge_residents.in_set(CitySet::Judge).run_if(others_may_have_acted))
        .add_systems(CitySurvey, judge_residents.in_set(SurveySet::Judge));
}

#[derive(Resource, Default)]
pub(super) struct LastJudging {
    tallies: Tallies,
    /// Whether anyone had a preference of their own, or an added condition to meet.
    had_exceptions: bool,
}

impl LastJudging {
    /// The counts, if they alone decided every mood.
    pub(super) fn plain_tallies(&self) -> Option<&Tallies> {
        (!self.had_exceptions).then_some(&self.tallies)
    }
}

/// Looking up one resident costs about as much as passing over this many in their table.
const LOOKUP_COST: u32 = 32;

fn judge_residents(
    (houses, rule, parallelism): (Res<Houses>, Res<CityRule>, Res<Parallelism>),
    happiness: Happiness,
    state: Res<FastPathState>,
    mut last: ResMut<LastJudging>,
    mut measures: ResMut<CityMeasures>,
    mut residents: Query<(Entity, &Position, &Colour, &Preference, &mut Mood), With<Resident>>,
) -> Result {
    let LastJudging { tallies, had_exceptions } = &mut *last;
    let population = houses.population();
    let follows_plain_moves = state.only_relocation_has_acted() && !*had_exceptions;
    let parallelism = parallelism.for_city(&houses);
    tallies.recount(&houses, &rule, parallelism, !follows_plain_moves);

    let mut unhappy = 0;
    if let Some(changes) =
        follows_plain_moves.then(|| tallies.changes((population / LOOKUP_COST) as usize)).flatten()
    {
        // Movers were unhappy and took houses that held nobody content, and the content stayed.
        // So a mood has changed exactly where its house's bit has.
        let is_content = tallies.is_content();
        for (house, resident) in changes.filter_map(|house| Some((house, houses.resident_at(house)?))) {
            *residents.get_mut(resident)?.4 = Mood::judged(is_content(house));
        }
        unhappy = population - tallies.content_count();
    } else {
        *had_exceptions = !happiness.conditions.is_empty();
        for (entities, positions, colours, preferences, moods) in residents.contiguous_iter_mut()? {
            let are_common = |preferences: &[Preference]| {
                preferences.iter().fold(true, |all, &one| all & (one == Preference::COMMON))
            };
            *had_exceptions |= !follows_plain_moves && !are_common(preferences);
            let (moods, mut ticks) = ContiguousMut::bypass_change_detection_split(moods);
            let (now, changed) = (ticks.this_run(), ticks.changed_mut());
            unhappy += if *had_exceptions {
                set_moods((moods, changed), positions, now, |row, house| {
                    let question = Question {
                        resident: entities[row],
                        colour: colours[row],
                        house,
                        tally: tallies.at(house),
                    };
                    happiness.answer(question, preferences[row]).is_happy()
                })
            } else {
                let parts = moods
                    .chunks_mut(Parallelism::PART)
                    .zip(changed.chunks_mut(Parallelism::PART))
                    .zip(positions.chunks(Parallelism::PART));
                let judge = |(moods, positions)| {
                    let is_content = tallies.is_content();
                    set_moods(moods, positions, now, move |_, house| is_content(house))
                };
                parallelism.map(parts, judge).into_iter().sum()
            };
        }
    }
    measures.record_judging(&houses, unhappy, tallies.similarity(population));
    Ok(())
}

/// Judges some residents, each by their row and house, and returns how many are unhappy.
#[multiversion(targets("x86_64+avx2+bmi2"))]
fn set_moods(
    (moods, changed): (&mut [Mood], &mut [Tick]),
    positions: &[Position],
    now: Tick,
    is_happy: impl Fn(usize, Position) -> bool,
) -> u32 {
    const BATCH: usize = 128;
    let batches = moods.chunks_mut(BATCH).zip(changed.chunks_mut(BATCH)).zip(positions.chunks(BATCH));

    let mut unhappy = 0;
    let mut judged = [Mood::default(); BATCH];
    for (((moods, changed), positions), first) in batches.zip((0..).step_by(BATCH)) {
        let judged = &mut judged[..moods.len()];
        for ((mood, &house), row) in judged.iter_mut().zip(positions).zip(first..) {
            *mood = Mood::judged(is_happy(row, house));
        }
        unhappy +=
            u32::from(judged.iter().fold(0u8, |sum, mood| sum.wrapping_add(u8::from(!mood.is_happy()))));
        // Only a mood that differs is marked, which keeps `Changed<Mood>` meaningful.
        for ((mood, changed), &judged) in moods.iter_mut().zip(changed).zip(&*judged) {
            *changed = if *mood == judged { *changed } else { now };
            *mood = judged;
        }
    }
    unhappy
}
