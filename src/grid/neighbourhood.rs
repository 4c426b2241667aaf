//! The neighbourhoods, and the cells that each one covers.

use std::{collections::BTreeSet, fmt, str::FromStr};

use bevy::math::IVec2;

use super::{ParseError, Share};

/// Which cells count as a cell's neighbours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Neighbourhood {
    /// The 8 cells around.
    #[default]
    Moore,
    /// The 4 cells up, down, left and right.
    VonNeumann,
    /// 2 cells each way up, down, left and right: 8.
    Cross,
    /// The 12 cells within 2 orthogonal steps.
    Diamond,
    /// The 24 other cells of a 5×5 square.
    Square,
    /// The 48 other cells of a 7×7 square. Only a city takes this and those that follow.
    Radius3,
    /// 9×9: 80 cells.
    Radius4,
    /// 11×11: 120 cells.
    Radius5,
    /// 13×13: 168 cells.
    Radius6,
    /// 15×15: 224 cells.
    Radius7,
    /// 17×17: 288 cells.
    Radius8,
    /// 19×19: 360 cells.
    Radius9,
    /// 21×21: 440 cells.
    Radius10,
}

impl Neighbourhood {
    /// The neighbourhoods that every model takes.
    pub const ALL: &[Self] = &[Self::Moore, Self::VonNeumann, Self::Cross, Self::Diamond, Self::Square];

    /// The most neighbours that any of [`ALL`](Self::ALL) has.
    pub(crate) const MOST_CELLS: usize = 24;

    /// The squares, from radius 1 up.
    pub(crate) const SQUARES: [Self; 10] = {
        use Neighbourhood::*;
        [Moore, Square, Radius3, Radius4, Radius5, Radius6, Radius7, Radius8, Radius9, Radius10]
    };

    /// The square that reaches `radius` cells each way, if that is from 1 to 10.
    pub fn of_radius(radius: u32) -> Option<Self> {
        Self::SQUARES.into_iter().find(|square| square.radius() == radius)
    }

    /// Its spelling on the command line, its name in a heading, and its radius.
    const fn facts(self) -> (&'static str, &'static str, u32) {
        match self {
            Self::Moore => ("moore", "Moore", 1),
            Self::VonNeumann => ("von-neumann", "Von Neumann", 1),
            Self::Cross => ("cross", "Cross", 2),
            Self::Diamond => ("diamond", "Diamond", 2),
            Self::Square => ("square", "Square", 2),
            Self::Radius3 => ("radius-3", "Radius 3", 3),
            Self::Radius4 => ("radius-4", "Radius 4", 4),
            Self::Radius5 => ("radius-5", "Radius 5", 5),
            Self::Radius6 => ("radius-6", "Radius 6", 6),
            Self::Radius7 => ("radius-7", "Radius 7", 7),
            Self::Radius8 => ("radius-8", "Radius 8", 8),
            Self::Radius9 => ("radius-9", "Radius 9", 9),
            Self::Radius10 => ("radius-10", "Radius 10", 10),
        }
    }

    /// The spelling on the command line.
    pub const fn name(self) -> &'static str {
        self.facts().0
    }

    /// The name in a heading.
    pub(crate) const fn title(self) -> &'static str {
        self.facts().1
    }

    /// How many rows or columns away the furthest neighbour is.
    pub const fn radius(self) -> u32 {
        self.facts().2
    }

    /// Whether it is wider than any of [`ALL`](Self::ALL).
    pub(crate) const fn is_wide(self) -> bool {
        self.radius() > 2
    }

    /// How many neighbours a cell has, away from any wall.
    pub const fn cell_count(self) -> u32 {
        match self {
            Self::VonNeumann => 4,
            Self::Cross => 8,
            Self::Diamond => 12,
            square => (2 * square.radius() + 1).pow(2) - 1,
        }
    }

    /// As [`cell_count`](Self::cell_count), but at most 255, which only a radius of 8 or more exceeds.
    pub const fn cells(self) -> u8 {
        if self.cell_count() > 255 { u8::MAX } else { self.cell_count() as u8 }
    }

    /// Whether the cell `offset` away is a neighbour.
    pub const fn contains(self, offset: IVec2) -> bool {
        let (across, down) = (offset.x.unsigned_abs(), offset.y.unsigned_abs());
        if across > self.radius() || down > self.radius() || across + down == 0 {
            return false;
        }
        match self {
            Self::VonNeumann | Self::Cross => across == 0 || down == 0,
            Self::Diamond => across + down <= 2,
            _ => true,
        }
    }

    /// Every share of a cell's neighbours that can be alike, from 0% up.
    pub fn shares(self) -> Vec<Share> {
        let out_of = |occupied| (0..=occupied).map(move |alike| Share::of(alike, occupied));
        let shares: BTreeSet<_> = (1..=self.cell_count().into()).flat_map(out_of).collect();
        shares.into_iter().collect()
    }

    /// The offset from a cell to each of its neighbours, in reading order.
    pub fn offsets(self) -> impl Iterator<Item = IVec2> + Clone {
        let radius = self.radius() as i32;
        (-radius..=radius)
            .flat_map(move |y| (-radius..=radius).map(move |x| IVec2::new(x, y)))
            .filter(move |&offset| self.contains(offset))
    }
}

impl FromStr for Neighbourhood {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let letters = |name: &str| name.replace(['-', '_', ' '], "").to_ascii_lowercase();
        Self::ALL
            .iter()
            .copied()
            .chain(Self::SQUARES)
            .find(|neighbourhood| letters(neighbourhood.name()) == letters(text))
            .ok_or_else(|| {
                ParseError("the neighbourhoods are moore, von-neumann, cross, diamond and square".into())
            })
    }
}

impl fmt::Display for Neighbourhood {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_has_as_many_offsets_as_it_claims_and_reads_its_own_name() {
        for &neighbourhood in Neighbourhood::ALL.iter().chain(&Neighbourhood::SQUARES) {
            assert_eq!(neighbourhood.offsets().count() as u32, neighbourhood.cell_count());
            assert_eq!(neighbourhood.name().parse(), Ok(neighbourhood));
        }
        assert_eq!("Von Neumann".parse(), Ok(Neighbourhood::VonNeumann));
    }
}
