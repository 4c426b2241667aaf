//! The set of empty houses that suit one kind of mover.

use crate::{
    city::{Houses, Metric, fast::bits::WORD},
    grid::{Position, Random, Size},
};

/// A set of houses, a bit each, that can say quickly which is nearest and pick one at random.
pub(super) struct Shortlist {
    words_in_row: usize,
    words: Vec<u64>,
    in_row: Vec<u32>,
    /// The count for each band of [`BAND`] rows.
    in_band: Vec<u32>,
    /// The count for each word of each band.
    in_block: Vec<u32>,
    count: u32,
}

const BAND: usize = 32;

/// The houses that tie for nearest, among those offered so far.
pub(super) struct Nearest {
    pub(super) distance: u32,
    pub(super) tied: Vec<Position>,
}

impl Default for Nearest {
    fn default() -> Self {
        Self { distance: u32::MAX, tied: Vec::new() }
    }
}

impl Nearest {
    #[inline]
    pub(super) fn offer(&mut self, house: Position, distance: u32) {
        if distance < self.distance {
            self.distance = distance;
            self.tied.clear();
        }
        self.tied.extend((distance == self.distance).then_some(house));
    }
}

impl Shortlist {
    pub(super) fn new(size: Size) -> Self {
        let (words_in_row, rows) = ((size.width() as usize).div_ceil(WORD), size.height() as usize);
        Self {
            words_in_row,
            words: vec![0; words_in_row * rows],
            in_row: vec![0; rows],
            in_band: vec![0; rows.div_ceil(BAND)],
            in_block: vec![0; rows.div_ceil(BAND) * words_in_row],
            count: 0,
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.count == 0
    }

    pub(super) fn clear(&mut self) {
        if std::mem::take(&mut self.count) > 0 {
            self.words.fill(0);
            self.in_row.fill(0);
            self.in_band.fill(0);
            self.in_block.fill(0);
        }
    }

    #[inline]
    pub(super) fn set(&mut self, house: Position, is_listed: bool) {
        let (x, y) = (house.x as usize, house.y as usize);
        if !is_listed && self.in_row[y] == 0 {
            return;
        }
        let (word, bit) = (&mut self.words[y * self.words_in_row + x / WORD], 1 << (x % WORD));
        if (*word & bit != 0) != is_listed {
            *word ^= bit;
            let in_block = &mut self.in_block[y / BAND * self.words_in_row + x / WORD];
            for count in [in_block, &mut self.count, &mut self.in_row[y], &mut self.in_band[y / BAND]] {
                *count = if is_listed { *count + 1 } else { *count - 1 };
            }
        }
    }

    pub(super) fn any(&self, random: &mut Random) -> Option<Position> {
        if self.count == 0 {
            return None;
        }
        let mut to_skip = random.below(self.count);
        let first_row = BAND * find(self.in_band.iter().copied(), &mut to_skip)?;
        let y = first_row + find(self.in_row[first_row..].iter().copied(), &mut to_skip)?;
        let word = find(self.row(y).iter().map(|word| word.count_ones()), &mut to_skip)?;
        let bit = set_bits(self.row(y)[word]).nth(to_skip as usize)?;
        Some(Position::new((word * WORD + bit) as i32, y as i32))
    }

    /// All those that tie for nearest to `home`.
    pub(super) fn nearest(&self, home: Position, houses: &Houses, metric: Metric) -> Vec<Position> {
        let mut nearest = Nearest::default();
        if self.count == 0 {
            return nearest.tied;
        }
        let (width, height) = (houses.size().width(), houses.size().height());
        let mut blocks = Vec::new();
        let mut bound = u32::MAX;
        for band in (0..self.in_band.len()).filter(|&band| self.in_band[band] > 0) {
            let down = gap_to(houses, home.y, band * BAND, BAND, height);
            let counts = self.in_block[band * self.words_in_row..].iter().take(if down > bound {
                0
            } else {
                self.words_in_row
            });
            for (word, _) in counts.enumerate().filter(|&(_, &count)| count > 0) {
                let gap = metric.of(gap_to(houses, home.x, word * WORD, WORD, width), down);
                // Whatever a block holds is within the block's own span of its nearest corner.
                bound = bound.min(gap + metric.of(WORD as u32, BAND as u32));
                blocks.extend((gap <= bound).then_some((gap, band, word)));
            }
        }
        blocks.retain(|&(gap, ..)| gap <= bound);
        blocks.sort_unstable();
        for (gap, band, word) in blocks {
            if gap > nearest.distance {
                break;
            }
            for y in (band * BAND..self.in_row.len()).take(BAND) {
                let (bits, down) = (self.row(y)[word], houses.gap(home.y, y as i32, height));
                for x in set_bits(if down > nearest.distance { 0 } else { bits })
                    .map(|bit| (word * WORD + bit) as i32)
                {
                    nearest.offer(Position::new(x, y as i32), metric.of(houses.gap(home.x, x, width), down));
                }
            }
        }
        nearest.tied
    }

    fn row(&self, y: usize) -> &[u64] {
        &self.words[y * self.words_in_row..][..self.words_in_row]
    }
}

/// The least distance from `at` to a span of columns or rows, on a side of this `length`.
#[inline]
fn gap_to(houses: &Houses, at: i32, first: usize, span: usize, length: u32) -> u32 {
    let (first, last) = (first as i32, (first + span).min(length as usize) as i32 - 1);
    if (first..=last).contains(&at) {
        0
    } else {
        houses.gap(at, first, length).min(houses.gap(at, last, length))
    }
}

/// The index of the group reached by skipping `to_skip` members. Leaves `to_skip` as the offset within it.
fn find(mut counts: impl Iterator<Item = u32>, to_skip: &mut u32) -> Option<usize> {
    counts.position(|count| to_skip.checked_sub(count).map(|rest| *to_skip = rest).is_none())
}

fn set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        lowest
    })
}
