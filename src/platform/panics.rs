//! Catching a panic without the usual report on standard error.

use std::{
    cell::Cell,
    panic::{self, AssertUnwindSafe},
    sync::Once,
};

thread_local! {
    static IS_CATCHING: Cell<bool> = const { Cell::new(false) };
    static PLACE: Cell<Option<String>> = const { Cell::new(None) };
}

pub(crate) struct Panic {
    pub(crate) message: String,
    /// The file and line, unless it began on another thread.
    pub(crate) place: Option<String>,
}

/// Panics elsewhere are still reported as they were. A browser can catch none, so there the report is needed.
#[inline]
pub(crate) fn catch_panic<T>(work: impl FnOnce() -> T) -> Result<T, Panic> {
    static HOOK: Once = Once::new();
    HOOK.call_once(install_hook);
    let was_catching = IS_CATCHING.replace(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    IS_CATCHING.set(was_catching);
    outcome.map_err(|payload| {
        let message = payload.downcast_ref::<&str>().copied().or(payload.downcast_ref().map(String::as_str));
        Panic { message: message.unwrap_or("it gave no reason").into(), place: PLACE.take() }
    })
}

fn install_hook() {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |panic| match IS_CATCHING.get() && cfg!(panic = "unwind") {
        true => PLACE.set(panic.location().map(|place| format!("{}:{}", place.file(), place.line()))),
        false => usual(panic),
    }));
}
