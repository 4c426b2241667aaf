//! The one format of sound: a single channel of 16-bit samples.

/// Samples a second.
pub(crate) const SAMPLE_RATE: u32 = 48_000;
