//! The smallest squares of the tree, which are stepped as bits.

use std::array::from_fn;

use multiversion::multiversion;

use crate::life::engine::{
    circuit::{Circuit, add_digits},
    conway::lives,
};

/// 16×16 cells, a word for each row. The lowest bit is the leftmost cell.
pub(in crate::life) type Leaf = [u16; 16];

/// 32×32 cells. Row `4 * i + j` is at `8 * j + i`, so that most rows are a whole vector from those above and below.
type Rows = [u32; 32];

/// The middle of four leaves, so many `steps` later. That is at most 8, after which the edges would reach it. With
/// no `circuit` the rule is Conway's.
#[multiversion(targets("x86_64+avx2"))]
pub(super) fn future(leaves: [&Leaf; 4], steps: u32, circuit: Option<&Circuit>) -> Leaf {
    let mut plain = [0; 32];
    for row in 0..16 {
        plain[row] = u32::from(leaves[0][row]) | u32::from(leaves[1][row]) << 16;
        plain[row + 16] = u32::from(leaves[2][row]) | u32::from(leaves[3][row]) << 16;
    }
    let mut rows: Rows = each(|place| plain[place % 8 * 4 + place / 8]);
    if let Some(circuit) = circuit {
        for _ in 0..steps {
            let [up, down] = [above(&rows), below(&rows)];
            let (west, east) = (|of: &Rows| each(|row| of[row] << 1), |of: &Rows| each(|row| of[row] >> 1));
            rows = circuit.apply([
                &west(&up),
                &up,
                &east(&up),
                &west(&rows),
                &rows,
                &east(&rows),
                &west(&down),
                &down,
                &east(&down),
            ]);
        }
    } else {
        for _ in 0..steps {
            rows = conway(&rows);
        }
    }
    from_fn(|row| (rows[(row + 8) % 4 * 8 + (row + 8) / 4] >> 8) as u16)
}

/// Unlike `from_fn`, it is always inlined, and so takes its caller's width of vector.
#[inline(always)]
fn each(row: impl Fn(usize) -> u32) -> Rows {
    let mut rows = [0; 32];
    for (place, slot) in rows.iter_mut().enumerate() {
        *slot = row(place);
    }
    rows
}

#[inline(always)]
fn above(rows: &Rows) -> Rows {
    each(|place| rows[if place < 8 { 24 + (place + 7) % 8 } else { place - 8 }])
}

#[inline(always)]
fn below(rows: &Rows) -> Rows {
    each(|place| rows[if place >= 24 { (place + 1) % 8 } else { place + 8 }])
}

#[inline(always)]
fn conway(rows: &Rows) -> Rows {
    let across = |row: usize| add_digits(rows[row] << 1, rows[row] >> 1, rows[row]);
    let (units, twos) = (each(|row| across(row).0), each(|row| across(row).1));
    let (units_above, units_below, twos_above, twos_below) =
        (above(&units), below(&units), above(&twos), below(&twos));
    each(|row| {
        let beside = add_digits(rows[row] << 1, rows[row] >> 1, 0);
        lives(rows[row], (units_above[row], twos_above[row]), beside, (units_below[row], twos_below[row]))
    })
}

/// The middle of four leaves, as it is now.
pub(super) fn middle(leaves: [&Leaf; 4]) -> Leaf {
    from_fn(|row| leaves[row / 8 * 2][(row + 8) % 16] >> 8 | leaves[row / 8 * 2 + 1][(row + 8) % 16] << 8)
}
