//! Neighbours beside what people would use instead, in alternating rounds on one machine.
//!
//! `benches/run` installs the peers and runs this.

mod census;
mod city;
mod families;
#[cfg(all(feature = "window", target_os = "linux"))]
mod kiosk;
mod life;
mod limits;
#[cfg(all(feature = "window", target_os = "linux"))]
mod running;
mod sweep;
mod timing;
mod variants;
#[cfg(all(feature = "window", target_os = "linux"))]
mod window;

use std::process::ExitCode;

use anyhow::{Result, ensure};

const PARTS: &[(&str, fn() -> Result<()>)] = &[
    ("city", city::run),
    ("sweep", sweep::run),
    ("variants", variants::run),
    ("life", life::run),
    ("families", families::soups),
    ("hashlife", families::giants),
    ("census", census::run),
    ("limits", limits::run),
    #[cfg(all(feature = "window", target_os = "linux"))]
    ("window", window::run),
    #[cfg(all(feature = "window", target_os = "linux"))]
    ("kiosk", kiosk::run),
];

fn main() -> Result<ExitCode> {
    #[cfg(all(feature = "window", target_os = "linux"))]
    if std::env::var_os(window::TIME_FRAMES).is_some() {
        return Ok(window::timed_window());
    }
    let wanted: Vec<_> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    for name in &wanted {
        ensure!(PARTS.iter().any(|part| part.0 == name), "there is no benchmark called {name}");
    }
    for (_, run) in PARTS.iter().filter(|part| wanted.is_empty() || wanted.iter().any(|name| name == part.0))
    {
        run()?;
    }
    Ok(ExitCode::SUCCESS)
}
