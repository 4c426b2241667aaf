//! What each description in the library claims, read from its own words.

use neighbours::{
    formats::{LibraryEntry, library, library_pattern},
    prelude::*,
};

use super::{life, population_at};

fn start(entry: &LibraryEntry) -> Life {
    Life::set_up(&entry.file.life_settings().unwrap()).unwrap()
}

fn entry(name: &str) -> &'static LibraryEntry {
    library().iter().find(|entry| entry.name == name).unwrap()
}

/// The number that follows `phrase` in the description.
fn number_after(entry: &LibraryEntry, phrase: &str) -> Option<u64> {
    let rest = entry.description.split_once(phrase)?.1.trim_start().replace(',', "");
    rest.split(|letter: char| !letter.is_ascii_digit()).next()?.parse().ok()
}

fn fate_of(entry: &LibraryEntry) -> Option<Fate> {
    let mut life = start(entry);
    life.run(200).unwrap();
    life.board().fate()
}

#[test]
fn every_pattern_in_the_file_is_there_under_its_own_name() {
    assert_eq!(library().len(), include_str!("../../../assets/patterns.txt").matches("\n#N ").count());
    assert!(library().len() >= 30);
    for entry in library() {
        assert_eq!(library_pattern(&entry.title.to_uppercase()), Some(&entry.file));
    }
}

#[test]
fn every_description_is_true() {
    for entry in library() {
        let (text, name) = (&entry.description, &entry.name);
        let counted = ["Three", "Four", "Five", "Six", "Seven", "Eight", "Nine"].iter().position(|word| {
            text.starts_with(&format!("{word} cells"))
                || text.contains(&format!("of {} cells", word.to_lowercase()))
        });
        assert!(counted.is_none_or(|index| entry.file.cells.population() == index as u64 + 3), "{name}");

        if text.contains("never change") {
            assert_eq!(fate_of(entry), Some(Fate::Frozen { since: 0 }), "{name}");
        } else if let Some(period) = number_after(entry, "period") {
            assert_eq!(fate_of(entry), Some(Fate::Periodic { since: 0, period }), "{name}");
        } else if let Some(at) = number_after(entry, "vanish at step") {
            assert_eq!(fate_of(entry), Some(Fate::Died { at }), "{name}");
        } else if let Some(period) = number_after(entry, "a glider every") {
            let mut gun = start(entry);
            let populations = [5, 6, 7, 20].map(|rounds| population_at(&mut gun, rounds * period));
            assert_eq!(populations.map(|population| population - populations[0]), [0, 5, 10, 75], "{name}");
        } else if let Some(steps) = number_after(entry, "every").or(text.contains("every step").then_some(1))
        {
            let Some(Fate::Travelling { since: 0, period, shift }) = fate_of(entry) else {
                panic!("{name} stays put")
            };
            let way = match (shift.x.abs(), shift.y) {
                (x, 0) => format!("{x} sideways"),
                (0, y) => format!("{} {}", y.abs(), if y < 0 { "up" } else { "down" }),
                (x, y) => format!("{} diagonally", if x == y.abs() { x } else { 0 }),
            };
            assert!(
                period == steps && text.replace(" cells", "").replace(" cell", "").contains(&way),
                "{name}: {way}"
            );
        } else if let (Some(steps), Some(left)) =
            (number_after(entry, " for"), number_after(entry, "leaves").or(number_after(entry, "leave")))
        {
            let mut life = start(entry);
            assert_ne!(population_at(&mut life, steps - 1), left, "{name}");
            assert!((0..50).all(|round| population_at(&mut life, steps + 6 * round) == left), "{name}");
        } else {
            assert!(
                ["puffer-train", "replicator", "von-neumann-lace", "von-neumann-copier"]
                    .contains(&name.as_str()),
                "{name} has no test"
            );
        }
    }
}

#[test]
fn the_eater_swallows_a_glider_and_heals() {
    let mut life = life("bo$2bo$3o4$6b2o$6bobo$8bo$8b2o!");
    life.run(40).unwrap();
    assert_eq!(life.board().pattern().to_string(), entry("eater").file.cells.to_string());
}

#[test]
fn the_puffer_trains_trail_keeps_growing() {
    let mut train = start(entry("puffer-train"));
    let mut sizes = [500, 1000, 1500]
        .map(|step| (population_at(&mut train, step), train.board().bounds().width()))
        .into_iter();
    let first = sizes.next().unwrap();
    sizes.fold(first, |before, now| {
        assert!(now.0 > before.0 && now.1 >= before.1 + 250);
        now
    });
}

#[test]
fn the_replicator_becomes_two_of_itself() {
    let mut life = start(entry("replicator"));
    let original = life.board().pattern();
    life.run(12).unwrap();
    let copies =
        [-2, 2].into_iter().flat_map(|by| original.cells().map(move |cell| cell.offset(IVec2::splat(by))));
    assert_eq!(life.board().pattern(), copies.collect());
}

#[test]
fn the_lace_grows_as_ulam_and_warburton_counted_and_fills_its_outline() {
    let mut lace = start(entry("von-neumann-lace"));
    // OEIS A147562.
    assert_eq!(
        [0, 1, 2, 3, 4, 5, 6, 7].map(|step| population_at(&mut lace, step)),
        [1, 5, 9, 21, 25, 37, 49, 85]
    );
    population_at(&mut lace, 15);
    let mut outline =
        (-15..=15).flat_map(|x: i32| [Position::new(x, 15 - x.abs()), Position::new(x, x.abs() - 15)]);
    assert!(outline.all(|cell| lace.board().is_alive(cell)));
}

#[test]
fn the_copier_becomes_four_of_itself() {
    let mut life = start(entry("von-neumann-copier"));
    let original = life.board().pattern();
    life.run(8).unwrap();
    let copies = IVec2::AXES.into_iter().flat_map(|way| [way * 8, way * -8]);
    assert_eq!(
        life.board().pattern(),
        copies.flat_map(|by| original.cells().map(move |cell| cell.offset(by))).collect()
    );
}
