//! A [`RuleTable`] as lookups in AVX2's tables of 16 bytes, which judge 32 cells at once at one cost for any rule.
//!
//! The cells above and below a pair of cells are an index of four bits. Each of the pair has two more corners, which
//! choose among four tables. The byte found there has a verdict for each way to fill the cell's own row.

use std::{arch::x86_64::*, array::from_fn};

use bytemuck::cast;

use super::changed::Changed;
use crate::life::families::RuleTable;

/// The same 16 bytes twice, since each half of a vector looks in its own.
type Table = [u8; 32];

#[derive(Clone)]
#[repr(align(32))]
pub(super) struct Shuffles {
    /// For the west and the east cell of a pair, and each way to fill its outer corners.
    verdicts: [[Table; 4]; 2],
}

/// For the west and the east cell of a pair, from the four cells of their row, the bit of the verdict.
const OWN_ROW: [Table; 2] = {
    let (mut bits, mut index) = ([[0; 32]; 2], 0);
    while index < 32 {
        (bits[0][index], bits[1][index]) = (1 << (index & 7), 1 << (index >> 1 & 7));
        index += 1;
    }
    bits
};

impl Shuffles {
    pub(super) fn new(table: &RuleTable) -> Self {
        let verdicts = |side: usize, corners: usize, index: usize| {
            // As in a tile, the lowest bit of a row is its westmost cell.
            let row = |pair: usize, corner: usize| [pair << 1 | corner, corner << 2 | pair][side];
            let (above, below) = (row(index & 3, corners & 1), row(index >> 2 & 3, corners >> 1));
            let lives =
                |own: usize| table.lives(((above | own << 3 | below << 6) as u16).reverse_bits() >> 7);
            (0..8).map(|own| u8::from(lives(own)) << own).sum()
        };
        Self { verdicts: from_fn(|side| from_fn(|corners| from_fn(|index| verdicts(side, corners, index)))) }
    }

    /// Writes over `rows` with what the middle `cells` become. Those are in reading order.
    #[inline]
    #[target_feature(enable = "avx2")]
    pub(super) fn rewrite(&self, cells: [&[u64; 4]; 9], rows: &mut [u64; 4]) -> Changed {
        let next = self.apply(cells);
        let change = _mm256_xor_si256(cast(std::mem::replace(rows, cast(next))), next);
        let highest_bits = |rows| _mm256_movemask_pd(_mm256_castsi256_pd(rows)) as u64;
        Changed {
            anywhere: highest_bits(_mm256_cmpeq_epi64(change, _mm256_setzero_si256())) ^ 0b1111,
            in_west_column: highest_bits(_mm256_slli_epi64::<63>(change)),
            in_east_column: highest_bits(change),
        }
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn apply(&self, cells: [&[u64; 4]; 9]) -> __m256i {
        let at = |place: usize| cast(*cells[place]);
        let (outer, own) = (indices(at(1), at(7)), indices(at(3), at(5)));
        let corners = [[at(0), at(6)], [at(2), at(8)]];
        // Adds the verdicts on one column of every byte to those on the columns before it.
        let judge = |dead, pair: usize, side: usize| {
            let look_up =
                |corners: usize| _mm256_shuffle_epi8(cast(self.verdicts[side][corners]), outer[pair]);
            // A blend goes by the highest bit of each byte.
            let to_top = _mm_cvtsi32_si128(7 - (2 * pair + side) as i32);
            let corner = |row: usize| _mm256_sll_epi64(corners[side][row], to_top);
            let verdicts = _mm256_blendv_epi8(
                _mm256_blendv_epi8(look_up(0), look_up(1), corner(0)),
                _mm256_blendv_epi8(look_up(2), look_up(3), corner(0)),
                corner(1),
            );
            let verdict = _mm256_and_si256(verdicts, _mm256_shuffle_epi8(cast(OWN_ROW[side]), own[pair]));
            // The mean with all ones or all zeros shifts a bit in from the top.
            _mm256_avg_epu8(dead, _mm256_cmpeq_epi8(verdict, _mm256_setzero_si256()))
        };
        let mut dead = _mm256_setzero_si256();
        for pair in 0..4 {
            dead = judge(judge(dead, pair, 0), pair, 1);
        }
        _mm256_xor_si256(dead, _mm256_set1_epi8(-1))
    }
}

/// For each pair of bits in a byte, an index with that pair of `low` under that pair of `high`.
#[inline]
#[target_feature(enable = "avx2")]
fn indices(low: __m256i, high: __m256i) -> [__m256i; 4] {
    // Swapping the odd pairs of one with the even pairs of the other leaves an index in each half of a byte.
    let swap = _mm256_and_si256(_mm256_xor_si256(_mm256_srli_epi64::<2>(low), high), _mm256_set1_epi8(0x33));
    let (even, odd) = (_mm256_xor_si256(low, _mm256_slli_epi64::<2>(swap)), _mm256_xor_si256(high, swap));
    let lower = |halves| _mm256_and_si256(halves, _mm256_set1_epi8(0x0f));
    [lower(even), lower(odd), lower(_mm256_srli_epi64::<4>(even)), lower(_mm256_srli_epi64::<4>(odd))]
}
