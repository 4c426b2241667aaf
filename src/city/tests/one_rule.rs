//! Everything follows an edit to the happiness rule, as a naive city with the same edit does.

use std::collections::BTreeMap;

use super::other_rules::{COMPLAINT, RULES};
use crate::prelude::*;

/// A torus, and one of the other rules written out again in whole numbers.
struct Naive {
    settings: CitySettings,
    board: BTreeMap<Position, Colour>,
    accepts: fn(u8, u8) -> bool,
}

/// A city for each of the other rules, with its naive twin.
fn cities(size: &str, neighbourhood: Neighbourhood, with: &str) -> impl Iterator<Item = (City, Naive)> {
    let rules: [fn(u8, u8) -> bool; 2] =
        [|alike, occupied| alike * 10 > occupied * 3 && alike * 4 <= occupied * 3, |alike, _| alike % 2 == 1];
    RULES.into_iter().zip(rules).map(move |((threshold, _), accepts)| {
        let mut settings = CitySettings::classic(4);
        (settings.size, settings.neighbourhood) = (size.parse().unwrap(), neighbourhood);
        settings.rule.threshold = threshold;
        settings.behaviours = with.split_whitespace().map(|choice| choice.parse().unwrap()).collect();
        let city = City::set_up(&settings).unwrap();
        let board = city.map().residents().collect();
        (city, Naive { settings, board, accepts })
    })
}

impl Naive {
    /// Alike and occupied neighbours.
    fn count(&self, house: Position, colour: Colour) -> (u8, u8) {
        let around =
            self.settings.neighbourhood.offsets().map(|it| self.settings.size.wrap(house.offset(it)));
        let colours: Vec<_> = around.filter_map(|it| self.board.get(&it)).collect();
        (colours.iter().filter(|&&&theirs| theirs == colour).count() as u8, colours.len() as u8)
    }

    fn is_happy(&self, house: Position, colour: Colour) -> bool {
        let (alike, occupied) = self.count(house, colour);
        (self.accepts)(alike, occupied)
    }

    /// Makes a step of `city`, and replays it one mover at a time. `check` is given the board without the
    /// mover, their colour, their home, and where they ended.
    fn follow(&mut self, city: &mut City, mut check: impl FnMut(&Self, Colour, Position, Position)) {
        let is_unhappy = |&(home, _): &(Position, Entity)| !self.is_happy(home, self.board[&home]);
        let movers: Vec<_> = city.houses().residents().filter(is_unhappy).collect();
        assert_eq!(city.measures().unhappy as usize, movers.len());
        for (home, resident) in city.houses().residents() {
            let mood = city.world().get::<Mood>(resident).unwrap();
            assert_eq!(mood.is_happy(), self.is_happy(home, self.board[&home]), "{home}");
        }
        city.step().unwrap();
        for (home, resident) in movers {
            let (colour, &house) = (self.board.remove(&home).unwrap(), city.world().get(resident).unwrap());
            check(self, colour, home, house);
            assert_eq!(self.board.insert(house, colour), None);
        }
        assert!(city.map().residents().eq(self.board.iter().map(|(&house, &colour)| (house, colour))));
    }
}

#[test]
fn judging_follows_at_every_size() {
    let shapes = Neighbourhood::ALL.iter().flat_map(|&shape| [("20", shape), ("70x65", shape)]);
    for (size, neighbourhood) in shapes.chain([("401x257", Neighbourhood::Moore)]) {
        for (mut city, mut naive) in cities(size, neighbourhood, "") {
            for _ in 0..2 {
                naive.follow(&mut city, |_, _, home, house| assert_ne!(home, house));
            }
        }
    }
}

#[test]
fn judging_follows_with_own_thresholds_and_with_conditions() {
    for size in ["20", "70x65"] {
        for with in ["varied:low=30.0000001%,high=30.0000001%", "want-mix:limit=100%"] {
            for (mut city, mut naive) in cities(size, Neighbourhood::Moore, with) {
                for _ in 0..2 {
                    naive.follow(&mut city, |_, _, home, house| assert_ne!(home, house));
                }
            }
        }
    }
}

#[test]
fn every_search_follows() {
    for (search, size) in ["look", "nearest", "best"].into_iter().flat_map(|it| [(it, "20"), (it, "65x64")]) {
        for (mut city, mut naive) in cities(size, Neighbourhood::Moore, search) {
            let mut moves = 0;
            naive.follow(&mut city, |naive, colour, home, chosen| {
                let size = naive.settings.size;
                let share = |house| {
                    let (alike, occupied) = naive.count(house, colour);
                    f64::from(alike) / f64::from(occupied.max(1))
                };
                let gap = |gap: i32, side: u32| gap.abs().min(side as i32 - gap.abs());
                let merit = |house: Position| match search {
                    "nearest" => -f64::from(
                        gap(house.x - home.x, size.width()).max(gap(house.y - home.y, size.height())),
                    ),
                    "best" => share(house),
                    _ => 0.0,
                };
                // The rule decides who seeks the best house, but not which house that is.
                let will_do = |&house: &Position| match search {
                    "best" => share(house) > share(home),
                    _ => naive.is_happy(house, colour),
                };
                let empty = size.positions().filter(|it| *it != home && !naive.board.contains_key(it));
                match empty.filter(will_do).map(merit).reduce(f64::max) {
                    Some(most) => assert!(will_do(&chosen) && merit(chosen) == most, "{search} from {home}"),
                    None => assert_eq!(chosen, home),
                }
                moves += u32::from(chosen != home);
            });
            assert!(moves > 30, "{search}: {moves}");
        }
    }
}

/// The inspector shows what [`Happiness`] answers.
#[test]
fn asking_follows() {
    for (mut city, mut naive) in cities("20", Neighbourhood::Moore, "") {
        let (home, resident) = city.houses().residents().next().unwrap();
        let (colour, size) = (naive.board.remove(&home).unwrap(), naive.settings.size);
        let ask = |In((resident, size)): In<(Entity, Size)>, happiness: Happiness| -> Vec<_> {
            size.positions().map(|house| happiness.at(resident, house).unwrap().reason).collect()
        };
        let reasons =
            city.edit(|world| world.run_system_cached_with(ask, (resident, size)).unwrap()).unwrap();
        let expected = size.positions().map(|house| (!naive.is_happy(house, colour)).then_some(COMPLAINT));
        assert_eq!(reasons, expected.collect::<Vec<_>>());
    }
}

#[test]
fn the_rules_fit_on_a_screen_and_the_readme_quotes_the_first() {
    let (happiness, moving) = (include_str!("../happiness.rs"), include_str!("../moving.rs"));
    assert!(happiness.lines().count() <= 80 && moving.lines().count() <= 80);
    let (_, rest) = include_str!("../../../README.md").split_once("```rust,ignore\n/// A resident").unwrap();
    let (excerpt, _) = rest.split_once("```").unwrap();
    assert!(excerpt.contains("fn happiness_rule") && excerpt.ends_with("\n}\n"));
    assert!(happiness.contains(excerpt), "copy the rule from happiness.rs into README.md");
}
