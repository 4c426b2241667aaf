//! The desktop and the terminal.

#[cfg(feature = "window")]
pub(crate) mod audio;
pub(crate) mod console;
mod destination;
#[cfg(feature = "window")]
pub(crate) mod dialogs;
mod draft;
pub(crate) mod files;
mod output;
pub(crate) mod shutdown;
#[cfg(feature = "window")]
pub(crate) mod storage;
pub(crate) mod threads;

use std::time::SystemTime;

pub(crate) use destination::Destination;
pub(crate) use output::OutputFile;

/// The address of the page that the program is running in.
pub(crate) fn page_address() -> Option<String> {
    None
}

/// Whether a finger is the main pointer. A desktop does not say.
pub(crate) fn has_coarse_pointer() -> bool {
    false
}

pub(crate) fn now() -> SystemTime {
    SystemTime::now()
}
