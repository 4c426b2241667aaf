//! The window: sprites draw the board, and egui holds the controls.
//!
//! A frame goes: intents are applied (`PreUpdate`), steps are made (`FixedUpdate`), the panels are
//! laid out and send new intents (`UiSet`), and the board is drawn from what they left.

pub(crate) mod board;
#[cfg(target_family = "wasm")]
pub(crate) mod browser;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod desktop;
mod install;
pub(crate) mod kit;
pub(super) mod lab;
pub(crate) mod session;
pub(crate) mod shell;
pub(crate) mod sound;
pub(crate) mod standard;
#[cfg(test)]
pub(crate) mod testing;

pub(crate) use shell::files::{FileReader, FollowUp};

pub(crate) use self::shell::menus::Scenes;
