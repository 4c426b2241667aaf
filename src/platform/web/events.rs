//! What the page tells the program.

use std::path::PathBuf;

use wasm_bindgen::prelude::*;

use super::page::set_listener;

pub(crate) enum PageEvent {
    /// Input has come in some way that does not wake the event loop.
    Input,
    /// A file was dropped, and can be read under this name.
    Dropped(PathBuf),
    /// The same for one that was chosen in the picker.
    Picked(PathBuf),
    /// The address has changed to this.
    Link(String),
    /// A control of the outline was worked: its name, and a slider's value.
    Control(String, u32),
    /// The answer to [`ask_for_text`](super::page::ask_for_text), unless it was cancelled.
    Typed(Option<String>),
    /// Something that the page tried has failed.
    Complaint(String),
}

pub(crate) fn listen(take: impl Fn(PageEvent) + 'static) {
    let listener = move |kind: String, text: String, number: u32, bytes: Vec<u8>| match &kind[..] {
        "leave" => super::shutdown::run_exit_work(),
        "dropped" => take(PageEvent::Dropped(super::files::receive(text, bytes))),
        "picked" => take(PageEvent::Picked(super::files::receive(text, bytes))),
        "link" => take(PageEvent::Link(text)),
        "control" => take(PageEvent::Control(text, number)),
        "typed" => take(PageEvent::Typed(Some(text))),
        "not typed" => take(PageEvent::Typed(None)),
        "complaint" => take(PageEvent::Complaint(text)),
        _ => take(PageEvent::Input),
    };
    set_listener(&Closure::<dyn Fn(String, String, u32, Vec<u8>)>::new(listener).into_js_value());
}
