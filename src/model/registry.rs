//! Registering models, and finding one by its name.

use bevy::prelude::*;

use super::{Definition, Model, ModelId, Saved, declared_snapshot, saved::read_world};
use crate::text::FormatError;

/// Registers models. Do so while the app is being built.
pub trait ModelApp {
    /// Registers a model, with `model` as its usual settings.
    ///
    /// # Panics
    /// If its name is malformed, or is that of another model or command.
    fn add_model<M: Model>(&mut self, model: M) -> &mut Self;
}

/// The subcommands that are no model's.
const COMMANDS: &[&str] = &[
    "behaviours",
    "behaviors",
    "census",
    "completions",
    "help",
    "lab",
    "patterns",
    "scenes",
    "story",
    "story-text",
    "sweep",
];

impl ModelApp for App {
    #[track_caller]
    fn add_model<M: Model>(&mut self, model: M) -> &mut Self {
        crate::behaviour::check_name(M::NAME);
        let Definition { engine, install } = model.define().into();
        let mut models = self.world_mut().get_resource_or_init::<Models>();
        let is_free = !COMMANDS.contains(&M::NAME) && models.named(M::NAME).is_err();
        assert!(is_free, "the name \"{}\" is taken: give the model another", M::NAME);
        models.0.push(engine);
        install(self);
        self
    }
}

/// Every model of a world, in the order of registration.
#[derive(Resource, Clone, Default)]
pub(crate) struct Models(pub(crate) Vec<ModelId>);

impl Models {
    pub(crate) fn named(&self, name: &str) -> Result<ModelId, String> {
        self.0.iter().copied().find(|model| model.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
            let known: Vec<_> = self.0.iter().map(|model| model.name()).collect();
            format!("this program has no model called {name:?}; it has {}", known.join(", "))
        })
    }

    /// Reads the content of a saved world's file. Whether the model can take it is not checked.
    pub(crate) fn read_world(&self, text: &str) -> Result<Saved, FormatError> {
        read_world(text, |name, unread| match self.0.iter().find(|model| model.name() == name) {
            Some(model) => model.read_saved(unread),
            None => declared_snapshot::read(unread),
        })
    }
}
