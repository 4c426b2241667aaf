//! A saved world where a file was asked for.

use std::path::Path;

use anyhow::{Context, anyhow};

use crate::{
    behaviour::{Extensions, message_of},
    formats::{SavedWorld, read_world},
    models::empty_world,
};

/// Reads it, and finds out whether this program has all that it needs.
pub(super) fn read_checked(path: &Path, text: &str, extensions: &Extensions) -> anyhow::Result<SavedWorld> {
    let saved = read_world(text).with_context(|| path.display().to_string())?;
    saved
        .check(&empty_world(extensions))
        .map_err(|error| anyhow!("{}: {}", path.display(), message_of(&error)))?;
    Ok(saved)
}

pub(super) fn wrong_model(path: &Path, model: &str) -> anyhow::Error {
    let (path, flag) = (path.display(), if model == "life" { "" } else { " --from" });
    anyhow!("{path}: it is a saved world of another model; run it with `neighbours {model}{flag} {path}`")
}
