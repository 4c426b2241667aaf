//! Random rules of every family, on every surface, against stepping one cell at a time.

use std::collections::{BTreeMap, BTreeSet};

use base64::{Engine, engine::general_purpose::STANDARD_NO_PAD};
use neighbours::prelude::*;
use proptest::{prelude::*, sample::select};

use super::{life, naive::seeded, settings};

type Cells = BTreeMap<(i32, i32), u8>;

/// A rule as its own spelling defines it, with nothing taken from the library.
#[derive(Clone, Debug)]
pub enum Naive {
    /// A bit for each way to fill the 3×3 square, in reading order.
    Map([u8; 64]),
    /// Counts, as bits, of the neighbours that the suffix names.
    Counts {
        birth: u16,
        survival: u16,
        suffix: &'static str,
    },
    Ranged {
        radius: i32,
        outline: char,
        middle: bool,
        birth: (usize, usize),
        survival: (usize, usize),
    },
}

fn outline_of(radius: i32, outline: char) -> Vec<(i32, i32)> {
    let is_inside = |&(x, y): &(i32, i32)| match outline {
        'N' => x.abs() + y.abs() <= radius,
        'C' => f64::from(x * x + y * y).sqrt() < f64::from(radius) + 0.5,
        'H' => x * y != -1,
        _ => true,
    };
    (-radius..=radius).flat_map(|y| (-radius..=radius).map(move |x| (x, y))).filter(is_inside).collect()
}

impl Naive {
    pub fn spelling(&self, states: u16) -> String {
        let digits = |bits: u16| (0..=8).filter(move |it| bits >> it & 1 == 1).map(|it| it.to_string());
        match *self {
            Self::Map(bits) if states == 2 => format!("MAP{}", STANDARD_NO_PAD.encode(bits)),
            Self::Map(bits) => format!("MAP{}/{states}", STANDARD_NO_PAD.encode(bits)),
            Self::Counts { birth, survival, suffix } => {
                let [birth, survival] = [birth, survival].map(|bits| String::from_iter(digits(bits)));
                match states {
                    2 => format!("B{birth}/S{survival}{suffix}"),
                    _ => format!("{survival}/{birth}/{states}{suffix}"),
                }
            }
            Self::Ranged { radius, outline, middle, birth: b, survival: s } => {
                format!(
                    "R{radius},C{states},M{},S{}..{},B{}..{},N{outline}",
                    u8::from(middle),
                    s.0,
                    s.1,
                    b.0,
                    b.1
                )
            }
        }
    }

    /// With the middle.
    fn offsets(&self) -> Vec<(i32, i32)> {
        match *self {
            Self::Counts { suffix: "H", .. } => outline_of(1, 'H'),
            Self::Counts { suffix: "V", .. } => outline_of(1, 'N'),
            Self::Ranged { radius, outline, .. } => outline_of(radius, outline),
            _ => outline_of(1, 'M'),
        }
    }

    /// `seen` says which of the offsets are alive.
    fn lives(&self, is_alive: bool, seen: &[bool]) -> bool {
        let around = seen.iter().filter(|&&it| it).count() - usize::from(is_alive);
        match *self {
            Self::Map(bits) => {
                let place = seen.iter().fold(0, |place, &it| 2 * place + usize::from(it));
                bits[place / 8] >> (7 - place % 8) & 1 == 1
            }
            Self::Counts { birth, survival, .. } => {
                (if is_alive { survival } else { birth }) >> around & 1 == 1
            }
            Self::Ranged { middle, survival, .. } if is_alive => {
                (survival.0..=survival.1).contains(&(around + usize::from(middle)))
            }
            Self::Ranged { birth, .. } => (birth.0..=birth.1).contains(&around),
        }
    }

    fn step(&self, cells: &Cells, states: u16, world: World) -> Cells {
        let offsets = self.offsets();
        let near = cells.keys().flat_map(|&(x, y)| offsets.iter().map(move |it| (x + it.0, y + it.1)));
        let candidates: BTreeSet<_> = if world.has_an_end() {
            (0..world.width).flat_map(|x| (0..world.height).map(move |y| (x, y))).collect()
        } else {
            near.filter_map(|cell| world.cell(cell)).collect()
        };
        let next = |(x, y)| {
            let state_at = |cell| world.cell(cell).and_then(|cell| cells.get(&cell)).map_or(0, |&it| it);
            let seen: Vec<_> = offsets.iter().map(|it| state_at((x + it.0, y + it.1)) == 1).collect();
            let state = match state_at((x, y)) {
                state @ (0 | 1) if self.lives(state == 1, &seen) => 1,
                0 => 0,
                state => (u16::from(state) + 1) % states,
            };
            (state > 0).then_some(((x, y), state as u8))
        };
        candidates.into_iter().filter_map(next).collect()
    }
}

#[derive(Clone, Copy, Debug)]
pub struct World {
    /// Golly's suffix, with `w` and `h` for the sides.
    kind: &'static str,
    width: i32,
    height: i32,
}

const PLAIN: &[&str] = &["", ":Tw,h", ":Pw,h"];
const STRANGE: &[&str] = &[
    ":Tw+3,h", ":Tw,h-2", ":Kw*,h", ":Kw,h*", ":Kw*+1,h", ":Kw,h*+1", ":Cw,h", ":Sw", ":Tw,0", ":T0,h",
    ":Pw,0", ":P0,h",
];

impl World {
    pub fn suffix(self) -> String {
        self.kind.replace('w', &self.width.to_string()).replace('h', &self.height.to_string())
    }

    fn has_an_end(self) -> bool {
        !self.kind.is_empty() && !self.kind.contains('0')
    }

    /// The cell that is seen at a place, which may be just over an edge.
    fn cell(self, (x, y): (i32, i32)) -> Option<(i32, i32)> {
        let (w, h) = (self.width, self.height);
        let (across, down) = (x.div_euclid(w), y.div_euclid(h));
        let flip = |place: i32, laps: i32, last: i32| if laps == 0 { place } else { last - place };
        let (x, y) = match self.kind {
            "" => return Some((x, y)),
            ":Tw,0" => return Some((x.rem_euclid(w), y)),
            ":T0,h" => return Some((x, y.rem_euclid(h))),
            ":Pw,0" => return (across == 0).then_some((x, y)),
            ":P0,h" => return (down == 0).then_some((x, y)),
            ":Pw,h" => return (across == 0 && down == 0).then_some((x, y)),
            ":Tw+3,h" => (x + 3 * down, y),
            ":Tw,h-2" => (x, y - 2 * across),
            ":Kw*,h" => (flip(x, down, w - 1), y),
            ":Kw,h*" => (x, flip(y, across, h - 1)),
            // A side of odd length takes no shift.
            ":Kw*+1,h" => (flip(x, down, w - w % 2), y),
            ":Kw,h*+1" => (x, flip(y, across, h - h % 2)),
            ":Cw,h" => (flip(x, down, w - 1), flip(y, across, h - 1)),
            ":Sw" if across != 0 && down != 0 => (x - across, y - down),
            ":Sw" if across != 0 || down != 0 => (y - down, x - across),
            _ => (x, y),
        };
        Some((x.rem_euclid(w), y.rem_euclid(h)))
    }
}

fn any_world(kinds: Vec<&'static str>, shortest: i32) -> impl Strategy<Value = World> {
    let side = || prop_oneof![3 => shortest..shortest + 12, 1 => 62..68];
    (select(kinds), side(), side()).prop_map(|(kind, width, height)| World {
        kind,
        width,
        height: if kind == ":Sw" { width } else { height },
    })
}

fn any_states() -> impl Strategy<Value = u16> {
    select(&[2, 2, 2, 3, 4, 5, 8, 9, 256][..])
}

/// None has birth from nothing.
pub fn any_near_rule() -> impl Strategy<Value = Naive> {
    let map = any::<[[u8; 32]; 4]>().prop_map(|[a, b, c, d]| {
        let (one, other) = ([a, b].concat(), [c, d].concat());
        Naive::Map(std::array::from_fn(|at| one[at] & other[at] & if at == 0 { 0x7f } else { 0xff }))
    });
    let shapes = select(&[("", 0x1ff), ("H", 0x7f), ("V", 0x1f)][..]);
    let counts = (any::<[u16; 2]>(), shapes).prop_map(|([birth, survival], (suffix, all))| Naive::Counts {
        birth: birth & all & !1,
        survival: survival & all,
        suffix,
    });
    prop_oneof![map, counts]
}

pub fn any_near_case() -> impl Strategy<Value = (Naive, u16, World)> {
    (any_near_rule(), any_states(), any_world([PLAIN, STRANGE].concat(), 4))
}

pub fn any_ranged_case() -> impl Strategy<Value = (Naive, u16, World)> {
    let shape = (1..=7, select(&['M', 'N', 'C'][..]), any::<bool>(), [1..25usize, 0..30, 0..25, 0..40]);
    let rule = shape.prop_map(|(radius, outline, middle, percentages)| {
        let [born, more_born, kept, more_kept] =
            percentages.map(|it| it * outline_of(radius, outline).len() / 100);
        let (birth, survival) = ((born + 1, born + 1 + more_born), (kept, kept + more_kept));
        Naive::Ranged { radius, outline, middle, birth, survival }
    });
    (rule, any_states(), any_world(PLAIN.into(), 14))
}

fn check(rule: &Naive, states: u16, world: World, seed: u64) {
    let spelling = rule.spelling(states) + &world.suffix();
    let (mut life, mut cells) = (life(&format!("x = 0, y = 0, rule = {spelling}\n!")), Cells::new());
    let mut random = <rand_xoshiro::SplitMix64 as rand::SeedableRng>::seed_from_u64(seed);
    let mut below = |limit: i32| rand::RngExt::random_range(&mut random, 0..limit);
    for _ in 0..world.width * world.height / 3 {
        let (x, y) = (below(world.width), below(world.height));
        let state = if below(4) == 0 { below(states.into()) as u8 } else { 1 };
        life.edit(|board| board.set_state(Position::new(x, y), state)).unwrap();
        _ = if state == 0 { cells.remove(&(x, y)) } else { cells.insert((x, y), state) };
    }
    for step in 1..=6 {
        life.step().unwrap();
        cells = rule.step(&cells, states, world);
        let ours = life.board().pattern();
        let ours: Cells = ours.cells().map(|cell| ((cell.x, cell.y), ours.state(cell))).collect();
        assert!(
            ours == cells && life.board().population() == cells.len() as u64,
            "step {step} of {spelling}"
        );
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_rule_of_radius_one_steps_as_the_naive_one_does((rule, states, world) in any_near_case(), seed: u64) {
        check(&rule, states, world, seed);
    }
}

proptest! {
    #![proptest_config(seeded(50))]

    #[test]
    fn larger_than_life_steps_as_the_naive_one_does((rule, states, world) in any_ranged_case(), seed: u64) {
        check(&rule, states, world, seed);
    }
}

/// Long enough for most cells to come to rest, so that only some rows and columns of a tile are judged.
#[test]
fn a_thin_world_under_hensels_letters_keeps_to_its_rule_through_edits_and_changes_of_rule() {
    let rules =
        ["B3/S2-i34q", "B2-a/S12", "B2ein3cijn4cnrwy5cnq6e/S1c2-ai3acny4anqy5c6ek8", "Life", "B3-e/S23"];
    // A Klein bottle takes another engine, which judges every cell. Nothing comes near its edges.
    let [mut tiled, mut plain] =
        ["T", "K"].map(|it| life(&format!("x = 0, y = 0, rule = Life:{it}2000,2000\n!")));
    let mut random = <rand_xoshiro::SplitMix64 as rand::SeedableRng>::seed_from_u64(1);
    for step in 0..400 {
        let count = [3000, 4, 0, 1][if step % 80 == 0 { 0 } else { 1 + step % 3 }];
        let mut place = || rand::RngExt::random_range(&mut random, 960..1060);
        let cells: Vec<_> = (0..count).map(|_| Position::new(place(), place())).collect();
        for life in [&mut tiled, &mut plain] {
            life.edit(|board| board.set_cell_rule(rules[(step + 20) / 85].parse().unwrap())).unwrap();
            life.edit(|board| cells.iter().try_for_each(|&cell| board.set(cell, step % 7 != 1))).unwrap();
            life.step().unwrap();
        }
        assert!(tiled.board().pattern() == plain.board().pattern(), "step {step}");
    }
}

#[test]
fn birth_from_nothing_fills_a_board_in_every_family() {
    let ranged = Naive::Ranged { radius: 3, outline: 'C', middle: true, birth: (0, 9), survival: (4, 20) };
    let hexagonal = Naive::Counts { birth: 0b101, survival: 0b1010, suffix: "H" };
    for (rule, kinds) in [(ranged, &PLAIN[1..]), (hexagonal, &[":Tw,h", ":Pw,h", ":Kw*,h"])] {
        for (&kind, states) in kinds.iter().flat_map(|kind| [(kind, 2), (kind, 3)]) {
            let world = World { kind, width: 70, height: 9 };
            check(&rule, states, world, 1);
        }
    }
}

#[test]
fn one_cell_gives_birth_to_its_whole_neighbourhood_at_the_widest_radius() {
    for (outline, cells) in [('M', 1001 * 1001), ('N', 2 * 500 * 501 + 1), ('C', outline_of(500, 'C').len())]
    {
        let mut life = life(&format!("x = 1, y = 1, rule = R500,C0,M1,S1..1,B1..1,N{outline}\no!"));
        life.step().unwrap();
        assert_eq!(life.board().population(), cells as u64, "{outline}");
    }
}

#[test]
fn a_dying_cell_is_an_entity_with_its_state_and_a_snapshot_keeps_it() {
    let states = |life: &Life| {
        let mut query = life.world().try_query_filtered::<(&Position, &CellState), With<LifeCell>>().unwrap();
        BTreeMap::from_iter(query.iter(life.world()).map(|(cell, state)| ((cell.x, cell.y), state.0)))
    };
    let mut life = Life::with_plugins((), &settings("x = 2, y = 1, rule = /2/3\n2A!")).unwrap();
    life.step().unwrap();
    let by_hand =
        Cells::from([((0, -1), 1), ((1, -1), 1), ((0, 0), 2), ((1, 0), 2), ((0, 1), 1), ((1, 1), 1)]);
    assert_eq!(states(&life), by_hand);
    let snapshot = life.snapshot();
    life.run(5).unwrap();
    life.restore(&snapshot).unwrap();
    assert_eq!(states(&life), by_hand);
}
