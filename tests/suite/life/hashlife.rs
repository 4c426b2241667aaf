//! HashLife against the tiles and Golly's figures, and at its limits.

use neighbours::{formats::library_pattern, prelude::*};
use proptest::{collection::vec, prelude::*};

use super::{families::any_near_rule, life, naive::seeded, population_at, settings};

fn run_by(engine: EngineChoice, mut settings: LifeSettings) -> Life {
    settings.engine = engine;
    Life::set_up(&settings).unwrap()
}

fn from_library(name: &str) -> LifeSettings {
    library_pattern(name).unwrap().life_settings().unwrap()
}

/// A macrocell file that repeats one square of 8×8 cells over a square of 2 to the `power`.
pub fn wallpaper(square: &str, power: u32) -> String {
    let levels = (4..=power).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3));
    format!("[M2]\n#R B3/S23\n{square}\n{}", String::from_iter(levels))
}

pub const BLOCK: &str = "$$..**$..**$";

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn leaps_and_edits_give_the_cells_that_tiles_give(
        rule in prop_oneof![Just("B3/S23".into()), any_near_rule().prop_map(|rule| rule.spelling(2))],
        legs in vec((0..100u64, -40..40, -40..40), 1..5),
        seed: u64,
    ) {
        let mut soup = LifeSettings::classic(seed);
        (soup.edges, soup.cell_rule) = (Edges::Open, rule.parse().ok());
        let mut both = [EngineChoice::Hash, EngineChoice::Tiles].map(|engine| run_by(engine, soup.clone()));
        for (steps, x, y) in legs {
            let [hashed, tiled] = both.each_mut().map(|life| {
                life.edit(|board| board.set(Position::new(x, y), steps % 2 == 0)).unwrap();
                life.run(steps).unwrap();
                let board = life.board();
                (board.pattern(), board.population(), board.bounds(), board.clock().step())
            });
            prop_assert!(hashed == tiled, "{rule}");
        }
    }
}

#[test]
fn a_gun_has_fired_a_glider_every_thirty_steps_after_a_billion_and_after_a_quintillion() {
    // Golly counts 536 cells at step 3,000, and each 30 steps add a glider of five.
    let mut gun = run_by(EngineChoice::Auto, from_library("gosper-gun"));
    for step in [3000, 1_000_000_020, 300_000_000_000_000_000] {
        assert_eq!(population_at(&mut gun, step), 536 + (step - 3000) / 6);
    }
}

#[test]
fn left_to_choose_it_still_finds_how_a_world_ends() {
    for (name, steps) in [("diehard", 1 << 40), ("pulsar", 1 << 40), ("glider", 100_000), ("acorn", 100_000)]
    {
        let [chosen, tiled] = [EngineChoice::Auto, EngineChoice::Tiles].map(|engine| {
            let mut life = run_by(engine, from_library(name));
            life.run(steps).unwrap();
            (life.board().fate(), life.board().pattern())
        });
        assert!(chosen == tiled, "{name}");
    }
}

#[test]
fn a_small_file_of_a_vast_pattern_is_counted_edited_and_run_without_being_expanded() {
    let mut life = life(&wallpaper(BLOCK, 33));
    assert_eq!(population_at(&mut life, 1 << 40), 1 << 62);
    let area = CellRect { columns: 0..16, rows: 1..9 };
    assert_eq!(life.board().pattern_in(&area).unwrap().to_string(), "OO......OO\nOO......OO\n");
    assert_eq!(life.board().pattern_in(&life.board().bounds()), Err(LifeError::Vast));
    assert!(life.world().entities().len() < 10_000);

    let corner = life.board().pattern_in(&area).unwrap().cells().next().unwrap();
    life.edit(|board| board.set(corner, false)).unwrap();
    assert_eq!(life.board().population(), (1 << 62) - 1);
    life.step().unwrap();
    assert_eq!(life.board().population(), 1 << 62);

    let fading = "/2/3".parse().unwrap();
    assert_eq!(life.edit(|board| board.set_cell_rule(fading)), Err(LifeError::Vast));
}

#[test]
fn what_64_bits_cannot_count_is_refused_and_the_world_is_kept() {
    let refusal = neighbours::formats::read_pattern(&wallpaper(BLOCK, 34)).unwrap_err();
    assert!(refusal.to_string().contains("2^64"), "{refusal}");

    let mut glider = run_by(EngineChoice::Hash, settings("bo$2bo$3o!"));
    assert_eq!(glider.run(u64::MAX), Err(LifeError::Uncountable));
    let (step, bounds) = (glider.board().clock().step(), glider.board().bounds());
    assert!(step > 1 << 60 && glider.board().population() == 5);
    assert_eq!(bounds.columns.start as u64, step / 4);
}

#[test]
fn it_is_refused_for_a_rule_or_a_world_that_it_cannot_run() {
    for rule in ["/2/3", "Bosco", "B3/S23:T20,20"] {
        let mut settings = settings(&format!("x = 1, y = 1, rule = {rule}\no!"));
        settings.engine = EngineChoice::Hash;
        assert!(
            settings.check().unwrap_err().to_string().contains("two states and radius 1 on the open plane")
        );
    }
}
