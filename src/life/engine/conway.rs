//! A faster kernel for Conway's own rule, the one most often run. It reads the tiles in place.

use multiversion::multiversion;

use super::{
    circuit::add_digits,
    halo::borders,
    plane::{Summary, summarise},
};
use crate::life::tile::{SIDE, Tile, TileKey};

/// Where a tile's first row lies among the sums, so that its rows fill whole vectors.
const TOP: usize = 8;

/// Room to work in, which need not be cleared between tiles.
#[repr(C, align(64))]
pub(super) struct Scratch {
    /// For each row, and one above and below, the low digit of the sum of each cell and those beside it.
    units: [u64; TOP + SIDE + TOP],
    twos: [u64; TOP + SIDE + TOP],
}

impl Scratch {
    pub(super) const EMPTY: Self = Self { units: [0; _], twos: [0; _] };
}

/// Writes over `next` with what the middle of the 3×3 tiles `around` becomes.
pub(super) fn step_tile(
    around: &[&Tile; 9],
    key: TileKey,
    scratch: &mut Scratch,
    next: &mut Tile,
) -> Summary {
    // multiversion skips early AVX-512 processors, whose clocks it slows. This kernel gains even on those.
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx512bw") {
        #[expect(unsafe_code)]
        // SAFETY: the processor has just been seen to have the feature.
        return unsafe { step_wide(around, key, scratch, next) };
    }
    step_narrow(around, key, scratch, next)
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx512bw")]
fn step_wide(around: &[&Tile; 9], key: TileKey, scratch: &mut Scratch, next: &mut Tile) -> Summary {
    step(around, key, scratch, next)
}

#[multiversion(targets("x86_64+avx2+bmi2+popcnt"))]
fn step_narrow(around: &[&Tile; 9], key: TileKey, scratch: &mut Scratch, next: &mut Tile) -> Summary {
    step(around, key, scratch, next)
}

#[inline(always)]
fn step(
    around: &[&Tile; 9],
    key: TileKey,
    Scratch { units, twos }: &mut Scratch,
    next: &mut Tile,
) -> Summary {
    let sum = |band: usize, row: usize| {
        let (west, middle, east) = (around[band].0[row], around[band + 1].0[row], around[band + 2].0[row]);
        add_digits(middle << 1 | west >> 63, middle, middle >> 1 | east << 63)
    };
    (units[TOP - 1], twos[TOP - 1]) = sum(0, SIDE - 1);
    (units[TOP + SIDE], twos[TOP + SIDE]) = sum(6, 0);
    for row in 0..SIDE {
        (units[TOP + row], twos[TOP + row]) = sum(3, row);
    }
    let (top, bottom, mut changed) = (next.0[0], next.0[SIDE - 1], 0);
    for row in 0..SIDE {
        let (is_odd, carry) = add_digits(units[TOP + row - 1], units[TOP + row], units[TOP + row + 1]);
        let (two, four) = add_digits(twos[TOP + row - 1], twos[TOP + row], twos[TOP + row + 1]);
        // Counting the cell itself, a total of 3 makes it alive, and a total of 4 leaves it as it is.
        let has_two = two ^ carry;
        let (is_three, is_four) = (is_odd & has_two & !four, !(is_odd | has_two) & (two ^ four));
        let cells = is_three | is_four & around[4].0[row];
        changed |= next.0[row] ^ cells;
        next.0[row] = cells;
    }
    Summary {
        changes: borders::<1>([top ^ next.0[0], changed, bottom ^ next.0[SIDE - 1]]),
        ..summarise(key, next)
    }
}

#[cfg(test)]
mod tests {
    use rand::Rng;

    use super::{
        super::{halo::Surroundings, kernel::Kernel, plane},
        *,
    };
    use crate::{
        grid::Random,
        life::{LifeRule, Space},
    };

    #[test]
    fn every_width_of_vector_agrees_with_the_kernel_for_any_rule() {
        let (mut random, key) = (Random::keyed("test", &[]), TileKey::default());
        for _ in 0..50 {
            let tiles = [(); 9].map(|()| Tile([(); SIDE].map(|()| random.next_u64() & random.next_u64())));
            let (mut surroundings, mut expected) = (Surroundings::EMPTY, Tile::EMPTY);
            surroundings.gather(tiles.each_ref());
            let summary = plane::step_tile(
                &Kernel::new(LifeRule::CONWAY),
                &surroundings,
                key,
                &Space::Open.extent(),
                &mut expected,
            );
            for version in [step_tile, step_narrow, step] {
                let (mut next, mut scratch) = (Tile::EMPTY, Scratch::EMPTY);
                let found = version(&tiles.each_ref(), key, &mut scratch, &mut next);
                assert_eq!(
                    (next, found.hash, found.population),
                    (expected, summary.hash, summary.population)
                );
            }
        }
    }
}
