//! The part of a step that threads share: what the stale tiles become.

use super::{
    by_table::{self, Columns, Task},
    changed::Changed,
    circuit::Circuit,
    conway::{self, Scratch},
    halo::{Seam, Surroundings},
    kernel::Kernel,
    plane::{Summary, step_tile},
    slots::{NOTHING, Slots},
};
use crate::life::{
    Space,
    tile::{Tile, low_bits, set_bits},
};

/// So many slots are a thread's smallest share.
pub(super) const GROUP: usize = 32;

pub(super) struct Pass<'a> {
    pub(super) kernel: &'a Kernel,
    pub(super) is_conway: bool,
    pub(super) space: Space,
    pub(super) slots: &'a Slots,
    pub(super) now: &'a [Tile],
    pub(super) summaries: &'a [Summary],
    pub(super) stale: &'a [u64],
    /// Whether the stale tiles will be stepped next time too, and so need no waking.
    pub(super) stays_awake: bool,
}

/// What a group of slots has to do about waking the tiles around them.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Waking {
    /// For each slot, a bit for each tile around it that is known to stay awake until tiles may rest again.
    awake: [u16; GROUP],
    /// A bit for each slot that has tiles to wake. It spares one thread from reading all that the others wrote.
    pub(super) wakers: u64,
}

/// A group's part of the plane that is being written.
pub(super) struct Group<'a> {
    pub(super) first_slot: usize,
    pub(super) tiles: &'a mut [Tile],
    pub(super) summaries: &'a mut [Summary],
    pub(super) waking: &'a mut Waking,
}

impl Pass<'_> {
    /// Steps the stale tiles of `group`. Returns the change in population, and in the hash.
    pub(super) fn step_group(&self, group: Group) -> (u64, u64) {
        let stale = self.stale[group.first_slot / 64] >> (group.first_slot % 64) & low_bits(GROUP as u32);
        group.waking.wakers = 0;
        if stale == 0 {
            return (0, 0);
        }
        match self.kernel {
            _ if self.is_conway => {
                let mut scratch = Scratch::EMPTY;
                self.each_tile(group, stale, |slot, tile, summary| {
                    conway::step_tile(&self.around(slot), self.slots.key(slot), &mut scratch, tile, summary);
                })
            }
            Kernel::Circuit(circuit) => {
                let mut columns = Columns::EMPTY;
                self.each_tile(group, stale, |slot, tile, summary| {
                    self.step_by_table(circuit, slot, &mut columns, tile, summary);
                })
            }
            Kernel::Totals(_) => {
                let (mut surroundings, board) = (Surroundings::EMPTY, self.space.extent());
                self.each_tile(group, stale, |slot, tile, summary| {
                    surroundings.gather(self.around(slot));
                    *summary = step_tile(self.kernel, &surroundings, self.slots.key(slot), &board, tile);
                })
            }
        }
    }

    /// `step_inland` is for the tiles that meet no edge of the world.
    #[inline(always)]
    fn each_tile(
        &self,
        Group { first_slot, tiles, summaries, waking: Waking { awake, wakers } }: Group,
        stale: u64,
        mut step_inland: impl FnMut(usize, &mut Tile, &mut Summary),
    ) -> (u64, u64) {
        let (mut population, mut hash) = (0u64, 0);
        for index in set_bits(stale) {
            let (slot, tile, summary) = (first_slot + index, &mut tiles[index], &mut summaries[index]);
            (population, hash) = (population.wrapping_sub(summary.population.into()), hash ^ summary.hash);
            if self.space == Space::Open || !self.step_at_edge(slot, tile, summary) {
                step_inland(slot, tile, summary);
                if self.stays_awake && summary.changes & !awake[index] != 0 {
                    awake[index] = self.stale_among(self.slots.links(slot));
                }
                summary.changes &= !awake[index];
            }
            *wakers |= u64::from(summary.changes != 0) << index;
            (population, hash) = (population.wrapping_add(summary.population.into()), hash ^ summary.hash);
        }
        (population, hash)
    }

    /// Steps a tile that looks across the edge of a torus or lies across a wall. Returns whether it is such.
    fn step_at_edge(&self, slot: usize, tile: &mut Tile, summary: &mut Summary) -> bool {
        let (key, board) = (self.slots.key(slot), self.space.extent());
        let surroundings = match Seam::around(key, self.space) {
            Some(seam) => seam.gather(|key| &self.now[self.slots.find(key)]),
            None if board.covers(&key.area()) => return false,
            None => {
                let mut surroundings = Surroundings::EMPTY;
                surroundings.gather(self.around(slot));
                surroundings
            }
        };
        *summary = step_tile(self.kernel, &surroundings, key, &board, tile);
        true
    }

    #[inline(always)]
    fn step_by_table(
        &self,
        circuit: &Circuit,
        slot: usize,
        columns: &mut Columns,
        tile: &mut Tile,
        summary: &mut Summary,
    ) {
        let links = self.slots.links(slot);
        let changed = |place: usize| &self.summaries[links[place] as usize].changed;
        let unsettled = if summary.follows_by_rule { by_table::unsettled(changed) } else { u64::MAX };
        if unsettled == 0 {
            (summary.changes, summary.changed) = (0, Changed::default());
        } else {
            let (around, key) = (self.around(slot), self.slots.key(slot));
            by_table::step_tile(circuit, &mut Task { around, key, unsettled, columns, next: tile, summary });
        }
    }

    /// The 3×3 tiles around one, in reading order.
    #[inline(always)]
    fn around(&self, slot: usize) -> [&Tile; 9] {
        let mut around = [&self.now[NOTHING]; 9];
        for (tile, &link) in around.iter_mut().zip(self.slots.links(slot)) {
            *tile = &self.now[link as usize];
        }
        around
    }

    /// A bit for each of `links` that is being stepped.
    fn stale_among(&self, links: &[u32; 9]) -> u16 {
        let is_stale = |link: u32| (self.stale[link as usize / 64] >> (link % 64) & 1) as u16;
        links.iter().rev().fold(0, |stale, &link| stale << 1 | is_stale(link))
    }
}
