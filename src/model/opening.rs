//! What the window is asked to open, by the command line, a file or a menu.

use std::{any::Any, path::Path, sync::Arc};

use super::{ModelId, Models, Saved, Setup};
use crate::{behaviour::Choice, platform::files, text::CommandLine};

#[derive(Clone)]
pub(crate) enum Opening {
    /// Any model, by the names of its settings.
    Run(ModelId, Setup),
    Saved(Saved),
    /// The name of a tab, and settings of a type that it knows.
    Own(&'static str, Arc<dyn Any + Send + Sync>),
}

impl Opening {
    /// The name of the tab that shows it.
    pub(crate) fn tab(&self) -> &str {
        match self {
            Self::Run(model, _) => model.name(),
            Self::Saved(saved) => saved.model_name(),
            Self::Own(tab, _) => tab,
        }
    }

    pub(crate) fn into_own<T: Any + Clone + Send + Sync>(self) -> Result<T, String> {
        let own = if let Self::Own(_, own) = self { own.downcast().ok() } else { None };
        own.map(Arc::unwrap_or_clone).ok_or_else(|| "this tab cannot open that".into())
    }

    /// As [`into_own`](Self::into_own), for a model that can `read` a setup as its own settings.
    pub(crate) fn into_settings<T: Any + Clone + Send + Sync>(
        self,
        read: fn(&Setup) -> Result<T, String>,
    ) -> Result<T, String> {
        if let Self::Run(_, setup) = &self { read(setup) } else { self.into_own() }
    }

    /// The beginning of a command that reads this from the file that it came from.
    pub(crate) fn source_in(&self, path: &Path, models: &Models) -> Option<CommandLine> {
        Some(models.named(self.tab()).ok()?.command_from(files::lasting_path(path)?.display()))
    }
}

/// What the command line asks of the run that the window opens.
#[derive(Default)]
pub(crate) struct RunOptions {
    /// How many steps to make before pausing.
    pub(crate) steps: Option<u64>,
    /// The beginning of a command that reads the same file in the same way.
    pub(crate) source: Option<CommandLine>,
    /// The behaviours to switch on, for a model whose own settings do not list them.
    pub(crate) behaviours: Vec<Choice>,
    /// The measures to plot, by their places in the model's catalogue.
    pub(crate) measures: Vec<usize>,
}

/// A named starting point, for `--scene` and the window's menu.
pub(crate) struct Scene {
    pub(crate) name: &'static str,

    pub(crate) title: &'static str,
    /// Takes the seed.
    pub(crate) open: fn(u64) -> Opening,
}
