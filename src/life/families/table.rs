//! A rule as its verdict on each of the 512 ways to fill a square of 3×3 cells.

use bevy::math::IVec2;

use crate::life::LifeRule;

/// A square is a number of nine binary digits in reading order, so in octal each digit is a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct RuleTable {
    verdicts: [u64; 8],
    /// Whether the cells are hexagons, which do not touch those to the north-east and south-west.
    pub(crate) is_hexagonal: bool,
}

impl RuleTable {
    pub(crate) const MIDDLE: u16 = 0o020;
    pub(crate) const MOORE: u16 = 0o757;
    pub(crate) const HEXAGONAL: u16 = 0o653;
    pub(crate) const VON_NEUMANN: u16 = 0o252;

    pub(crate) fn new(is_hexagonal: bool, lives: impl Fn(u16) -> bool) -> Self {
        let mut verdicts = [0; 8];
        for square in (0..512).filter(|&square| lives(square)) {
            verdicts[usize::from(square / 64)] |= 1 << (square % 64);
        }
        Self { verdicts, is_hexagonal }
    }

    /// `rule` must have a radius of 1.
    pub(crate) fn of(rule: LifeRule) -> Self {
        let seen: u16 = rule.neighbourhood().offsets().map(Self::digit).sum();
        Self::new(false, |square| {
            rule.outcome(square & Self::MIDDLE != 0, (square & seen).count_ones() as u8).is_alive()
        })
    }

    /// Bit `n` of `birth` and of `survival` stands for `n` live neighbours.
    pub(crate) fn hexagonal(birth: u32, survival: u32) -> Self {
        let counts = |square| if square & Self::MIDDLE == 0 { birth } else { survival };
        Self::new(true, |square| counts(square) >> (square & Self::HEXAGONAL).count_ones() & 1 == 1)
    }

    /// Bit `n` of `number` is for the three cells above that spell `n`.
    pub(crate) fn wolframs(number: u8) -> Self {
        Self::new(false, |square| square & Self::MIDDLE != 0 || number >> (square >> 6) & 1 == 1)
    }

    pub(crate) fn wolframs_number(&self) -> Option<u8> {
        let number = (1..8).map(|above| u8::from(self.lives(above << 6)) << above).sum();
        (Self::wolframs(number) == *self).then_some(number)
    }

    /// The digit of the cell at `offset` from the middle.
    pub(crate) const fn digit(offset: IVec2) -> u16 {
        0o400 >> (3 * (offset.y + 1) + offset.x + 1)
    }

    /// The offsets of the cells that are alive in `square`.
    pub(crate) fn offsets(square: u16) -> impl Iterator<Item = IVec2> + Clone {
        (0..9)
            .map(|place| IVec2::new(place % 3 - 1, place / 3 - 1))
            .filter(move |&it| square & Self::digit(it) != 0)
    }

    pub(crate) const fn neighbours(self) -> u16 {
        if self.is_hexagonal { Self::HEXAGONAL } else { Self::MOORE }
    }

    /// Whether the middle of `square` is alive a step later.
    pub(crate) const fn lives(&self, square: u16) -> bool {
        self.verdicts[square as usize / 64] >> (square % 64) & 1 == 1
    }

    /// The counts of the cells `seen` on which a cell is born and survives, as bits, if nothing else matters.
    pub(crate) fn counts(&self, seen: u16) -> Option<[u32; 2]> {
        let place = |square: u16| (usize::from(square & Self::MIDDLE != 0), (square & seen).count_ones());
        let mut counts = [0; 2];
        (0..512).filter(|&it| self.lives(it)).map(place).for_each(|(list, count)| counts[list] |= 1 << count);
        (0..512).all(|it| self.lives(it) == (counts[place(it).0] >> place(it).1 & 1 == 1)).then_some(counts)
    }

    /// Whether a pattern has the same future after one of the eight symmetries of a square.
    pub(crate) fn has_symmetry(&self, symmetry: u8) -> bool {
        (0..512).all(|square| self.lives(square) == self.lives(Self::image(square, symmetry)))
    }

    pub(crate) fn is_isotropic(&self) -> bool {
        !self.is_hexagonal && [1, 4].into_iter().all(|symmetry| self.has_symmetry(symmetry))
    }

    pub(crate) fn image(square: u16, symmetry: u8) -> u16 {
        Self::offsets(square).map(|offset| Self::digit(Self::turned(offset, symmetry))).sum()
    }

    /// The digits of `symmetry`, from 0 to 7, flip across, flip down, and swap the axes.
    pub(crate) const fn turned(IVec2 { x, y }: IVec2, symmetry: u8) -> IVec2 {
        let (x, y) = (if symmetry & 1 == 0 { x } else { -x }, if symmetry & 2 == 0 { y } else { -y });
        if symmetry & 4 == 0 { IVec2::new(x, y) } else { IVec2::new(y, x) }
    }
}
