//! How a run of any model starts, as plain data.

use std::{any::Any, collections::BTreeMap, fmt::Display, str::FromStr, sync::Arc};

use crate::{
    behaviour::{Catalogue, Choice, without_content},
    text::CommandLine,
};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Setup {
    /// The settings that have been given, spelt as on the command line. The rest are as usual.
    pub(crate) values: BTreeMap<&'static str, String>,
    /// The behaviours to switch on. With a saved world, only the changes to its own.
    pub(crate) behaviours: Vec<Choice>,
    pub(crate) seed: u64,
    pub(crate) source: Option<Arc<Source>>,
}

/// A file to start from.
#[derive(Debug)]
pub(crate) struct Source {
    pub(crate) path: String,
    pub(crate) first_step: u64,
    /// `None` unless it is a saved world.
    pub(crate) saved_behaviours: Option<Vec<Choice>>,
    /// The settings that it takes the place of.
    pub(crate) fixes: Vec<&'static str>,
    /// What it holds, for its model.
    pub(crate) content: Box<dyn Any + Send + Sync>,
}

impl PartialEq for Source {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Setup {
    pub(crate) fn usual(seed: u64) -> Self {
        Self { values: BTreeMap::new(), behaviours: Vec::new(), seed, source: None }
    }

    /// With `values`, less any that only repeat the usual.
    pub(crate) fn with_values(
        self,
        values: impl IntoIterator<Item = (&'static str, String)>,
        catalogue: &Catalogue,
    ) -> Self {
        let is_usual =
            |name, text: &str| catalogue.settings.iter().any(|it| it.name == name && it.usual == text);
        Self { values: values.into_iter().filter(|(name, text)| !is_usual(*name, text)).collect(), ..self }
    }

    /// The value of a setting, if it has been given.
    pub(crate) fn get<T: FromStr<Err: Display>>(&self, name: &str) -> Result<Option<T>, String> {
        self.values
            .get(name)
            .map(|text| text.trim().parse().map_err(|error| format!("{name}: {error}")))
            .transpose()
    }

    pub(crate) fn content<T: Any>(&self) -> Option<&T> {
        self.source.as_ref()?.content.downcast_ref()
    }

    pub(crate) fn first_step(&self) -> u64 {
        self.source.as_ref().map_or(0, |source| source.first_step)
    }

    pub(crate) fn saved_behaviours(&self) -> Option<&[Choice]> {
        self.source.as_ref()?.saved_behaviours.as_deref()
    }

    /// Adds its source and its values.
    pub(super) fn flags(&self, line: CommandLine) -> CommandLine {
        self.value_flags(self.source.iter().fold(line, |line, source| line.flag("from", &source.path)))
    }

    pub(super) fn value_flags(&self, line: CommandLine) -> CommandLine {
        self.values.iter().fold(line, |line, (name, text)| line.flag(name, without_content(text)))
    }
}
