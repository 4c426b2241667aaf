//! A [`RuleTable`] as a lookup in AVX-512's table of 64 bytes, which judges 64 cells at once.
//!
//! The three cells above a cell and the three below are the index. The byte found there has a verdict for each way to
//! fill the cell's own row.

use std::{arch::x86_64::*, array::from_fn};

use bytemuck::cast;

use super::changed::Changed;
use crate::life::families::RuleTable;

#[derive(Clone)]
#[repr(align(64))]
pub(super) struct Permutes {
    verdicts: [u8; 64],
}

impl Permutes {
    pub(super) fn new(table: &RuleTable) -> Self {
        let verdicts = |index: usize| {
            // As in a tile, the lowest bit of a row is its westmost cell.
            let (above, below) = (index as u16 & 7, index as u16 >> 3);
            let lives = |own: u16| table.lives((above | own << 3 | below << 6).reverse_bits() >> 7);
            (0..8).map(|own| u8::from(lives(own)) << own).sum()
        };
        Self { verdicts: from_fn(verdicts) }
    }

    /// Writes over `rows` with what the middle `cells` become. Those are in reading order.
    #[inline]
    #[target_feature(enable = "avx512vbmi")]
    pub(super) fn rewrite(&self, cells: [&[u64; 8]; 9], rows: &mut [u64; 8]) -> Changed {
        let next = self.apply(cells);
        let change = _mm512_xor_si512(cast(std::mem::replace(rows, cast(next))), next);
        let among = |columns: i64| _mm512_test_epi64_mask(change, _mm512_set1_epi64(columns)).into();
        Changed { anywhere: among(-1), in_west_column: among(1), in_east_column: among(i64::MIN) }
    }

    #[inline]
    #[target_feature(enable = "avx512vbmi")]
    fn apply(&self, cells: [&[u64; 8]; 9]) -> __m512i {
        let mut next = _mm512_setzero_si512();
        for column in 0..8 {
            // Brings the three cells around this column of each byte to the bit `to` and the two above it.
            let three = |row: usize, to: i64| {
                let (place, from) = if column < 4 { (3 * row, column) } else { (3 * row + 2, column - 2) };
                _mm512_rolv_epi64(cast(*cells[place]), _mm512_set1_epi64((to - from) & 63))
            };
            let (above, below) = (three(0, 0), three(2, 3));
            let index = _mm512_xor_si512(
                below,
                _mm512_and_si512(_mm512_xor_si512(above, below), _mm512_set1_epi8(7)),
            );
            let verdicts = _mm512_permutexvar_epi8(index, cast(self.verdicts));
            let own_bit =
                _mm512_permutexvar_epi8(three(1, 0), _mm512_set1_epi64(0x8040_2010_0804_0201_u64 as i64));
            let lives = _mm512_test_epi8_mask(verdicts, own_bit);
            next = _mm512_mask_add_epi8(next, lives, next, _mm512_set1_epi8(1 << column));
        }
        next
    }
}
