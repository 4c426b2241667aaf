//! The city with systems and conditions that are not its own.

use neighbours::{city::Reason, prelude::*};

use super::{WORKED_EXAMPLE, resident_at, residents, settings_for};

#[derive(Component, Clone, PartialEq)]
struct Income(i32);

#[derive(Resource)]
struct RentPerColumn(i32);

fn affordable(In(question): In<Question<Income>>, rent: Res<RentPerColumn>) -> bool {
    question.resident.0 >= rent.0 * question.house.x
}

fn rent_plugin(app: &mut App) {
    let pay_everyone = |residents: Query<Entity, With<Resident>>, mut commands: Commands| {
        for resident in &residents {
            commands.entity(resident).insert(Income(20));
        }
    };
    app.insert_resource(RentPerColumn(10))
        .add_systems(CityFounding, pay_everyone)
        .add_condition("the rent is too high", affordable);
}

#[test]
fn judging_measuring_and_asking_all_heed_an_added_condition() {
    #[derive(Resource, Default)]
    struct Complaints(Vec<Option<Reason>>);

    let mut city = City::with_plugins(rent_plugin, &settings_for("RRRRR\nRRRRR\n.....")).unwrap();
    assert_eq!(city.measures().unhappy, 4);
    assert!(!city.world().get::<Mood>(resident_at(&city, 3, 0)).unwrap().is_happy());

    // A system that asks may still write whatever no condition reads.
    let ask = |In(resident), happiness: Happiness, mut complaints: ResMut<Complaints>| {
        complaints.0 = [2, 3].map(|x| happiness.at(resident, Position::new(x, 2)).unwrap().reason).into();
    };
    let resident = resident_at(&city, 0, 0);
    city.edit(|world| {
        world.init_resource::<Complaints>();
        world.run_system_cached_with(ask, resident).unwrap();
    })
    .unwrap();
    assert_eq!(
        city.world().resource::<Complaints>().0,
        [None, Some(Reason::Condition("the rent is too high"))]
    );
}

#[test]
#[should_panic(expected = "RentPerColumn")]
fn a_system_cannot_write_what_a_condition_is_reading() {
    let mut city = City::with_plugins(rent_plugin, &settings_for(WORKED_EXAMPLE)).unwrap();
    city.edit(|world| world.run_system_cached(|_: Happiness, _: ResMut<RentPerColumn>| ()).unwrap()).unwrap();
}

#[test]
fn systems_and_conditions_that_do_nothing_change_no_result() {
    let idle = |app: &mut App| {
        app.add_systems(
            CityStep,
            (|clock: Res<CityClock>| _ = clock.random("idle").below(9)).in_set(CitySet::Decide),
        );
        app.add_condition("never", |_: In<Question>| true);
    };
    let settings = CitySettings::classic(11);
    let (mut plain, mut extended) =
        (City::set_up(&settings).unwrap(), City::with_plugins(idle, &settings).unwrap());
    for _ in 0..30 {
        plain.step().unwrap();
        extended.step().unwrap();
        assert_eq!((plain.map(), plain.measures()), (extended.map(), extended.measures()));
    }
}

#[test]
fn a_preference_changed_in_the_first_set_is_judged_in_the_same_step() {
    let relax = |mut preferences: Query<&mut Preference>, mut rule: ResMut<CityRule>| {
        rule.min_alike = 0;
        preferences.iter_mut().for_each(|mut preference| *preference = Preference::own(Share::NONE));
    };
    let plugin = move |app: &mut App| _ = app.add_systems(CityStep, relax.in_set(CitySet::First));
    let mut city = City::with_plugins(plugin, &CitySettings::classic(2)).unwrap();
    city.step().unwrap();
    assert_eq!(city.measures().moves, 0);
}

#[test]
fn whoever_a_system_moves_is_not_moved_again() {
    let take_the_first_vacancy = |houses: Res<Houses>, mut moves: Moves| {
        moves.move_to(houses.resident_at(Position::new(2, 2)).unwrap(), houses.vacant().next().unwrap());
    };
    let plugin =
        move |app: &mut App| _ = app.add_systems(CityStep, take_the_first_vacancy.in_set(CitySet::Decide));
    let mut city = City::with_plugins(plugin, &settings_for("...\n...\n..R")).unwrap();
    city.step().unwrap();
    assert_eq!((residents(city.world())[0].0, city.measures().moves), (Position::new(0, 0), 1));
}

#[test]
fn change_detection_finds_exactly_those_who_moved() {
    #[derive(Resource, Default)]
    struct Seen(u64);

    let count =
        |moved: Query<(), Changed<Position>>, mut seen: ResMut<Seen>| seen.0 = moved.iter().count() as u64;
    let plugin = move |app: &mut App| {
        _ = app.init_resource::<Seen>().add_systems(CityStep, count.in_set(CitySet::Last))
    };
    let mut city = City::with_plugins(plugin, &CitySettings::classic(2)).unwrap();
    city.run(2).unwrap();
    assert!(city.measures().moves > 0);
    assert_eq!(city.world().resource::<Seen>().0, city.measures().moves);
}

#[test]
fn two_systems_with_no_order_are_refused_by_name() {
    fn raise(_: ResMut<CityRule>) {}
    fn lower(_: ResMut<CityRule>) {}

    let plugin = |app: &mut App| _ = app.add_systems(CityStep, (raise, lower).in_set(CitySet::First));
    let mut city = City::with_plugins(plugin, &CitySettings::classic(2)).unwrap();
    let message = city.step().unwrap_err().to_string();
    assert!(message.contains("raise") && message.contains("lower"), "{message}");
    assert_eq!(city.steps_made(), 0);
}

#[test]
fn the_plugin_runs_the_same_city_inside_another_app() {
    let settings = CitySettings::classic(9);
    let mut app = App::new();
    app.add_plugins(CityPlugin).add_systems(Update, |world: &mut World| -> Result { Ok(step_city(world)?) });
    found_city(app.world_mut(), &settings).unwrap();
    for _ in 0..6 {
        app.update();
    }
    let mut plain = City::set_up(&settings).unwrap();
    plain.run(6).unwrap();
    assert_eq!(app.world().resource::<Houses>().map(), plain.map());
}
