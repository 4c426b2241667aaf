//! The one way in which a flag says that it has no effect.

use std::fmt::{self, Display};

use super::{bad_usage, note};
use crate::{
    behaviour::{Catalogue, Choice},
    city::CitySnapshot,
    words::{count, plural},
};

#[must_use = "tell the user, or refuse"]
pub(super) struct NoEffect(String);

pub(super) fn no_effect(flag: impl Display, reason: impl Display) -> NoEffect {
    NoEffect(format!("{flag} has no effect: {reason}"))
}

impl NoEffect {
    /// For a run that is still worth making.
    pub(super) fn tell(self) {
        note(format_args!("warning: {self}"));
    }

    /// For a flag which shows that another kind of run was meant.
    pub(super) fn refuse(self) -> anyhow::Error {
        bad_usage(self)
    }
}

impl Display for NoEffect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// What decides whether a setting of the city matters.
pub(super) struct CityUse<'a> {
    pub(super) catalogue: &'a Catalogue,
    /// The behaviours that are on in any run.
    pub(super) on: &'a [usize],
    pub(super) measures: &'a [usize],
    pub(super) saved: Option<&'a CitySnapshot>,
    /// Whether the city lasts beyond the report, in a file or the window, where more may be measured.
    pub(super) is_kept: bool,
}

impl CityUse<'_> {
    /// Warns if `setting`, which `flag` has given or varied, has no effect.
    pub(super) fn check(&self, setting: &str, flag: impl Display) {
        let Self { catalogue, on, measures, saved, is_kept } = *self;
        let has_blocks = measures.iter().any(|&it| catalogue.measures[it].name.ends_with("dissimilarity"));
        // With no behaviour left on, the thresholds that one gave out are gone.
        let own_thresholds = saved.filter(|_| !on.is_empty()).map_or(0, CitySnapshot::own_thresholds);
        let reason = match (setting, catalogue.overrider(setting, on.iter().copied())) {
            (_, Some(behaviour)) => format!("{} overrides it, wherever that is on", behaviour.name),
            ("threshold", None) if own_thresholds > 0 => {
                format!("not on the {} of the saved city with their own", plural(own_thresholds, "resident"))
            }
            ("block", None) if !has_blocks && !is_kept => "it is for --measure dissimilarity".into(),
            _ => return,
        };
        no_effect(flag, reason).tell();
    }

    /// Warns if the saved thresholds have no effect, since `varied` draws again under any of these `--with` lists.
    pub(super) fn check_saved_thresholds(&self, lists: impl IntoIterator<Item = Vec<Choice>>) {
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
