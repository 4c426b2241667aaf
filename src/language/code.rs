//! Which languages there are, and their names.

use std::str::FromStr;

use bevy::prelude::*;
use icu_locale_core::{Locale, locale};
use serde::{Deserialize, Serialize};

/// As a resource, it is the one that the window speaks now.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Language {
    #[default]
    #[serde(rename = "en")]
    English,
    #[serde(rename = "fr")]
    French,
    #[serde(rename = "es")]
    Spanish,
    #[serde(rename = "de")]
    German,
}

impl Language {
    pub(crate) const ALL: [Self; 4] = [Self::English, Self::French, Self::Spanish, Self::German];

    pub(crate) const fn code(self) -> &'static str {
        ["en", "fr", "es", "de"][self as usize]
    }

    /// What its own speakers call it.
    pub(crate) const fn name(self) -> &'static str {
        ["English", "Français", "Español", "Deutsch"][self as usize]
    }

    pub(super) const fn locale(self) -> Locale {
        match self {
            Self::English => locale!("en"),
            Self::French => locale!("fr"),
            Self::Spanish => locale!("es"),
            Self::German => locale!("de"),
        }
    }
}

/// A region or an encoding after the code, as in `fr-CA` or `de_AT.UTF-8`, makes no difference.
impl FromStr for Language {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let code = text.trim().split(['-', '_', '.']).next().unwrap_or_default();
        let known = Self::ALL.into_iter().find(|language| language.code().eq_ignore_ascii_case(code));
        known.ok_or_else(|| format!("write one of {}", Self::ALL.map(Self::code).join(", ")))
    }
}
