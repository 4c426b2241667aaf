//! The part of a step that threads share: what the stale tiles become.

use super::{
    by_circuit::{self, Columns},
    conway::{self, Scratch},
    halo::{Seam, Surroundings},
    kernel::Kernel,
    plane::{Lines, Summary, step_tile},
    slots::{NOTHING, Slots},
};
use crate::life::{
    Space,
    tile::{Tile, set_bits},
};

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

impl Pass<'_> {
    /// Steps the stale tiles among the 64 of `group`. Returns the change in population, and in the hash.
    #[inline]
    pub(super) fn step_group(
        &self,
        group: usize,
        tiles: &mut [Tile],
        summaries: &mut [Summary],
        awake: &mut [u16],
    ) -> (u64, u64) {
        if self.stale[group] == 0 {
            return (0, 0);
        }
        let (board, mut population, mut hash) = (self.space.extent(), 0u64, 0);
        let (mut surroundings, mut scratch) = (Surroundings::EMPTY, Scratch::EMPTY);
        let mut by_circuit = self.kernel.circuit.as_ref().map(|circuit| (circuit, Columns::EMPTY));
        for index in set_bits(self.stale[group]) {
            let (key, links) = (self.slots.key(group * 64 + index), self.slots.links(group * 64 + index));
            let new = if let Some(seam) = Seam::around(key, self.space) {
                surroundings = seam.gather(|key| &self.now[self.slots.find(key)]);
                step_tile(self.kernel, &surroundings, key, &board, &mut tiles[index])
            } else {
                let mut around = [&self.now[NOTHING]; 9];
                around.iter_mut().zip(links).for_each(|(tile, &link)| *tile = &self.now[link as usize]);
                let is_whole = self.space == Space::Open || board.covers(&key.area());
                let new = if self.is_conway && is_whole {
                    conway::step_tile(&around, key, &mut scratch, &mut tiles[index])
                } else if let Some((circuit, columns)) = by_circuit.as_mut().filter(|_| is_whole) {
                    let changed = links.iter().map(|&link| self.summaries[link as usize].changed);
                    let unsettled = if summaries[index].follows_by_rule {
                        by_circuit::unsettled(changed)
                    } else {
                        Lines::ALL
                    };
                    if unsettled.rows == 0 {
                        (summaries[index].changes, summaries[index].changed) = (0, Lines::default());
                        continue;
                    }
                    by_circuit::step_tile(circuit, &around, (key, unsettled), columns, &mut tiles[index])
                } else {
                    surroundings.gather(around);
                    step_tile(self.kernel, &surroundings, key, &board, &mut tiles[index])
                };
                if self.stays_awake && new.changes & !awake[index] != 0 {
                    awake[index] = self.stale_among(links);
                }
                Summary { changes: new.changes & !awake[index], ..new }
            };
            let old = std::mem::replace(&mut summaries[index], new);
            population = population.wrapping_add(new.population.into()).wrapping_sub(old.population.into());
            hash ^= new.hash ^ old.hash;
        }
        (population, hash)
    }

    /// A bit for each of `links` that is being stepped.
    fn stale_among(&self, links: &[u32; 9]) -> u16 {
        let is_stale = |link: u32| (self.stale[link as usize / 64] >> (link % 64) & 1) as u16;
        links.iter().rev().fold(0, |stale, &link| stale << 1 | is_stale(link))
    }
}
