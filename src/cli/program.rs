//! What a command knows of the program that it is part of.

use std::path::Path;

use anyhow::{Context, anyhow};
use bevy::ecs::world::World;

use crate::{
    behaviour::{Catalogue, Extensions, message_of},
    model::{ModelId, Models, Saved},
};

pub(crate) struct Program {
    /// It has every model installed, and none started.
    pub(crate) world: World,
    pub(crate) extensions: Extensions,
}

impl Program {
    pub(crate) fn models(&self) -> &Models {
        self.world.resource()
    }

    pub(crate) fn catalogue(&self, model: ModelId) -> &Catalogue {
        model.catalogue(&self.world)
    }

    /// Reads a saved world, and finds out whether this program has all that it needs.
    pub(crate) fn read_world(&self, path: &Path, text: &str) -> anyhow::Result<Saved> {
        let saved = self.models().read_world(text).with_context(|| path.display().to_string())?;
        let model = self.models().named(saved.model_name()).map_err(Into::into);
        let accepted = model.and_then(|model| model.accepts(&self.world, &saved));
        accepted.map(|()| saved).map_err(|error| anyhow!("{}: {}", path.display(), message_of(&error)))
    }

    /// Refuses `saved`, which is from `path`, and names the command that takes it.
    pub(crate) fn wrong_model(&self, path: &Path, saved: &Saved) -> anyhow::Error {
        let (model, path) = (saved.model_name(), path.display());
        let flag = self.models().named(model).ok().and_then(|model| model.file_flag());
        let flag = flag.map(|flag| format!(" {flag}")).unwrap_or_default();
        anyhow!("{path}: it is a saved world of another model; run it with `neighbours {model}{flag} {path}`")
    }
}
