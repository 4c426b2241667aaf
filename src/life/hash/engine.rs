//! A world that is stepped by HashLife, within a budget of memory.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::{Forest, Quadtree, Square, leap::Leap};
use crate::{
    grid::CellRect,
    life::{CellRule, LifeError, LifeRule, Pattern, Space, engine::circuit::Circuit},
};

/// Clones share their cache, so a snapshot costs only its tree, and a replay finds its futures known.
#[derive(Clone)]
pub(crate) struct HashEngine {
    rule: CellRule,
    tree: Arc<Quadtree>,
    cache: Arc<Mutex<Cache>>,
    megabytes: u32,
    /// The power of the longest leap that is likely to fit in memory.
    longest: u32,
    /// Whether a leap has had to forget what was known, for want of memory.
    has_forgotten: bool,
}

struct Cache {
    forest: Forest,
    circuit: Option<Circuit>,
    /// The tree that was last put in the forest or taken from it, and where it is.
    planted: Option<(Arc<Quadtree>, Square)>,
}

impl Cache {
    fn plant(&mut self, tree: &Arc<Quadtree>) -> Square {
        let known = self.planted.take().filter(|(planted, _)| Arc::ptr_eq(planted, tree));
        self.planted.insert(known.unwrap_or_else(|| (tree.clone(), self.forest.import(tree)))).1
    }

    fn harvest(&mut self, top: Square) -> Result<Arc<Quadtree>, LifeError> {
        Ok(self.planted.insert((Arc::new(self.forest.export(top)?), top)).0.clone())
    }
}

/// How an attempt at a leap ended.
enum Attempt {
    Done(Square),
    OutOfTime,
    OutOfMemory,
}

impl HashEngine {
    pub(crate) const USUAL_MEGABYTES: u32 = if cfg!(target_family = "wasm") { 256 } else { 1024 };
    const LONGEST: u32 = 59;

    pub(crate) fn can_run(rule: CellRule, space: Space) -> bool {
        space == Space::Open && rule.has_small_table() && !rule.has_birth_from_nothing()
    }

    pub(crate) fn check(rule: CellRule, space: Space) -> Result<(), LifeError> {
        if Self::can_run(rule, space) {
            Ok(())
        } else {
            Err(LifeError::NotForHashLife(format!("{rule} {space}")))
        }
    }

    pub(crate) fn new(
        rule: CellRule,
        space: Space,
        tree: Arc<Quadtree>,
        megabytes: u32,
    ) -> Result<Self, LifeError> {
        Self::check(rule, space)?;
        let circuit =
            rule.table().filter(|_| rule != LifeRule::CONWAY.into()).map(|table| Circuit::new(&table));
        let cache = Arc::new(Mutex::new(Cache { forest: Forest::new(), circuit, planted: None }));
        Ok(Self { rule, tree, cache, megabytes, longest: Self::LONGEST, has_forgotten: false })
    }

    pub(crate) const fn rule(&self) -> CellRule {
        self.rule
    }

    pub(crate) const fn tree(&self) -> &Arc<Quadtree> {
        &self.tree
    }

    /// Its budget, if that has slowed it.
    pub(crate) fn megabytes_outgrown(&self) -> Option<u32> {
        self.has_forgotten.then_some(self.megabytes)
    }

    fn cache(&self) -> MutexGuard<'_, Cache> {
        self.cache.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn overlay(&mut self, cleared: &CellRect, added: &Pattern) -> Result<(), LifeError> {
        // Clearing follows the edge of the area, leaf by leaf.
        if cleared.intersect(&self.tree.bounds()).extent().max_element() > 1 << 24 {
            return Err(LifeError::Vast);
        }
        let mut cache = self.cache();
        let top = cache.plant(&self.tree);
        let top = cache.forest.overlay(top, cleared, added)?;
        let tree = cache.harvest(top)?;
        drop(cache);
        self.tree = tree;
        Ok(())
    }

    /// How many of `steps` the next leap makes.
    pub(crate) fn stride(&self, steps: u64) -> u64 {
        1 << steps.max(1).ilog2().min(self.longest)
    }

    /// Returns how it ended, and its work. A forest that is full is emptied, which collects all but the present world.
    fn attempt(&self, power: u32, most_work: u64) -> Result<(Attempt, u64), LifeError> {
        let (mut cache, bounds) = (self.cache(), self.tree.bounds());
        let farthest = bounds.top_left().abs().max((bounds.top_left() + bounds.extent()).abs()).max_element();
        // Nothing moves more than a cell a step, and all must stay in the middle of the whole.
        let top = cache.plant(&self.tree);
        let top = cache.forest.grown(top, 2 * (farthest as u128 + 1 + (1 << power)))?;
        let Cache { forest, circuit, planted } = &mut *cache;
        let most_bytes = (self.megabytes as usize).saturating_mul(1 << 20);
        let mut leap = Leap { forest, circuit: circuit.as_ref(), power, work: 0, most_work, most_bytes };
        let attempt = match leap.future(top.level, top.id) {
            Some(id) => Attempt::Done(Square { level: top.level - 1, id }),
            None if leap.is_out_of_memory() => Attempt::OutOfMemory,
            None => Attempt::OutOfTime,
        };
        let work = leap.work;
        if matches!(attempt, Attempt::OutOfMemory) {
            (*forest, *planted) = (Forest::new(), None);
        }
        Ok((attempt, work))
    }

    /// Works towards the next leap for a moment. Returns whether [`leap`](Self::leap) would now end at once.
    pub(crate) fn prepare(&mut self, steps: u64) -> bool {
        const WORK_IN_A_MOMENT: u64 = 30_000;
        let power = self.stride(steps).ilog2();
        match self.attempt(power, WORK_IN_A_MOMENT) {
            Ok((Attempt::OutOfTime, _)) => false,
            Ok((Attempt::OutOfMemory, _)) if power > 0 => {
                self.longest = power - 1;
                false
            }
            _ => true,
        }
    }

    /// Makes at least one of `steps`, or changes nothing. Returns how many, and the work that they took.
    pub(crate) fn leap(&mut self, steps: u64) -> Result<(u64, u64), LifeError> {
        let (mut total, mut is_fresh) = (0, false);
        loop {
            let power = self.stride(steps).ilog2();
            let (attempt, work) = self.attempt(power, u64::MAX)?;
            total += work;
            match attempt {
                Attempt::Done(top) => {
                    let tree = self.cache().harvest(top)?;
                    // A leap that took little of the memory may be followed by a longer one.
                    let has_room = power == self.longest && work < u64::from(self.megabytes) * 1000;
                    (self.tree, self.longest) =
                        (tree, (self.longest + u32::from(has_room)).min(Self::LONGEST));
                    return Ok((1 << power, total));
                }
                _ if is_fresh && power == 0 => return Err(LifeError::OutOfMemory(self.megabytes)),
                _ if is_fresh || work > u64::from(self.megabytes) * 4000 => {
                    self.longest = power.saturating_sub(2)
                }
                _ => (),
            }
            (is_fresh, self.has_forgotten) = (true, true);
        }
    }
}
