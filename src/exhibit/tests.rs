//! Plays every chapter and challenge with no window, by script and at random.

use super::*;
use crate::{
    census::{Census, CensusSettings},
    grid::{Colour, Position, Random},
    picture::Painter,
};

/// Someone at the exhibit, who checks every page that they are shown.
struct Visitor {
    exhibit: Exhibit,
    random: Random,
}

impl Visitor {
    fn at(name: &str, seed: u64) -> Self {
        let exhibit = Exhibit { seed, ..Exhibit::new(Script::default(), None) };
        let mut visitor = Self { exhibit, random: Random::keyed("visitor", &[seed]) };
        visitor.go(name);
        visitor
    }

    fn go(&mut self, name: &str) {
        self.exhibit.go(Place::Scene(SCENES.iter().position(|scene| scene.name == name).unwrap()));
    }

    fn words(&self) -> String {
        self.exhibit.page.words(&self.exhibit.script)
    }

    fn check(&self) {
        let Exhibit { page, script, place, .. } = &self.exhibit;
        let names = page
            .buttons
            .iter()
            .chain(&page.hint)
            .chain(page.dials.iter().map(|(name, _)| name))
            .map(|&name| page.line.as_key(name));
        let lines =
            page.boards.iter().map(|board| board.caption.clone()).chain(names).chain(page.recap.clone());
        for line in lines.chain((*place != Place::Contents).then(|| page.line.clone())) {
            let words = script.say(&line);
            assert!(words != line.key && line.key != "fault" && !words.contains('{'), "{words}");
        }
    }

    fn act(&mut self, input: Input) -> &mut Self {
        self.exhibit.handle(input);
        self.check();
        self
    }

    fn press(&mut self, button: &'static str) -> &mut Self {
        assert!(self.exhibit.page.buttons.contains(&button), "{button}");
        self.act(Input::Press(button))
    }

    /// Watches until it stops, which must be within a minute.
    fn watch(&mut self) -> &mut Self {
        for _ in 0..170 {
            self.exhibit.pass_time(TICK);
            self.check();
        }
        assert!(!self.exhibit.page.is_running);
        self
    }

    fn figure_in(line: &Line, name: &str) -> f64 {
        line.figures
            .iter()
            .find(|figure| figure.0 == name)
            .unwrap()
            .1
            .replace(['%', ','], "")
            .parse()
            .unwrap()
    }

    fn figure(&self, name: &str) -> f64 {
        Self::figure_in(&self.exhibit.page.line, name)
    }

    fn houses(&self, is_wanted: impl Fn(Option<bool>) -> bool) -> Vec<Position> {
        let board_image = &self.exhibit.page.boards[0].board_image;
        board_image
            .bounds()
            .cells()
            .filter(|&house| is_wanted(board_image.resident(house).map(|it| it.1)))
            .collect()
    }

    fn any_house(&mut self, is_wanted: impl Fn(Option<bool>) -> bool) -> Position {
        let houses = self.houses(is_wanted);
        *self.random.pick(&houses).unwrap()
    }

    fn stars(&self) -> u8 {
        self.exhibit.page.score.map_or(0, |score| score.stars)
    }

    fn is_done(&self) -> bool {
        self.exhibit.page.is_done
    }
}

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
    assert!(visitor.exhibit.page.shows_recaps && visitor.exhibit.page.buttons == [SANDBOX]);
}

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
    for scene in SCENES.iter().filter(|scene| scene.is_challenge() && scene.emblem.contains('O')) {
        let mut visitor = Visitor::at(scene.name, 0);
        for (place, _) in (0..).zip(scene.emblem.replace(' ', "").chars()).filter(|it| it.1 == 'O') {
            visitor.act(Input::Tap(Position::new(place % 3, place / 3)));
        }
        assert!(visitor.press("run").watch().stars() < 3, "{}", scene.name);
    }
}

#[test]
fn a_kiosk_asks_before_it_starts_over_never_stands_still_and_opens_what_was_showing() {
    let mut visitor = Visitor::at("challenge-rule", 0);
    visitor
        .act(Input::Turn("challenge-rule.least", 0))
        .act(Input::Turn("challenge-rule.most", 70))
        .press("run")
        .watch();
    let Place::Scene(challenge) = visitor.exhibit.place else { panic!() };
    visitor.exhibit.patience = Some(Duration::from_secs(90));
    visitor.exhibit.stir();
    for (seconds, countdown, stars) in [(79, None, 3), (2, Some(10), 3), (9, None, 0)] {
        visitor.exhibit.pass_time(Duration::from_secs(seconds));
        assert_eq!((visitor.exhibit.countdown(), visitor.exhibit.stars(challenge)), (countdown, stars));
    }
    assert_eq!(visitor.exhibit.scores["challenge-rule"].stars, 3);

    let picture = |exhibit: &Exhibit| Painter::new(64, default()).paint(&exhibit.page.boards[0].board_image);
    for tick in 0.. {
        let before = picture(&visitor.exhibit);
        visitor.exhibit.pass_time(TICK);
        assert_ne!(picture(&visitor.exhibit), before, "{}", visitor.words());
        if tick > 400 && visitor.exhibit.page.line.key == "attract.life" {
            break;
        }
    }
    visitor.exhibit.stir();
    assert_eq!(visitor.exhibit.page.line.key, "story-life.begin");
}

#[test]
fn the_words_of_release_1_still_load_and_every_figure_in_them_is_filled_in() {
    let script = Script::read(include_str!("../../tests/saved/story-1.txt")).unwrap();
    let mut visitor = Visitor::at("story-meet", 0);
    (visitor.exhibit.script, visitor.exhibit.patience) = (script, Some(Duration::from_secs(15)));
    soak(&mut visitor, Duration::from_secs(3600));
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

#[test]
fn a_running_board_changes_less_than_three_times_a_second_at_any_frame_rate() {
    let mut exhibit = Visitor::at("story-life", 0).exhibit;
    [2, 3, 4].into_iter().for_each(|x| exhibit.handle(Input::Tap(Position::new(x, 3))));
    exhibit.handle(Input::Press("story-life.play"));
    (0..10_000).for_each(|_| exhibit.pass_time(Duration::from_millis(1)));
    assert_eq!(Visitor::figure_in(&exhibit.page.boards[0].caption, "step"), 28.0);
}

/// Random visitors, with gaps long enough for the attract loop. Returns the places that were seen.
fn soak(visitor: &mut Visitor, time: Duration) -> Vec<Place> {
    let mut seen = Vec::new();
    for _ in 0..time.as_secs() / 120 {
        visitor.exhibit.stir();
        let scene = visitor.random.below(SCENES.len() as u32) as usize;
        visitor.exhibit.go(Place::Scene(scene));
        for tick in 0..120_000 / TICK.as_millis() {
            let (page, random) = (&visitor.exhibit.page, &mut visitor.random);
            let side = page.boards.first().map_or(1, |board| board.board_image.bounds().width() as u32 + 1);
            let [from, to] =
                [(); 2].map(|()| Position::new(random.below(side) as i32, random.below(side) as i32));
            let input = match random.below(8) {
                0 => random.pick(&page.buttons).map(|button| Input::Press(button)),
                1 => random.pick(&page.dials).map(|dial| Input::Turn(dial.0, 5 * random.below(21))),
                2 => Some(Input::Tap(from)),
                3 => Some(Input::Carry { from, to }),
                _ => None,
            };
            if let Some(input) = input.filter(|_| tick < 150) {
                visitor.exhibit.stir();
                visitor.act(input);
            }
            visitor.exhibit.pass_time(TICK);
            visitor.check();
            seen.extend(Some(visitor.exhibit.place).filter(|place| !seen.contains(place)));
        }
        assert!(visitor.exhibit.place == Place::Attract && visitor.exhibit.finished == [false; SCENES.len()]);
    }
    seen
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "measures the whole process, so it must run alone"]
fn a_kiosk_stays_flat_through_hours_of_random_visitors() {
    let kilobytes = || {
        let status = std::fs::read_to_string("/proc/self/status").unwrap();
        status.split("RssAnon:").nth(1).unwrap().split_whitespace().next().unwrap().parse::<u64>().unwrap()
    };
    let hours = std::env::var("SOAK_HOURS").map_or(2, |hours| hours.parse().unwrap());
    let mut visitor = Visitor::at("story-meet", 0);
    visitor.exhibit.patience = Some(Duration::from_secs(15));
    assert_eq!(soak(&mut visitor, Duration::from_secs(3 * 3600)).len(), SCENES.len() + 1);
    let warm = kilobytes();
    soak(&mut visitor, Duration::from_secs(hours * 3600));
    println!("{warm} kB after 3 hours, and {} kB after {hours} more", kilobytes());
    assert!(kilobytes() < warm + 4096);
}
