//! How a run of any model starts, as plain data, and what comes of it in a sweep.

use std::{any::Any, collections::BTreeMap, fmt::Display, str::FromStr, sync::Arc};

use bevy::prelude::*;

use super::ModelId;
use crate::{
    behaviour::{Catalogue, Choice, Unit, message_of, without_content},
    text::CommandLine,
};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Setup {
    pub(crate) model: ModelId,
    /// The settings that have been given, spelt as on the command line. The rest are as usual.
    pub(crate) values: BTreeMap<&'static str, String>,
    /// Over a saved world, only those that change its own.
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
    pub(crate) fn usual(model: ModelId, seed: u64) -> Self {
        Self { model, values: BTreeMap::new(), behaviours: Vec::new(), seed, source: None }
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

    /// The beginning of a command that makes this run.
    pub(crate) fn command(&self) -> CommandLine {
        let line = self.model.flags(self, CommandLine::new(self.model.name()));
        line.with(&self.behaviours, self.saved_behaviours().is_some())
    }
}

/// A figure that every row of a sweep has.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Column {
    pub(crate) name: &'static str,
    pub(crate) description: &'static str,
    pub(crate) unit: Unit,
}

/// How a run stood at its last step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    /// It has been settled since this step.
    Settled(u64),
    /// It has not settled, and yet nothing can change.
    Stuck,
    Moving,
}

impl Ending {
    pub(crate) const fn settled_at(self) -> Option<u64> {
        if let Self::Settled(step) = self { Some(step) } else { None }
    }

    pub(crate) const fn word(self) -> &'static str {
        match self {
            Self::Settled(_) => "settled",
            Self::Stuck => "stuck",
            Self::Moving => "moving",
        }
    }
}

/// A world in which a sweep makes one run after another.
pub(crate) trait Runner {
    fn world(&mut self) -> &mut World;
    fn start(&mut self, setup: &Setup) -> anyhow::Result<()>;
    /// Makes from one step to `most`.
    fn advance(&mut self, most: u64) -> anyhow::Result<()>;
    /// The figures of the model's [`columns`](super::Engine::columns).
    fn figures(&mut self) -> Vec<Option<f64>>;
    /// It is asked last, and may change the world.
    fn ending(&mut self) -> anyhow::Result<Ending>;
}

/// The runner of a model that needs nothing but its engine.
impl Runner for (ModelId, World) {
    fn world(&mut self) -> &mut World {
        &mut self.1
    }

    fn start(&mut self, setup: &Setup) -> anyhow::Result<()> {
        self.0.start(&mut self.1, setup).map_err(|error| anyhow::anyhow!(message_of(&error)))
    }

    fn advance(&mut self, most: u64) -> anyhow::Result<()> {
        self.0.advance(&mut self.1, most).map_err(|error| anyhow::anyhow!(message_of(&error)))
    }

    fn figures(&mut self) -> Vec<Option<f64>> {
        self.0.figures(&self.1).into_iter().map(|(_, figure)| figure.value()).collect()
    }

    fn ending(&mut self) -> anyhow::Result<Ending> {
        Ok(self.0.rested_since(&self.1).map_or(Ending::Moving, Ending::Settled))
    }
}
