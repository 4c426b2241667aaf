//! How large a world of Life or Survival may be. The public constants document these.

pub(super) const MOST_TILES: usize = 500_000;
pub(super) const MOST_SURVIVAL_CELLS: u64 = 100_000_000;
pub(super) const LONGEST_SURVIVAL_SIDE: u64 = 1_000_000;
