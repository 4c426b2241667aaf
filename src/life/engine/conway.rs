//! A faster kernel for Conway's own rule, the one most often run. It reads the tiles in place.

use multiversion::multiversion;

use super::{
    circuit::{Word, add_digits},
    halo::{across, borders},
    plane::{Summary, summarise},
};
use crate::life::tile::{SIDE, Tile, TileKey};

/// Where a tile's first row lies among the sums, so that its rows fill whole vectors.
const TOP: usize = 8;

/// Room to work in, which need not be cleared between tiles.
#[repr(C, align(64))]
pub(super) struct Scratch {
    /// The units and the twos of the sum of each cell and those beside it, with one more row above and below.
    threes: [[u64; TOP + SIDE + TOP]; 2],
    /// The same without the cell itself. Keeping them is quicker than subtracting it.
    beside: [[u64; SIDE]; 2],
}

impl Scratch {
    pub(super) const EMPTY: Self = Self { threes: [[0; _]; 2], beside: [[0; _]; 2] };
}

/// Conway's rule. Each sum is its units and its twos: of the three cells `above`, the two `beside`, and the three `below`.
#[inline(always)]
pub(in crate::life) fn lives<W: Word>(is_alive: W, above: (W, W), beside: (W, W), below: (W, W)) -> W {
    let (is_odd, carry) = add_digits(above.0, below.0, beside.0);
    // One of four is set if their number is odd, and only one of their two pairs has any.
    let has_one_two = (above.1 ^ below.1 ^ carry ^ beside.1) & ((above.1 | below.1) ^ (carry | beside.1));
    has_one_two & (is_odd | is_alive)
}

/// Writes over `next` with what the middle of the 3×3 tiles `around` becomes.
pub(super) fn step_tile(
    around: &[&Tile; 9],
    key: TileKey,
    scratch: &mut Scratch,
    next: &mut Tile,
    summary: &mut Summary,
) {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx512vbmi2") && is_x86_feature_detected!("avx512vpopcntdq") {
        #[expect(unsafe_code)]
        // SAFETY: the processor has just been seen to have the features.
        return unsafe { step_wide(around, key, next, summary) };
    }
    step_narrow(around, key, scratch, next, summary);
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx512vbmi2,avx512vpopcntdq")]
fn step_wide(around: &[&Tile; 9], key: TileKey, next: &mut Tile, summary: &mut Summary) {
    let (top, bottom) = (next.0[0], next.0[SIDE - 1]);
    let changed = super::conway_avx512::rewrite(around, next);
    *summary = summary_after([top, changed, bottom], key, next);
}

#[multiversion(targets("x86_64+avx2+bmi2+popcnt"))]
fn step_narrow(
    around: &[&Tile; 9],
    key: TileKey,
    scratch: &mut Scratch,
    next: &mut Tile,
    summary: &mut Summary,
) {
    step(around, key, scratch, next, summary);
}

#[inline(always)]
#[expect(clippy::needless_range_loop, reason = "counted loops over fixed arrays are what vectorises")]
fn step(
    around: &[&Tile; 9],
    key: TileKey,
    Scratch { threes: [units, twos], beside }: &mut Scratch,
    next: &mut Tile,
    summary: &mut Summary,
) {
    let three = |band: usize, row: usize| {
        let [west, middle, east] = across(around, band, row);
        add_digits(west, east, middle)
    };
    (units[TOP - 1], twos[TOP - 1]) = three(0, SIDE - 1);
    (units[TOP + SIDE], twos[TOP + SIDE]) = three(2, 0);
    for row in 0..SIDE {
        let [west, _, east] = across(around, 1, row);
        (units[TOP + row], twos[TOP + row]) = three(1, row);
        (beside[0][row], beside[1][row]) = add_digits(west, east, 0);
    }
    let (top, bottom, mut changed) = (next.0[0], next.0[SIDE - 1], 0);
    for row in 0..SIDE {
        let [above, below] = [TOP + row - 1, TOP + row + 1];
        let (above, below) = ((units[above], twos[above]), (units[below], twos[below]));
        let cells = lives(around[4].0[row], above, (beside[0][row], beside[1][row]), below);
        changed |= next.0[row] ^ cells;
        next.0[row] = cells;
    }
    *summary = summary_after([top, changed, bottom], key, next);
}

/// For a `tile` whose `top` and `bottom` rows were those, and some of whose columns have `changed`.
#[inline(always)]
fn summary_after([top, changed, bottom]: [u64; 3], key: TileKey, tile: &Tile) -> Summary {
    Summary {
        changes: borders::<1>([top ^ tile.0[0], changed, bottom ^ tile.0[SIDE - 1]]),
        ..summarise(key, tile)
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
                let (mut next, mut scratch, mut found) = (Tile::EMPTY, Scratch::EMPTY, Summary::default());
                version(&tiles.each_ref(), key, &mut scratch, &mut next, &mut found);
                assert_eq!(
                    (next, found.hash, found.population),
                    (expected, summary.hash, summary.population)
                );
            }
        }
    }
}
