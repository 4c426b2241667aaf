//! Counts every house's neighbours at once, on planes of bytes, in loops that vectorise.

use multiversion::multiversion;

use super::{
    bits::{WORD, append_set_bits, pack, pitch_of},
    padded::PaddedBoard,
};
use crate::{
    city::{
        CityRule, Houses, Parallelism, Preference, Tally,
        index::houses::{EMPTY, index_of},
    },
    grid::{Neighbourhood, Position},
};

/// Houses of one row that are counted together. The fixed length lets the compiler use whole vectors.
type Lanes = [u8; WORD];

/// One entry for each number of occupied neighbours.
type ByOccupied<T> = [T; Neighbourhood::MOST_CELLS + 1];

/// The least and the most alike neighbours that make a resident content.
type Bounds = ByOccupied<[u8; 2]>;

/// The alike and the occupied neighbours of each lane.
type Counts = [[u8; 2]; WORD];

const NOBODY: Bounds = [[u8::MAX, 0]; _];

/// Every resident's count of neighbours, by house.
#[derive(Default)]
pub(super) struct Tallies {
    /// The length of a row in the planes below.
    pitch: u32,
    /// The rule and the number of neighbours for which `bounds` was worked out.
    bounds_for: Option<(CityRule, u8)>,
    bounds: Option<Bounds>,
    /// A bit for each house whose resident is within the bounds, and so happy under the common preference.
    content: Vec<u64>,
    content_before: Vec<u64>,
    /// Alike and occupied neighbours, if they were asked for.
    counts: Vec<Counts>,
    pub(super) padded: PaddedBoard,
    /// Alike neighbours, summed over the residents with each number of occupied neighbours.
    /// The entry for none counts those residents instead.
    sums: ByOccupied<u64>,
}

impl Tallies {
    /// Tabulates the rule for later counts. If it does not fit a table, this returns false, and nobody is
    /// [content](Self::is_content).
    pub(super) fn follow_rule(&mut self, rule: &CityRule, cells: u8) -> bool {
        if self.bounds_for.replace((*rule, cells)) != Some((*rule, cells)) {
            self.bounds = bounds_of(rule, cells);
        }
        self.bounds.is_some()
    }

    /// Counts the board as it stands, unless its neighbourhood is wide. Without `keep_counts`, [`lookup`](Self::lookup) must not be called.
    pub(super) fn recount(&mut self, houses: &Houses, parallelism: Parallelism, keep_counts: bool) {
        self.pitch = pitch_of(houses.size());
        let words_in_row = self.pitch as usize / WORD;
        let words = words_in_row * houses.size().height() as usize;
        std::mem::swap(&mut self.content, &mut self.content_before);
        self.content.resize(words, 0);
        if keep_counts {
            self.counts.resize(words, [[0; 2]; WORD]);
        }
        self.padded.copy(houses);
        let (stride, bounds) = (self.padded.stride(), self.bounds.unwrap_or(NOBODY));
        let count_rows = match houses.neighbourhood() {
            Neighbourhood::VonNeumann => count_rows::<4>,
            Neighbourhood::Moore | Neighbourhood::Cross => count_rows::<8>,
            Neighbourhood::Diamond => count_rows::<12>,
            _ => count_rows::<24>,
        };
        let rows = (4 * Parallelism::PART).div_ceil(self.pitch as usize);
        let mut counts = self.counts.chunks_mut(rows * words_in_row).take_while(|_| keep_counts);
        let bands = self.content.chunks_mut(rows * words_in_row).enumerate().map(|(band, content)| {
            (&self.padded.codes()[band * rows * stride..], content, counts.next().unwrap_or_default())
        });
        let sums = parallelism.map(bands, |(padded, content, counts)| {
            count_rows((padded, stride), houses, &bounds, content, counts)
        });
        self.sums = std::array::from_fn(|occupied| sums.iter().map(|sums| sums[occupied]).sum());
    }

    /// Appends a bit for each house whose resident is not [content](Self::is_content), in rows of whole words.
    pub(super) fn list_discontent(&self, houses: &Houses, bits: &mut Vec<u64>) {
        list_occupied(houses, bits);
        bits.iter_mut().zip(&self.content).for_each(|(occupied, content)| *occupied &= !content);
    }

    /// The tally at each of `houses`.
    pub(super) fn lookup(&self, houses: &[Position]) -> Vec<Tally> {
        let (counts, pitch) = (self.counts.as_flattened(), self.pitch);
        let found = houses.iter().map(move |&house| counts[index_of(house, pitch) as usize]);
        found.map(|[alike, occupied]| Tally::new(alike.into(), occupied.into())).collect()
    }

    /// Says whether a resident with the common preference is happy in their house.
    #[inline(always)]
    pub(super) fn is_content(&self) -> impl Fn(Position) -> bool {
        let (content, pitch) = (&self.content[..], self.pitch);
        move |house| {
            let index = index_of(house, pitch) as usize;
            content[index / WORD] >> (index % WORD) & 1 == 1
        }
    }

    /// How many houses hold someone who [is content](Self::is_content).
    pub(super) fn content_count(&self) -> u32 {
        self.content.iter().map(|word| word.count_ones()).sum()
    }

    /// The houses whose `content` bit has changed since the last count, unless there are over `most`.
    pub(super) fn changes(&self, most: usize) -> Option<impl Iterator<Item = Position>> {
        let mut changed = Vec::new();
        for ((now, before), first) in self.content.iter().zip(&self.content_before).zip((0..).step_by(WORD)) {
            if now != before {
                append_set_bits(&mut changed, first, now ^ before);
                if changed.len() > most {
                    return None;
                }
            }
        }
        Some(
            changed
                .into_iter()
                .map(|index| Position::new((index % self.pitch) as i32, (index / self.pitch) as i32)),
        )
    }

    pub(super) fn similarity(&self, residents: u32) -> Option<f64> {
        similarity_of(&self.sums, residents)
    }
}

/// The mean share of alike neighbours, over those of the `residents` who have any. `sums` are as in [`Tallies`].
///
/// The sums are whole numbers, so no order of counting can change the result.
pub(super) fn similarity_of(sums: &[u64], residents: u32) -> Option<f64> {
    let with_neighbours = u64::from(residents) - sums[0];
    let shares = sums.iter().enumerate().skip(1).map(|(occupied, &sum)| sum as f64 / occupied as f64);
    (with_neighbours > 0).then(|| shares.sum::<f64>() / with_neighbours as f64)
}

/// The rule as a table: for each number occupied, the least and the most alike that it accepts.
/// `None` if it refuses some number in between.
fn bounds_of(rule: &CityRule, cells: u8) -> Option<Bounds> {
    let mut bounds = NOBODY;
    for (occupied, [least, most]) in (0..=cells).zip(&mut bounds) {
        let accepts =
            |&alike: &u8| rule.check(Preference::COMMON, Tally::new(alike.into(), occupied.into())).is_ok();
        for alike in (0..=occupied).filter(accepts) {
            if *least < alike && *most + 1 < alike {
                return None;
            }
            (*least, *most) = (alike.min(*least), alike);
        }
    }
    Some(bounds)
}

#[multiversion(targets("x86_64+avx2"))]
pub(super) fn list_occupied(houses: &Houses, bits: &mut Vec<u64>) {
    for row in houses.codes.chunks(houses.size().width() as usize) {
        let (words, rest) = row.as_chunks::<WORD>();
        let mut last = [EMPTY; WORD];
        last[..rest.len()].copy_from_slice(rest);
        for codes in words.iter().chain((!rest.is_empty()).then_some(&last)) {
            let mut flags = [0; WORD];
            flags.iter_mut().zip(codes).for_each(|(flag, &code)| *flag = u8::from(code != EMPTY));
            bits.push(pack(&flags));
        }
    }
}

/// Fills in `content`, and `counts` unless it is empty, for as many rows as they hold, and returns their sums.
///
/// Knowing that a neighbourhood has `N` houses lets the compiler keep every count in a register.
#[multiversion(targets("x86_64+avx512bw+avx512vl", "x86_64+avx2"))]
fn count_rows<const N: usize>(
    (padded, stride): (&[u8], usize),
    houses: &Houses,
    bounds: &Bounds,
    content_bits: &mut [u64],
    counts: &mut [Counts],
) -> ByOccupied<u64> {
    let width = houses.size().width() as usize;
    let (height, mut word, mut sums) = (content_bits.len() / width.div_ceil(WORD), 0, [0; _]);
    let centre = houses.neighbourhood().radius() as usize * (stride + 1);
    let mut neighbours = [0; N];
    for (neighbour, offset) in neighbours.iter_mut().zip(houses.neighbourhood().offsets()) {
        *neighbour = centre.wrapping_add_signed(offset.y as isize * stride as isize + offset.x as isize);
    }
    let lanes_up_to = |used| -> Lanes { std::array::from_fn(|lane| mask(lane < used)) };
    let (whole, last_in_row) = (lanes_up_to(WORD), lanes_up_to((width - 1) % WORD + 1));

    // Each lane's sum is one byte, and is added to the totals before it can overflow.
    let mut lane_sums: ByOccupied<Lanes> = [[0; WORD]; _];
    let bounds = *bounds;
    for y in 0..height {
        for x in (0..width).step_by(WORD) {
            let corner = &padded[y * stride + x..];
            let (own, in_row) =
                (&corner[centre..][..WORD], if x + WORD < width { &whole } else { &last_in_row });

            // The lanes are the inner loop throughout. Outside a loop of 24, they would not be vectorised.
            let (mut alike, mut occupied, mut content) = ([0u8; WORD], [0u8; WORD], [0; WORD]);
            for neighbour in neighbours {
                let theirs = &corner[neighbour..][..WORD];
                for lane in 0..WORD {
                    alike[lane] = alike[lane].wrapping_add(u8::from(theirs[lane] == own[lane]));
                    occupied[lane] = occupied[lane].wrapping_add(u8::from(theirs[lane] != EMPTY));
                }
            }
            // A lane with no resident gets a count that matches nothing below.
            for lane in 0..WORD {
                occupied[lane] |= mask(own[lane] == EMPTY) | !in_row[lane];
            }
            for count in 0..N + 1 {
                let [least, most] = bounds[count];
                for lane in 0..WORD {
                    let (has_count, same) = (mask(occupied[lane] == count as u8), alike[lane]);
                    content[lane] |= has_count & u8::from((same >= least) & (same <= most));
                    let addend = if count == 0 { 1 } else { same };
                    lane_sums[count][lane] = lane_sums[count][lane].wrapping_add(addend & has_count);
                }
            }

            content_bits[word] = pack(&content);
            if let Some(counts) = counts.get_mut(word) {
                for lane in 0..WORD {
                    counts[lane] = [alike[lane], occupied[lane]];
                }
            }
            word += 1;
            if word.is_multiple_of(usize::from(u8::MAX) / N) {
                carry(&mut lane_sums[..=N], &mut sums);
            }
        }
    }
    carry(&mut lane_sums[..=N], &mut sums);
    sums
}

#[inline(always)]
fn carry(lane_sums: &mut [Lanes], sums: &mut [u64]) {
    for (lanes, sum) in lane_sums.iter_mut().zip(sums) {
        *sum += u64::from(lanes.iter().fold(0u32, |sum, &lane| sum.wrapping_add(lane.into())));
        lanes.fill(0);
    }
}

#[inline(always)]
fn mask(is_set: bool) -> u8 {
    u8::from(is_set).wrapping_neg()
}
