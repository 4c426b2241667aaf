//! Steps a world of tiles, skipping those at rest.
//!
//! The world is held twice, as it is now and as it was a step ago, and a step writes over the older
//! one. A tile whose surroundings are the same as two steps ago would be written with what is
//! already there. So still lifes and blinkers cost nothing.

mod by_table;
mod changed;
pub(super) mod circuit;
pub(super) mod conway;
#[cfg(target_arch = "x86_64")]
mod conway_avx512;
mod halo;
pub(crate) mod kernel;
mod pass;
#[cfg(target_arch = "x86_64")]
mod permutes;
mod plane;
#[cfg(target_arch = "x86_64")]
mod shuffles;
mod slots;

use std::collections::BTreeSet;

use rayon::prelude::*;

use self::{
    changed::Changed,
    halo::{Seam, Surroundings},
    kernel::Kernel,
    pass::{GROUP, Group, Pass, Waking},
    plane::Plane,
    slots::{DIRECTIONS, NOTHING, Slots},
};
use super::{
    CellRule, LifeError, LifeRule, Pattern, Space,
    families::Family,
    tile::{Tile, TileKey, set_bits},
};
use crate::grid::{CellRect, Position, Size, scramble};

/// Below this many tiles to step, waking other threads takes longer than the work.
const FEWEST_TILES_FOR_THREADS: usize = 256;

#[derive(Clone)]
pub(crate) struct TileEngine {
    rule: CellRule,
    kernel: Kernel,
    is_born_from_nothing: bool,
    space: Space,
    slots: Slots,
    now: Plane,
    before: Plane,
    /// Tiles that do not exist yet, but into which the next step may spread.
    wanted: Vec<TileKey>,
    /// Which slots the last step worked on. Kept to spare an allocation.
    stepped: Vec<u64>,
    /// How many steps in a row have kept every awake tile awake.
    restless_for: u8,
    /// For each [`GROUP`] of slots.
    waking: Vec<Waking>,
}

impl Default for TileEngine {
    fn default() -> Self {
        Self::empty(Space::Open)
    }
}

impl TileEngine {
    fn empty(space: Space) -> Self {
        Self {
            rule: CellRule::default(),
            kernel: Kernel::new(LifeRule::CONWAY),
            is_born_from_nothing: false,
            space,
            slots: Slots::new(),
            now: Plane::new(),
            before: Plane::new(),
            wanted: Vec::new(),
            stepped: Vec::new(),
            restless_for: 0,
            waking: Vec::new(),
        }
    }

    pub(super) fn can_run(rule: CellRule, space: Space) -> bool {
        rule.states() == 2 && !matches!(rule.family(), Family::Ranged(_)) && space.surface().is_none()
    }

    /// It must be able to run the rule, which must suit the world.
    pub(crate) fn new(rule: CellRule, space: Space, start: &Pattern) -> Result<Self, LifeError> {
        space.check_holds(start)?;
        let mut engine = Self::empty(space);
        for (key, tile) in start.tiles() {
            let slot = engine.make(key)?;
            engine.now.replace(slot, key, tile);
        }
        engine.set_rule(rule)?;
        Ok(engine)
    }

    pub(crate) fn set_rule(&mut self, rule: CellRule) -> Result<(), LifeError> {
        if rule.has_birth_from_nothing() {
            // Empty space is not at rest under such a rule, so all of it needs tiles.
            TileKey::covering(&self.space.extent()).try_for_each(|key| self.make(key).map(drop))?;
        }
        let kernel =
            Kernel::of(rule).ok_or_else(|| LifeError::Unsuited(format!("{rule} is too wide for tiles")))?;
        (self.rule, self.kernel, self.is_born_from_nothing) = (rule, kernel, rule.has_birth_from_nothing());
        for slot in self.slots.used().collect::<Vec<_>>() {
            // The older plane was made under the old rule, so it is cleared and no tile seems to repeat it.
            self.before.replace(slot, self.slots.key(slot), &Tile::EMPTY);
            self.note_edit(slot, halo::borders_touched(&self.now.tiles[slot]));
        }
        Ok(())
    }

    pub(crate) fn rule(&self) -> CellRule {
        self.rule
    }

    pub(crate) fn space(&self) -> Space {
        self.space
    }

    pub(crate) fn population(&self) -> u64 {
        self.now.population
    }

    /// A hash of the live cells. Different worlds almost never share one.
    pub(crate) fn hash(&self) -> u64 {
        self.now.hash
    }

    pub(crate) fn is_alive(&self, cell: Position) -> bool {
        let (key, row, bit) = TileKey::locate(cell);
        self.now.tiles[self.slots.find(key)].0[row] & bit != 0
    }

    /// The tiles that hold anything, in no order.
    pub(crate) fn tiles(&self) -> impl Iterator<Item = (TileKey, &Tile)> + Clone {
        let occupied = self.slots.used().filter(|&slot| self.now.summaries[slot].population > 0);
        occupied.map(|slot| (self.slots.key(slot), &self.now.tiles[slot]))
    }

    /// How many tiles the next step will work on.
    pub(crate) fn workload(&self) -> usize {
        self.before.stale_count() + self.wanted.len()
    }

    /// Whether the next step is worth sharing among threads.
    pub(crate) fn uses_threads(&self) -> bool {
        let cost = if matches!(self.kernel, Kernel::Circuit(_)) { 2 } else { 1 };
        cost * self.before.stale_count() >= FEWEST_TILES_FOR_THREADS
    }

    /// Sets a cell that is on the board.
    pub(crate) fn set(&mut self, cell: Position, is_alive: bool) -> Result<(), LifeError> {
        let (key, row, bit) = TileKey::locate(cell);
        let slot = self.make(key)?;
        let (mut tile, mut change) = (self.now.tiles[slot], Tile::EMPTY);
        tile.0[row] = if is_alive { tile.0[row] | bit } else { tile.0[row] & !bit };
        change.0[row] = bit;
        self.now.replace(slot, key, &tile);
        self.note_edit(slot, halo::borders_touched(&change));
        Ok(())
    }

    /// Makes one step, or changes nothing if the world has no room to grow.
    pub(crate) fn step(&mut self) -> Result<(), LifeError> {
        while let Some(&key) = self.wanted.last() {
            let slot = self.make(key)?;
            self.before.mark_stale(slot);
            self.wanted.pop();
        }
        // Working out which tiles may rest holds up every other thread, and stepping one for nothing does no
        // harm. So in a busy world they stay awake for some steps together.
        let restless_for = if self.uses_threads() { (self.restless_for + 1) % 16 } else { 0 };
        if std::mem::replace(&mut self.restless_for, restless_for) > restless_for {
            self.waking.fill(Waking::default());
        }
        self.write_next();
        let mut stepped = std::mem::take(&mut self.stepped);
        self.before.take_stale(&mut stepped);
        std::mem::swap(&mut self.now, &mut self.before);

        let slots = || {
            (0..)
                .step_by(64)
                .zip(&stepped)
                .flat_map(|(first, &word)| set_bits(word).map(move |bit| first + bit))
        };
        if self.restless_for > 0 {
            self.before.stale.iter_mut().zip(&stepped).for_each(|(stale, stepped)| *stale |= stepped);
        }
        for group in 0..self.waking.len() {
            for slot in set_bits(self.waking[group].wakers).map(|index| group * GROUP + index) {
                self.wake(slot, self.now.summaries[slot].changes);
            }
        }
        if self.restless_for == 0 && !self.is_born_from_nothing {
            for slot in slots().filter(|&slot| self.now.is_idle(slot) && self.before.is_idle(slot)) {
                self.slots.remove(slot);
            }
        }
        self.stepped = stepped;
        Ok(())
    }

    /// Brings every stale tile of the older plane up to the next step.
    fn write_next(&mut self) {
        let uses_threads = self.uses_threads();
        let Plane { tiles, summaries, stale, population, hash } = &mut self.before;
        self.waking.resize(tiles.len().div_ceil(GROUP), Waking::default());
        let pass = Pass {
            kernel: &self.kernel,
            is_conway: self.rule.as_life_rule() == Some(LifeRule::CONWAY),
            space: self.space,
            slots: &self.slots,
            now: &self.now.tiles,
            summaries: &self.now.summaries,
            stale,
            stays_awake: self.restless_for > 0,
        };
        let step_group = |(group, ((tiles, summaries), waking))| {
            pass.step_group(Group { first_slot: group * GROUP, tiles, summaries, waking })
        };
        let add = |a: (u64, u64), b: (u64, u64)| (a.0.wrapping_add(b.0), a.1 ^ b.1);
        let change = if uses_threads {
            let groups = tiles.par_chunks_mut(GROUP).zip(summaries.par_chunks_mut(GROUP));
            groups.zip(&mut self.waking).enumerate().map(step_group).reduce(|| (0, 0), add)
        } else {
            let groups = tiles.chunks_mut(GROUP).zip(summaries.chunks_mut(GROUP));
            groups.zip(&mut self.waking).enumerate().map(step_group).fold((0, 0), add)
        };
        (*population, *hash) = add((*population, *hash), change);
    }

    /// An edited tile does not follow from the step before, so it cannot be reused two steps on.
    fn note_edit(&mut self, slot: usize, changes: u16) {
        self.now.mark_stale(slot);
        let summary = &mut self.now.summaries[slot];
        (summary.changed, summary.follows_by_rule) = (Changed::ALL, false);
        self.wake(slot, changes | halo::ITSELF);
    }

    /// Has the next step work on whichever tiles `changes` can affect: a bit for each of [`DIRECTIONS`].
    fn wake(&mut self, slot: usize, changes: u16) {
        if changes == 0 {
            return;
        }
        let key = self.slots.key(slot);
        if let Some(seam) = Seam::around(key, self.space) {
            return seam.tiles().for_each(|key| self.wake_one(self.slots.find(key), key));
        }
        for direction in set_bits(changes.into()) {
            self.wake_one(self.slots.links(slot)[direction] as usize, key.offset(DIRECTIONS[direction]));
        }
    }

    fn wake_one(&mut self, slot: usize, key: TileKey) {
        if slot != NOTHING {
            self.before.mark_stale(slot);
        } else if self.space == Space::Open || self.space.extent().contains(key.cell(0, 0)) {
            self.wanted.push(key);
        }
    }

    /// The slot of the tile at `key`, which is made if there is none.
    fn make(&mut self, key: TileKey) -> Result<usize, LifeError> {
        let found = self.slots.find(key);
        if found != NOTHING {
            return Ok(found);
        }
        if !self.space.extent().contains(key.cell(0, 0)) {
            return Err(LifeError::TooFar);
        }
        if self.slots.len() >= Pattern::MOST_TILES {
            return Err(LifeError::Outgrown);
        }
        let slot = self.slots.add(key);
        self.now.make_room_for(slot);
        self.before.make_room_for(slot);
        Ok(slot)
    }
}

/// What `cells` become on the `board`, beyond which they may lie. Only tiles near them are stepped, or else all.
pub(super) fn step_pattern(
    kernel: &Kernel,
    cells: &Pattern,
    board: &CellRect,
    is_everywhere: bool,
) -> Pattern {
    let woken = |(key, tile): (TileKey, &Tile)| {
        set_bits(halo::borders_touched(tile).into()).map(move |way| key.offset(DIRECTIONS[way]))
    };
    let keys: BTreeSet<_> = if is_everywhere {
        TileKey::covering(board).collect()
    } else {
        cells.tiles().flat_map(woken).collect()
    };
    let mut surroundings = Surroundings::EMPTY;
    Pattern::from_tiles(keys.into_iter().filter(|key| key.area().intersect(board).area() > 0).map(|key| {
        let mut next = Tile::EMPTY;
        surroundings.gather(DIRECTIONS.map(|way| cells.tile(key.offset(way)).unwrap_or(&Tile::EMPTY)));
        plane::step_tile(kernel, &surroundings, key, board, &mut next);
        (key, next)
    }))
}

/// As [`TileEngine::hash`], with the cells' states.
pub(super) fn hash_of(cells: &Pattern) -> u64 {
    let own = cells.tiles().fold(0, |hash, (key, tile)| hash ^ plane::summarise(key, tile).hash);
    cells.fading.iter().fold(own, |hash, digit| scramble(hash) ^ hash_of(digit))
}

pub(super) fn check_fillable(size: Size) -> Result<(), LifeError> {
    let fits = TileKey::count_covering(&size.into()) <= Pattern::MOST_TILES as u64;
    if fits { Ok(()) } else { Err(LifeError::TooLarge(size)) }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn engine(cells: &[(i32, i32)]) -> TileEngine {
        let pattern = cells.iter().map(|&(x, y)| Position::new(x, y)).collect();
        TileEngine::new(CellRule::default(), Space::Open, &pattern).unwrap()
    }

    #[test]
    fn a_glider_flies_a_million_steps_in_constant_memory() {
        let mut engine = engine(&[(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]);
        (0..1_000_000).for_each(|_| engine.step().unwrap());
        assert!(engine.now.tiles.len() <= 8 && engine.wanted.capacity() <= 16);
        assert_eq!(engine.population(), 5);
        assert!(engine.is_alive(Position::new(250_001, 250_000)));
    }

    #[test]
    fn blocks_and_blinkers_cost_nothing() {
        let mut engine = engine(&[(63, 63), (64, 63), (63, 64), (64, 64), (127, 0), (128, 0), (129, 0)]);
        (0..3).for_each(|_| engine.step().unwrap());
        assert_eq!((engine.workload(), engine.population()), (0, 7));
    }
}
