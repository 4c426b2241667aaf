//! The challenges: that their stars can be won, and not by accident.

use super::*;
use crate::picture::{Marking, art::Art};

#[test]
fn a_move_can_be_undone_and_the_sign_of_a_house_that_suits_is_true() {
    let mut visitor = Visitor::at("challenge-few-moves", 0);
    let (start, suits) =
        (visitor.houses(|it| it == Some(true)), visitor.exhibit.page.boards[0].happy_moves.clone());
    for _ in 0..200 {
        let (from, to) = (visitor.any_house(|it| it.is_some()), visitor.any_house(|it| it.is_none()));
        let is_happy = visitor.act(Input::Carry { from, to }).houses(|it| it == Some(true)).contains(&to);
        assert_eq!(is_happy, suits.contains(&[from, to]));
        assert_eq!(visitor.press("undo").houses(|it| it == Some(true)), start);
    }
    assert_eq!(Visitor::figure_in(&visitor.exhibit.page.boards[0].caption, "moves"), 0.0);
}

#[test]
fn a_fresh_puzzle_can_be_won_with_three_stars_and_sets_no_record() {
    for seed in 0..3 {
        let mut visitor = Visitor::at("challenge-few-moves", seed);
        let usual = visitor.houses(|it| it.is_none());
        assert_ne!(visitor.press("another").houses(|it| it.is_none()), usual);
        while visitor.stars() == 0 {
            let moves = visitor.exhibit.page.boards[0].happy_moves.clone();
            let left = |&[from, to]: &[Position; 2]| {
                let left = visitor.act(Input::Carry { from, to }).houses(|it| it == Some(false)).len();
                visitor.press("undo");
                (left, from, to)
            };
            let (_, from, to) = moves.iter().map(left).min().unwrap();
            visitor.act(Input::Carry { from, to });
        }
        assert!(visitor.stars() == 3 && visitor.exhibit.scores.is_empty());
    }
}

#[test]
fn copying_a_challenges_icon_does_not_win_three_stars() {
    for scene in built_in_scenes()
        .iter()
        .filter(|scene| scene.kind == SceneKind::Challenge && scene.emblem.contains('O'))
    {
        let mut visitor = Visitor::at(&scene.name, 0);
        for (place, _) in (0..).zip(scene.emblem.replace(' ', "").chars()).filter(|it| it.1 == 'O') {
            visitor.act(Input::Tap(Position::new(place % 3, place / 3)));
        }
        assert!(visitor.press("run").watch().stars() < 3, "{}", scene.name);
    }
}

#[test]
fn the_fewest_moves_can_be_found() {
    let unhappy = |visitor: &Visitor| visitor.houses(|it| it == Some(false)).len();
    let (mut scratch, mut player) =
        (Visitor::at("challenge-mixed", 0), Visitor::at("challenge-few-moves", 0));
    while unhappy(&player) > 0 {
        let (lived_in, empty) = (scratch.houses(|it| it.is_some()), scratch.houses(|it| it.is_none()));
        let (from, to) = lived_in
            .iter()
            .flat_map(|&from| empty.iter().map(move |&to| (from, to)))
            .min_by_key(|&(from, to)| {
                let left = unhappy(scratch.act(Input::Carry { from, to }));
                scratch.act(Input::Carry { from: to, to: from });
                left
            })
            .unwrap();
        scratch.act(Input::Carry { from, to });
        player.act(Input::Carry { from, to });
    }
    assert_eq!(player.stars(), 3, "{:?}", player.exhibit.page.score);
}

#[test]
fn a_happy_mixed_town_can_be_found() {
    let mut visitor = Visitor::at("challenge-mixed", 0);
    for _ in 0..5 {
        mix_by_trial_and_error(&mut visitor);
        visitor.press("another");
    }
}

fn mix_by_trial_and_error(visitor: &mut Visitor) {
    let cost = |it: &Visitor| {
        let caption = &it.exhibit.page.boards[0].caption;
        Visitor::figure_in(caption, "alike") + 3.0 * Visitor::figure_in(caption, "unhappy")
    };
    for _ in 0..20_000 {
        let (before, from, to) =
            (cost(visitor), visitor.any_house(|it| it.is_some()), visitor.any_house(|it| it.is_none()));
        if visitor.act(Input::Carry { from, to }).stars() == 3 {
            return;
        }
        if cost(visitor) > before {
            visitor.act(Input::Carry { from: to, to: from });
        }
    }
    panic!("it got no further than {:?}", visitor.exhibit.page.boards[0].caption);
}

#[test]
fn a_mending_rule_can_be_found_and_the_best_score_stands() {
    let mut visitor = Visitor::at("challenge-rule", 0);
    let mut stars = Vec::new();
    for (least, most) in [(0, 100), (50, 55), (0, 70), (10, 85)] {
        visitor.act(Input::Turn("challenge-rule.least", least)).act(Input::Turn("challenge-rule.most", most));
        stars.push((visitor.press("run").watch().stars(), visitor.exhibit.page.line.figures.clone()));
    }
    assert_eq!(stars.iter().map(|it| it.0).collect::<Vec<_>>(), [0, 0, 3, 2], "{stars:?}");
    assert_eq!(visitor.exhibit.scores["challenge-rule"].stars, 3);
}

#[test]
fn the_censuss_record_holders_win_their_contests() {
    let census = Census::take(&CensusSettings::default()).unwrap();
    let summary = census.tasks()[0].summary();
    for (name, record) in
        [("challenge-lasting", summary.longest_to_die), ("challenge-largest", summary.largest)]
    {
        let (mut visitor, record) = (Visitor::at(name, 0), record.unwrap());
        census.settings().cells_of(record.pattern).for_each(|cell| _ = visitor.act(Input::Tap(cell)));
        assert_eq!(
            visitor.press("run").watch().exhibit.page.score,
            Some(Score { figure: record.figure, stars: 3 })
        );
        let on_screen = &visitor.exhibit.page.boards[1].caption;
        assert_eq!(
            Visitor::figure_in(on_screen, if name == "challenge-lasting" { "step" } else { "alive" }),
            record.figure as f64
        );
    }
}

/// The tests and the stars of `tries` random placings of the founders, the best first.
fn random_founders(visitor: &mut Visitor, tries: usize) -> Vec<(u64, u8)> {
    let mut tests = Vec::new();
    for _ in 0..tries {
        visitor.act(Input::Press("challenge-founders.move"));
        for _ in 0..1000 {
            let cell = visitor.any_house(|_| true);
            let can_run = !visitor.act(Input::Tap(cell)).exhibit.page.idle_buttons.contains(&"run");
            if can_run && visitor.random.below(4) == 0 {
                break;
            }
        }
        tests
            .extend(visitor.press("run").watch().exhibit.page.score.map(|score| (score.figure, score.stars)));
    }
    tests.sort_unstable();
    tests
}

#[test]
fn some_founders_earn_three_stars_and_most_do_not() {
    let tests = random_founders(&mut Visitor::at("challenge-founders", 0), 100);
    assert!(tests[0].1 == 3 && tests[15].1 < 3 && tests[50].1 < 2, "{tests:?}");
}

fn picture(visitor: &Visitor) -> (CellRect, Vec<u8>) {
    let board = &visitor.exhibit.page.boards[0].board_image;
    (board.bounds(), Painter::new(64, default()).paint(board).to_vec())
}

/// Deals several puzzles. None is won by running it as it is, each is by `solve`, and none sets a record.
fn check_fresh_puzzles(name: &str, solve: impl Fn(&mut Visitor) -> u8) {
    for seed in 0..3 {
        let mut visitor = Visitor::at(name, seed);
        let mut last = picture(&visitor);
        for _ in 0..3 {
            let before = std::mem::replace(&mut last, picture(visitor.press("another")));
            assert!(last != before && visitor.exhibit.page.is_unranked);
            assert_eq!(visitor.press("run").watch().stars(), 0, "{}", visitor.words());
            assert_eq!(solve(&mut visitor), 3, "{}", visitor.words());
        }
        assert!(visitor.exhibit.scores.is_empty());
    }
}

#[test]
fn every_fresh_city_can_be_mended() {
    check_fresh_puzzles("challenge-rule", |visitor| {
        visitor.act(Input::Turn("challenge-rule.least", 0));
        let stars = |most| visitor.act(Input::Turn("challenge-rule.most", most)).press("run").watch().stars();
        (30..100).step_by(5).map(stars).max().unwrap()
    });
}

#[test]
fn every_fresh_board_has_founders_that_earn_three_stars_and_most_do_not() {
    check_fresh_puzzles("challenge-founders", |visitor| {
        let tests = random_founders(visitor, 150);
        assert!(tests[50].1 < 3, "{tests:?}");
        tests[0].1
    });
}

#[test]
fn every_fresh_pad_is_won_by_the_best_pattern_that_its_locks_allow() {
    let census = Census::take(&CensusSettings::default()).unwrap();
    let settings = census.settings();
    for (name, must_die) in [("challenge-lasting", true), ("challenge-largest", false)] {
        check_fresh_puzzles(name, |visitor| {
            let marked = |art| {
                let cells =
                    visitor.exhibit.page.boards[0].markings.iter().filter_map(|marking| match marking {
                        &Marking::Sign(sign, cell, _) if sign == art => Some(settings.bit_of(cell)),
                        _ => None,
                    });
                cells.sum::<u32>()
            };
            let (kept, barred) = (marked(Art::Ring), marked(Art::Dot));
            let allowed: Vec<_> = (0..1 << 16).filter(|it| it & kept == kept && it & barred == 0).collect();
            assert_eq!((allowed.len(), visitor.figure("patterns")), (2048, 2048.0));

            let figure = |&pattern: &u32| {
                let trial = census.tasks()[0].trial(pattern).unwrap();
                if must_die { trial.died_at.unwrap_or(0) } else { trial.last }
            };
            let best = allowed.into_iter().max_by_key(figure).unwrap();
            // Taps on the locked cells must do nothing.
            settings.cells_of(best | barred).for_each(|cell| _ = visitor.act(Input::Tap(cell)));
            assert_eq!(visitor.press("run").watch().figure("score"), figure(&best) as f64);
            assert_eq!(visitor.figure("record"), figure(&best) as f64);
            visitor.stars()
        });
    }
}

#[test]
fn undo_takes_back_each_tap_in_turn_and_then_is_idle() {
    for name in ["challenge-lasting", "challenge-largest", "challenge-founders"] {
        let mut visitor = Visitor::at(name, 0);
        let mut pictures = Vec::new();
        // The sixth founder takes the place of the first.
        for (x, y) in [(0, 0), (1, 0), (2, 1), (3, 3), (0, 2), (1, 3), (1, 0)] {
            pictures.push(picture(&visitor));
            visitor.act(Input::Tap(Position::new(x, y)));
        }
        while let Some(before) = pictures.pop() {
            assert!(picture(&visitor) != before && picture(visitor.press("undo")) == before, "{name}");
        }
        assert_eq!(visitor.exhibit.page.idle_buttons, ["run", "undo"]);
    }
}

#[test]
fn undo_takes_back_a_run_and_then_each_drag_of_a_dial() {
    let mut visitor = Visitor::at("challenge-rule", 0);
    let start = picture(&visitor);
    for (dial, value) in [("least", 30), ("least", 0), ("most", 90), ("most", 70)] {
        let dial = if dial == "least" { "challenge-rule.least" } else { "challenge-rule.most" };
        visitor.act(Input::Turn(dial, value));
    }
    assert_eq!(visitor.press("run").watch().stars(), 3);
    for dials in [[0, 70], [0, 100], [50, 100]] {
        let page = &visitor.press("undo").exhibit.page;
        assert_eq!(([page.dials[0].1, page.dials[1].1], page.score), (dials, None));
    }
    assert!(picture(&visitor) == start && visitor.exhibit.page.idle_buttons == ["undo"]);
}
