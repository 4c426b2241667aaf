//! Every integration test, in one binary, since each binary has to link Bevy.

#![allow(clippy::unwrap_used, reason = "a panic is how a test fails")]

mod behaviours;
mod census;
mod child;
mod city;
mod cli;
mod imports;
mod life;
mod models;
mod released;
mod saved;
#[cfg(all(feature = "window", target_os = "linux"))]
mod window;
