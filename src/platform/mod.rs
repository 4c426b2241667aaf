//! What the program needs from the operating system or the browser. `native/` and `web/` give the same names.

#[cfg(feature = "window")]
mod answer;
#[cfg(not(target_family = "wasm"))]
mod native;
mod panics;
#[cfg(feature = "window")]
mod sample_rate;
mod slices;
mod warnings;
#[cfg(target_family = "wasm")]
mod web;

#[cfg(feature = "window")]
pub(crate) use answer::Answer;
#[cfg(not(target_family = "wasm"))]
pub(crate) use native::*;
pub(crate) use panics::{Panic, catch_panic};
#[cfg(feature = "window")]
pub(crate) use sample_rate::SAMPLE_RATE;
pub(crate) use slices::without_yielding;
pub(crate) use warnings::warn_once;
#[cfg(any(feature = "window", test))]
pub(crate) use warnings::warnings_after;
#[cfg(target_family = "wasm")]
pub(crate) use web::*;

pub(crate) const IS_BROWSER: bool = cfg!(target_family = "wasm");
