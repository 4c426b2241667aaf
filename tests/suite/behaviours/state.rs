//! What behaviours keep lasts through changes of parameters, rewinding and saving.

use std::collections::BTreeSet;

use neighbours::{
    bevy::ecs::entity::EntityHashMap,
    formats::{SavedWorld, read_world},
    prelude::*,
};

use super::{choices, classic};

#[derive(Resource, Clone, Reflect)]
struct Rates {
    growth: u32,
    floor: u32,
}

#[derive(Clone, Reflect)]
struct Price(u32);
#[derive(Clone, Reflect)]
struct Stock(u32);
#[derive(Clone, Reflect)]
struct Floor(u32);
#[derive(Clone, Reflect)]
struct Ceiling(u32);

fn market(app: &mut App) {
    let grow = |mut rates: ResMut<Rates>,
                mut prices: ResMut<PerHouse<Price>>,
                mut stocks: ResMut<PerHouse<Stock>>| {
        prices.iter_mut().for_each(|(_, price)| price.0 += rates.growth);
        stocks.iter_mut().for_each(|(_, stock)| stock.0 += rates.growth);
        rates.floor += 1;
    };
    app.add_behaviour(
        Behaviour::city("market", "")
            .resource(Rates { growth: 1, floor: 5 })
            .parameter("growth", "", 0..=100, |own| &mut own.growth)
            .parameter("floor", "", 0..=100, |own| &mut own.floor)
            .house_data("price", |_: In<Lot>| Price(0))
            .evolving_house_data("stock", |_: In<Lot>, rates: Res<Rates>| Stock(rates.floor))
            .house_data("floor", |_: In<Lot>, rates: Res<Rates>| Floor(rates.growth))
            .house_data("ceiling", |In(lot): In<Lot>, floors: Res<PerHouse<Floor>>| {
                Ceiling(2 * floors[lot.house].0)
            })
            .systems(CitySet::React, grow),
    );
}

#[test]
fn a_changed_parameter_remakes_only_the_data_that_follows_it() {
    let mut city = City::with_plugins(market, &classic(1, 30, "market")).unwrap();
    city.run(30).unwrap();
    city.set_behaviours(&choices("market:growth=7")).unwrap();
    let (world, house) = (city.world(), Position::new(3, 4));
    let evolved =
        (world.resource::<PerHouse<Price>>()[house].0, world.resource::<PerHouse<Stock>>()[house].0);
    let derived =
        (world.resource::<PerHouse<Floor>>()[house].0, world.resource::<PerHouse<Ceiling>>()[house].0);
    assert_eq!((evolved, derived, world.resource::<Rates>().floor), ((30, 35), (7, 14), 35));
}

#[derive(Component, Clone, Reflect)]
struct Ties {
    pal: Entity,
    rival: Option<Entity>,
    nobody: Entity,
    owed: EntityHashMap<u32>,
}

#[derive(Resource, Clone, Default, Reflect)]
struct Council(Vec<Entity>);

#[derive(Resource, Clone, Default, Reflect)]
struct Club(BTreeSet<Entity>);

fn pals(app: &mut App) {
    let befriend = |In(mut new): In<Newcomer>, houses: Res<Houses>, mut council: ResMut<Council>| {
        let everyone: Vec<_> = houses.residents().map(|(_, resident)| resident).collect();
        let [pal, rival, creditor] = [(); 3].map(|()| *new.random.pick(&everyone).unwrap());
        council.0.push(rival);
        Ties {
            pal,
            rival: Some(rival),
            nobody: Entity::PLACEHOLDER,
            owed: [(creditor, 9)].into_iter().collect(),
        }
    };
    let near_a_pal =
        |In(mover): In<Mover>, ties: Query<&Ties>, homes: Query<&Position>, empty: EmptyHouses| {
            empty.near(*homes.get(ties.get(mover.resident).ok()?.pal).ok()?, 5).next()
        };
    let found_club =
        |houses: Res<Houses>, mut club: ResMut<Club>| club.0.extend(houses.residents().next().map(|it| it.1));
    app.add_behaviour(
        Behaviour::city("pals", "")
            .resource(Council::default())
            .component("ties", befriend)
            .destination(near_a_pal),
    )
    .add_behaviour(Behaviour::city("club", "").resource(Club::default()).systems(CitySet::Last, found_club));
}

/// Every entity that is held: as its house, or for one who has left, as the first place that holds it too.
fn whereabouts(city: &City) -> Vec<Result<Position, usize>> {
    let world = city.world();
    let ties = city.houses().residents().map(|(_, resident)| world.get::<Ties>(resident).unwrap());
    let held = ties.flat_map(|it| [it.pal, it.rival.unwrap(), it.nobody, *it.owed.keys().next().unwrap()]);
    let held: Vec<_> = held.chain(world.resource::<Council>().0.iter().copied()).collect();
    assert_eq!(held[2], Entity::PLACEHOLDER);
    let first_place = |entity| held.iter().position(|&other| other == entity).unwrap();
    held.iter()
        .map(|&entity| world.get::<Position>(entity).copied().ok_or_else(|| first_place(entity)))
        .collect()
}

fn small(with: &str) -> City {
    let mut settings = classic(3, 60, with);
    settings.size = Size::new(15, 15).unwrap();
    City::with_plugins(pals, &settings).unwrap()
}

#[test]
fn a_kept_entity_is_the_same_resident_after_a_rewind_and_a_save() {
    let mut city = small("pals turnover:share=5");
    city.run(6).unwrap();
    let (snapshot, then) = (city.snapshot(), whereabouts(&city));
    assert!(then.iter().filter(|it| it.is_err_and(|place| place != 2)).count() > 20);
    city.run(6).unwrap();
    let later = (city.map(), whereabouts(&city));

    let mut file = Vec::new();
    SavedWorld::City(snapshot.clone()).write(&mut file).unwrap();
    let file = String::from_utf8(file).unwrap();
    let SavedWorld::City(loaded) = read_world(&file).unwrap() else { panic!() };
    for (mut city, snapshot) in [(city, &snapshot), (small("pals"), &snapshot), (small(""), &loaded)] {
        city.restore(snapshot).unwrap();
        assert_eq!(whereabouts(&city), then);
        city.run(6).unwrap();
        assert_eq!((city.map(), whereabouts(&city)), later);
    }

    let edited = file[..file.rfind(",\n\"checksum").unwrap()].replacen("place ", "place 9999", 1) + "}";
    let SavedWorld::City(edited) = read_world(&edited).unwrap() else { panic!() };
    assert!(small("").restore(&edited).unwrap_err().to_string().contains("does not fit"));
}

#[test]
fn an_ordered_set_of_entities_is_rewound_too() {
    let homes = |city: &City| -> BTreeSet<Position> {
        city.world().resource::<Club>().0.iter().map(|&member| *city.world().get(member).unwrap()).collect()
    };
    let mut city = small("club");
    city.run(4).unwrap();
    let (snapshot, then) = (city.snapshot(), homes(&city));
    city.restore(&snapshot).unwrap();
    assert!(!then.is_empty() && homes(&city) == then);
}

#[test]
fn an_entity_that_is_no_resident_is_refused_when_saving() {
    let mut city = small("pals");
    city.edit(|world| {
        let school = world.spawn_empty().id();
        world.resource_mut::<Council>().0.push(school);
    })
    .unwrap();
    let message = SavedWorld::City(city.snapshot()).write(&mut Vec::new()).unwrap_err().to_string();
    assert!(message.contains("pals.resource1") && message.contains("neither a resident"), "{message}");
}

#[test]
fn whatever_setting_up_does_to_residents_a_restore_has_the_last_word() {
    #[derive(Component, Clone, Reflect)]
    struct Badge;

    let plugin = |app: &mut App| {
        let first = |houses: &Houses| houses.residents().next().unwrap().1;
        let evict =
            move |houses: Res<Houses>, mut commands: Commands| commands.entity(first(&houses)).despawn();
        let honour = move |houses: Res<Houses>, mut commands: Commands| {
            _ = commands.entity(first(&houses)).insert(Badge)
        };
        let sway = |mut all: Query<&mut Preference>| {
            all.iter_mut().for_each(|mut it| *it = Preference::own(Share::ALL))
        };
        app.add_behaviour(Behaviour::city("evict", "").set_up(evict))
            .add_behaviour(Behaviour::city("honour", "").keep_component::<Badge>("badge").set_up(honour))
            .add_behaviour(Behaviour::city("sway", "").set_up(sway));
    };
    for with in ["evict", "honour", "sway"] {
        let mut city = City::with_plugins(plugin, &classic(1, 30, with)).unwrap();
        let undo = |world: &mut World| {
            for resident in world.resource::<Houses>().residents().map(|it| it.1).collect::<Vec<_>>() {
                world.entity_mut(resident).remove::<Badge>().insert(Preference::COMMON);
            }
        };
        city.edit(undo).unwrap();
        let (snapshot, before) = (city.snapshot(), super::state(&city));
        city.restore(&snapshot).unwrap();
        assert_eq!(super::state(&city), before, "{with}");
        assert!(city.houses().residents().all(|(_, it)| city.world().get::<Badge>(it).is_none()));
    }
}
