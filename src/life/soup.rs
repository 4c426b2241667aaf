//! Random starts.

use rand::Rng;

use super::{
    Pattern,
    tile::{Tile, TileKey},
};
use crate::grid::{CellRect, Position, Random, Size};

/// Exactly `population` live cells on a board of `size`, every such choice as likely.
///
/// Tossing a coin for each cell, 64 at a time, gets nearly there, and cells picked one by one make
/// up the number. Neither favours any cell, so nor does the result.
pub(super) fn soup(size: Size, population: u64, random: &mut Random) -> Pattern {
    let board = CellRect::from(size);
    // Picking a cell that is not yet chosen is quick only while most are not.
    let is_inverted = population > size.area() / 2;
    let wanted = if is_inverted { size.area() - population } else { population };
    let odds = (u128::from(wanted.saturating_sub(6 * wanted.isqrt())) << ODDS_BITS) / u128::from(size.area());

    let mut chosen = loop {
        let tossed = Pattern::from_tiles(
            TileKey::covering(&board).map(|key| (key, part(key, &board, || toss(odds as u32, random)))),
        );
        if tossed.population() <= wanted {
            break tossed;
        }
    };
    let mut missing = wanted - chosen.population();
    while missing > 0 {
        let cell = Position::new(random.below(size.width()) as i32, random.below(size.height()) as i32);
        missing -= u64::from(!chosen.contains(cell));
        chosen.set(cell, true);
    }
    if !is_inverted {
        return chosen;
    }
    Pattern::from_tiles(TileKey::covering(&board).map(|key| (key, part(key, &board, || u64::MAX))))
        .difference(&chosen)
}

const ODDS_BITS: u32 = 12;

/// A tile with `word` in each of its rows, as far as it lies on the `board`.
fn part(key: TileKey, board: &CellRect, mut word: impl FnMut() -> u64) -> Tile {
    let ((rows, columns), mut tile) = (key.part_in(board), Tile::EMPTY);
    tile.0[rows].fill_with(|| word() & columns);
    tile
}

/// A word in which each bit is set with a chance of `odds` in 2^[`ODDS_BITS`].
fn toss(odds: u32, random: &mut Random) -> u64 {
    // Each round halves the chance so far, and adds a half where `odds` has a one.
    (odds.trailing_zeros()..ODDS_BITS).fold(0, |word, bit| {
        if odds >> bit & 1 == 1 { word | random.next_u64() } else { word & random.next_u64() }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_count_is_exact_and_no_cell_is_favoured() {
        let size = Size::new(70, 6).unwrap();
        for population in [0, 1, 147, 210, 400, 420] {
            let mut lives = [0u32; 420];
            for key in 0..2000 {
                let pattern = soup(size, population, &mut Random::keyed("test", &[key]));
                assert_eq!(pattern.population(), population);
                assert!(CellRect::from(size).covers(&pattern.bounds()));
                pattern.cells().for_each(|cell| lives[(cell.y * 70 + cell.x) as usize] += 1);
            }
            let chance = population as f64 / 420.0;
            let (mean, deviation) = (2000.0 * chance, (2000.0 * chance * (1.0 - chance)).sqrt());
            assert!(
                lives.iter().all(|&lives| (f64::from(lives) - mean).abs() <= 5.0 * deviation),
                "{population}"
            );
        }
    }
}
