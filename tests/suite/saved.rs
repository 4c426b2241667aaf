//! Saved worlds, through the library.

use neighbours::{
    formats::{SavedWorld, read_world},
    prelude::*,
};
use proptest::prelude::*;

use crate::behaviours::examples::{old_age, rent};

fn text(saved: &SavedWorld) -> String {
    let mut bytes = Vec::new();
    saved.write(&mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn sample(name: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/saved/{name}.neighbours", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// A component of every kind of field, which a system keeps changing, on each cell.
#[derive(Component, Clone, Reflect)]
struct Diary {
    moods: Vec<Option<Share>>,
    weight: f32,
    motto: String,
}

fn diaries(app: &mut App) {
    let begin = |In(mut it): In<Newcomer>| Diary {
        moods: vec![None],
        weight: it.random.below(9) as f32 / 7.0,
        motto: "null \"x\"".into(),
    };
    let write =
        |dice: Res<Dice>, mut cells: Query<(&Position, &mut Diary)>, mut board: ResMut<SurvivalBoard>| {
            for (&cell, mut diary) in &mut cells {
                diary.moods.push(Some(dice.random_at(cell).share_between(Share::NONE, Share::ALL)));
                diary.weight *= 1.1;
                if diary.weight > 2.0 {
                    board.set(cell, false).unwrap();
                }
            }
        };
    app.add_behaviour(
        Behaviour::survival("diaries", "").component("diary", begin).systems(LifeSet::React, write),
    );
}

/// Runs `first` steps, saves, loads into a world that is in use, and runs `more`. Returns the last file.
fn city_by_way_of_a_file(settings: &CitySettings, first: u64, more: Option<u64>) -> String {
    let mut city = City::with_plugins(rent::plugin, settings).unwrap();
    city.run(first).unwrap();
    if let Some(more) = more {
        let SavedWorld::City(snapshot) = read_world(&text(&SavedWorld::City(city.snapshot()))).unwrap()
        else {
            panic!()
        };
        city = City::with_plugins(rent::plugin, &CitySettings::classic(0)).unwrap();
        city.restore(&snapshot).unwrap();
        city.run(more).unwrap();
    }
    text(&SavedWorld::City(city.snapshot()))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..default() })]

    #[test]
    fn a_city_goes_on_from_a_file_as_if_never_stopped(
        seed: u64,
        (first, more, threshold) in (0..12u64, 0..12u64, 0..100u32),
        with in prop::sample::subsequence(vec!["want-mix", "varied:green-high=90", "restless", "turnover", "adapting", "rent"], 0..=6),
        search in prop::sample::select(vec!["none", "look", "nearest", "best", "swap"]),
    ) {
        let mut settings = CitySettings::classic(seed);
        (settings.size, settings.rule.threshold) = (Size::new(17, 11).unwrap(), Share::percent(threshold));
        settings.behaviours = with.into_iter().chain([search]).map(|it| it.parse().unwrap()).collect();
        prop_assert_eq!(city_by_way_of_a_file(&settings, first, Some(more)), city_by_way_of_a_file(&settings, first + more, None));
    }

    #[test]
    fn so_do_life_and_survival_with_what_their_behaviours_keep(
        seed: u64,
        (first, more) in (0..12u64, 0..12u64),
        edges in prop::sample::select(vec![Edges::Torus, Edges::Walls, Edges::Open]),
    ) {
        let mut settings = LifeSettings::classic(seed);
        (settings.edges, settings.size) = (edges, Size::new(70, 20).unwrap());
        let [mut life, mut loaded] = [(); 2].map(|()| Life::with_plugins(old_age::plugin, &settings).unwrap());
        life.set_behaviours(&["old-age:span=4".parse().unwrap()]).unwrap();
        life.run(first).unwrap();
        let SavedWorld::Life(snapshot) = read_world(&text(&SavedWorld::Life(life.snapshot()))).unwrap() else { panic!() };
        loaded.restore(&snapshot).unwrap();
        let [straight, resumed] = [life, loaded].map(|mut it| it.run(more).map(|()| text(&SavedWorld::Life(it.snapshot()))));
        prop_assert_eq!(straight, resumed);

        let mut settings = SurvivalSettings::classic(seed);
        (settings.edges, settings.size, settings.picks) = (edges, Size::new(9, 7).unwrap(), 5.try_into().unwrap());
        let [mut survival, mut loaded] = [(); 2].map(|()| Survival::with_plugins(diaries, &settings).unwrap());
        survival.set_behaviours(&["diaries".parse().unwrap()]).unwrap();
        survival.run(first).unwrap();
        let SavedWorld::Survival(snapshot) = read_world(&text(&SavedWorld::Survival(survival.snapshot()))).unwrap() else { panic!() };
        loaded.restore(&snapshot).unwrap();
        let [straight, resumed] = [survival, loaded].map(|mut it| it.run(more).map(|()| text(&SavedWorld::Survival(it.snapshot()))));
        prop_assert_eq!(straight, resumed);
    }
}

/// Loads it, and makes a few steps.
fn run(saved: &SavedWorld, steps: u64) -> Result<SavedWorld, String> {
    fn run_board<B: Board>(
        mut it: neighbours::life::Automaton<B>,
        from: &neighbours::life::BoardSnapshot<B>,
        steps: u64,
    ) -> Result<neighbours::life::BoardSnapshot<B>, String> {
        it.restore(from)
            .and_then(|()| it.run(steps))
            .map(|()| it.snapshot())
            .map_err(|error| error.to_string())
    }
    match saved {
        SavedWorld::City(snapshot) => {
            let mut city = City::with_plugins(rent::plugin, &CitySettings::classic(0)).unwrap();
            city.restore(snapshot)
                .and_then(|()| city.run(steps))
                .map(|()| SavedWorld::City(city.snapshot()))
                .map_err(|error| error.to_string())
        }
        SavedWorld::Life(it) => {
            run_board(Life::with_plugins(old_age::plugin, &LifeSettings::classic(0)).unwrap(), it, steps)
                .map(SavedWorld::Life)
        }
        SavedWorld::Survival(it) => {
            run_board(Survival::with_plugins((), &SurvivalSettings::classic(0)).unwrap(), it, steps)
                .map(SavedWorld::Survival)
        }
        _ => unreachable!(),
    }
}

const SAMPLES: [&str; 6] =
    ["city-1", "city-behaviours-1", "city-rent-1", "life-1", "life-old-age-1", "survival-1"];

#[test]
fn every_sample_of_version_1_opens_whole() {
    for name in SAMPLES {
        let world_in = |text: &str| serde_json::from_str::<serde_json::Value>(text).unwrap()["world"].take();
        let (mut stored, mut loaded) =
            (world_in(&sample(name)), world_in(&text(&run(&read_world(&sample(name)).unwrap(), 0).unwrap())));
        if stored["ages"].as_array().is_some_and(Vec::is_empty) {
            // Its cells had no entities, and have been given some.
            for world in [&mut stored, &mut loaded] {
                _ = (world["ages"].take(), world["colours"].take());
            }
        }
        assert_eq!(stored, loaded, "{name}");
    }
}

#[test]
fn a_resaved_file_reads_alike_and_any_other_damage_is_refused() {
    for clean in SAMPLES.map(sample) {
        let indented =
            serde_json::to_string_pretty(&serde_json::from_str::<serde_json::Value>(&clean).unwrap())
                .unwrap();
        for resaved in [format!("\u{feff}{}", clean.replace('\n', " \r\n")), indented] {
            let [resaved, clean] =
                [&resaved, &clean].map(|file| text(&run(&read_world(file).unwrap(), 1).unwrap()));
            assert_eq!(resaved, clean);
        }
        for place in
            (0..clean.trim_end().len()).filter(|&place| !clean.as_bytes()[place].is_ascii_whitespace())
        {
            let mut flipped = clean.clone().into_bytes();
            flipped[place] ^= 1;
            assert!(
                read_world(&clean[..place]).is_err()
                    && read_world(&String::from_utf8_lossy(&flipped)).is_err(),
                "{place}"
            );
        }
    }
}

#[test]
fn a_file_whose_keys_were_sorted_reads_alike_and_damage_to_it_is_still_found() {
    let mut diarists = Survival::with_plugins(diaries, &SurvivalSettings::classic(1)).unwrap();
    diarists.set_behaviours(&["diaries".parse().unwrap()]).unwrap();
    let with_diaries = text(&SavedWorld::Survival(diarists.snapshot()));
    let mut load = |file: &str| match read_world(file).map_err(|error| error.to_string())? {
        SavedWorld::Survival(it) => diarists
            .restore(&it)
            .map(|()| text(&SavedWorld::Survival(diarists.snapshot())))
            .map_err(|it| it.to_string()),
        other => run(&other, 1).map(|saved| text(&saved)),
    };
    for clean in SAMPLES.map(sample).into_iter().chain([with_diaries]) {
        let mut sorted: serde_json::Value = serde_json::from_str(&clean).unwrap();
        sorted.sort_all_objects();
        assert_eq!(load(&sorted.to_string()).unwrap(), load(&clean).unwrap());
        sorted["world"]["seed"] = 987_654_321.into();
        assert!(load(&sorted.to_string()).unwrap_err().contains("checksum does not match"));
    }
}

#[test]
fn no_value_edited_into_a_file_makes_a_panic() {
    fn leaves(value: &serde_json::Value, path: String, found: &mut Vec<String>) {
        match value {
            serde_json::Value::Object(fields) => {
                fields.iter().for_each(|(name, it)| leaves(it, format!("{path}/{name}"), found))
            }
            serde_json::Value::Array(items) => items
                .iter()
                .take(4)
                .enumerate()
                .for_each(|(at, it)| leaves(it, format!("{path}/{at}"), found)),
            _ => (),
        }
        found.push(path);
    }
    let values = r#"[0, 1, -7, 255, 2147483647, -2147483648, 4294967295, 18446744073709551615, null, "", "3", "open", "R", [], {}]"#;
    let values: Vec<serde_json::Value> = serde_json::from_str(values).unwrap();
    for clean in SAMPLES.map(sample) {
        let (mut file, mut paths) = (serde_json::from_str::<serde_json::Value>(&clean).unwrap(), Vec::new());
        file.as_object_mut().unwrap().remove("checksum");
        leaves(&file["world"], "/world".into(), &mut paths);
        for (path, value) in paths.iter().flat_map(|path| values.iter().map(move |value| (path, value))) {
            let mut edited = file.clone();
            *edited.pointer_mut(path).unwrap() = value.clone();
            let outcome = std::panic::catch_unwind(|| {
                read_world(&edited.to_string()).map(|saved| run(&saved, 2).is_ok())
            });
            assert!(outcome.is_ok(), "{path} = {value}");
        }
    }
}

#[test]
fn a_missing_behaviour_or_a_changed_type_is_refused_by_name_and_leaves_the_city_alone() {
    let SavedWorld::City(snapshot) = read_world(&sample("city-rent-1")).unwrap() else { panic!() };
    #[derive(Component, Clone, Reflect)]
    struct Income(String);
    let changed = |app: &mut App| {
        let rent =
            Behaviour::city("rent", "").resource(Peak(0)).parameter("peak", "", 0..=20, |it| &mut it.0);
        app.add_behaviour(rent.keep_component::<Income>("income"));
    };
    #[derive(Resource, Clone, Reflect)]
    struct Peak(u32);

    let settings = CitySettings::classic(1);
    for (mut city, name) in [
        (City::set_up(&settings).unwrap(), "\"rent\""),
        (City::with_plugins(changed, &settings).unwrap(), "rent.income"),
    ] {
        let before = city.map();
        let message = city.restore(&snapshot).unwrap_err().to_string();
        assert!(message.contains(name) && city.map() == before, "{message}");
    }
}

#[test]
fn what_would_not_read_back_is_refused_when_saving_and_the_old_file_stays() {
    #[derive(Resource, Clone, Reflect)]
    struct Ratio(f64);

    let mut settings = CitySettings::classic(1);
    settings.behaviours.push("odd".parse().unwrap());
    let plugin = |app: &mut App| _ = app.add_behaviour(Behaviour::city("odd", "").resource(Ratio(f64::NAN)));
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "old").unwrap();
    let error = SavedWorld::City(City::with_plugins(plugin, &settings).unwrap().snapshot())
        .save(file.path())
        .unwrap_err();
    assert!(
        error.to_string().contains("odd.resource1") && std::fs::read(&file).unwrap() == b"old",
        "{error}"
    );
}
