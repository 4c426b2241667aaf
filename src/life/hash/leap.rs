//! The heart of HashLife: the future of a square's middle, from the futures of smaller squares.

use super::{
    Forest, leaf,
    table::{ID_BITS, ID_MASK},
};
use crate::life::engine::circuit::Circuit;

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
    #[inline(always)]
    pub(super) fn future(&mut self, level: usize, id: u32) -> Option<u32> {
        let (power, known) =
            (self.power.min(level as u32 + 3), self.forest.levels[level].members[id as usize].future);
        if id == 0 || known >> ID_BITS == power + 1 {
            Some(known & ID_MASK)
        } else {
            self.work_out(level, id, power)
        }
    }

    fn work_out(&mut self, level: usize, id: u32, power: u32) -> Option<u32> {
        self.work += 1;
        if self.work.is_multiple_of(1024) && (self.work > self.most_work || self.is_out_of_memory()) {
            return None;
        }
        let quarters = self.forest.quarters(level, id);
        let future = match level.checked_sub(1) {
            Some(below) => self.by_ninths(below, quarters, power == level as u32 + 3)?,
            None => {
                let leaves = quarters.map(|id| &self.forest.leaves.members[id as usize]);
                self.forest.leaf(leaf::future(leaves, 1 << power, self.circuit))
            }
        };
        self.forest.levels[level].members[id as usize].future = (power + 1) << ID_BITS | future;
        Some(future)
    }

    /// Nine squares of `level` overlap in the four `quarters`. Their middles overlap in four, whose middles are the
    /// answer. In a leap of full length time passes at both stages, and otherwise only at the second.
    #[inline(always)]
    fn by_ninths(&mut self, level: usize, quarters: [u32; 4], is_full: bool) -> Option<u32> {
        let [nw, ne, sw, se] = quarters.map(|id| self.forest.quarters(level, id));
        let (north, south) = ([nw[1], ne[0], nw[3], ne[2]], [sw[1], se[0], sw[3], se[2]]);
        let (west, east) = ([nw[2], nw[3], sw[0], sw[1]], [ne[2], ne[3], se[0], se[1]]);
        let centre = [nw[3], ne[2], sw[1], se[0]];
        let mut ninths = [0; 9];
        if is_full {
            let [north, west, centre, east, south] =
                self.forest.join_all(level, [north, west, centre, east, south]);
            let squares =
                [quarters[0], north, quarters[1], west, centre, east, quarters[2], south, quarters[3]];
            for (ninth, id) in ninths.iter_mut().zip(squares) {
                *ninth = self.future(level, id)?;
            }
        } else {
            ninths =
                [nw, north, ne, west, centre, east, sw, south, se].map(|it| self.forest.middle(level, it));
        }
        let mut four =
            self.forest.join_all(level, [0, 1, 3, 4].map(|at| [0, 1, 3, 4].map(|step| ninths[at + step])));
        for id in &mut four {
            *id = self.future(level, *id)?;
        }
        Some(self.forest.join(level, four))
    }

    pub(super) fn is_out_of_memory(&self) -> bool {
        self.forest.bytes() > self.most_bytes || self.forest.is_nearly_full()
    }
}
