//! The orders of turns, by what a destination of a user's sees of them.

use std::collections::HashSet;

use neighbours::prelude::*;

use super::{assert_index_is_exact, residents};

struct Turn {
    resident: Entity,
    home: Position,
    was_happy: bool,
}

#[derive(Resource, Default)]
struct Turns(Vec<Turn>);

fn plugin(app: &mut App) {
    let note =
        |In(mut mover): In<Mover>, mut search: Search, happiness: Happiness, mut turns: ResMut<Turns>| {
            let was_happy = happiness.at_home(mover.resident)?.is_happy();
            turns.0.push(Turn { resident: mover.resident, home: mover.home, was_happy });
            search.at_random(&mut mover)
        };
    let hold_the_top = |mut residents: Query<(&Position, &mut Mood)>| {
        residents.iter_mut().filter(|(home, _)| home.y < 10).for_each(|(_, mut mood)| mood.set_moving(false));
    };
    app.init_resource::<Turns>()
        .add_behaviour(Behaviour::city("noted", "").destination(note))
        .add_behaviour(
            Behaviour::city("flood", "").condition("it is wet", |In(it): In<Question>| it.house.x > 4),
        )
        .add_behaviour(Behaviour::city("hold", "").systems(CitySet::Decide, hold_the_top));
}

fn city(order: UpdateOrder, threshold: u32, with: &str) -> City {
    let mut settings = CitySettings::classic(4);
    (settings.order, settings.rule.threshold) = (order, Share::percent(threshold));
    settings.behaviours = with.split_whitespace().map(|choice| choice.parse().unwrap()).collect();
    City::with_plugins(plugin, &settings).unwrap()
}

/// Those who were unhappy before a step, in reading order, and the turns of that step.
fn step(city: &mut City) -> (Vec<Entity>, Vec<Turn>) {
    let everyone = residents(city.world()).into_iter().map(|(.., resident)| resident);
    let unhappy = everyone.filter(|&it| !city.world().get::<Mood>(it).unwrap().is_happy()).collect();
    city.step().unwrap();
    assert_index_is_exact(city.world());
    let turns = city.edit(|world| std::mem::take(&mut world.resource_mut::<Turns>().0)).unwrap();
    (unhappy, turns)
}

fn movers(turns: &[Turn]) -> HashSet<Entity> {
    turns.iter().map(|turn| turn.resident).collect()
}

#[test]
fn those_judged_unhappy_move_once_in_reading_order_or_shuffled_even_if_they_have_cheered_up() {
    for order in [UpdateOrder::Reading, UpdateOrder::Shuffled] {
        let (unhappy, turns) = step(&mut city(order, 50, "noted"));
        assert_eq!((turns.len(), movers(&turns)), (unhappy.len(), unhappy.into_iter().collect()));
        assert_eq!(turns.is_sorted_by_key(|turn| turn.home), order == UpdateOrder::Reading);
        assert!(turns.iter().any(|turn| turn.was_happy));
    }
}

#[test]
fn at_their_own_turn_only_the_unhappy_move_and_some_have_only_just_become_so() {
    for order in [UpdateOrder::InTurn, UpdateOrder::Random] {
        let (unhappy, turns) = step(&mut city(order, 50, "noted"));
        assert!(turns.iter().all(|turn| !turn.was_happy));
        assert!(turns.iter().any(|turn| !unhappy.contains(&turn.resident)));
        assert_eq!(movers(&turns).len() == turns.len(), order == UpdateOrder::InTurn);
    }
}

#[test]
fn everyone_has_one_turn_unless_turns_are_drawn_with_replacement() {
    let everyone = "noted restless:chance=100%";
    let mut in_turn = city(UpdateOrder::InTurn, 30, everyone);
    let [first, second] = [(); 2].map(|()| step(&mut in_turn).1);
    assert_eq!((first.len(), movers(&first).len()), (2000, 2000));
    assert!(first.iter().zip(&second).filter(|(one, other)| one.resident == other.resident).count() < 10);

    // 2,000 draws reach 2,000 × (1 − 1/e) = 1,264 residents, with a standard deviation of 14.
    let (_, turns) = step(&mut city(UpdateOrder::Random, 30, everyone));
    assert!(turns.len() == 2000 && movers(&turns).len().abs_diff(1264) < 56, "{}", movers(&turns).len());
}

#[test]
fn every_order_follows_a_users_condition_and_a_users_decision() {
    for &order in UpdateOrder::ALL {
        for destination in ["", "noted", "look", "nearest", "walk"] {
            let mut flooded = city(order, 0, &format!("flood {destination}"));
            flooded.run(40).unwrap();
            assert!(flooded.houses().residents().all(|(home, _)| home.x > 4), "{order} {destination}");

            let mut held = city(order, 70, &format!("hold {destination}"));
            let before = residents(held.world());
            held.step().unwrap();
            let has_left = |&&(home, _, resident): &&(_, _, _)| held.world().get(resident) != Some(&home);
            assert_eq!(before.iter().filter(has_left).map(|(home, ..)| home.y).min(), Some(10), "{order}");
        }
    }
}

#[test]
fn a_city_rests_only_once_nobody_could_move_at_a_later_turn() {
    for seed in 0..40 {
        let mut settings = CitySettings::classic(seed);
        (settings.order, settings.size) = (UpdateOrder::Random, "8".parse().unwrap());
        settings.behaviours = vec!["look".parse().unwrap()];
        let [mut at_once, mut stepped] = [(); 2].map(|()| City::set_up(&settings).unwrap());
        at_once.run(60).unwrap();
        (0..60).for_each(|_| stepped.edit(|world| step_city(world).unwrap()).unwrap());
        assert_eq!(at_once.map(), stepped.map());
    }
}
