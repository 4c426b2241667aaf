//! Conway's kernel for AVX-512, which keeps its sums in registers. The compiler does not find this form by itself.

use std::arch::x86_64::*;

use bytemuck::cast;

use crate::life::tile::{SIDE, Tile};

/// Eight rows of a tile.
type Rows = __m512i;

/// The units and the twos of a sum.
type Sum = (Rows, Rows);

// One instruction does any logic on three inputs. Doing the same logic on these gives the code for it.
const A: i32 = 0b1111_0000;
const B: i32 = 0b1100_1100;
const C: i32 = 0b1010_1010;

/// Writes over `next` with what the middle of the 3×3 tiles `around` becomes. Returns the columns that changed.
#[inline]
#[target_feature(enable = "avx512vbmi2")]
pub(super) fn rewrite(around: &[&Tile; 9], next: &mut Tile) -> u64 {
    const LAST: usize = SIDE / 8 - 1;
    let rows = |tile: usize, part: usize| -> Rows { cast(around[tile].0.as_chunks::<8>().0[part]) };
    let threes = |band: usize, part: usize| {
        let (west, own, east) = (rows(3 * band, part), rows(3 * band + 1, part), rows(3 * band + 2, part));
        add(_mm512_shldi_epi64::<1>(own, west), own, _mm512_shrdi_epi64::<1>(own, east))
    };
    let down = |before, own, after| {
        add(_mm512_alignr_epi64::<7>(own, before), own, _mm512_alignr_epi64::<1>(after, own))
    };
    let (mut before, mut own, mut changed) = (threes(0, LAST), threes(1, 0), _mm512_setzero_si512());
    for (part, next) in next.0.as_chunks_mut::<8>().0.iter_mut().enumerate() {
        let after = if part == LAST { threes(2, 0) } else { threes(1, part + 1) };
        let cells = lives(rows(4, part), down(before.0, own.0, after.0), down(before.1, own.1, after.1));
        let old = cast(std::mem::replace(next, cast(cells)));
        changed = _mm512_ternarylogic_epi64::<{ A | (B ^ C) }>(changed, old, cells);
        (before, own) = (own, after);
    }
    _mm512_reduce_or_epi64(changed) as u64
}

/// A cell lives if its 3×3 square holds three, or four with the cell itself.
#[inline]
#[target_feature(enable = "avx512f")]
fn lives(is_alive: Rows, (is_odd, two): Sum, (other_two, four): Sum) -> Rows {
    let is_2_or_3 = _mm512_ternarylogic_epi64::<{ (A ^ B) & !C }>(two, other_two, four);
    let is_4_or_5 = _mm512_ternarylogic_epi64::<{ !(A ^ B) & (A ^ C) }>(two, other_two, four);
    _mm512_ternarylogic_epi64::<{ A & B | !A & C }>(is_odd, is_2_or_3, _mm512_and_si512(is_4_or_5, is_alive))
}

#[inline]
#[target_feature(enable = "avx512f")]
fn add(a: Rows, b: Rows, c: Rows) -> Sum {
    (
        _mm512_ternarylogic_epi64::<{ A ^ B ^ C }>(a, b, c),
        _mm512_ternarylogic_epi64::<{ A & B | C & (A ^ B) }>(a, b, c),
    )
}
