//! The rule applied to 64 cells a word, for every rule and neighbourhood.
//!
//! Numbers are bit-sliced: a count for 64 cells is a few words, one for each binary digit. Every
//! loop runs over rows with no branch, so the compiler does several rows at once. All of it is
//! inlined into callers, which choose the vector width.

use super::circuit::{Circuit, add_digits};
use crate::{
    grid::Neighbourhood,
    life::{CellRule, LifeRule, families::Family},
};

/// How far the furthest neighbour of any neighbourhood is.
pub(crate) const REACH: usize = 2;

/// A number up to 31 for each of 64 cells, lowest digit first.
type Count = [u64; 5];

/// The birth and survival of a rule.
#[derive(Clone)]
pub(crate) enum Kernel {
    Totals(Totals),
    /// For a rule that does not only count.
    Circuit(Circuit),
}

/// A rule, as the totals that leave a cell alive. A total includes the cell itself.
#[derive(Clone)]
pub(crate) struct Totals {
    neighbourhood: Neighbourhood,
    terms: Vec<Term>,
    /// All ones if the terms list the totals that leave a cell dead, which are then fewer.
    inversion: u64,
}

/// One total. Each word is all ones or all zeros.
#[derive(Clone)]
struct Term {
    /// The inverse of its digits, so that a match is all ones after an exclusive or.
    digits: Count,
    if_dead: u64,
    /// All ones if the term applies to a live cell but not a dead one, or the reverse.
    if_alive_differs: u64,
}

impl Kernel {
    pub(crate) fn new(rule: LifeRule) -> Self {
        Self::Totals(Totals::new(rule))
    }

    /// For the birth and survival of `rule`, unless it is Larger than Life.
    pub(crate) fn of(rule: CellRule) -> Option<Self> {
        match rule.family() {
            Family::Counts(rule) => Some(Self::new(rule)),
            Family::Table(table) => Some(Self::Circuit(Circuit::new(&table))),
            Family::Ranged(_) => None,
        }
    }

    /// What `N` rows become. `shifted` gives each of `WITH_HALO` rows, from [`REACH`] above the first
    /// to as far below the last, as five words: the row seen from 2 cells left to 2 cells right.
    #[inline(always)]
    pub(crate) fn next_rows<const N: usize, const WITH_HALO: usize>(
        &self,
        shifted: impl Fn(usize) -> [u64; 5],
    ) -> [u64; N] {
        match self {
            Self::Circuit(circuit) => {
                let mut columns = [[0; WITH_HALO]; 3];
                (0..WITH_HALO)
                    .for_each(|row| [_, columns[0][row], columns[1][row], columns[2][row], _] = shifted(row));
                let mut cells = [[0; N]; 9];
                for (place, cells) in cells.iter_mut().enumerate() {
                    cells.copy_from_slice(&columns[place % 3][REACH - 1 + place / 3..][..N]);
                }
                circuit.apply(cells.each_ref())
            }
            // A neighbourhood is a stack of rows: how wide it is in its own row, 1 away and 2 away.
            Self::Totals(totals) => match totals.neighbourhood {
                Neighbourhood::Moore => totals.apply::<N, WITH_HALO, 3, 3, 0>(shifted),
                Neighbourhood::VonNeumann => totals.apply::<N, WITH_HALO, 3, 1, 0>(shifted),
                Neighbourhood::Cross => totals.apply::<N, WITH_HALO, 5, 1, 1>(shifted),
                Neighbourhood::Diamond => totals.apply::<N, WITH_HALO, 5, 3, 1>(shifted),
                _ => totals.apply::<N, WITH_HALO, 5, 5, 5>(shifted),
            },
        }
    }
}

impl Totals {
    fn new(rule: LifeRule) -> Self {
        let all = |is_set: bool| if is_set { u64::MAX } else { 0 };
        let most = rule.neighbourhood().cells();
        let terms_for = |wanted: bool| {
            let term = |total: u8| {
                let if_dead = total <= most && rule.outcome(false, total).is_alive() == wanted;
                let if_alive = total > 0 && rule.outcome(true, total - 1).is_alive() == wanted;
                (if_dead || if_alive).then(|| Term {
                    digits: std::array::from_fn(|digit| all(total >> digit & 1 == 0)),
                    if_dead: all(if_dead),
                    if_alive_differs: all(if_alive != if_dead),
                })
            };
            (0..=most + 1).filter_map(term).collect::<Vec<_>>()
        };
        let (living, dying) = (terms_for(true), terms_for(false));
        let is_inverted = dying.len() < living.len();
        Self {
            neighbourhood: rule.neighbourhood(),
            terms: if is_inverted { dying } else { living },
            inversion: all(is_inverted),
        }
    }

    #[inline(always)]
    #[expect(clippy::needless_range_loop, reason = "counted loops over fixed arrays are what vectorises")]
    fn apply<
        const N: usize,
        const WITH_HALO: usize,
        const OWN: usize,
        const NEAR: usize,
        const FAR: usize,
    >(
        &self,
        shifted: impl Fn(usize) -> [u64; 5],
    ) -> [u64; N] {
        const { assert!(WITH_HALO == N + 2 * REACH) };
        let digits = const { (OWN + 2 * NEAR + 2 * FAR).ilog2() as usize + 1 };

        // Sums along each row, of 1, 3 and 5 cells.
        let (mut one, mut three, mut five) = ([0; WITH_HALO], [[0; WITH_HALO]; 2], [[0; WITH_HALO]; 3]);
        for row in 0..WITH_HALO {
            let [far_left, left, middle, right, far_right] = shifted(row);
            let (units, twos) = add_digits(left, middle, right);
            one[row] = middle;
            if OWN == 3 || NEAR == 3 {
                (three[0][row], three[1][row]) = (units, twos);
            }
            if OWN == 5 {
                let (units, carry) = add_digits(units, far_left, far_right);
                (five[0][row], five[1][row], five[2][row]) = (units, twos ^ carry, twos & carry);
            }
        }
        let along = |width: usize, row: usize| match width {
            1 => [one[row], 0, 0, 0, 0],
            3 => [three[0][row], three[1][row], 0, 0, 0],
            5 => [five[0][row], five[1][row], five[2][row], 0, 0],
            _ => [0; 5],
        };

        let mut totals = [[0; N]; 5];
        for row in 0..N {
            let near = add(along(NEAR, row + 1), along(NEAR, row + 3));
            let far = add(along(FAR, row), along(FAR, row + 4));
            let total = add(add(near, far), along(OWN, row + 2));
            for digit in 0..digits {
                totals[digit][row] = total[digit];
            }
        }

        // No cell has two totals, so each term flips cells that no other does.
        let mut next = [self.inversion; N];
        for term in &self.terms {
            for row in 0..N {
                let mut matches = one[row + REACH] & term.if_alive_differs ^ term.if_dead;
                for digit in 0..digits {
                    matches &= totals[digit][row] ^ term.digits[digit];
                }
                next[row] ^= matches;
            }
        }
        next
    }
}

/// Digits that are known to be zero cost nothing once this is inlined.
#[inline(always)]
fn add(a: Count, b: Count) -> Count {
    let (units, carry) = add_digits(a[0], b[0], 0);
    let (twos, carry) = add_digits(a[1], b[1], carry);
    let (fours, carry) = add_digits(a[2], b[2], carry);
    let (eights, carry) = add_digits(a[3], b[3], carry);
    [units, twos, fours, eights, a[4] ^ b[4] ^ carry]
}
