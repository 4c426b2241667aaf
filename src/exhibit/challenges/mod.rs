//! The challenges. Each starts the same for everyone, so that scores can be compared, and then offers fresh puzzles.

mod by_hand;
mod contest;
mod founders;
mod puzzles;
mod rule;

pub(super) use self::{by_hand::ByHand, contest::Contest, founders::FiveFounders, rule::MendingRule};
