//! The challenges: that their stars can be won, and not by accident.

use super::*;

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

#[test]
fn some_founders_earn_three_stars_and_most_do_not() {
    let (mut visitor, mut tests) = (Visitor::at("challenge-founders", 0), Vec::new());
    for _ in 0..100 {
        visitor.act(Input::Press("challenge-founders.move"));
        for _ in 0..1000 {
            let cell = visitor.any_house(|_| true);
            if !visitor.act(Input::Tap(cell)).exhibit.page.buttons.is_empty() && visitor.random.below(4) == 0
            {
                break;
            }
        }
        tests
            .extend(visitor.press("run").watch().exhibit.page.score.map(|score| (score.figure, score.stars)));
    }
    tests.sort_unstable();
    assert!(tests[0].1 == 3 && tests[15].1 < 3 && tests[50].1 < 2, "{tests:?}");
}
