//! Watching and cancelling a census from another thread.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

/// How far a census has come, for another thread to watch or to stop.
#[derive(Default)]
pub(crate) struct Progress {
    patterns: AtomicU64,
    is_cancelled: AtomicBool,
}

impl Progress {
    /// Patterns done, counted once under each rule.
    pub(crate) fn patterns(&self) -> u64 {
        self.patterns.load(Ordering::Relaxed)
    }

    pub(crate) fn add(&self, patterns: u64) {
        self.patterns.fetch_add(patterns, Ordering::Relaxed);
    }

    pub(crate) fn cancel(&self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Ordering::Relaxed)
    }
}
