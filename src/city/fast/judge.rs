//! Judges residents as `happiness::judge` does, from neighbours that are counted for all houses at once.

use bevy::{
    ecs::change_detection::{ContiguousMut, Tick},
    prelude::*,
};
use multiversion::multiversion;

use super::{
    parallelism::Parallelism,
    state::FastPathState,
    tallies::{Tallies, similarity_of},
};
use crate::{
    city::{
        CityMeasures, CityRule, Houses, Mood, Preference, Resident, Tally, conditions::Conditions,
        questions::Questions,
    },
    grid::{Colour, Position},
};

#[derive(Resource, Default)]
pub(crate) struct LastJudging {
    tallies: Tallies,
    /// Whether one table of the rule decided every mood. It cannot if anyone has a preference of their own
    /// or an added condition to meet.
    was_by_table: bool,
}

impl LastJudging {
    /// The counts, if they alone decided every mood.
    pub(super) fn plain_tallies(&self) -> Option<&Tallies> {
        self.was_by_table.then_some(&self.tallies)
    }

    pub(super) fn tallies_mut(&mut self) -> &mut Tallies {
        &mut self.tallies
    }
}

/// Looking up one resident costs about as much as passing over this many in their table.
const LOOKUP_COST: u32 = 32;

/// Sets every [`Mood`], and the [`CityMeasures`].
pub(crate) fn judge_and_measure(
    (houses, rule, parallelism): (Res<Houses>, Res<CityRule>, Res<Parallelism>),
    conditions: Conditions,
    state: Res<FastPathState>,
    mut last: ResMut<LastJudging>,
    mut measures: ResMut<CityMeasures>,
    mut residents: Query<(Entity, &Position, &Colour, &Preference, &mut Mood), With<Resident>>,
) -> Result {
    let LastJudging { tallies, was_by_table } = &mut *last;
    let (rule, population, parallelism) = (*rule, houses.population(), parallelism.for_city(&houses));
    let only_moves_are_new = state.is_surveying_moves && !state.others_may_have_acted();
    if !only_moves_are_new {
        *was_by_table = tallies.follow_rule(&rule, houses.neighbourhood().cells())
            && conditions.is_empty()
            && residents.contiguous_iter()?.all(|(.., preferences, _)| are_common(preferences));
    }
    let is_by_table = *was_by_table;
    tallies.recount(&houses, parallelism, !is_by_table);

    let few_changes = || tallies.changes((population / LOOKUP_COST) as usize);
    let mut unhappy = 0;
    if let Some(changes) = (is_by_table && only_moves_are_new).then(few_changes).flatten() {
        // Only the unhappy moved, and only into houses that held nobody happy. So a resident's mood has
        // changed exactly where the house's bit has.
        let is_content = tallies.is_content();
        for (house, resident) in changes.filter_map(|house| Some((house, houses.resident_at(house)?))) {
            *residents.get_mut(resident)?.4 = Mood::judged(is_content(house));
        }
        unhappy = population - tallies.content_count();
    } else {
        const PART: usize = Parallelism::PART;
        for (entities, positions, colours, preferences, moods) in residents.contiguous_iter_mut()? {
            let (moods, mut ticks) = ContiguousMut::bypass_change_detection_split(moods);
            let (now, changed) = (ticks.this_run(), ticks.changed_mut());
            let parts = moods.chunks_mut(PART).zip(changed.chunks_mut(PART)).zip((0..).step_by(PART));
            let counts = if is_by_table {
                parallelism.map(parts, |(moods, first)| {
                    let is_content = tallies.is_content();
                    set_moods(moods, &positions[first..], now, move |_, house| is_content(house))
                })
            } else {
                let mut answers = parallelism.map(
                    positions.chunks(PART).zip(preferences.chunks(PART)),
                    |(houses, preferences)| {
                        let found = tallies.lookup(houses);
                        (apply_rule(rule, preferences, &found), found)
                    },
                );
                // Conditions can be asked on only one thread.
                for ((happy, tallies), first) in answers.iter_mut().zip((0..).step_by(PART)) {
                    let (residents, colours, houses) =
                        (&entities[first..], &colours[first..], &positions[first..]);
                    conditions.ask_all(Questions { residents, colours, houses, tallies }, happy);
                }
                parallelism.map(parts.zip(&answers), |((moods, first), (happy, _))| {
                    let happy = &happy[..];
                    set_moods(moods, &positions[first..], now, move |row, _| happy[row])
                })
            };
            unhappy += counts.into_iter().sum::<u32>();
        }
    }
    measures.record_judging(&houses, unhappy, tallies.similarity(population));
    Ok(())
}

/// Sets the [`CityMeasures`] once `happiness::judge` has set the moods.
pub(crate) fn measure(
    houses: Res<Houses>,
    mut last: ResMut<LastJudging>,
    mut measures: ResMut<CityMeasures>,
    moods: Query<&Mood, (With<Resident>, With<Position>, With<Colour>)>,
) {
    let similarity = if houses.neighbourhood().is_wide() {
        let mut sums = vec![0; houses.neighbourhood().cell_count() as usize + 1];
        for tally in houses.tallies() {
            sums[tally.occupied_count() as usize] +=
                if tally.occupied == 0 { 1 } else { tally.alike_count().into() };
        }
        similarity_of(&sums, houses.population())
    } else {
        last.tallies.recount(&houses, Parallelism::OneThread, false);
        last.tallies.similarity(houses.population())
    };
    let unhappy = moods.iter().filter(|mood| !mood.is_happy()).count() as u32;
    measures.record_judging(&houses, unhappy, similarity);
}

#[multiversion(targets("x86_64+avx2"))]
fn apply_rule(rule: CityRule, preferences: &[Preference], tallies: &[Tally]) -> Vec<bool> {
    let mut happy = vec![false; tallies.len()];
    for ((is_happy, &preference), &tally) in happy.iter_mut().zip(preferences).zip(tallies) {
        *is_happy = rule.check(preference, tally).is_ok();
    }
    happy
}

fn are_common(preferences: &[Preference]) -> bool {
    // The inner loop does not stop early, so that it vectorises.
    preferences.chunks(1024).all(|some| some.iter().fold(true, |all, &one| all & (one == Preference::COMMON)))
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
