//! Helpers for bit sets of houses or residents, which let a loop skip 64 of them at once.

use crate::grid::Size;

pub(crate) const WORD: usize = 64;

/// The length of a row in a plane of bits: the city's width, rounded up to whole words.
pub(crate) fn pitch_of(size: Size) -> u32 {
    size.width().next_multiple_of(WORD as u32)
}

/// Bit `n` is set where `flags[n]` is 1. Every flag must be 0 or 1.
#[inline(always)]
pub(crate) fn pack(flags: &[u8; WORD]) -> u64 {
    // The multiplication moves the low bit of each of eight bytes into the top byte.
    let byte = |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    flags.as_chunks().0.iter().rev().fold(0, |word, eight| word << 8 | byte(eight))
}

/// Appends `first` plus the place of each set bit, lowest first.
#[inline(always)]
pub(crate) fn append_set_bits(places: &mut Vec<u32>, first: u32, mut word: u64) {
    places.extend((0..word.count_ones()).map(|_| {
        let lowest = word.trailing_zeros();
        word &= word.wrapping_sub(1);
        first + lowest
    }));
}
