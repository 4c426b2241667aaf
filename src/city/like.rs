//! The settings of other programs' and papers' Schelling models.

use super::{CityRule, CitySettings, UpdateOrder};
use crate::grid::{Edges, Share, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Like {
    Mesa,
    Netlogo,
    AgentsJl,
    Schelling,
    Gauvin,
}

impl Like {
    pub(crate) const fn title(self) -> &'static str {
        match self {
            Self::Mesa => "Mesa's example",
            Self::Netlogo => "NetLogo's Segregation",
            Self::AgentsJl => "Agents.jl's benchmark",
            Self::Schelling => "After Schelling (1971)",
            Self::Gauvin => "After Gauvin and others (2009)",
        }
    }

    /// How it differs from the original, where that is known.
    pub(crate) const fn caveat(self) -> Option<&'static str> {
        match self {
            Self::Mesa => Some("Mesa fills each house by chance, and here the counts are exact"),
            Self::Netlogo => Some("NetLogo fills each house by chance, and here the counts are exact"),
            Self::AgentsJl => None,
            Self::Schelling | Self::Gauvin => Some("these settings follow second-hand accounts of the paper"),
        }
    }

    pub(crate) fn settings(self, seed: u64) -> CitySettings {
        use Edges::*;
        use UpdateOrder::*;

        // The size, the empty houses in ten thousand, the threshold and the least alike, and how people move.
        let ([width, height], empty, percent, min_alike, edges, order, with) = match self {
            Self::Mesa => ([20, 20], 2000, 40, 1, Walls, Shuffled, ""),
            Self::Netlogo => ([51, 51], 500, 30, 0, Torus, Shuffled, "walk"),
            Self::AgentsJl => ([40, 40], 3750, 0, 3, Walls, InTurn, ""),
            Self::Schelling => ([16, 13], 3365, 50, 0, Walls, InTurn, "nearest:metric=manhattan"),
            Self::Gauvin => ([30, 30], 500, 50, 0, Walls, Random, "look restless:chance=100%"),
        };
        CitySettings {
            size: Size::new(width, height).unwrap_or(Size::CLASSIC),
            empty: Share::of(empty, 10_000),
            rule: CityRule { threshold: Share::percent(percent), min_alike },
            edges,
            order,
            behaviours: with.split_whitespace().flat_map(str::parse).collect(),
            ..CitySettings::classic(seed)
        }
    }
}
