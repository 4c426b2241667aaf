//! What the window, the command line and the lab can do with a model, whichever it is.

use std::{
    fmt,
    hash::{Hash, Hasher},
    ops::Deref,
};

use bevy::prelude::*;

use super::{Column, DataTable, Ending, Figure, Runner, Saved, Setup, declared_snapshot, saved::Unread};
use crate::{
    behaviour::{BehaviourError, Catalogue, Extensions, message_of},
    grid::{Colour, Position, key_of},
    picture::{BoardImage, Caption, Style},
    text::CommandLine,
};

/// The machinery behind a [`Model`](super::Model). [`ModelBuilder`](super::ModelBuilder) makes one from a
/// model's systems, and the built-in models have faster ones of their own.
pub(crate) trait Engine: Send + Sync {
    /// Its subcommand.
    fn name(&self) -> &'static str;
    fn description(&self) -> &'static str;

    /// Whether it has no subcommand or tab of its own making, and so gets the standard ones.
    fn is_standard(&self) -> bool {
        false
    }

    /// Its settings, behaviours and measures.
    fn catalogue<'a>(&self, world: &'a World) -> &'a Catalogue;

    /// Replaces its world with a new one.
    fn start(&self, world: &mut World, setup: &Setup) -> Result;
    /// The step that its world shows.
    fn step(&self, world: &World) -> u64;
    /// Makes from one step to `most`, stopping early to avoid a noticeable pause if it can.
    fn advance(&self, world: &mut World, most: u64) -> Result;
    /// The step since which no step has been able to change its world.
    fn rested_since(&self, world: &World) -> Option<u64>;

    fn population(&self, world: &World) -> u64;
    /// Its own row of a table, before any measures.
    fn figures(&self, world: &World) -> Vec<(&'static str, Figure)>;
    /// Takes the catalogue's `index`th measure.
    fn measure(&self, world: &mut World, index: usize) -> Result<Option<f64>, BehaviourError>;

    fn snapshot(&self, world: &mut World) -> Saved;
    /// Whether `world` has every behaviour that `saved` needs, and a place for all that they keep.
    fn accepts(&self, world: &World, saved: &Saved) -> Result;
    /// A refused snapshot leaves the world alone.
    fn restore(&self, world: &mut World, saved: &Saved) -> Result;

    /// Reads its part of a saved world's file.
    fn read_saved(&self, unread: Unread) -> Result<Saved, String> {
        declared_snapshot::read(unread)
    }

    /// The flag with which its subcommand takes a file to start from, if it needs one.
    fn file_flag(&self) -> Option<&'static str> {
        Some("--from")
    }

    /// Runs whatever systems a picture needs and a step does not. The window keeps its own world ready.
    fn draw_marks(&self, _: &mut World) -> Result<(), BehaviourError> {
        Ok(())
    }

    fn board_image(&self, world: &World) -> BoardImage;

    /// Its rule, its step and its main figures in words, if it can do better than to list them by name.
    fn own_caption(&self, _: &World) -> Option<Caption> {
        None
    }

    fn data_tables(&self) -> &'static [&'static DataTable] {
        &[]
    }

    /// How its pictures look and play unless told otherwise: a style, and frames a second.
    fn usual_look(&self) -> (Style, u32) {
        (Style::default(), 10)
    }

    /// Makes ready for a picture that is `steps_left` away, and returns how many steps to make before
    /// calling this again.
    fn ready_for_picture(&self, _: &mut World, steps_left: u64) -> u64 {
        steps_left
    }

    /// The present settings of its world, without any file that it started from.
    fn present_setup(&self, world: &World) -> Setup;
    /// Further settings that only links have. Where it has a flag of the same name, that gives the value.
    fn link_settings(&self) -> &'static [&'static str] {
        &[]
    }

    /// Whether a world can be started on `setup`, behaviours aside.
    fn check(&self, setup: &Setup, catalogue: &Catalogue) -> Result<(), String>;

    /// Adds the flags that give `setup`, behaviours and seed aside.
    fn flags(&self, setup: &Setup, line: CommandLine) -> CommandLine {
        setup.flags(line)
    }

    /// A hash of `setup` and `run`, for that run's seed in a sweep. It ignores `setup`'s seed.
    fn run_key(&self, setup: &Setup, run: u32) -> u64 {
        let line = setup.value_flags(CommandLine::new(self.name())).with(&setup.behaviours, false);
        key_of(&line.arguments(), &[setup.first_step(), run.into()])
    }

    /// The figures that every row of a sweep has, and the place of the one that matters most.
    fn columns(&self) -> (&'static [Column], usize) {
        (&[], 0)
    }

    /// What it takes for a run to have settled, to follow "A run has settled when".
    fn settling(&self) -> &'static str;

    /// Whether the measure called `name` can be anything but blank under `setup`.
    fn can_measure(&self, _setup: &Setup, _name: &str) -> bool {
        true
    }

    /// Whether `sweep` runs it when no model is named.
    fn is_swept_by_default(&self) -> bool {
        false
    }

    /// A world that has this model and the user's plugin, and nothing started.
    fn new_world(&self, extensions: &Extensions) -> World;

    /// For a model that has a quicker way to make one run after another than through this trait.
    fn own_runner(&self, _: &Extensions) -> Option<Box<dyn Runner>> {
        None
    }

    /// Gives its running world the settings of `setup`.
    fn adjust(&self, _: &mut World, _: &Setup) -> Result {
        Err("its settings cannot be changed by name".into())
    }

    /// The names and values of what is at `cell`, under a heading for each thing there.
    fn facts_at(&self, _: &World, _cell: Position) -> Vec<(String, Vec<(String, String)>)> {
        Vec::new()
    }

    fn legend(&self, _: &World) -> Legend {
        Legend::default()
    }
}

/// What the colours of a board mean.
#[derive(Clone, Default)]
pub(crate) struct Legend {
    pub(crate) colours: Vec<(Colour, &'static str)>,
    /// What shades the ground, and its values at the two ends of the ramp.
    pub(crate) ramp: Option<(&'static str, [f64; 2])>,
}

/// A registered model. Models are told apart by name.
#[derive(Clone, Copy)]
pub(crate) struct ModelId(pub(crate) &'static dyn Engine);

impl ModelId {
    /// A world in which to make one run after another.
    pub(crate) fn runner(self, extensions: &Extensions) -> Box<dyn Runner> {
        self.own_runner(extensions).unwrap_or_else(|| Box::new((self, self.new_world(extensions))))
    }

    /// The beginning of a command that makes a run on `setup`.
    pub(crate) fn command(self, setup: &Setup) -> CommandLine {
        self.flags(setup, CommandLine::new(self.name()))
            .with(&setup.behaviours, setup.saved_behaviours().is_some())
    }

    /// The beginning of a command that starts from the file at `path`.
    pub(crate) fn command_from(self, path: impl fmt::Display) -> CommandLine {
        self.file_flag().into_iter().fold(CommandLine::new(self.name()), CommandLine::word).word(path)
    }
}

impl Deref for ModelId {
    type Target = dyn Engine;

    fn deref(&self) -> &Self::Target {
        self.0
    }
}

impl PartialEq for ModelId {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl Eq for ModelId {}

impl Hash for ModelId {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name().hash(state);
    }
}

impl fmt::Debug for ModelId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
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
