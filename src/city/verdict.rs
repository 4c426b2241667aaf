//! The answer to whether a resident is happy in a house, with the reason.

use super::Tally;
use crate::grid::Share;

/// Whether a resident is happy in a house, and why.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// The neighbours there.
    pub tally: Tally,
    /// The share of them that this resident wants alike.
    pub threshold: Share,
    /// The first thing wrong with the house, if anything is.
    pub reason: Option<Reason>,
}

impl Verdict {
    /// Whether nothing is wrong.
    pub fn is_happy(&self) -> bool {
        self.reason.is_none()
    }
}

/// Why a resident is unhappy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// Fewer than this many neighbours are alike.
    TooFewAlike(u8),
    /// Less than this share of the neighbours are alike.
    ShareTooLow(Share),
    /// An added condition failed, with this complaint.
    Condition(&'static str),
}
