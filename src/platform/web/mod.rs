//! A page in a browser. Files come from the picker and go out as downloads.

#[cfg(feature = "window")]
pub(crate) mod audio;
mod clock;
pub(crate) mod dialogs;
pub(crate) mod events;
pub(crate) mod files;
mod output;
pub(crate) mod page;
pub(crate) mod shutdown;
pub(crate) mod storage;
pub(crate) mod threads;

pub(crate) use clock::now;
pub(crate) use output::OutputFile;
pub(crate) use page::has_coarse_pointer;

/// The address of the page that the program is running in.
pub(crate) fn page_address() -> Option<String> {
    Some(page::address())
}
