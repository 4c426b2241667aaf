//! A faster kernel for rules that do not only count. Like Conway's own, it reads the tiles in place.
//!
//! Their circuits may be long, so it judges only the rows and columns that are not as they were two steps ago.

use multiversion::multiversion;

use super::{
    circuit::Circuit,
    halo::borders,
    plane::{Lines, Summary, summarise},
};
use crate::life::tile::{SIDE, Tile, TileKey, set_bits};

/// So many rows are judged at once, which fit in the processor's registers.
const BAND: usize = 16;

/// Where a tile's first row lies in a column, so that its rows fill whole vectors.
const TOP: usize = 8;

/// Room to work in: for each row, and one above and below, the cells to the west, the cells, and those to the east.
#[repr(C, align(64))]
pub(super) struct Columns([[u64; TOP + SIDE + TOP]; 3]);

impl Columns {
    pub(super) const EMPTY: Self = Self([[0; _]; 3]);
}

/// The cells that may have a new future, given what has `changed` in each of the 3×3 tiles around.
pub(super) fn unsettled(changed: impl Iterator<Item = Lines>) -> Lines {
    let touched = |lines: u64, side: usize| [lines >> 63, lines << 1 | lines | lines >> 1, lines << 63][side];
    let mut all = Lines::default();
    for (place, lines) in changed.enumerate() {
        let (rows, columns) = (touched(lines.rows, place / 3), touched(lines.columns, place % 3));
        if rows != 0 && columns != 0 {
            all = Lines { rows: all.rows | rows, columns: all.columns | columns };
        }
    }
    all
}

/// Writes over the `unsettled` part of `next` with what the middle of the 3×3 tiles `around` becomes.
#[multiversion(targets("x86_64+avx2+bmi2+popcnt"))]
pub(super) fn step_tile(
    circuit: &Circuit,
    around: &[&Tile; 9],
    (key, unsettled): (TileKey, Lines),
    columns: &mut Columns,
    next: &mut Tile,
) -> Summary {
    let bands = (0..SIDE).step_by(BAND).filter(|first| (unsettled.rows >> first) as u16 != 0).count();
    let cells = unsettled.rows.count_ones() * unsettled.columns.count_ones();
    let (top, bottom, mut changed) = (next.0[0], next.0[SIDE - 1], Lines::default());
    if cells as usize <= bands * circuit.cost() {
        for row in set_bits(unsettled.rows) {
            let cells = next_row(circuit, around, row, unsettled.columns) | next.0[row] & !unsettled.columns;
            changed.add(row, std::mem::replace(&mut next.0[row], cells) ^ cells);
        }
    } else {
        let old = *next;
        step_bands(circuit, around, unsettled.rows, columns, next);
        for row in 0..SIDE {
            changed.add(row, old.0[row] ^ next.0[row]);
        }
    }
    let changes = borders::<1>([top ^ next.0[0], changed.columns, bottom ^ next.0[SIDE - 1]]);
    Summary { changes, changed, follows_by_rule: true, ..summarise(key, next) }
}

/// The words to the west, in the middle and to the east. Line 0 is the last row of the tiles above.
#[inline(always)]
const fn line(around: &[&Tile; 9], line: usize) -> [u64; 3] {
    let (first, row) = (line.div_ceil(SIDE) * 3, (line + SIDE - 1) % SIDE);
    [around[first].0[row], around[first + 1].0[row], around[first + 2].0[row]]
}

/// The cells of a `row` that are in `columns`, one at a time.
#[inline(always)]
fn next_row(circuit: &Circuit, around: &[&Tile; 9], row: usize, columns: u64) -> u64 {
    // Each half of a row, with the cells on either side of it.
    let halves = |[west, middle, east]: [u64; 3]| [middle << 1 | west >> 63, middle >> 31 | east << 33];
    let (above, own, below) =
        (halves(line(around, row)), halves(line(around, row + 1)), halves(line(around, row + 2)));
    let mut next = 0;
    for column in set_bits(columns) {
        let three = |cells: &[u64; 2]| (cells[column / 32 % 2] >> (column % 32)) as usize & 7;
        next |= u64::from(circuit.lives(three(&above) | three(&own) << 3 | three(&below) << 6)) << column;
    }
    next
}

/// Writes over each band of `next` that has any of `rows`. Apart from its caller, it keeps to whole vectors.
#[multiversion(targets("x86_64+avx2"))]
#[inline(never)]
fn step_bands(circuit: &Circuit, around: &[&Tile; 9], rows: u64, columns: &mut Columns, next: &mut Tile) {
    let spread =
        |[west, middle, east]: [u64; 3]| (middle << 1 | west >> 63, middle, middle >> 1 | east << 63);
    let Columns([west, middle, east]) = &mut *columns;
    (west[TOP - 1], middle[TOP - 1], east[TOP - 1]) = spread(line(around, 0));
    (west[TOP + SIDE], middle[TOP + SIDE], east[TOP + SIDE]) = spread(line(around, SIDE + 1));
    for row in 0..SIDE {
        (west[TOP + row], middle[TOP + row], east[TOP + row]) =
            spread([around[3].0[row], around[4].0[row], around[5].0[row]]);
    }
    for (first, band) in (0..SIDE).step_by(BAND).zip(next.0.as_chunks_mut::<BAND>().0) {
        if (rows >> first) as u16 != 0 {
            let mut cells = [&[0; BAND]; 9];
            for (place, cells) in cells.iter_mut().enumerate() {
                *cells = columns.0[place % 3][TOP + first + place / 3 - 1..].first_chunk().unwrap_or(cells);
            }
            *band = circuit.apply(cells);
        }
    }
}
