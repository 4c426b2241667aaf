//! The chapters: that what each one claims comes true.

use super::*;

const SEEDS: u64 = 30;

#[test]
fn one_resident_frowns_at_two_in_eight_and_smiles_at_three() {
    let mut visitor = Visitor::at("story-meet", 0);
    visitor.act(Input::Tap(Position::new(0, 0))).act(Input::Tap(Position::new(2, 0)));
    assert_eq!((visitor.figure("alike"), visitor.is_done()), (2.0, false));
    assert!(visitor.act(Input::Tap(Position::new(1, 0))).is_done());
}

#[test]
fn helping_the_unhappy_without_a_plan_divides_the_town() {
    for seed in 0..SEEDS {
        let mut visitor = Visitor::at("story-town", seed);
        while !visitor.is_done() {
            let (from, to) =
                (visitor.any_house(|it| it == Some(false)), visitor.any_house(|it| it.is_none()));
            visitor.act(Input::Carry { from, to });
        }
        assert!(
            visitor.figure("after") > visitor.figure("before")
                && visitor.exhibit.page.line.key == "story-town.done"
        );
    }
}

#[test]
fn the_big_city_ends_near_the_reference_far_above_what_anyone_asked() {
    for seed in 0..SEEDS {
        let mut visitor = Visitor::at("story-guess", seed);
        visitor.act(Input::Turn("story-guess.dial", 40)).press("run").watch();
        let boards = &visitor.exhibit.page.boards;
        for (board, (step, reference)) in boards.iter().zip([(0.0, 50.0), (2.0, 65.7), (10.0, 74.1)]) {
            assert!(
                Visitor::figure_in(&board.caption, "step") == step
                    && (Visitor::figure_in(&board.caption, "alike") - reference).abs() < 4.5
            );
        }
        assert!(visitor.is_done() && boards.len() == 3 && visitor.figure("guess") == 40.0);
    }
}

#[test]
fn the_dials_curve_has_stairs_a_peak_and_a_collapse() {
    for seed in 0..10 {
        let mut visitor = Visitor::at("story-dial", seed);
        for threshold in [20, 70, 80] {
            assert!(!visitor.is_done());
            visitor.act(Input::Turn("story-dial.dial", threshold)).press("run").watch();
        }
        assert!(visitor.is_done() && visitor.figure("peak") >= 99.0 && visitor.figure("fallen") < 57.0);
        let Some(Chart::Curve { line, tries, .. }) = &visitor.exhibit.page.chart else { panic!() };
        assert!(
            tries.iter().all(|tried| line.contains(tried))
                && line[0][1] == line[12][1]
                && line[43][1] == line[50][1]
                && line[50][1] != line[51][1]
        );
    }
}

#[test]
fn losing_the_bias_changes_nothing_wanting_a_mix_mixes_and_a_law_outlasts_its_repeal() {
    for seed in 0..SEEDS {
        let mut visitor = Visitor::at("story-no-bias", seed);
        let before = visitor.figure("alike");
        visitor
            .act(Input::Turn("story-no-bias.dial", 90))
            .watch()
            .act(Input::Turn("story-no-bias.dial", 0))
            .watch();
        assert!(
            visitor.is_done()
                && before > 80.0
                && visitor.figure("alike") == before
                && visitor.figure("moves") == 0.0
        );

        let mut visitor = Visitor::at("story-mix", seed);
        for (limit, outcome) in [(100, "story-mix.too-loose"), (25, "story-mix.too-strict")] {
            visitor.act(Input::Turn("story-mix.dial", limit)).press("story-mix.button").watch();
            assert_eq!(visitor.exhibit.page.line.key, outcome);
        }
        assert_eq!(visitor.act(Input::Turn("story-mix.dial", 80)).exhibit.page.line.key, "story-mix.begin");
        assert!(visitor.press("story-mix.button").watch().is_done());
        assert!(visitor.figure("alike") < 53.0 && visitor.figure("happy") == 100.0);

        let mut visitor = Visitor::at("story-left-out", seed);
        let board = visitor.exhibit.page.boards[0].board_image.clone();
        let is_banned = |house: &Position| {
            board.resident(*house).is_some_and(|it| (it.0 == Colour::Red) != (house.y < 13))
        };
        let by_law = visitor.press("story-left-out.pass").watch().figure("alike");
        assert_eq!(visitor.figure("uprooted"), board.bounds().cells().filter(is_banned).count() as f64);
        assert!(!visitor.exhibit.page.boards[0].markings.is_empty());
        assert!(visitor.press("story-left-out.repeal").figure("alike") == by_law && by_law > 90.0);
        // 122,022 of the census's 1,796,857.
        assert!(visitor.press("story-left-out.show-real").is_done() && visitor.figure("overall") == 7.0);
    }
}

#[test]
fn survival_always_freezes_into_a_maze() {
    for seed in 0..SEEDS {
        let mut visitor = Visitor::at("story-survival", seed);
        let mut said = Vec::new();
        while visitor.exhibit.page.buttons.is_empty() {
            let cell = visitor.any_house(|_| true);
            said.push(visitor.act(Input::Tap(cell)).exhibit.page.line.key.clone());
        }
        assert!(
            said.contains(&"story-survival.born".into()) && said.contains(&"story-survival.crowded".into())
        );
        assert!(visitor.press("story-survival.fast").watch().is_done());
        let alive = Visitor::figure_in(&visitor.exhibit.page.boards[0].caption, "alive");
        assert!((0.5..0.62).contains(&(alive / 324.0)), "{alive}");
    }
}

#[test]
fn the_glider_walks_one_square_in_four_steps_and_the_census_is_counted() {
    let mut visitor = Visitor::at("story-life", 0);
    visitor.act(Input::Tap(Position::new(3, 3))).press("story-life.play").watch().press("story-life.glider");
    (0..12).for_each(|_| visitor.exhibit.pass_time(TICK));
    assert!(visitor.is_done() && (visitor.figure("cells"), visitor.figure("period")) == (1.0, 4.0));

    let (census, mut visitor) =
        (Census::take(&CensusSettings::default()).unwrap(), Visitor::at("story-census", 0));
    for (task, button) in ["story-census.count", "story-census.more"].into_iter().enumerate() {
        assert_eq!(visitor.press(button).watch().figure("grew"), census.tasks()[task].summary().grew as f64);
    }
    assert!(visitor.is_done() && visitor.words().starts_with("You said more, and only *0.01%* grew"));
}

#[test]
fn play_keeps_its_place_in_the_chapter_on_life() {
    let mut visitor = Visitor::at("story-life", 0);
    [2, 3, 4].into_iter().for_each(|x| _ = visitor.act(Input::Tap(Position::new(x, 3))));
    for first in ["story-life.play", "story-life.pause", "story-life.play"] {
        assert_eq!(visitor.exhibit.page.buttons[0], first);
        visitor.press(first).exhibit.pass_time(TICK);
    }
}

#[test]
fn the_ending_recalls_the_visitors_own_guess_and_a_seed_gives_the_same_towns_by_any_route() {
    let mut visitor = Visitor::at("story-meet", 7);
    for name in ["story-town", "story-town", "story-guess", "story-guess"] {
        visitor.go(name);
    }
    assert_eq!(
        visitor.houses(|it| it == Some(false)),
        Visitor::at("story-guess", 7).houses(|it| it == Some(false))
    );

    let alike = visitor.act(Input::Turn("story-guess.dial", 35)).press("run").watch().figure("alike");
    visitor.go("story-ending");
    let recaps: Vec<_> = visitor.exhibit.recaps.values().map(|it| visitor.exhibit.script.say(it)).collect();
    assert_eq!(recaps, [format!("You guessed 35% for the big city. It reached *{alike}%*.")]);
    assert!(visitor.exhibit.page.shows_recaps && visitor.exhibit.page.buttons == [ending::PLANNER, SANDBOX]);
}
