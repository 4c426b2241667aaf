//! The kernel against Life done one cell at a time, on random rules, sizes, edges and edits.

use std::collections::{BTreeSet, HashMap};

use neighbours::prelude::*;
use proptest::{
    collection::vec,
    prelude::*,
    sample::select,
    test_runner::{Config, RngSeed},
};

/// Spelt out, so that the test does not lean on the library's own idea of the shapes.
pub fn offsets(neighbourhood: Neighbourhood) -> Vec<IVec2> {
    let picture = match neighbourhood.name() {
        "moore" => "..... .###. .#.#. .###. .....",
        "von-neumann" => "..... ..#.. .#.#. ..#.. .....",
        "cross" => "..#.. ..#.. ##.## ..#.. ..#..",
        "diamond" => "..#.. .###. ##.## .###. ..#..",
        _ => "##### ##### ##.## ##### #####",
    };
    picture
        .match_indices('#')
        .map(|(index, _)| IVec2::new(index as i32 % 6 - 2, index as i32 / 6 - 2))
        .collect()
}

pub fn passes(rule: LifeRule, is_alive: bool, neighbours: u8) -> bool {
    if is_alive {
        rule.survival().any(|count| count == neighbours)
    } else {
        rule.birth().any(|count| count == neighbours)
    }
}

fn naive_step(cells: &BTreeSet<Position>, rule: LifeRule, edges: Edges, size: Size) -> BTreeSet<Position> {
    let mut counts: HashMap<_, u8> = cells.iter().map(|&cell| (cell, 0)).collect();
    if edges != Edges::Open {
        counts.extend(size.positions().map(|cell| (cell, 0)));
    }
    let offsets = offsets(rule.neighbourhood());
    for near in cells.iter().flat_map(|cell| offsets.iter().map(|&offset| cell.offset(offset))) {
        let near = if edges == Edges::Torus { size.wrap(near) } else { near };
        if edges == Edges::Open || size.contains(near) {
            *counts.entry(near).or_default() += 1;
        }
    }
    counts
        .into_iter()
        .filter(|&(cell, count)| passes(rule, cells.contains(&cell), count))
        .map(|(cell, _)| cell)
        .collect()
}

pub fn any_rule() -> impl Strategy<Value = LifeRule> {
    let counts = || {
        prop_oneof![any::<u32>(), any::<(u32, u32)>().prop_map(|(a, b)| a & b), Just(0b1000), Just(0b1100)]
    };
    (select(Neighbourhood::ALL), counts(), counts()).prop_map(|(neighbourhood, birth, survival)| {
        let counts = |bits: u32| (0..=neighbourhood.cells()).filter(move |count| bits >> count & 1 == 1);
        LifeRule::new(counts(birth), counts(survival), neighbourhood).unwrap()
    })
}

/// Without birth on 0 neighbours where `edges` cannot have it.
pub fn fit_for(edges: Edges, rule: LifeRule) -> LifeRule {
    let birth = rule.birth().filter(|&count| count > 0 || edges != Edges::Open);
    LifeRule::new(birth, rule.survival(), rule.neighbourhood()).unwrap()
}

pub fn any_edges() -> impl Strategy<Value = Edges> {
    select(&[Edges::Torus, Edges::Walls, Edges::Open][..])
}

fn any_side() -> impl Strategy<Value = u32> {
    prop_oneof![1..7u32, 62..68u32, 127..132u32, 7..200u32]
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn any_world_steps_as_the_naive_one_does(
        (rule, later_rule, edges) in (any_rule(), any_rule(), any_edges()),
        (width, height, fill, seed) in (any_side(), any_side(), select(&[0, 1, 5, 35, 90][..]), any::<u64>()),
        edits in vec((0..8, 0..200, 0..200, any::<bool>()), 0..12),
    ) {
        let mut settings = LifeSettings::classic(seed);
        (settings.rule, settings.edges, settings.fill) = (fit_for(edges, rule), edges, Share::percent(fill));
        settings.size = Size::new(width, height).unwrap();
        let mut life = Life::set_up(&settings).unwrap();
        let mut cells: BTreeSet<_> = life.board().pattern().cells().collect();

        for step in 0..8 {
            let rule = fit_for(edges, if step < 5 { rule } else { later_rule });
            life.edit(|board| board.set_rule(rule)).unwrap();
            for &(_, x, y, is_alive) in edits.iter().filter(|edit| edit.0 == step) {
                let cell = settings.size.wrap(Position::new(x, y));
                life.edit(|board| board.set(cell, is_alive)).unwrap();
                if is_alive { cells.insert(cell) } else { cells.remove(&cell) };
            }
            life.step().unwrap();
            cells = naive_step(&cells, rule, edges, settings.size);
            prop_assert!(life.board().pattern().cells().eq(cells.iter().copied()), "step {step} under {rule}");
            prop_assert_eq!(life.board().population(), cells.len() as u64);
        }
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    /// Long enough for tiles to fall asleep, be dropped, and be woken by a neighbour or an edit.
    #[test]
    fn tiles_at_rest_wake_when_they_must(
        (edges, width, height) in (any_edges(), 60..200u32, 60..140u32),
        sparks in vec((0..150u32, select(&[0, 62, 64, 127][..]), select(&[0, 61, 64, 128][..]), any::<u16>()), 1..8),
    ) {
        let mut settings = LifeSettings::open(Pattern::default());
        (settings.edges, settings.size) = (edges, Size::new(width, height).unwrap());
        let mut life = Life::set_up(&settings).unwrap();
        let mut cells = BTreeSet::new();
        for step in 0..200 {
            for &(_, x, y, bits) in sparks.iter().filter(|spark| spark.0 == step) {
                for bit in (0..16).filter(|bit| bits >> bit & 1 == 1) {
                    let cell = settings.size.wrap(Position::new(x + bit % 4 - 2, y + bit / 4 - 2));
                    life.edit(|board| board.set(cell, true)).unwrap();
                    cells.insert(cell);
                }
            }
            life.step().unwrap();
            cells = naive_step(&cells, LifeRule::CONWAY, edges, settings.size);
            prop_assert!(life.board().pattern().cells().eq(cells.iter().copied()), "step {step}");
        }
    }
}

#[test]
fn a_world_large_enough_for_threads_steps_as_the_naive_one_does() {
    let mut settings = LifeSettings::classic(3);
    (settings.size, settings.fill) = ("1100x1000".parse().unwrap(), Share::percent(12));
    let mut life = Life::set_up(&settings).unwrap();
    let mut cells: BTreeSet<_> = life.board().pattern().cells().collect();
    for _ in 0..3 {
        life.step().unwrap();
        cells = naive_step(&cells, settings.rule, settings.edges, settings.size);
    }
    assert!(life.board().pattern().cells().eq(cells));
}

/// Over 256 tiles stay busy while gliders cross into tiles that do not exist, and others come to rest.
#[test]
fn a_busy_open_world_steps_as_the_naive_one_does() {
    let pentomino = [(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)];
    let corners = Size::new(18, 18).unwrap().positions().map(|at| IVec2::new(at.x * 131, at.y * 149));
    let mut cells: BTreeSet<_> =
        corners.flat_map(|corner| pentomino.map(|(x, y)| Position::new(x, y).offset(corner))).collect();
    let mut life = Life::set_up(&LifeSettings::open(cells.iter().copied().collect())).unwrap();
    life.run(100).unwrap();
    (0..100).for_each(|_| cells = naive_step(&cells, LifeRule::CONWAY, Edges::Open, Size::CLASSIC));
    assert!(life.board().pattern().cells().eq(cells));
}
