use std::collections::BTreeSet;

use neighbours::prelude::*;
use proptest::{prelude::*, sample::select};

use super::{
    naive::{any_edges, any_rule, fit_for, offsets, passes, seeded},
    pattern,
};

fn world(size: &str, edges: Edges, founders: Founders, seed: u64) -> Survival {
    let mut settings = SurvivalSettings::classic(seed);
    (settings.size, settings.edges, settings.founders) = (size.parse().unwrap(), edges, founders);
    Survival::set_up(&settings).unwrap()
}

proptest! {
    #![proptest_config(seeded(150))]

    /// The board says which cell it picked, and a naive model does the rest.
    #[test]
    fn every_test_goes_as_the_rules_say_at_edges_and_corners_too(
        (rule, edges) in (prop_oneof![Just(LifeRule::SURVIVAL), any_rule()], any_edges()),
        (width, height, fill, seed) in (1..9u32, 1..9u32, select(&[5, 50, 95][..]), any::<u64>()),
    ) {
        let (rule, size) = (fit_for(edges, rule), Size::new(width, height).unwrap());
        let mut settings = SurvivalSettings::classic(seed);
        (settings.rule, settings.edges, settings.size) = (rule, edges, size);
        settings.founders = Founders::Share(Share::percent(fill));
        let mut survival = Survival::set_up(&settings).unwrap();
        let mut cells: BTreeSet<_> = survival.board().pattern().cells().collect();
        let (mut area, mut births, mut deaths) = (CellRect::from(size), 0, 0);

        for _ in 0..600 {
            for cell in cells.iter().filter(|_| edges == Edges::Open) {
                let (x, y) = (i64::from(cell.x), i64::from(cell.y));
                area.columns = area.columns.start.min(x - 1)..area.columns.end.max(x + 2);
                area.rows = area.rows.start.min(y - 1)..area.rows.end.max(y + 2);
            }
            prop_assert_eq!(survival.board().area(), &area);
            let count = |cell: Position| {
                let near = offsets(rule.neighbourhood()).into_iter().map(|offset| cell.offset(offset));
                near.filter(|&near| cells.contains(&if edges == Edges::Torus { size.wrap(near) } else { near })).count() as u8
            };
            let changes = |cell| {
                let is_alive = cells.contains(&cell);
                passes(rule, is_alive, count(cell)) != is_alive && (births > 0 || !is_alive)
            };
            prop_assert_eq!(survival.board().frozen_since().is_none(), area.cells().any(changes));

            survival.step().unwrap();
            let test = survival.board().last_test().unwrap();
            prop_assert!(area.contains(test.cell) && test.neighbours == count(test.cell));
            if changes(test.cell) {
                *if cells.remove(&test.cell) { &mut deaths } else { cells.insert(test.cell); &mut births } += 1;
            }
            let toll = survival.board().toll();
            prop_assert_eq!((toll.births, toll.lonely + toll.crowded), (births, deaths));
            prop_assert!(survival.board().pattern().cells().eq(cells.iter().copied()));
        }
    }
}

#[test]
fn deaths_are_of_loneliness_with_no_neighbour_and_of_crowding_with_more_than_four() {
    let mut survival = world("30", Edges::Torus, Founders::Share(Share::percent(30)), 1);
    let (mut lonely, mut crowded) = (0, 0);
    for _ in 0..3000 {
        let before = survival.board().population();
        survival.step().unwrap();
        if survival.board().population() < before {
            let neighbours = survival.board().last_test().unwrap().neighbours;
            (lonely, crowded) = (lonely + u64::from(neighbours == 0), crowded + u64::from(neighbours > 4));
        }
    }
    assert!(lonely > 0 && crowded > 0);
    assert_eq!((survival.board().toll().lonely, survival.board().toll().crowded), (lonely, crowded));
}

#[test]
fn every_cell_is_picked_as_often_corners_included() {
    let mut survival = world("5x3", Edges::Walls, Founders::Count(0), 1);
    let mut picks = [0; 15];
    for _ in 0..60_000 {
        survival.step().unwrap();
        let cell = survival.board().last_test().unwrap().cell;
        picks[(cell.y * 5 + cell.x) as usize] += 1;
    }
    // The standard deviation of each count is 61.
    assert!(picks.iter().all(|count| (3750..4250).contains(count)), "{picks:?}");
}

#[test]
fn a_lone_founder_is_spared_until_the_first_birth() {
    let mut spared = 0;
    for seed in 0..100 {
        let mut survival = world("3", Edges::Open, Founders::Pattern(pattern(&[(1, 1)])), seed);
        while survival.board().founders_are_immune() {
            assert_eq!(survival.board().population(), 1);
            survival.step().unwrap();
            spared += u32::from(survival.board().last_test().unwrap().is_spared);
        }
    }
    assert!(spared > 0);
}

#[test]
fn a_full_torus_has_no_room_for_a_birth_so_its_founders_stay_immune() {
    let mut survival = world("20", Edges::Torus, Founders::Count(397), 1);
    survival.run(u64::MAX).unwrap();
    let board = survival.board();
    assert_eq!((board.population(), board.founders_are_immune(), board.frozen_since()), (397, true, Some(0)));
}

/// Means and standard deviations from an independent program, on a 100×100 torus.
#[test]
fn density_follows_the_known_course_and_every_start_ends_alike() {
    const RUNS: u64 = 40;
    let mut means = [0.0; 3];
    for seed in 0..RUNS {
        let mut survival = world("100", Edges::Torus, Founders::Count(5000), seed);
        for (mean, steps) in means.iter_mut().zip([10_000, 90_000, 400_000]) {
            survival.run(steps).unwrap();
            *mean += survival.board().density() / RUNS as f64;
        }
        assert!(survival.board().frozen_since().is_some());
    }
    for (mean, (expected, deviation)) in
        means.into_iter().zip([(0.5419, 0.0018), (0.529, 0.0011), (0.5286, 0.0011)])
    {
        assert!((mean - expected).abs() < deviation, "{means:?}");
    }
    for founders in [1, 500, 8000] {
        let mut survival = world("100", Edges::Torus, Founders::Count(founders), 1);
        survival.run(5_000_000).unwrap();
        assert!((survival.board().density() - 0.53).abs() < 0.01, "{founders}");
    }
}

#[test]
fn how_tests_are_batched_changes_nothing() {
    let mut settings = SurvivalSettings::classic(9);
    settings.size = "8".parse().unwrap();
    let mut one_by_one = Survival::with_plugins((), &settings).unwrap();
    one_by_one.run(30_000).unwrap();
    settings.picks = 300.try_into().unwrap();
    let mut batched = Survival::set_up(&settings).unwrap();
    batched.run(100).unwrap();

    let state = |board: &SurvivalBoard| {
        (board.pattern().clone(), board.area().clone(), board.toll(), board.last_test())
    };
    assert_eq!(state(batched.board()), state(one_by_one.board()));
    assert!(batched.board().area().width() > 30);
}
