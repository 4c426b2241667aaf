//! A behaviour and its values, as `--with` spells them.

use std::{fmt, str::FromStr};

use super::{names::is_spelt, without_content};
use crate::{grid::ParseError, text::CommandLine};

/// A behaviour to switch on, with values for any of its parameters.
///
/// It is written as for `--with`: `nearest`, or `varied:low=10,high=50`. The names and values are
/// checked when a world is given it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    pub(crate) name: String,
    pub(crate) values: Vec<(String, String)>,
}

impl Choice {
    /// The behaviour's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// As a saved world holds it, with the content of any file.
    pub(crate) fn stored(&self) -> String {
        self.spelling(|value| value)
    }

    fn spelling(&self, shown: fn(&str) -> &str) -> String {
        let values = self.values.iter().enumerate().map(|(index, (parameter, value))| {
            format!("{}{parameter}={}", if index == 0 { ':' } else { ',' }, shown(value))
        });
        self.name.clone() + &values.collect::<String>()
    }

    /// Whether it is the word that stands for no behaviour.
    pub(crate) fn is_none(&self) -> bool {
        self.name == "none" && self.values.is_empty()
    }

    /// The behaviours of a saved world, as `flags` change them. A `none` among those drops them all.
    pub(crate) fn amended(saved: &[Self], flags: &[Self]) -> Vec<Self> {
        let is_given = |behaviour: &str, parameter: &str| {
            let mut same = flags.iter().filter(|flag| is_spelt(behaviour, &flag.name));
            same.any(|flag| flag.values.iter().any(|(name, _)| is_spelt(parameter, name)))
        };
        let mut kept = if flags.iter().any(Self::is_none) { Vec::new() } else { saved.to_vec() };
        for Self { name, values } in &mut kept {
            values.retain(|(parameter, _)| !is_given(name, parameter));
        }
        kept.into_iter().chain(flags.iter().filter(|flag| !flag.is_none()).cloned()).collect()
    }
}

impl FromStr for Choice {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let malformed =
            || ParseError("write a behaviour as NAME or NAME:parameter=value,parameter=value".into());
        let (name, values) = text.split_once(':').map_or((text, None), |(name, values)| (name, Some(values)));
        if name.contains(',') {
            return Err(ParseError(
                "name one behaviour at a time, as in --with restless --with nearest".into(),
            ));
        }
        let word =
            |text: &str| Some(text.trim().to_owned()).filter(|word| !word.is_empty()).ok_or_else(malformed);
        let value = |text: &str| {
            let (parameter, value) = text.split_once('=').ok_or_else(malformed)?;
            Ok((word(parameter)?, word(value)?))
        };
        let values =
            values.into_iter().flat_map(|values| values.split(',')).map(value).collect::<Result<_, _>>()?;
        Ok(Self { name: word(name)?, values })
    }
}

impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spelling(without_content))
    }
}

impl CommandLine {
    /// Adds the flags that leave exactly `behaviours` on.
    pub(crate) fn with(self, behaviours: &[Choice], is_over_saved: bool) -> Self {
        let line = if is_over_saved { self.flag("with", "none") } else { self };
        behaviours.iter().fold(line, |line, choice| line.flag("with", choice))
    }
}
