//! What a planner can build. Each tool is one of the city's behaviours.

use bevy::prelude::*;

use crate::{
    behaviour::{Choice, Places},
    city::{Houses, Sign, span},
    grid::Position,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::exhibit) enum Tool {
    School,
    Park,
    Block,
    Bridge,
    RentHelp,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::exhibit) struct Building {
    pub(in crate::exhibit) tool: Tool,
    pub(in crate::exhibit) site: Position,
}

impl Tool {
    pub(in crate::exhibit) const ALL: [Self; 5] =
        [Self::School, Self::Park, Self::Block, Self::Bridge, Self::RentHelp];

    /// In coins.
    pub(in crate::exhibit) const fn cost(self) -> u32 {
        [2, 2, 3, 1, 1][self as usize]
    }

    /// The name of its text.
    pub(in crate::exhibit) const fn name(self) -> &'static str {
        ["tool.school", "tool.park", "tool.block", "tool.bridge", "tool.rent-help"][self as usize]
    }

    /// What stands for it on a level's map.
    pub(super) const fn letter(self) -> char {
        ['S', 'P', 'K', '=', 'H'][self as usize]
    }

    pub(super) const fn sign(self) -> Sign {
        [Sign::School, Sign::Park, Sign::Flats, Sign::Bridge, Sign::Key][self as usize]
    }

    /// A bridge needs water with two banks, and the rest an empty house.
    pub(in crate::exhibit) fn fits(self, site: Position, houses: &Houses) -> bool {
        if self == Self::Bridge { !span(site, houses).is_empty() } else { houses.is_vacant(site) }
    }

    /// Its behaviour, at the sites that it has among `buildings`. `None` if it has none.
    pub(super) fn behaviour(self, buildings: &[Building]) -> Result<Option<Choice>> {
        let name = ["school", "park", "mixed-block", "bridge", "rent-help"][self as usize];
        let sites = Places::new(buildings.iter().filter(|it| it.tool == self).map(|it| it.site))?;
        Ok((!sites.is_empty()).then(|| format!("{name}:at={sites}").parse()).transpose()?)
    }
}

pub(in crate::exhibit) fn cost_of(buildings: &[Building]) -> u32 {
    buildings.iter().map(|building| building.tool.cost()).sum()
}
