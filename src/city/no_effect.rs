//! Warns of the city's flags that have no effect.

use std::fmt::Display;

use super::{CitySnapshot, indices::Index};
use crate::{
    behaviour::{Catalogue, Choice},
    cli::{
        no_effect::{no_effect, warn_if_overridden},
        note,
    },
    words::{count, plural},
};

/// What decides whether a setting of the city matters.
pub(crate) struct CityUse<'a> {
    pub(crate) catalogue: &'a Catalogue,
    /// The behaviours that are on in any run.
    pub(crate) on: &'a [usize],
    pub(crate) measures: &'a [usize],
    pub(crate) saved: Option<&'a CitySnapshot>,
    /// Whether the city lasts beyond the report, in a file or the window, where more may be measured.
    pub(crate) is_kept: bool,
    pub(crate) has_zones: bool,
}

impl CityUse<'_> {
    /// Warns if `setting`, which `flag` has given or varied, has no effect.
    pub(crate) fn check(&self, setting: &str, flag: impl Display) {
        let Self { catalogue, on, measures, saved, is_kept, has_zones } = *self;
        let is_index = |name: &str| Index::ALL.iter().any(|index| name.ends_with(index.name()));
        let has_blocks = measures.iter().any(|&it| is_index(catalogue.measures[it].name));
        // Thresholds that a behaviour gave to residents are dropped once no behaviour is on.
        let own_thresholds = saved.filter(|_| !on.is_empty()).map_or(0, CitySnapshot::own_thresholds);
        let reason = match setting {
            _ if warn_if_overridden(catalogue, on, setting, &flag) => return,
            "threshold" if own_thresholds > 0 => {
                format!("not on the {} of the saved city with their own", plural(own_thresholds, "resident"))
            }
            "block" if has_zones => "this city has zones, and segregation is measured over those".into(),
            "block" if !has_blocks && !is_kept => {
                "it is for --measure dissimilarity, isolation, theil or gini".into()
            }
            _ => return,
        };
        no_effect(flag, reason).tell();
    }

    /// Warns if the saved thresholds have no effect, since `varied` draws again under any of these `--with` lists.
    pub(crate) fn check_saved_thresholds(&self, lists: impl IntoIterator<Item = Vec<Choice>>) {
        let (Some(saved), Ok(varied)) = (self.saved, self.catalogue.behaviour("varied")) else { return };
        let values = |flags: &[Choice]| {
            self.catalogue.select_amended(&saved.settings().behaviours, flags).ok()?.0.swap_remove(varied)
        };
        let (before, own) = (values(&[]), saved.own_thresholds());
        if own > 0 && lists.into_iter().map(|flags| values(&flags)).any(|now| now.is_some() && now != before)
        {
            note(format_args!(
                "warning: a change to varied draws every threshold again, in place of the {} in the saved city",
                count(own)
            ));
        }
    }
}
