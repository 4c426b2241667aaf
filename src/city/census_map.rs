//! What a city that was founded on a map remembers of it: its groups, and each zone's name, people and outline.

use std::num::NonZeroU32;

use serde::{Deserialize, Serialize};

use super::Zone;
use crate::{
    grid::Colour,
    language::{percent, tr_noop, trf},
};

/// To be said wherever a run is set beside a census.
pub(crate) const NO_PROOF: [&str; 2] = [
    tr_noop("Matching a figure of the census does not show what caused it."),
    tr_noop("Real cities were also divided by law, lenders, income and force."),
];

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct CensusMap {
    pub(crate) title: String,
    /// Whose data it is. It may be empty.
    pub(crate) credit: String,
    /// The file's own names, in the order of the colours.
    pub(crate) groups: Vec<String>,
    /// How many people one resident stands for.
    pub(crate) scale: NonZeroU32,
    /// How many pairs of bordering zones still touch in the cartogram, and how many there are.
    pub(crate) borders_kept: [u32; 2],
    pub(crate) zones: Vec<CensusZone>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct CensusZone {
    pub(crate) name: String,
    /// Of each group, as the file has them.
    pub(crate) people: [u32; Colour::ALL.len()],
    /// The same at the map's scale.
    pub(crate) residents: [u32; Colour::ALL.len()],
    /// Rings, to be filled by the even-odd rule. The whole map's longer side runs from 0 to 65,535, with y down.
    pub(crate) outline: Vec<Vec<[u16; 2]>>,
}

impl CensusMap {
    /// How true the cartogram is to the map, unless no two zones border each other.
    pub(crate) fn on_borders(&self) -> Option<String> {
        let [kept, all] = self.borders_kept;
        let share = percent(f64::from(kept) / f64::from(all.max(1)), 0);
        (all > 0).then(|| {
            trf!(
                "{share} of bordering zones still touch in the cartogram ({kept} of {all} pairs)",
                share = share,
                kept = kept,
                all = all
            )
        })
    }
    pub(crate) fn zone(&self, zone: Zone) -> Option<&CensusZone> {
        self.zones.get(usize::from(zone.number()) - 1)
    }
}
