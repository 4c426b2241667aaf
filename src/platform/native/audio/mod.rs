//! Sound through the system's own library. `play` returns at once, and with no device it does nothing.

#[cfg(target_os = "linux")]
mod alsa;
#[cfg(target_os = "macos")]
mod macos;
#[cfg(windows)]
mod windows;

#[cfg(target_os = "linux")]
pub(crate) use self::alsa::play;
#[cfg(target_os = "macos")]
pub(crate) use self::macos::play;
#[cfg(windows)]
pub(crate) use self::windows::play;

/// Other systems are silent.
#[cfg(not(any(target_os = "linux", target_os = "macos", windows)))]
pub(crate) fn play(_: Vec<i16>) {}
