//! The Planner: that each level can be won, that luck does not win it, and how a plan is changed.

use super::*;
use crate::{
    city::City,
    exhibit::planner::{
        endless::endless_town,
        level::Level,
        levels::LEVELS,
        tool::{Building, Tool},
    },
};

fn levels() -> impl Iterator<Item = (String, Level)> {
    let level = |(tools, goals, map)| Level::new(map, tools, goals).unwrap();
    (1..).map(|number| format!("planner-{number}")).zip(LEVELS.map(level))
}

impl Visitor {
    fn build(&mut self, tool: Tool, x: i32, y: i32) -> &mut Self {
        self.act(Input::Press(tool.name())).act(Input::Tap(Position::new(x, y)))
    }

    fn play(&mut self, plan: &[Building]) -> &mut Self {
        plan.iter().for_each(|it| _ = self.build(it.tool, it.site.x, it.site.y));
        self.press("planner.play").watch()
    }

    fn built(&self) -> (Vec<Position>, u32) {
        let tray = self.exhibit.page.tray.as_ref().unwrap();
        (tray.built.clone(), tray.coins.unwrap().0)
    }

    fn hearts(&self) -> u64 {
        self.exhibit.page.scoreboard.as_ref().unwrap().score.unwrap()
    }
}

/// How many of `tries` random plans win a star.
fn lucky_wins(level: &Level, tries: usize) -> usize {
    let (mut random, mut city) = (Random::keyed("luck", &[]), City::unfounded(()));
    let wins = |_: &usize| {
        let plan = level.random_plan(&mut random, &mut city).unwrap();
        level.goals.score(level.outcome(&plan, &mut city).unwrap().score()).is_some()
    };
    (0..tries).filter(wins).count()
}

#[test]
fn each_of_twelve_levels_gives_three_stars_for_its_solution_and_none_for_doing_nothing() {
    assert_eq!(levels().count(), 12);
    for (name, level) in levels() {
        let mut visitor = Visitor::at(&name, 0);
        assert_eq!(visitor.play(&[]).stars(), 0, "{name}");
        assert!(visitor.exhibit.page.is_lost && visitor.exhibit.page.line.key == "planner.unplanned");
        assert_eq!(visitor.press("planner.change").play(&level.solution).stars(), 3, "{name}");
        assert_eq!(visitor.exhibit.scores[&name].figure, visitor.hearts());
    }
}

#[test]
fn nine_in_ten_random_plans_win_no_star() {
    for (name, level) in levels() {
        let wins = lucky_wins(&level, 300);
        assert!(wins <= 30, "{name}: {wins}");
    }
}

#[test]
fn following_the_hints_alone_wins_three_stars() {
    for (name, _) in levels() {
        let mut visitor = Visitor::at(&name, 0);
        assert_eq!(visitor.press("planner.hint").exhibit.page.line.key, format!("{name}.hint"));
        while let Some(site) = visitor.press("planner.hint").exhibit.page.boards[0].spotlight {
            assert!(!visitor.act(Input::Tap(site)).exhibit.page.is_refusing, "{name}");
        }
        assert_eq!(visitor.play(&[]).stars(), 3, "{name}");
    }
}

#[test]
fn with_the_coins_spent_a_hint_says_what_to_take_back_and_a_chosen_tool_is_kept() {
    let mut visitor = Visitor::at("planner-4", 0);
    visitor.build(Tool::School, 20, 2).build(Tool::School, 20, 7).press("planner.hint");
    assert_eq!(visitor.press("planner.hint").exhibit.page.line.key, "planner.take-back");
    assert_eq!(visitor.exhibit.page.boards[0].spotlight, Some(Position::new(20, 2)));
    assert_eq!(visitor.build(Tool::Park, 20, 2).exhibit.page.tray.as_ref().unwrap().chosen, "tool.park");
    while let Some(site) = visitor.press("planner.hint").exhibit.page.boards[0].spotlight {
        assert!(!visitor.act(Input::Tap(site)).exhibit.page.is_refusing);
    }
    assert_eq!(visitor.play(&[]).stars(), 3);
}

#[test]
fn hearts_are_those_that_a_count_from_the_picture_finds() {
    let (name, level) = levels().nth(3).unwrap();
    let mut visitor = Visitor::at(&name, 0);
    let (hearts, board) =
        (visitor.play(&level.solution).hearts(), &visitor.exhibit.page.boards[0].board_image);
    let mut counted = 0;
    for home in board.bounds().cells() {
        let Some((colour, is_happy)) = board.resident(home) else { continue };
        let around = (0..9).filter(|&it| it != 4).map(|it| home.offset(ivec2(it % 3 - 1, it / 3 - 1)));
        let neighbours: Vec<_> = around.filter_map(|house| board.resident(house)).collect();
        let unlike = neighbours.iter().filter(|it| it.0 != colour).count();
        counted += if is_happy { i64::from(unlike > 0 && 3 * unlike >= neighbours.len()) } else { -1 };
    }
    assert_eq!(hearts as i64, counted);
}

#[test]
fn the_tempting_park_prices_people_out_and_the_short_bridge_brings_only_one_kind() {
    let mut visitor = Visitor::at("planner-9", 0);
    assert_eq!(visitor.build(Tool::Park, 4, 3).play(&[]).stars(), 0);
    assert!(visitor.exhibit.page.line.key == "planner.priced-out" && visitor.figure("evicted") >= 10.0);

    visitor.press("planner.change").press("undo").build(Tool::Park, 16, 6).play(&[]);
    assert_eq!(visitor.exhibit.page.line.key, "planner.too-dear");

    visitor.go("planner-6");
    assert_eq!(visitor.build(Tool::Park, 11, 6).build(Tool::Bridge, 8, 6).play(&[]).stars(), 0);
    assert_eq!(visitor.exhibit.page.line.key, "planner.one-kind");
}

#[test]
fn a_building_is_previewed_paid_for_taken_back_and_undone_and_a_retry_keeps_the_plan() {
    let (mut visitor, site) = (Visitor::at("planner-1", 0), Position::new(8, 5));
    let marks = |visitor: &Visitor| visitor.exhibit.page.boards[0].markings.len();
    let start = visitor.houses(|it| it.is_some());
    // A disc of radius 3 has 28 outer sides, and there is the school itself.
    assert_eq!((marks(&visitor), marks(visitor.act(Input::Aim(Some(site))))), (0, 29));
    assert_eq!(visitor.built(), (vec![], 2));
    assert_eq!(visitor.act(Input::Tap(site)).built(), (vec![site], 0));
    assert!(visitor.act(Input::Tap(Position::new(2, 3))).exhibit.page.is_refusing);
    assert_eq!(visitor.act(Input::Tap(site)).built(), (vec![], 2));
    assert_eq!(visitor.press("undo").built(), (vec![site], 0));

    let empty = visitor.any_house(|it| it.is_none());
    visitor.act(Input::Carry { from: start[0], to: empty }).play(&[]).press("planner.change");
    assert_eq!((visitor.houses(|it| it.is_some()), visitor.built()), (start, (vec![site], 0)));
}

#[test]
fn endless_towns_differ_by_seed_can_be_won_and_are_not_won_by_luck() {
    let mut maps = BTreeSet::new();
    for seed in (0..7).chain([u64::MAX]) {
        let (level, mut visitor) = (endless_town(seed).unwrap(), Visitor::at("planner-endless", seed));
        assert!(maps.insert(visitor.houses(|it| it.is_some())));
        assert_eq!(visitor.play(&[]).stars(), 0, "{seed}");
        assert_eq!(visitor.press("planner.change").play(&level.solution).stars(), 3, "{seed}");
        assert!(lucky_wins(&level, 100) <= 10 && visitor.exhibit.scores.is_empty(), "{seed}");
    }
}

#[test]
fn the_next_endless_town_is_the_one_that_its_seed_opens() {
    let mut visitor = Visitor::at("planner-endless", 41);
    [Way::Next, Way::Again].into_iter().for_each(|way| visitor.exhibit.follow(way));
    let (own, friend) = (visitor.houses(|it| it.is_some()), Visitor::at("planner-endless", 42));
    assert_eq!((visitor.exhibit.page.own_seed, own), (Some(42), friend.houses(|it| it.is_some())));
}

#[test]
fn free_play_divides_by_the_dial_and_a_school_puts_people_at_ease() {
    let mut visitor = Visitor::at("free-play", 3);
    visitor.act(Input::Turn("story-dial.dial", 100));
    let unhappy = visitor.houses(|it| it == Some(false)).len();
    visitor.build(Tool::School, 5, 5);
    assert!(visitor.houses(|it| it == Some(false)).len() + 15 < unhappy);
    visitor.act(Input::Turn("story-dial.dial", 55)).watch();
    assert!(visitor.houses(|it| it == Some(false)).len() < unhappy / 5);
}
