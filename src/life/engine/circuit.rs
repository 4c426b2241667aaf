//! A [`RuleTable`] as a circuit of two-way switches, which judges a word of cells at once.
//!
//! It is a binary decision diagram: each switch looks at one of the nine cells, and picks one of two earlier results.

use std::ops::{BitAnd, BitXor, Not};

use bevy::platform::collections::HashMap;

use crate::life::families::RuleTable;

#[derive(Clone)]
pub(crate) struct Circuit {
    switches: Vec<Switch>,
    output: usize,
}

/// Results are numbered from 2. Result 0 is always dead, and 1 alive.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Switch {
    /// In reading order.
    cell: usize,
    if_dead: usize,
    if_alive: usize,
}

/// The order in which cells are asked decides how many switches are needed, so a few are tried.
const ORDERS: [[usize; 9]; 5] = [
    [4, 0, 1, 2, 5, 8, 7, 6, 3],
    [0, 1, 2, 5, 8, 7, 6, 3, 4],
    [4, 1, 3, 5, 7, 0, 2, 6, 8],
    [1, 3, 5, 7, 0, 2, 6, 8, 4],
    [4, 0, 8, 2, 6, 1, 7, 3, 5],
];

impl Circuit {
    pub(crate) fn new(table: &RuleTable) -> Self {
        let build = |order: [usize; 9]| {
            let mut circuit = Self { switches: Vec::new(), output: 0 };
            circuit.output = circuit.decide(table, &order, 0, &mut HashMap::new());
            circuit
        };
        let [first, others @ ..] = ORDERS.map(build);
        others
            .into_iter()
            .fold(first, |best, other| if other.switches.len() < best.switches.len() { other } else { best })
    }

    /// The result for the squares that have the cells of `square` alive, and have yet to be asked about `cells`.
    fn decide(
        &mut self,
        table: &RuleTable,
        cells: &[usize],
        square: u16,
        known: &mut HashMap<Switch, usize>,
    ) -> usize {
        let Some((&cell, rest)) = cells.split_first() else { return table.lives(square).into() };
        let [if_dead, if_alive] =
            [square, square | 0o400 >> cell].map(|it| self.decide(table, rest, it, known));
        if if_dead == if_alive {
            return if_dead;
        }
        *known.entry(Switch { cell, if_dead, if_alive }).or_insert_with_key(|&switch| {
            self.switches.push(switch);
            self.switches.len() + 1
        })
    }

    /// `cells` has, for each of the nine places in reading order, that neighbour of every cell.
    #[inline(always)]
    pub(crate) fn apply<Word, const N: usize>(&self, cells: &[[Word; N]; 9]) -> [Word; N]
    where
        Word: Copy + Default + BitAnd<Output = Word> + BitXor<Output = Word> + Not<Output = Word>,
    {
        let mut results = Vec::with_capacity(self.switches.len() + 2);
        results.extend([[Word::default(); N], [!Word::default(); N]]);
        for switch in &self.switches {
            let (asked, mut result, if_alive) =
                (&cells[switch.cell], results[switch.if_dead], &results[switch.if_alive]);
            for word in 0..N {
                result[word] = result[word] ^ (result[word] ^ if_alive[word]) & asked[word];
            }
            results.push(result);
        }
        results[self.output]
    }
}
