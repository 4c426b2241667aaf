//! Reads a house's neighbourhood from a plane of bytes, eight houses at a time.

use bevy::math::IVec2;

use crate::{
    city::Tally,
    grid::{Neighbourhood, Position, Size},
};

const ONES: u64 = u64::from_le_bytes([1; 8]);

/// A neighbourhood as words of eight houses.
#[derive(Debug)]
pub(crate) struct Stencil {
    radius: u32,
    /// Each word's distance from the neighbourhood's top left corner, and a 1 in each byte that is a neighbour.
    words: Vec<(usize, u64)>,
}

impl Stencil {
    /// For a plane whose rows have this `stride`.
    pub(crate) fn new(stride: usize, neighbourhood: Neighbourhood) -> Self {
        let (radius, mut words) = (neighbourhood.radius() as i32, Vec::new());
        for y in 0..=2 * radius {
            for x in (0..=2 * radius).step_by(8) {
                let is_neighbour =
                    |byte| neighbourhood.contains(IVec2::new(x + byte as i32, y) - radius).into();
                let distance = y as usize * stride + x as usize;
                words.push((distance, u64::from_le_bytes(std::array::from_fn(is_neighbour))));
            }
        }
        Self { radius: radius as u32, words }
    }

    /// The place in reading order of the top left corner, if every word around `house` lies on a board of this `size`.
    #[inline]
    pub(super) fn corner(&self, house: Position, size: Size) -> Option<usize> {
        let (left, top) = (u32::try_from(house.x).ok()?.checked_sub(self.radius)?, house.y as u32);
        let corner = top.checked_sub(self.radius)? as usize;
        let is_inside =
            left + 2 * self.radius < size.width() && top < size.height().saturating_sub(self.radius);
        let corner = is_inside.then(|| corner * size.width() as usize + left as usize)?;
        (corner + self.words.last()?.0 + 8 <= size.area() as usize).then_some(corner)
    }

    /// Counts the neighbours that are not 0, and those that are `own`. The `codes` begin at the top left corner,
    /// and none may be over 127.
    #[inline(always)]
    pub(crate) fn tally(&self, codes: &[u8], own: u8) -> Tally {
        let (mut alike, mut occupied) = (0, 0);
        let is_not_zero = |bytes: u64| bytes.wrapping_add(127 * ONES) >> 7;
        for &(distance, neighbours) in &self.words {
            let word = codes[distance..].first_chunk().map_or(0, |&bytes| u64::from_le_bytes(bytes));
            occupied += is_not_zero(word) & neighbours;
            alike += !is_not_zero(word ^ (u64::from(own) * ONES)) & neighbours;
        }
        Tally::new(sum_of_bytes(alike), sum_of_bytes(occupied))
    }
}

#[inline]
fn sum_of_bytes(word: u64) -> u32 {
    const EVEN_BYTES: u64 = 0x00ff_00ff_00ff_00ff;
    let pairs = (word & EVEN_BYTES) + (word >> 8 & EVEN_BYTES);
    (pairs.wrapping_mul(0x0001_0001_0001_0001) >> 48) as u32
}
