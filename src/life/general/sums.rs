//! Larger than Life by running sums.
//!
//! A cell's count is that of the cell above, plus the bottom edge of its neighbourhood, less the old top edge. Each
//! level stretch of an edge is a difference of two sums along a row. So a square costs the same at any radius, and a
//! diamond or a circle costs in proportion to it.

use multiversion::multiversion;

use crate::{
    grid::CellRect,
    life::{
        LifeError, Pattern,
        families::RangedRule,
        tile::{Tile, TileKey},
    },
};

/// What `seen` becomes on the `board`: near its cells, or on all of it.
pub(super) fn step(
    rule: &RangedRule,
    seen: &Pattern,
    board: &CellRect,
    is_everywhere: bool,
) -> Result<Pattern, LifeError> {
    let reach = i64::from(rule.radius);
    let areas = match is_everywhere {
        true => vec![board.clone()],
        false => apart(seen.tiles().map(|(key, tile)| tile.bounds(key).grown(reach)).collect()),
    };
    let areas: Vec<_> =
        areas.iter().map(|area| area.intersect(board)).filter(|area| area.area() > 0).collect();
    if areas.iter().map(TileKey::count_covering).sum::<u64>() > Pattern::MOST_TILES as u64 {
        return Err(LifeError::Outgrown);
    }
    let stepped = areas.iter().map(|area| Pattern::from_tiles(step_area(rule, seen, area).into_iter()));
    Ok(stepped.reduce(|all, part| all.union(&part)).unwrap_or_default())
}

/// Rectangles that cover `areas` and little empty space. They overlap only where no straight cut would part them.
fn apart(areas: Vec<CellRect>) -> Vec<CellRect> {
    let (mut waiting, mut done) = (vec![areas], Vec::new());
    while let Some(mut areas) = waiting.pop() {
        let cuts = (0..2).find_map(|axis| {
            areas.sort_unstable_by_key(|area| area.top_left()[axis]);
            let mut end = i64::MIN;
            let mut is_clear = |area: &CellRect| {
                let (start, before) = (area.top_left()[axis], end);
                end = end.max(start + area.extent()[axis]);
                start >= before
            };
            Some(Vec::from_iter((0..areas.len()).filter(|&at| is_clear(&areas[at]))))
                .filter(|cuts| cuts.len() > 1)
        });
        let whole = areas.iter().fold(CellRect::default(), |all, area| all.union(area));
        let tiles = areas.iter().map(TileKey::count_covering).sum::<u64>();
        match cuts {
            Some(cuts) => waiting.extend(cuts.into_iter().rev().map(|cut| areas.split_off(cut))),
            None if TileKey::count_covering(&whole) > 4 * tiles => {
                let half = areas.split_off(areas.len() / 2);
                waiting.extend([areas, half]);
            }
            None => done.push(whole),
        }
    }
    done
}

/// For each byte of cells, how many are alive before each of them.
static BEFORE: [[u32; 8]; 256] = {
    let (mut table, mut place) = ([[0; 8]; 256], 0);
    while place < 2048 {
        table[place / 8][place % 8] = ((place / 8) & ((1 << (place % 8)) - 1)).count_ones();
        place += 1;
    }
    table
};

/// The first column and the last of each stretch over which the neighbourhood has one half height, and that height.
fn stretches(rule: &RangedRule) -> Vec<(i64, i64, i64)> {
    let columns: Vec<_> = rule.across().map(|across| (across, rule.half_height(across))).collect();
    let level = columns.chunk_by(|one, next| one.1 == next.1);
    level.map(|run| (run[0].0.into(), run[run.len() - 1].0.into(), run[0].1.into())).collect()
}

#[multiversion(targets("x86_64+avx2+bmi2+popcnt"))]
fn step_area(rule: &RangedRule, seen: &Pattern, area: &CellRect) -> Vec<(TileKey, Tile)> {
    let (radius, stretches) = (i64::from(rule.radius), stretches(rule));
    // Rows are worked in whole words: `words` of them, with `spare` more on each side to be seen.
    let (first, spare) = (area.columns.start >> 6, (radius >> 6) as usize + 1);
    let words = (((area.columns.end + 63) >> 6) - first) as usize;
    let (width, kept) = (64 * (words + 2 * spare), 2 * radius + 2);
    let slot = |y: i64| y.rem_euclid(kept) as usize;
    // The last rows to have been read: their cells, and how many are alive left of each.
    let (mut cells, mut sums) = (vec![0u64; kept as usize * words], vec![0u32; kept as usize * width]);
    let (mut counts, mut band, mut tiles) = (vec![0u32; 64 * words], Vec::new(), Vec::new());

    let range = |[least, most]: [u32; 2], itself: u32| (least + itself, most - least);
    let (birth, survival) = (range(rule.birth, 0), range(rule.survival, u32::from(!rule.counts_itself)));
    for lowest in area.rows.start - radius..area.rows.end + radius {
        let key = |word: i64, y: i64| TileKey { x: (first + word) as i32, y: (y >> 6) as i32 };
        if band.is_empty() || lowest & 63 == 0 {
            band =
                (-(spare as i64)..(words + spare) as i64).map(|word| seen.tile(key(word, lowest))).collect();
        }
        let (row, mut before) = (sums[slot(lowest) * width..][..width].as_chunks_mut::<64>().0, 0);
        for (word, (tile, sums)) in band.iter().zip(row).enumerate() {
            let bits = tile.map_or(0, |tile| tile.0[(lowest & 63) as usize]);
            for (byte, sums) in bits.to_le_bytes().into_iter().zip(sums.as_chunks_mut::<8>().0) {
                sums.iter_mut().zip(&BEFORE[usize::from(byte)]).for_each(|(sum, own)| *sum = before + own);
                before += byte.count_ones();
            }
            if (spare..spare + words).contains(&word) {
                cells[slot(lowest) * words + word - spare] = bits;
            }
        }

        let y = lowest - radius;
        for &(left, right, height) in &stretches {
            let from = |y: i64, column: i64| {
                &sums[slot(y) * width + (64 * spare as i64 + column) as usize..][..64 * words]
            };
            let (gained, lost) =
                (from(y + height, right + 1).iter().zip(from(y + height, left)), y - height - 1);
            let lost = from(lost, right + 1).iter().zip(from(lost, left));
            for ((count, (end, start)), (old_end, old_start)) in counts.iter_mut().zip(gained).zip(lost) {
                *count = count
                    .wrapping_add(end.wrapping_sub(*start))
                    .wrapping_sub(old_end.wrapping_sub(*old_start));
            }
        }
        if y < area.rows.start {
            continue;
        }

        if y == area.rows.start || y & 63 == 0 {
            tiles.extend((0..words).map(|word| (key(word as i64, y), Tile::EMPTY)));
        }
        let last = tiles.len() - words;
        for (word, ((key, tile), counts)) in
            tiles[last..].iter_mut().zip(counts.as_chunks::<64>().0).enumerate()
        {
            let alive = cells[slot(y) * words + word];
            let next = within(counts, birth) & !alive | within(counts, survival) & alive;
            let before =
                |column: i64| u64::MAX.unbounded_shl((column - 64 * i64::from(key.x)).clamp(0, 64) as u32);
            tile.0[(y & 63) as usize] = next & before(area.columns.start) & !before(area.columns.end);
        }
    }
    tiles
}

/// A bit for each of `counts` that is from `least` to `span` more.
#[inline(always)]
fn within(counts: &[u32; 64], (least, span): (u32, u32)) -> u64 {
    let mut halves = [0u32; 2];
    for (half, counts) in halves.iter_mut().zip(counts.as_chunks::<32>().0) {
        for (bit, count) in counts.iter().enumerate() {
            *half |= if count.wrapping_sub(least) <= span { 1 << bit } else { 0 };
        }
    }
    u64::from(halves[0]) | u64::from(halves[1]) << 32
}

#[cfg(test)]
mod tests {
    use bevy::math::I64Vec2;

    use super::*;

    #[test]
    fn cells_that_are_far_apart_are_stepped_apart() {
        let square = |x, y| CellRect::at(I64Vec2::new(x, y), I64Vec2::splat(10));
        let mut areas = apart(vec![square(0, 0), square(5, 5), square(0, 1000), square(1 << 30, 7)]);
        areas.sort_by_key(|area| area.top_left().to_array());
        assert_eq!(areas, [square(0, 0).union(&square(5, 5)), square(0, 1000), square(1 << 30, 7)]);
    }

    #[test]
    fn a_long_diagonal_is_covered_without_its_whole_square() {
        let chain =
            Vec::from_iter((0..1000).map(|at| CellRect::at(I64Vec2::splat(64 * at), I64Vec2::splat(70))));
        let areas = apart(chain.clone());
        assert!(chain.iter().all(|link| areas.iter().any(|area| area.covers(link))));
        assert!(areas.iter().map(TileKey::count_covering).sum::<u64>() <= 16_000);
    }
}
