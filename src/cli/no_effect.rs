//! The one way in which a flag says that it has no effect.

use std::fmt::{self, Display};

use super::{bad_usage, note};
use crate::behaviour::Catalogue;

#[must_use = "tell the user, or refuse"]
pub(crate) struct NoEffect(String);

pub(crate) fn no_effect(flag: impl Display, reason: impl Display) -> NoEffect {
    NoEffect(format!("{flag} has no effect: {reason}"))
}

impl NoEffect {
    /// For a run that is still worth making.
    pub(crate) fn tell(self) {
        note(format_args!("warning: {self}"));
    }

    /// For a flag which shows that another kind of run was meant.
    pub(crate) fn refuse(self) -> anyhow::Error {
        bad_usage(self)
    }
}

impl Display for NoEffect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// Warns if one of the behaviours `on` overrides `setting`, which `flag` has given. Returns whether one does.
pub(crate) fn warn_if_overridden(
    catalogue: &Catalogue,
    on: &[usize],
    setting: &str,
    flag: impl Display,
) -> bool {
    let overrider = catalogue.overrider(setting, on.iter().copied());
    overrider
        .map(|it| no_effect(flag, format_args!("{} overrides it, wherever that is on", it.name)).tell())
        .is_some()
}
