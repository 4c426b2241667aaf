//! Turns a mistake in a user's system into an error that names the system and says how to fix it.

use std::{
    fmt::Display,
    marker::PhantomData,
    panic::Location,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use bevy::{
    ecs::{
        query::FilteredAccessSet,
        system::{RunSystemError, SystemParamValidationError},
    },
    prelude::*,
};

use super::{BehaviourError, Model};
use crate::platform::{Panic, catch_panic};

/// The first mistake made in one model of one world since it was last asked. Clones share it.
#[derive(Clone, Default)]
pub(crate) struct Mistakes(Arc<Mutex<Option<Mistake>>>);

pub(crate) struct Mistake {
    owner: &'static str,
    reason: String,
    /// The type of a system parameter that was missing.
    pub(super) missing: Option<String>,
}

impl Mistake {
    pub(super) fn into_error(self, way_out: &str) -> BehaviourError {
        BehaviourError::Failed(self.owner, format!("{}{way_out}", self.reason))
    }
}

#[derive(Resource)]
struct MistakesOf<M: Model>(Mistakes, PhantomData<M>);

impl Mistakes {
    pub(super) fn of<M: Model>(world: &mut World) -> Self {
        world.get_resource_or_insert_with(|| MistakesOf::<M>(default(), PhantomData)).0.clone()
    }

    fn first(&self) -> MutexGuard<'_, Option<Mistake>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn any(&self) -> bool {
        self.first().is_some()
    }

    pub(super) fn take(&self) -> Option<Mistake> {
        self.first().take()
    }
}

/// One of a user's systems, as messages name it.
#[derive(Clone)]
pub(crate) struct NamedSystem {
    /// The behaviour or measure that it belongs to.
    pub(crate) owner: &'static str,
    /// Such as "its system `stir` (added at src/main.rs:9)".
    pub(crate) what: String,
}

/// Says why a system's parameters conflict, if a model's own parameter is the cause. It is given a way to
/// initialise the system again.
#[derive(Resource, Clone, Copy)]
pub(crate) struct ExplainConflict(pub(crate) fn(&mut World, &mut Initialize) -> Option<String>);

pub(crate) type Initialize<'a> = dyn FnMut(&mut World) -> FilteredAccessSet + 'a;

impl NamedSystem {
    /// `role` is what the system does for its `owner`, such as "destination". `name` is its type name.
    pub(crate) fn new(owner: &'static str, role: &str, name: &str, added_at: Option<&Location>) -> Self {
        let place = added_at.map(|place| format!("{}:{}", place.file(), place.line()));
        let short = ShortName(name);
        let what = match (name.contains("{{closure}}"), place) {
            (true, Some(place)) => format!("its {role} at {place}"),
            (true, None) => format!("its {role} `{name}`"),
            (false, Some(place)) => format!("its {role} `{short}` (added at {place})"),
            (false, None) => format!("its {role} `{short}`"),
        };
        Self { owner, what }
    }

    /// `predicate` finishes a sentence that begins with the system.
    pub(crate) fn blame(&self, mistakes: &Mistakes, predicate: impl Display) {
        self.blame_for_missing(mistakes, predicate, None);
    }

    fn blame_for_missing(&self, mistakes: &Mistakes, predicate: impl Display, missing: Option<String>) {
        let reason =
            || format!("{} {predicate}", self.what).lines().map(str::trim).collect::<Vec<_>>().join(" ");
        mistakes.first().get_or_insert_with(|| Mistake { owner: self.owner, reason: reason(), missing });
    }

    /// Runs the system. `Ok(None)` means that Bevy skipped it, and `Err` that a failure is in `mistakes`.
    #[inline]
    pub(crate) fn attempt<T>(
        &self,
        mistakes: &Mistakes,
        run: impl FnOnce() -> Result<T, RunSystemError>,
    ) -> Result<Option<T>, Blamed> {
        match catch_panic(run) {
            Ok(Ok(output)) => return Ok(Some(output)),
            Ok(Err(RunSystemError::Skipped(_))) => return Ok(None),
            Ok(Err(RunSystemError::Failed(error))) => self.blame_for_error(mistakes, &error),
            Err(panic) => self.blame_for_panic(mistakes, panic),
        }
        Err(Blamed)
    }

    /// Initialises the system, which is when Bevy finds out that its parameters conflict.
    pub(crate) fn initialize(
        &self,
        mistakes: &Mistakes,
        world: &mut World,
        initialize: &mut Initialize,
    ) -> Result<FilteredAccessSet, Blamed> {
        catch_panic(|| initialize(world)).map_err(|panic| {
            let Some(conflict) = conflict_in(&panic.message) else {
                self.blame_for_panic(mistakes, panic);
                return Blamed;
            };
            let explain = world.get_resource::<ExplainConflict>().copied();
            let predicate = explain.and_then(|explain| explain.0(world, initialize)).unwrap_or_else(|| {
                format!(
                    "takes `{conflict}`, which conflicts with an earlier parameter, since one writes what the other \
                     uses. Split the system in two, keep the queries apart with `Without`, or put both in a `ParamSet`"
                )
            });
            self.blame(mistakes, predicate);
            Blamed
        })
    }

    #[cold]
    fn blame_for_error(&self, mistakes: &Mistakes, error: &BevyError) {
        if let Some(SystemParamValidationError { param, message, .. }) = error.downcast_ref() {
            let predicate = format!("takes `{}`, which is not there ({message})", param.shortname());
            return self.blame_for_missing(mistakes, predicate, Some(param.to_string()));
        }
        // A `BevyError` prints a backtrace after its first line.
        let error = error.to_string();
        let error = error.lines().next().unwrap_or_default().trim_end_matches('.');
        self.blame(
            mistakes,
            format!("returned an error: {error}. To go on in that case, handle it in the system"),
        );
    }

    #[cold]
    pub(super) fn blame_for_panic(&self, mistakes: &Mistakes, Panic { message, place }: Panic) {
        // This is how Bevy reports a command, an observer or a run condition that has failed.
        let predicate = match message
            .strip_prefix("Encountered an error in ")
            .and_then(|it| it.split_once("`: "))
        {
            Some((what, cause)) => {
                let (kind, name) = what.split_once(" `").unwrap_or((what, ""));
                let way_out =
                    if kind == "command" { "use a command's `try_` form" } else { "handle that case in it" };
                let cause = cause.lines().next().unwrap_or_default().trim_end_matches('.');
                format!("has a {kind} that failed, `{}`: {cause}. To go on, {way_out}", ShortName(name))
            }
            None => {
                let place = place.map(|place| format!(" at {place}")).unwrap_or_default();
                format!("stopped{place}: {}. Handle that case in the system", message.trim_end_matches('.'))
            }
        };
        self.blame(mistakes, predicate);
    }
}

/// A system failed, and the reason has been recorded in [`Mistakes`].
pub(crate) struct Blamed;

/// The parameter that Bevy's error B0001 or B0002 names.
fn conflict_in(message: &str) -> Option<String> {
    let (_, rest) = message.strip_prefix("error[B000")?.split_once("]: ")?;
    Some(ShortName(rest.split(" in system ").next()?).to_string())
}
