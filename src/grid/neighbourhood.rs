//! The five neighbourhoods, and the cells that each one covers.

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
}

impl Neighbourhood {
    /// Every neighbourhood.
    pub const ALL: &[Self] = &[Self::Moore, Self::VonNeumann, Self::Cross, Self::Diamond, Self::Square];

    /// The most neighbours that any neighbourhood has.
    pub(crate) const MOST_CELLS: usize = 24;

    /// The spelling on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Moore => "moore",
            Self::VonNeumann => "von-neumann",
            Self::Cross => "cross",
            Self::Diamond => "diamond",
            Self::Square => "square",
        }
    }

    /// The name in a heading.
    pub(crate) const fn title(self) -> &'static str {
        match self {
            Self::Moore => "Moore",
            Self::VonNeumann => "Von Neumann",
            Self::Cross => "Cross",
            Self::Diamond => "Diamond",
            Self::Square => "Square",
        }
    }

    /// How many rows or columns away the furthest neighbour is.
    pub const fn radius(self) -> u32 {
        match self {
            Self::Moore | Self::VonNeumann => 1,
            Self::Cross | Self::Diamond | Self::Square => 2,
        }
    }

    /// How many neighbours a cell has, away from any wall.
    pub const fn cells(self) -> u8 {
        match self {
            Self::VonNeumann => 4,
            Self::Moore | Self::Cross => 8,
            Self::Diamond => 12,
            Self::Square => 24,
        }
    }

    /// Whether the cell `offset` away is a neighbour.
    pub const fn contains(self, offset: IVec2) -> bool {
        let (across, down) = (offset.x.unsigned_abs(), offset.y.unsigned_abs());
        if across > self.radius() || down > self.radius() || across + down == 0 {
            return false;
        }
        match self {
            Self::Moore | Self::Square => true,
            Self::VonNeumann | Self::Cross => across == 0 || down == 0,
            Self::Diamond => across + down <= 2,
        }
    }

    /// Every share of a cell's neighbours that can be alike, from 0% up.
    pub fn shares(self) -> Vec<Share> {
        let out_of = |occupied| (0..=occupied).map(move |alike| Share::of(alike, occupied));
        let shares: BTreeSet<_> = (1..=self.cells().into()).flat_map(out_of).collect();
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
        for &neighbourhood in Neighbourhood::ALL {
            assert_eq!(neighbourhood.offsets().count(), usize::from(neighbourhood.cells()));
            assert_eq!(neighbourhood.name().parse(), Ok(neighbourhood));
        }
        assert_eq!("Von Neumann".parse(), Ok(Neighbourhood::VonNeumann));
    }
}
