//! Things that a user should know, found where there is neither a terminal nor a window to hand.

use std::{
    io::{self, Write},
    sync::{Mutex, PoisonError},
};

/// Every warning so far, in order.
static GIVEN: Mutex<Vec<String>> = Mutex::new(Vec::new());

/// Prints `warning` on standard error, once however many runs and threads come upon it.
pub(crate) fn warn_once(warning: String) {
    let mut given = GIVEN.lock().unwrap_or_else(PoisonError::into_inner);
    if !given.contains(&warning) {
        let _ = writeln!(io::stderr(), "warning: {warning}");
        given.push(warning);
    }
}

/// The warnings after the first `seen`, for the window to show.
pub(crate) fn warnings_after(seen: usize) -> Vec<String> {
    GIVEN.lock().unwrap_or_else(PoisonError::into_inner).iter().skip(seen).cloned().collect()
}
