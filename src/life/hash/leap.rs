//! The heart of HashLife: the future of a square's middle, from the futures of smaller squares.
//!
//! Squares of one level are worked out in batches, so that their waits for memory overlap.

use std::array::from_fn;

use super::{
    Forest, leaf,
    table::{ID_BITS, ID_MASK},
};
use crate::life::engine::circuit::Circuit;

const BATCH: usize = 16;

/// A leap of 2 to the `power` steps. If it is given up, all that it has found out is kept.
pub(super) struct Leap<'a> {
    pub(super) forest: &'a mut Forest,
    pub(super) circuit: Option<&'a Circuit>,
    pub(super) power: u32,
    /// How many futures have been worked out, and how many may be.
    pub(super) work: u64,
    pub(super) most_work: u64,
    pub(super) most_bytes: usize,
}

impl Leap<'_> {
    /// The middle of a square, after the leap or after a quarter of its side in steps, whichever is shorter.
    pub(super) fn future(&mut self, level: usize, id: u32) -> Option<u32> {
        let mut ids = [id];
        self.advance(level, &mut ids)?;
        Some(ids[0])
    }

    /// Replaces each of `ids` with its [`future`](Self::future).
    fn advance(&mut self, level: usize, ids: &mut [u32]) -> Option<()> {
        let power = self.power.min(level as u32 + 3);
        let (mut unknown, mut count) = ([0; BATCH], 0);
        for &id in &*ids {
            let is_known = self.forest.levels[level].members[id as usize].future >> ID_BITS == power + 1;
            // The spare places hold 0, the empty square, which has no future to work out.
            if !is_known && !unknown.contains(&id) {
                (unknown[count], count) = (id, count + 1);
                if count == BATCH {
                    self.work_out(level, &unknown, power)?;
                    (unknown, count) = ([0; BATCH], 0);
                }
            }
        }
        if count > 0 {
            self.work_out(level, &unknown[..count], power)?;
        }
        let squares = &self.forest.levels[level].members;
        ids.iter_mut().for_each(|id| *id = squares[*id as usize].future & ID_MASK);
        Some(())
    }

    fn work_out(&mut self, level: usize, ids: &[u32], power: u32) -> Option<()> {
        self.work += ids.len() as u64;
        if self.work % 1024 < ids.len() as u64 && (self.work > self.most_work || self.is_out_of_memory()) {
            return None;
        }
        let (mut quarters, mut futures) = ([[0; 4]; BATCH], [0; BATCH]);
        let (quarters, futures) = (&mut quarters[..ids.len()], &mut futures[..ids.len()]);
        quarters.iter_mut().zip(ids).for_each(|(quarters, &id)| *quarters = self.forest.quarters(level, id));
        if let Some(below) = level.checked_sub(1) {
            self.by_ninths(below, quarters, power == level as u32 + 3, futures)?;
        } else {
            for (future, quarters) in futures.iter_mut().zip(quarters) {
                let leaves = quarters.map(|id| &self.forest.leaves.members[id as usize]);
                *future = self.forest.leaf(leaf::future(leaves, 1 << power, self.circuit));
            }
        }
        for (&id, &future) in ids.iter().zip(&*futures) {
            self.forest.levels[level].members[id as usize].future = (power + 1) << ID_BITS | future;
        }
        Some(())
    }

    /// Nine squares of `level` overlap in each of the `larger`. Their middles overlap in four, whose middles are the
    /// answer. In a leap of full length time passes at both stages, and otherwise only at the second.
    fn by_ninths(
        &mut self,
        level: usize,
        larger: &[[u32; 4]],
        is_full: bool,
        futures: &mut [u32],
    ) -> Option<()> {
        const CORNERS: [usize; 4] = [0, 1, 3, 4];
        let (count, mut ninths) = (larger.len(), [[0; 9]; BATCH]);
        if is_full {
            self.join_ninths(level, larger, &mut ninths);
            self.advance(level, ninths[..count].as_flattened_mut())?;
        } else {
            for (ninths, &quarters) in ninths.iter_mut().zip(larger) {
                let own = quarters.map(|id| self.forest.quarters(level, id));
                *ninths = in_reading_order(own, self.between(level, quarters))
                    .map(|it| self.forest.middle(level, it));
            }
        }
        let (mut squares, mut fours) = ([[[0; 4]; 4]; BATCH], [[0; 4]; BATCH]);
        let (squares, fours) = (&mut squares[..count], &mut fours[..count]);
        for (squares, ninths) in squares.iter_mut().zip(&ninths) {
            *squares = from_fn(|square| from_fn(|quarter| ninths[CORNERS[square] + CORNERS[quarter]]));
        }
        self.forest.join_all::<{ 4 * BATCH }>(level, squares.as_flattened(), fours.as_flattened_mut());
        self.advance(level, fours.as_flattened_mut())?;
        self.forest.join_all::<BATCH>(level, fours, futures);
        Some(())
    }

    fn join_ninths(&mut self, level: usize, larger: &[[u32; 4]], ninths: &mut [[u32; 9]]) {
        let (mut squares, mut ids) = ([[[0; 4]; 5]; BATCH], [[0; 5]; BATCH]);
        let squares = &mut squares[..larger.len()];
        squares
            .iter_mut()
            .zip(larger)
            .for_each(|(squares, &quarters)| *squares = self.between(level, quarters));
        self.forest.join_all::<{ 5 * BATCH }>(level, squares.as_flattened(), ids.as_flattened_mut());
        for (at, &quarters) in larger.iter().enumerate() {
            ninths[at] = in_reading_order(quarters, ids[at]);
        }
    }

    /// The five squares that straddle four `quarters` of `level`, in reading order.
    #[inline(always)]
    fn between(&self, level: usize, quarters: [u32; 4]) -> [[u32; 4]; 5] {
        let quarter = |at: usize| self.forest.quarters(level, quarters[at]);
        let (nw, ne, sw, se) = (quarter(0), quarter(1), quarter(2), quarter(3));
        let (north, south) = ([nw[1], ne[0], nw[3], ne[2]], [sw[1], se[0], sw[3], se[2]]);
        let (west, east) = ([nw[2], nw[3], sw[0], sw[1]], [ne[2], ne[3], se[0], se[1]]);
        [north, west, [nw[3], ne[2], sw[1], se[0]], east, south]
    }

    pub(super) fn is_out_of_memory(&self) -> bool {
        self.forest.bytes() > self.most_bytes || self.forest.is_nearly_full()
    }
}

const fn in_reading_order<T: Copy>(
    [nw, ne, sw, se]: [T; 4],
    [north, west, centre, east, south]: [T; 5],
) -> [T; 9] {
    [nw, north, ne, west, centre, east, sw, south, se]
}
