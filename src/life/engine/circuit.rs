//! A [`RuleTable`] as logic on whole words of cells.
//!
//! Most such rules count their neighbours, with a few exceptions. Once the count is known, an arrangement is told from
//! the rest by its live cells alone, or by its dead ones, and either way by at most four.

use std::ops::{BitAnd, BitOr, BitXor, Not};

#[cfg(target_arch = "x86_64")]
use super::{permutes::Permutes, shuffles::Shuffles};
use crate::life::families::RuleTable;

#[derive(Clone)]
pub(crate) struct Circuit {
    terms: Vec<Term>,
    is_hexagonal: bool,
    #[cfg(target_arch = "x86_64")]
    pub(super) shuffles: Box<Shuffles>,
    #[cfg(target_arch = "x86_64")]
    pub(super) permutes: Box<Permutes>,
}

/// The cells with one count of neighbours that are alive a step later.
#[derive(Clone)]
struct Term {
    count: u32,
    /// Whether it is about dead cells, and about live ones.
    applies: [bool; 2],
    /// The verdict on any arrangement but the `exceptions`.
    usually_lives: bool,
    /// The places, in reading order, of the live neighbours, or above four of the dead. The last may be repeated.
    exceptions: Vec<[usize; 4]>,
}

pub(crate) trait Word:
    Copy + Default + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
    #[inline(always)]
    fn all(is_set: bool) -> Self {
        if is_set { !Self::default() } else { Self::default() }
    }
}

impl Word for u32 {}
impl Word for u64 {}

/// The sum of three binary digits, and the carry.
#[inline(always)]
pub(crate) fn add_digits<W: Word>(a: W, b: W, c: W) -> (W, W) {
    (a ^ b ^ c, a & b | c & (a ^ b))
}

impl Circuit {
    pub(crate) fn new(table: &RuleTable) -> Self {
        let (seen, mut terms) = (table.neighbours(), Vec::<Term>::new());
        for (count, is_alive) in (0..=seen.count_ones()).flat_map(|count| [(count, false), (count, true)]) {
            let squares = (0..512u16).filter(|square| square & !seen == 0 && square.count_ones() == count);
            let (living, dying): (Vec<_>, Vec<_>) = squares
                .partition(|square| table.lives(square | if is_alive { RuleTable::MIDDLE } else { 0 }));
            let usually_lives = living.len() > dying.len();
            let places = |&square: &u16| {
                let telling = if count > 4 { square ^ seen } else { square };
                let places: Vec<_> = (0..9).filter(|place| telling & 0o400 >> place != 0).collect();
                [0, 1, 2, 3].map(|index| places[index.min(places.len() - 1)])
            };
            let exceptions = if usually_lives { &dying } else { &living }.iter().map(places).collect();
            match terms.last_mut() {
                _ if living.is_empty() => (),
                Some(dead)
                    if (dead.count, dead.usually_lives, &dead.exceptions)
                        == (count, usually_lives, &exceptions) =>
                {
                    dead.applies[1] = true
                }
                _ => terms.push(Term { count, applies: [!is_alive, is_alive], usually_lives, exceptions }),
            }
        }
        Self {
            terms,
            is_hexagonal: table.is_hexagonal,
            #[cfg(target_arch = "x86_64")]
            shuffles: Box::new(Shuffles::new(table)),
            #[cfg(target_arch = "x86_64")]
            permutes: Box::new(Permutes::new(table)),
        }
    }

    /// `cells` has, for each of the nine places in reading order, that neighbour of every cell.
    #[inline(always)]
    pub(crate) fn apply<W: Word, const N: usize>(&self, cells: [&[W; N]; 9]) -> [W; N] {
        let (none, corners) = ([W::default(); N], W::all(!self.is_hexagonal));
        let mut counts = [none; 4];
        for word in 0..N {
            let above = add_digits(cells[0][word], cells[1][word], cells[2][word] & corners);
            let below = add_digits(cells[6][word] & corners, cells[7][word], cells[8][word]);
            let beside = (cells[3][word] ^ cells[5][word], cells[3][word] & cells[5][word]);
            let (units, carry) = add_digits(above.0, beside.0, below.0);
            let (twos, fours) = add_digits(above.1, beside.1, below.1);
            (counts[0][word], counts[1][word]) = (units, twos ^ carry);
            (counts[2][word], counts[3][word]) = (fours ^ twos & carry, fours & twos & carry);
        }

        let mut next = none;
        for term in &self.terms {
            let mut is_exception = none;
            for &[a, b, c, d] in &term.exceptions {
                let (a, b, c, d) = (cells[a], cells[b], cells[c], cells[d]);
                if term.count > 4 {
                    for word in 0..N {
                        is_exception[word] = is_exception[word] | !(a[word] | b[word] | c[word] | d[word]);
                    }
                } else {
                    for word in 0..N {
                        is_exception[word] = is_exception[word] | a[word] & b[word] & c[word] & d[word];
                    }
                }
            }
            let (usual, if_dead) = (W::all(term.usually_lives), W::all(term.applies[0]));
            let if_alive_differs = W::all(term.applies[0] != term.applies[1]);
            let unless = |digit: usize| W::all(term.count >> digit & 1 == 0);
            let unless = [unless(0), unless(1), unless(2), unless(3)];
            for word in 0..N {
                let mut lives = (is_exception[word] ^ usual) & (cells[4][word] & if_alive_differs ^ if_dead);
                for digit in 0..4 {
                    lives = lives & (counts[digit][word] ^ unless[digit]);
                }
                next[word] = next[word] | lives;
            }
        }
        next
    }
}
