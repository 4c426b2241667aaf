//! Every move of every search, checked against looking at each house in turn.

use std::collections::HashMap;

use neighbours::{city::Tally, prelude::*};

use super::{choices, classic, examples::rent};
use crate::city::{assert_index_is_exact, residents, settings_for};

struct Naive {
    settings: CitySettings,
    board: HashMap<Position, Colour>,
}

impl Naive {
    fn offset(&self, from: Position, to: Position) -> IVec2 {
        let shortest = |gap: i32, side: u32| match self.settings.edges {
            Edges::Torus => gap.abs().min(side as i32 - gap.abs()),
            _ => gap.abs(),
        };
        let size = self.settings.size;
        ivec2(shortest(to.x - from.x, size.width()), shortest(to.y - from.y, size.height()))
    }

    /// The alike and the occupied.
    fn tally(&self, house: Position, colour: Colour) -> (u64, u64) {
        let there = self.settings.neighbourhood.offsets().map(|offset| house.offset(offset));
        let there = there
            .map(|it| if self.settings.edges == Edges::Torus { self.settings.size.wrap(it) } else { it });
        let colours: Vec<_> = there.filter_map(|it| self.board.get(&it)).collect();
        (colours.iter().filter(|&&&theirs| theirs == colour).count() as u64, colours.len() as u64)
    }
}

/// Whether a resident may live in a house, where so many of so many neighbours are alike.
type Allowed = fn(&World, Entity, Position, (u64, u64)) -> bool;

/// Makes a step, and replays it move by move. Returns how many moved, and how many found nothing.
fn check_step(city: &mut City, settings: &CitySettings, search: &str, is_allowed: Allowed) -> [u32; 2] {
    let before = residents(city.world());
    let movers: Vec<_> =
        before.iter().filter(|it| !city.world().get::<Mood>(it.2).unwrap().is_happy()).collect();
    let mut naive =
        Naive { settings: settings.clone(), board: before.iter().map(|it| (it.0, it.1)).collect() };
    city.step().unwrap();
    let (world, mut outcomes) = (city.world(), [0; 2]);
    for &(home, colour, resident) in movers {
        naive.board.remove(&home);
        let threshold = world.get::<Preference>(resident).unwrap().threshold(&settings.rule);
        let share_at = |house| Share::of(naive.tally(house, colour).0, naive.tally(house, colour).1);
        let is_acceptable = |&house: &Position| {
            let (alike, occupied) = naive.tally(house, colour);
            let is_happy =
                alike >= settings.rule.min_alike.into() && (occupied == 0 || share_at(house) >= threshold);
            is_allowed(world, resident, house, (alike, occupied))
                && if search == "best" { share_at(house) > share_at(home) } else { is_happy }
        };
        let empty =
            settings.size.positions().filter(|house| *house != home && !naive.board.contains_key(house));
        let acceptable: Vec<_> = empty.filter(is_acceptable).collect();
        let merit = |house: Position| match search {
            "nearest" => -f64::from(naive.offset(home, house).max_element()),
            "nearest:metric=manhattan" => -f64::from(naive.offset(home, house).element_sum()),
            "best" => share_at(house).fraction(),
            _ => 0.0,
        };
        let chosen = *world.get::<Position>(resident).unwrap();
        let is_right = match acceptable[..] {
            [] => chosen == home,
            _ => {
                acceptable.contains(&chosen) && acceptable.iter().all(|&other| merit(other) <= merit(chosen))
            }
        };
        assert!(is_right, "{search} took {home} to {chosen} under {settings:?}");
        outcomes[usize::from(acceptable.is_empty())] += 1;
        naive.board.insert(chosen, colour);
    }
    assert_index_is_exact(world);
    outcomes
}

fn check_searches(plugin: fn(&mut App), with: &str, is_allowed: Allowed) {
    let shapes = [
        (70, 9, Edges::Torus),
        (8, 70, Edges::Walls),
        (6, 67, Edges::Torus),
        (21, 20, Edges::Walls),
        (5, 6, Edges::Torus),
    ];
    for search in ["look", "nearest", "nearest:metric=manhattan", "best"] {
        let mut outcomes = [0; 2];
        for (seed, (width, height, edges)) in (0..10).zip(shapes.into_iter().cycle()) {
            let mut settings = classic(seed, [85, 45, 70][seed as usize % 3], &format!("{search} {with}"));
            (settings.size, settings.edges) = (Size::new(width, height).unwrap(), edges);
            settings.neighbourhood = Neighbourhood::ALL[(seed + seed / 5) as usize % 5];
            settings.empty = Share::percent([5, 30][seed as usize % 2]);
            settings.mix = ["1:1", "3:2:1"][seed as usize / 5].parse().unwrap();
            settings.rule.min_alike = seed as u8 % 3;
            let mut city = City::with_plugins(plugin, &settings).unwrap();
            for _ in 0..3 {
                let [moved, stayed] = check_step(&mut city, &settings, search, is_allowed);
                outcomes = [outcomes[0] + moved, outcomes[1] + stayed];
            }
        }
        assert!(outcomes.iter().all(|&count| count > 200), "{search}: {outcomes:?}");
    }
}

#[test]
fn under_the_plain_rule() {
    check_searches(|_| (), "", |_, _, _, _| true);
}

#[test]
fn with_own_thresholds_and_a_wish_for_a_mix() {
    let is_mixed: Allowed = |_, _, _, (alike, occupied)| alike * 100 <= occupied * 85;
    check_searches(|_| (), "varied:low=30,high=95 want-mix:limit=85", is_mixed);
}

#[test]
fn with_the_rent_example() {
    check_searches(rent::plugin, "rent:peak=12", |world, resident, house, _| {
        world.get::<rent::Income>(resident).unwrap().0 >= world.resource::<PerHouse<rent::Rent>>()[house].0
    });
}

#[test]
fn with_a_condition_that_knows_residents_by_entity() {
    fn is_lucky(resident: Entity, house: Position) -> bool {
        (resident.index_u32() + house.x as u32 + house.y as u32).is_multiple_of(5)
    }
    let plugin = |app: &mut App| {
        app.add_condition("unlucky", |In(it): In<Question<Entity>>| is_lucky(it.resident, it.house));
    };
    check_searches(plugin, "", |_, resident, house, _| is_lucky(resident, house));
}

#[test]
fn a_condition_that_reads_the_board_is_asked_again_after_each_move() {
    // The first mover finds nothing, the second frees the house that the third is waiting on.
    let waits = |In(it): In<Question>, houses: Res<Houses>| {
        it.colour == Colour::Green || houses.is_vacant(Position::new(2, 0))
    };
    let gap = "B".repeat(20);
    let mut settings = settings_for(&format!("RBGBR{gap}GG.{gap}RR."));
    (settings.edges, settings.behaviours) = (Edges::Walls, choices("nearest"));
    let blue_stays = |mut residents: Query<(&Position, &mut Mood)>| {
        residents.iter_mut().for_each(|(home, mut mood)| mood.set_moving([0, 2, 4].contains(&home.x)));
    };
    let plugin = move |app: &mut App| {
        app.add_condition("not yet", waits).add_systems(CityStep, blue_stays.in_set(CitySet::Decide));
    };
    let mut city = City::with_plugins(plugin, &settings).unwrap();
    city.step().unwrap();
    assert_eq!(city.map().to_string(), format!("RB B {gap}GGG{gap}RRR\n"));
}

#[test]
fn ties_are_broken_evenly_whether_houses_are_plenty_or_scarce() {
    let far = ".".repeat(60);
    for (search, board, homes) in [
        ("look", "G..GG.R".to_owned(), vec![2, 5]),
        ("look", format!("G{far}GG{far}"), vec![60, 63]),
        ("nearest", format!("GG{far}G{far}GG"), vec![2, 122]),
        ("best", format!("G{far}GG{far}"), vec![60, 63]),
    ] {
        let mut settings = settings_for(&board);
        (settings.edges, settings.behaviours) = (Edges::Walls, choices(search));
        let mut city = City::set_up(&settings).unwrap();
        let mut counts = HashMap::new();
        for seed in 0..400 {
            settings.seed = seed;
            city.reset(&settings).unwrap();
            let mover = residents(city.world())
                .into_iter()
                .find(|it| !city.world().get::<Mood>(it.2).unwrap().is_happy());
            city.step().unwrap();
            *counts.entry(city.world().get::<Position>(mover.unwrap().2).unwrap().x).or_insert(0) += 1;
        }
        // The standard deviation of each count is 10.
        assert!(
            counts.len() == 2 && homes.iter().all(|x| (160..240).contains(&counts[x])),
            "{search}: {counts:?}"
        );
    }
}

#[test]
fn a_hopeless_search_asks_about_each_house_once_for_each_kind_of_resident() {
    use std::sync::atomic::{AtomicU64, Ordering};
    static ASKED: AtomicU64 = AtomicU64::new(0);

    let never = |_: In<Question<rent::Income>>| ASKED.fetch_add(1, Ordering::Relaxed) == u64::MAX;
    for search in ["look", "nearest"] {
        let mut settings = classic(1, 0, &format!("rent:peak=0 {search}"));
        settings.size = Size::new(200, 200).unwrap();
        let plugin = move |app: &mut App| _ = app.add_condition("never", never);
        let mut city = City::with_plugins((rent::plugin, plugin), &settings).unwrap();
        ASKED.store(0, Ordering::Relaxed);
        city.run(1_000_000).unwrap();
        // Asking about every house for every mover would be 256 million questions.
        assert!(city.is_at_rest() && ASKED.load(Ordering::Relaxed) < 1_500_000, "{search}: {ASKED:?}");
    }
}

#[test]
fn the_common_questions_have_the_answers_worked_by_hand() {
    let ask = |neighbours: Neighbours, empty: EmptyHouses| {
        let corner = Position::new(0, 0);
        let Tally { alike, occupied, .. } = neighbours.tally(corner, Colour::Red);
        let next_door: Vec<_> =
            neighbours.of(corner).map(|it| (it.house.x, it.house.y, it.colour.letter())).collect();
        let near: Vec<_> = empty.near(corner, 1).map(|house| (house.x, house.y)).collect();
        ((alike, occupied), next_door, near, empty.near(corner, 99).count())
    };
    let mut city = City::set_up(&settings_for("R..G\n.R..\n....\nG.RR")).unwrap();
    let (tally, next_door, near, all) = city.edit(|world| world.run_system_cached(ask).unwrap()).unwrap();
    assert_eq!(next_door, [(3, 3, 'R'), (0, 3, 'G'), (3, 0, 'G'), (1, 1, 'R')]);
    assert_eq!((tally, near, all), ((2, 4), vec![(1, 3), (1, 0), (3, 1), (0, 1)], 10));
}

#[test]
fn in_a_wide_neighbourhood() {
    for search in ["look", "nearest", "nearest:metric=manhattan", "best"] {
        let mut moves = 0;
        for (radius, edges, with) in
            [(3, Edges::Walls, ""), (4, Edges::Torus, "varied:low=45,high=60"), (9, Edges::Torus, "")]
        {
            let mut settings = classic(radius.into(), 50, &format!("{search} {with}"));
            (settings.size, settings.edges) = (Size::new(22, 19).unwrap(), edges);
            (settings.neighbourhood, settings.empty) =
                (Neighbourhood::of_radius(radius).unwrap(), Share::percent(8));
            moves +=
                check_step(&mut City::set_up(&settings).unwrap(), &settings, search, |_, _, _, _| true)[0];
        }
        assert!(moves > 100, "{search}: {moves}");
    }
}
