//! The census beside worlds that are stepped cell by cell and remembered whole.

use std::collections::BTreeSet;

use neighbours::{
    census::{CensusError, Ending},
    prelude::*,
};
use proptest::prelude::*;

use super::settings;

type Cells = BTreeSet<Position>;

/// The initial and final populations, the step of death, and the ending.
fn naive_trial(settings: &CensusSettings, number: u32) -> (u64, u64, Option<u64>, Ending) {
    let (rule, size, side) = (settings.rules[0], settings.size, settings.box_side as i32);
    let digits = format!("{number:0width$b}", width = (side * side) as usize);
    let start = (0..).zip(digits.chars()).filter(|&(_, digit)| digit == '1');
    let mut worlds: Vec<Cells> =
        vec![start.map(|(index, _)| Position::new(index % side, index / side)).collect()];
    let is_spontaneous = rule.birth().any(|count| count == 0);
    for _ in 0..settings.steps {
        let now = worlds.last().unwrap();
        let around =
            |cell: Position| rule.neighbourhood().offsets().map(move |way| size.wrap(cell.offset(way)));
        let lives = |&cell: &Position| {
            let count = around(cell).filter(|other| now.contains(other)).count() as u8;
            if now.contains(&cell) {
                rule.survival().any(|n| n == count)
            } else {
                rule.birth().any(|n| n == count)
            }
        };
        let candidates: Cells = match is_spontaneous {
            true => size.positions().collect(),
            false => now.iter().flat_map(|&cell| around(cell).chain([cell])).collect(),
        };
        worlds.push(candidates.into_iter().filter(lives).collect());
    }

    let (last, earlier) = worlds.split_last().unwrap();
    let died_at = worlds.iter().position(Cells::is_empty).filter(|_| number != 0).map(|step| step as u64);
    let is_shift_of = |world: &Cells| {
        let shifts =
            last.iter().filter_map(|to| world.first().map(|from| IVec2::new(to.x - from.x, to.y - from.y)));
        world.len() == last.len()
            && shifts
                .into_iter()
                .any(|by| world.iter().all(|cell| last.contains(&size.wrap(cell.offset(by)))))
    };
    let repeat = (1..).zip(earlier.iter().rev()).find_map(|(period, world)| match period {
        1 if world == last => Some(Ending::Still),
        _ if world == last => Some(Ending::Oscillating { period }),
        _ => is_shift_of(world).then_some(Ending::Travelling { period }),
    });
    let ending =
        if died_at.is_some() && !is_spontaneous { Ending::Died } else { repeat.unwrap_or(Ending::Changing) };
    (worlds[0].len() as u64, last.len() as u64, died_at, ending)
}

fn assert_agrees(settings: &CensusSettings, numbers: impl Iterator<Item = u32>) {
    let census = Census::take(settings).unwrap();
    for number in numbers {
        let trial = census.tasks()[0].trial(number).unwrap();
        assert_eq!(
            (trial.initial, trial.last, trial.died_at, trial.ending),
            naive_trial(settings, number),
            "{number} of {settings:?}"
        );
    }
}

fn any_rule() -> impl Strategy<Value = LifeRule> {
    (prop::sample::select(Neighbourhood::ALL), any::<u32>(), any::<u32>(), 0..8u32).prop_map(
        |(neighbourhood, birth, survival, spark)| {
            // Birth on 0 or 1 floods the torus, which is worth testing but seldom.
            let counts = |bits: u32| (0..=neighbourhood.cells()).filter(move |count| bits >> count & 1 == 1);
            LifeRule::new(
                counts(if spark == 0 { birth } else { birth & !3 }),
                counts(survival),
                neighbourhood,
            )
            .unwrap()
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: prop::test_runner::RngSeed::Fixed(4), failure_persistence: None, ..default() })]

    #[test]
    fn any_rule_on_a_tiny_torus_ends_as_the_naive_world_does(
        rule in any_rule(), box_side in 1..=3u32, (wider, taller) in (0..5u32, 0..5u32), steps in 0..40u64,
    ) {
        let size = format!("{}x{}", box_side + wider, box_side + taller);
        let settings = settings(&rule.to_string(), &size, steps, box_side);
        assert_agrees(&settings, (0..1 << (box_side * box_side)).step_by(if box_side == 3 { 7 } else { 1 }));
    }

    #[test]
    fn a_pattern_ends_as_it_does_in_the_life_engine(
        rule in any_rule(), number in 0..1u32 << 25, (width, height) in (5..90u32, 5..90u32), steps in 0..150u64,
    ) {
        let settings = settings(&rule.to_string(), &format!("{width}x{height}"), steps, 5);
        let mut life = Life::set_up(&settings.life_settings(rule, number).unwrap()).unwrap();
        life.run(steps).unwrap();
        prop_assert_eq!(settings.trial(rule, number).unwrap().last, life.board().population());
    }
}

#[test]
fn endings_are_right_on_either_side_of_the_width_of_a_word_and_at_any_phase() {
    for (rule, size, steps) in [
        ("B3/S23", "64", 41),
        ("B3/S23", "65x9", 60),
        ("B36/S23", "9x63", 57),
        ("B2/S", "70", 9),
        ("R2,C2,S2-3,B3,N+", "11", 7),
    ] {
        assert_agrees(&settings(rule, size, steps, 4), (0..1 << 16).step_by(397));
    }
}

#[test]
fn a_step_limit_of_trillions_costs_nothing_once_a_pattern_repeats() {
    let glider = 0b010_001_111;
    for size in ["50", "2000000000"] {
        let trial = settings("B3/S23", size, 4_000_000_000_001, 3).trial(LifeRule::CONWAY, glider).unwrap();
        assert_eq!((trial.last, trial.ending), (5, Ending::Travelling { period: 4 }));
    }
}

#[test]
fn what_cannot_be_counted_is_refused() {
    let refusal = |size, box_side| Census::take(&settings("B3/S23", size, 1, box_side)).err();
    assert_eq!(refusal("50", 6), Some(CensusError::NoSuchBox(6)));
    assert_eq!(refusal("50", 0), Some(CensusError::NoSuchBox(0)));
    assert_eq!(refusal("50x3", 4), Some(CensusError::BoxOverhangs(4, "50x3".parse().unwrap())));
    assert_eq!(
        settings("B3/S23", "9", 1, 2).trial(LifeRule::CONWAY, 16),
        Err(CensusError::NoSuchPattern(16, 2))
    );
}
