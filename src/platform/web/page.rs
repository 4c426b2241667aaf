//! What the page's JavaScript does for the program. `web/page/host.js` is the other side.

use std::io;

use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = neighboursHost)]
extern "C" {
    pub(crate) fn address() -> String;
    #[wasm_bindgen(js_name = isEmbedded)]
    pub(crate) fn is_embedded() -> bool;
    /// Whether a finger is the main pointer.
    #[wasm_bindgen(js_name = hasCoarsePointer)]
    pub(crate) fn has_coarse_pointer() -> bool;

    /// Gives screen readers the JSON of an outline of the screen.
    pub(crate) fn describe(outline: &str);
    /// Opens a real field over the page, which starts with `text`.
    #[wasm_bindgen(js_name = askForText)]
    pub(crate) fn ask_for_text(text: &str);
    /// Covers the page with the reason why the program cannot go on.
    pub(crate) fn fail(reason: &str);

    #[wasm_bindgen(js_name = chooseFile)]
    pub(super) fn choose_file();
    pub(super) fn download(name: &str, bytes: &[u8]);
    #[wasm_bindgen(js_name = playSound)]
    pub(super) fn play_sound(samples: &[i16], sample_rate: u32);

    pub(super) fn stored(key: &str) -> Option<String>;
    #[wasm_bindgen(js_name = storedKeys)]
    pub(super) fn stored_keys() -> Vec<String>;
    /// Returns the reason if it fails. `None` removes the key.
    #[wasm_bindgen(js_name = store)]
    fn try_to_store(key: &str, value: Option<&str>) -> Option<String>;

    /// Calls `callback` once, after the browser has had its turn.
    pub(super) fn after(milliseconds: f64, callback: &JsValue) -> u32;
    pub(super) fn cancel(timer: u32);
    #[wasm_bindgen(js_name = listen)]
    pub(super) fn set_listener(listener: &JsValue);
}

pub(super) fn store(key: &str, value: Option<&str>) -> io::Result<()> {
    try_to_store(key, value).map_or(Ok(()), |reason| Err(io::Error::other(reason)))
}
