//! A saved world where a file was asked for.

use std::path::Path;

use anyhow::{Context, anyhow};

use crate::{
    behaviour::Extensions,
    formats::{SavedWorld, read_world},
    kinds::{Kind, empty_world, message_of},
};

/// Reads it, and finds out whether this program has all that it needs.
pub(super) fn read_checked(path: &Path, text: &str, extensions: &Extensions) -> anyhow::Result<SavedWorld> {
    let saved = read_world(text).with_context(|| path.display().to_string())?;
    saved
        .check(&empty_world(extensions))
        .map_err(|error| anyhow!("{}: {}", path.display(), message_of(&error)))?;
    Ok(saved)
}

pub(super) fn wrong_model(path: &Path, kind: Kind) -> anyhow::Error {
    let flag = if kind == Kind::Life { "" } else { " --from" };
    anyhow!(
        "{0}: it is a saved world of another model; run it with `neighbours {1}{flag} {0}`",
        path.display(),
        kind.name()
    )
}
