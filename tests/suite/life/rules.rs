//! Figures from Golly, how worlds end, and the limits.

use neighbours::{formats::library_pattern, prelude::*};

use super::{life, pattern, population_at, settings};

#[test]
fn well_known_patterns_have_gollys_populations() {
    for (rle, figures) in [
        ("b2o$2o$bo!", [(100, 121), (1103, 116)]),
        ("x = 3, y = 3, rule = B3/S23:T50,50\nb2o$2o$bo!", [(100, 127), (1000, 68)]),
        ("bo$3bo$2o2b3o!", [(1000, 457), (5206, 633)]),
        ("6bo$2o$bo3b3o!", [(129, 2), (130, 0)]),
    ] {
        let mut life = life(rle);
        assert_eq!(figures.map(|(step, _)| (step, population_at(&mut life, step))), figures, "{rle}");
    }
    let mut gun = Life::set_up(&library_pattern("gosper-gun").unwrap().life_settings().unwrap()).unwrap();
    assert_eq!([30, 300, 3000].map(|step| population_at(&mut gun, step)), [41, 86, 536]);
}

#[test]
fn a_glider_goes_round_a_torus_in_four_times_the_common_multiple_of_its_sides() {
    for (sides, period) in
        [("10,6", 120), ("64,64", 256), ("65,130", 520), ("131,127", 66_548), ("257,263", 270_364)]
    {
        let mut life = life(&format!("x = 3, y = 3, rule = Life:T{sides}\nbo$2bo$3o!"));
        let start = life.board().pattern();
        life.run(period - 1).unwrap();
        assert_eq!(life.board().fate(), None);
        life.step().unwrap();
        assert_eq!(
            (life.board().pattern(), life.board().fate()),
            (start, Some(Fate::Periodic { since: 0, period }))
        );
    }
}

#[test]
fn a_world_says_how_it_ended_and_since_when() {
    for (rle, fate) in [
        ("6bo$2o$bo3b3o!", Some(Fate::Died { at: 130 })),
        ("x = 0, y = 0\n!", Some(Fate::Died { at: 0 })),
        ("2o$o!", Some(Fate::Frozen { since: 1 })),
        ("4o!", Some(Fate::Frozen { since: 2 })),
        ("5o!", Some(Fate::Periodic { since: 6, period: 2 })),
        ("10o!", Some(Fate::Periodic { since: 2, period: 15 })),
        ("3o$o$bo!", Some(Fate::Travelling { since: 0, period: 4, shift: IVec2::NEG_ONE })),
        ("x = 0, y = 0, rule = B0/S:T6,6\n!", Some(Fate::Periodic { since: 0, period: 2 })),
        ("b2o$2o$bo!", None),
    ] {
        let mut life = life(rle);
        life.run(1500).unwrap();
        assert_eq!(life.board().fate(), fate, "{rle}");
    }
}

#[test]
fn an_edit_gives_a_frozen_world_a_new_fate() {
    let mut life = life("2o$2o!");
    life.run(5).unwrap();
    life.edit(|board| board.set_rule("B3/S".parse().unwrap())).unwrap();
    assert_eq!(life.board().fate(), None);
    life.run(5).unwrap();
    assert_eq!(life.board().fate(), Some(Fate::Died { at: 6 }));
}

#[test]
fn a_periodic_world_reaches_a_far_step_at_once_and_in_the_right_phase() {
    let (mut far, mut near) = (life("10o!"), life("10o!"));
    far.run(15_000_000_000_000_007).unwrap();
    near.run(22).unwrap();
    assert_eq!(
        (far.board().clock().step(), far.board().pattern()),
        (15_000_000_000_000_007, near.board().pattern())
    );
}

#[test]
fn cells_a_billion_from_home_live_as_any_others() {
    let mut life = life(
        "#Life 1.06\n-1000000000 1000000000\n-999999999 1000000000\n-999999998 1000000000\n1000000000 -1000000000",
    );
    life.step().unwrap();
    assert_eq!(
        life.board().pattern(),
        pattern(&[(-999_999_999, 999_999_999), (-999_999_999, 1_000_000_000), (-999_999_999, 1_000_000_001)])
    );
}

#[test]
fn a_glider_stops_whole_at_the_end_of_the_plane() {
    let mut life = life("#CXRLE Pos=1999999980,0\nbo$2bo$3o!");
    assert_eq!(life.run(1000), Err(LifeError::TooFar));
    assert!(life.board().clock().step() > 50 && life.board().population() == 5);
    assert_eq!(life.step(), Err(LifeError::TooFar));
}

#[test]
fn what_cannot_be_is_refused_before_it_is_made() {
    let mut huge = LifeSettings::classic(0);
    huge.size = "1000000".parse().unwrap();
    assert_eq!(huge.check(), Err(LifeError::TooLarge(huge.size)));
    huge.size = "32768".parse().unwrap();
    assert_eq!(huge.check(), Ok(()));

    let from_nothing = "B03/S23".parse().unwrap();
    assert_eq!(
        life("o!").edit(|board| board.set_rule(from_nothing)),
        Err(LifeError::BirthFromNothing(from_nothing))
    );

    let walled = settings("x = 1, y = 1, rule = Life:P5,5\no!");
    let outside = Position::new(5, 0);
    assert_eq!(
        Life::set_up(&walled).unwrap().edit(|board| board.set(outside, true)),
        Err(LifeError::NoSuchCell(outside, walled.size))
    );
}
