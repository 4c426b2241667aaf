//! Residents' ids, through moves, arrivals, rewinding and saving.

use neighbours::{
    formats::{SavedWorld, read_world},
    prelude::*,
};

use super::{resident_at, residents, settings_for};

/// Each resident's id, house and colour, in reading order.
fn roll(city: &City) -> Vec<(u32, Position, Colour)> {
    let id_of = |resident| city.world().get::<ResidentId>(resident).unwrap().number();
    let everyone = residents(city.world())
        .into_iter()
        .inspect(|&(.., it)| assert_eq!(city.resident(id_of(it)), Some(it)));
    everyone.map(|(house, colour, resident)| (id_of(resident), house, colour)).collect()
}

fn saved(city: &mut City) -> String {
    let mut bytes = Vec::new();
    SavedWorld::City(city.snapshot()).write(&mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

#[test]
fn founders_are_numbered_in_reading_order_and_keep_their_numbers_as_they_move() {
    for size in ["20", "100"] {
        let mut settings = CitySettings::classic(1);
        settings.size = size.parse().unwrap();
        let mut city = City::set_up(&settings).unwrap();
        // The second city reuses the first one's entities.
        for _ in 0..2 {
            let founders = residents(city.world());
            assert!(roll(&city).iter().map(|&(id, ..)| id).eq(0..founders.len() as u32));
            city.run(5).unwrap();
            assert!((0..).zip(&founders).all(|(id, &(.., resident))| city.resident(id) == Some(resident)));
            assert!(!roll(&city).is_sorted() && city.resident(founders.len() as u32).is_none());
            settings.seed += 1;
            city.reset(&settings).unwrap();
        }
    }
}

#[test]
fn the_number_of_someone_who_has_left_is_never_given_again() {
    let mut city = City::set_up(&settings_for("RG.\n.R.\n...")).unwrap();
    let last = resident_at(&city, 1, 1);
    city.edit(|world| world.despawn(last)).unwrap();
    let without = city.snapshot();
    city.restore(&without).unwrap();
    city.edit(|world| [2, 0].map(|x| world.spawn((Resident, Position::new(x, 2), Colour::Red)).id()))
        .unwrap();
    assert_eq!(roll(&city).iter().map(|&(id, ..)| id).collect::<Vec<_>>(), [0, 1, 3, 4]);
    assert_eq!(city.resident(2), None);
}

#[test]
fn ids_last_through_rewinding_and_saving_in_every_order() {
    for &order in UpdateOrder::ALL {
        let mut settings = CitySettings::classic(3);
        (settings.order, settings.size) = (order, "20".parse().unwrap());
        settings.behaviours = vec!["turnover:share=10%".parse().unwrap()];
        let mut city = City::set_up(&settings).unwrap();
        city.run(3).unwrap();
        let (snapshot, file, then) = (city.snapshot(), saved(&mut city), roll(&city));
        city.run(4).unwrap();
        let later = roll(&city);
        // 32 of 320 arrive at each step.
        assert_eq!(later.iter().map(|&(id, ..)| id).max(), Some(320 + 7 * 32 - 1));

        let SavedWorld::City(read) = read_world(&file).unwrap() else { panic!("it is not a city") };
        for (city, snapshot) in
            [(&mut city, snapshot), (&mut City::set_up(&CitySettings::classic(9)).unwrap(), read)]
        {
            city.restore(&snapshot).unwrap();
            assert_eq!(roll(city), then);
            city.run(4).unwrap();
            assert_eq!(roll(city), later);
        }
    }
}

#[test]
fn a_saved_world_whose_ids_do_not_fit_is_refused() {
    let mut city = City::set_up(&settings_for("RG.\n...\n...")).unwrap();
    let mut file: serde_json::Value = serde_json::from_str(&saved(&mut city)).unwrap();
    file.as_object_mut().unwrap().remove("checksum");
    for (numbers, fit) in [(&[7, 2][..], true), (&[2, 2], false), (&[8, 2], false), (&[2], false)] {
        file["world"]["ids"] = serde_json::json!({ "next": 8, "in_reading_order": numbers });
        let refusal = read_world(&file.to_string()).err().map(|error| error.to_string());
        assert_eq!(refusal.map(|it| it.contains("ids")), (!fit).then_some(true), "{numbers:?}");
    }
}
