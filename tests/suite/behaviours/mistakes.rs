//! A mistake in someone's own behaviour is an error that names the behaviour, the system and the way out.

use neighbours::prelude::*;

use super::{choices, classic, examples::rent};

#[derive(Resource)]
struct Absent;

fn gives_up() -> Result {
    Err("the well is dry".into())
}

fn overreaches(houses: Res<Houses>) {
    let _ = vec![0; 3][houses.population() as usize];
}

fn wants_absent(_: Res<Absent>) {}

fn reads_rents(_: Res<PerHouse<rent::Rent>>) {}

fn asks_then_writes(_: Happiness, _: ResMut<PerHouse<rent::Rent>>) {}

fn writes_then_asks(_: Query<&mut rent::Income>, _: Happiness) {}

fn reads_and_writes(_: Query<&Mood>, _: Query<&mut Mood>) {}

fn visits_the_departed(mut commands: Commands, houses: Res<Houses>) {
    let (_, resident) = houses.residents().next().unwrap();
    commands.entity(resident).despawn();
    commands.entity(resident).insert(Colour::Blue);
}

fn meddles(_: In<Question>, _: Commands) -> bool {
    true
}

fn is_glum(_: In<Question>, moods: Query<&Mood>) -> bool {
    moods.is_empty()
}

fn asks_itself(_: In<Question>, _: Happiness) -> bool {
    true
}

fn faulty(app: &mut App) {
    let city = |name| Behaviour::city(name, "");
    app.add_plugins(rent::plugin);
    for behaviour in [
        city("errs").systems(CitySet::Decide, gives_up),
        city("errs-early").set_up(gives_up),
        city("panics").systems(CitySet::React, (|| (), overreaches)),
        city("second").systems(CitySet::React, (|| (), || -> Result { Err("no".into()) })),
        city("lacks").systems(CitySet::First, wants_absent),
        city("gated").systems(CitySet::First, (|| ()).run_if(|_: Res<Absent>| true)),
        city("borrows").systems(CitySet::First, reads_rents),
        city("needy").needs("rent").systems(CitySet::First, reads_rents),
        city("deluded").needs("unicorns"),
        city("clash").systems(CitySet::React, asks_then_writes),
        city("clash-too").systems(CitySet::React, writes_then_asks),
        city("torn").systems(CitySet::React, reads_and_writes),
        city("late").systems(CitySet::React, visits_the_departed),
        city("meddler").condition("", meddles),
        city("glum").condition("", is_glum),
        city("circular").condition("", asks_itself),
        city("unfounded").condition("", |_: In<Question>, _: Res<Absent>| true),
        city("edgy").condition("", |In(it): In<Question>| [true; 3][it.house.x as usize]),
        city("lost").destination(|_: In<Mover>| -> Option<Position> { panic!("no map") }),
        city("greedy").destination(|_: In<Mover>, _: Search, _: ResMut<PerHouse<rent::Rent>>| None),
        city("bare").house_data("soil", |_: In<Lot>, _: Res<Absent>| 0u8),
        city("counts").measure(Measure::city("odd", "", || -> u32 { panic!("no count") })),
    ] {
        app.add_behaviour(behaviour);
    }
}

/// Founds a city, steps it and measures it.
fn run(with: &str) -> Result<(), CityError> {
    let mut city = City::with_plugins(faulty, &classic(1, 30, with))?;
    city.run(2)?;
    city.measure("odd").map(drop)
}

#[test]
fn each_mistake_is_named_with_its_way_out() {
    for (with, words) in [
        ("errs", &["errs cannot run", "`gives_up`", "mistakes.rs:", "the well is dry", "handle it"][..]),
        ("errs-early", &["errs-early cannot run", "`gives_up`"]),
        (
            "panics",
            &["panics cannot run", "`overreaches`", "stopped at tests/suite/behaviours/mistakes.rs:15"],
        ),
        ("second", &["second cannot run", "system 2 of 2 at tests/"]),
        ("lacks", &["lacks cannot run", "`wants_absent`", "Res<Absent>", "`.resource`"]),
        ("gated", &["gated cannot run", "run condition", "Absent"]),
        ("borrows", &["borrows cannot run", "`reads_rents`", "PerHouse<Rent>", ".needs(\"rent\")"]),
        ("needy", &["needy needs rent", "--with rent"]),
        ("deluded", &["deluded cannot run", "unicorns"]),
        (
            "clash rent",
            &["clash cannot run", "`asks_then_writes`", "PerHouse<Rent>", "`is_affordable`", "ParamSet"],
        ),
        ("clash-too rent", &["clash-too cannot run", "`writes_then_asks`", "`Income`", "`is_affordable`"]),
        ("torn", &["torn cannot run", "`reads_and_writes`", "Query<&mut Mood", "`Without`"]),
        ("late", &["late cannot run", "command", "`try_`"]),
        ("meddler", &["meddler cannot run", "`meddles`", "never run", "`systems`"]),
        ("glum", &["glum cannot run", "`is_glum`", "`Mood`", "CitySet::First"]),
        ("circular", &["circular cannot run", "`asks_itself`", "`tally`"]),
        ("unfounded", &["unfounded cannot run", "condition at tests/", "Res<Absent>"]),
        ("edgy", &["edgy cannot run", "condition at tests/", "out of bounds"]),
        ("lost", &["lost cannot run", "destination at tests/", "no map"]),
        ("greedy rent", &["greedy cannot run", "destination", "`is_affordable`"]),
        ("bare", &["bare cannot run", "maker of soil", "Res<Absent>"]),
        ("counts", &["odd cannot run", "no count"]),
    ] {
        let message = run(with).unwrap_err().to_string();
        println!("{message}");
        assert!(words.iter().all(|word| message.contains(word)), "{with}: {message}");
        assert!(
            ["\n", "B000", "Encountered", "panic"]
                .iter()
                .all(|it| !message.replace("panics", "").contains(it)),
            "{message}"
        );
    }
    assert_eq!((run(""), run("needy rent")), (Ok(()), Ok(())));
}

#[test]
fn what_can_be_known_without_a_step_is_refused_at_the_founding() {
    for with in ["clash rent", "torn", "meddler", "glum", "circular", "needy"] {
        assert!(City::with_plugins(faulty, &classic(1, 30, with)).is_err(), "{with}");
    }
}

#[test]
fn a_city_is_sound_again_once_it_is_taken_back_from_a_mistake() {
    let mut plain = City::set_up(&classic(1, 30, "")).unwrap();
    plain.run(5).unwrap();
    for with in ["errs", "panics", "gated", "torn", "late", "edgy", "lost", "bare"] {
        let mut city = City::with_plugins(faulty, &classic(1, 30, "")).unwrap();
        city.run(2).unwrap();
        let before = city.snapshot();
        for _ in 0..2 {
            assert!(city.set_behaviours(&choices(with)).and_then(|()| city.step()).is_err(), "{with}");
            city.restore(&before).unwrap();
        }
        city.run(3).unwrap();
        assert_eq!((city.map(), city.measures()), (plain.map(), plain.measures()), "{with}");
    }
}

#[test]
fn a_system_added_straight_to_a_step_is_guarded_too_in_every_model() {
    let city = City::with_plugins(
        |app: &mut App| _ = app.add_systems(CityStep, gives_up.in_set(CitySet::Last)),
        &classic(1, 30, ""),
    );
    let plugin = |app: &mut App| {
        app.add_systems(LifeStep, gives_up.in_set(LifeSet::Last))
            .add_behaviour(Behaviour::survival("errs", "").systems(LifeSet::React, gives_up));
    };
    let mut survival = Survival::with_plugins(plugin, &SurvivalSettings::classic(1)).unwrap();
    survival.set_behaviours(&choices("errs")).unwrap();
    for message in [
        city.unwrap().step().unwrap_err().to_string(),
        Life::with_plugins(plugin, &LifeSettings::classic(1)).unwrap().step().unwrap_err().to_string(),
        survival.step().unwrap_err().to_string(),
    ] {
        assert!(message.contains("`gives_up`") && message.contains("the well is dry"), "{message}");
    }
}

#[test]
fn an_error_that_bevy_would_only_log_does_not_stop_the_run() {
    let plugin = |app: &mut App| {
        let grumble = || -> Result { Err(BevyError::warning("it might rain")) };
        app.add_behaviour(Behaviour::city("grumbles", "").systems(CitySet::Last, grumble));
    };
    assert_eq!(City::with_plugins(plugin, &classic(1, 30, "grumbles")).unwrap().run(2), Ok(()));
}

#[derive(Component, Clone, Reflect)]
struct Coins([bool; 2]);

/// A system that tosses one coin for the residents whom `is_for` holds of.
fn toss(
    coin: usize,
    stream: Option<&'static str>,
    is_for: fn(Colour) -> bool,
) -> impl Fn(Res<Dice>, Query<(&Position, &Colour, &mut Coins)>) {
    move |dice, mut residents| {
        let dice = stream.map_or(*dice, |name| dice.stream(name));
        for (&home, _, mut coins) in residents.iter_mut().filter(|(_, colour, _)| is_for(**colour)) {
            coins.0[coin] = dice.random_at(home).chance(Share::percent(30));
        }
    }
}

#[test]
fn two_systems_may_not_draw_the_same_numbers_and_named_streams_are_independent() {
    let both_come_up = |streams: [Option<&'static str>; 2], is_for: [fn(Colour) -> bool; 2]| {
        let plugin = move |app: &mut App| {
            let both = |all: Query<&Coins>| all.iter().filter(|coins| coins.0 == [true; 2]).count();
            app.add_behaviour(
                Behaviour::city("coins", "")
                    .component("coins", |_: In<Newcomer>| Coins([false; 2]))
                    .systems(CitySet::First, (toss(0, streams[0], is_for[0]), toss(1, streams[1], is_for[1])))
                    .measure(Measure::city("both", "", both)),
            );
        };
        let mut city = City::with_plugins(plugin, &classic(1, 30, "coins"))?;
        city.step().and_then(|()| city.measure("both")).map(Option::unwrap)
    };
    let everyone = [(|_| true) as fn(Colour) -> bool; 2];
    let message = both_come_up([None, None], everyone).unwrap_err().to_string();
    assert!(
        ["coins cannot run", "1 of 2", "2 of 2", "dice.stream("].iter().all(|it| message.contains(it)),
        "{message}"
    );
    // 9% of 2,000 is 180, with a standard deviation of 13.
    for streams in [[Some("one"), Some("other")], [None, Some("other")]] {
        assert!((130.0..230.0).contains(&both_come_up(streams, everyone).unwrap()));
    }
    // One name for both is taken to be meant, and 30% is 600.
    assert!((520.0..680.0).contains(&both_come_up([Some("same"); 2], everyone).unwrap()));
    // Systems that serve different residents share nothing.
    assert_eq!(both_come_up([None, None], [|it| it == Colour::Red, |it| it == Colour::Green]), Ok(0.0));
}

#[test]
fn messages_reach_the_next_step_and_go_no_further() {
    #[derive(Message)]
    struct Gossip;
    #[derive(Resource, Default)]
    struct Heard(usize);

    let plugin = |app: &mut App| {
        let speak = |mut gossip: MessageWriter<Gossip>| _ = gossip.write(Gossip);
        let listen =
            |mut gossip: MessageReader<Gossip>, mut heard: ResMut<Heard>| heard.0 += gossip.read().count();
        app.add_message::<Gossip>()
            .init_resource::<Heard>()
            .add_behaviour(
                Behaviour::city("gossip", "").systems(CitySet::First, listen).systems(CitySet::Last, speak),
            )
            .add_behaviour(
                Behaviour::life("gossip", "").systems(LifeSet::First, listen).systems(LifeSet::Last, speak),
            );
    };
    let heard_and_held =
        |world: &World| (world.resource::<Heard>().0, world.resource::<Messages<Gossip>>().len());
    let mut city = City::with_plugins(plugin, &classic(1, 30, "gossip")).unwrap();
    city.run(100).unwrap();
    assert_eq!(heard_and_held(city.world()), (99, 2));
    city.reset(&classic(2, 30, "gossip")).unwrap();
    city.step().unwrap();
    assert_eq!(heard_and_held(city.world()), (99, 1));

    let mut life = Life::with_plugins(plugin, &LifeSettings::classic(1)).unwrap();
    life.set_behaviours(&choices("gossip")).unwrap();
    life.run(100).unwrap();
    assert_eq!(heard_and_held(life.world()), (99, 2));
}
