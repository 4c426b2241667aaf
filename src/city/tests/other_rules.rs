//! Rules that take the place of the happiness rule, as if someone had edited it.
//!
//! A test chooses one through the city's threshold, so the choice reaches every thread and no other test.

use crate::{
    city::{CityRule, Reason, Tally},
    grid::Share,
};

pub(crate) type Rule = fn(Tally, u8, Share) -> Result<(), Reason>;

/// Thresholds that no other test uses, each with the rule that it chooses.
pub(crate) const RULES: [(Share, Rule); 2] = [
    (Share::from_billionths(300_000_001), at_most_three_quarters),
    (Share::from_billionths(300_000_002), an_odd_number),
];

pub(crate) const COMPLAINT: Reason = Reason::Condition("the edited rule objects");

pub(crate) fn chosen_by(rule: &CityRule) -> Option<Rule> {
    RULES.into_iter().find_map(|(threshold, other)| (threshold == rule.threshold).then_some(other))
}

fn at_most_three_quarters(neighbours: Tally, min_alike: u8, threshold: Share) -> Result<(), Reason> {
    let is_in_range = |share| (threshold..=Share::percent(75)).contains(&share);
    let is_happy = neighbours.alike >= min_alike && neighbours.share_alike().is_none_or(is_in_range);
    is_happy.then_some(()).ok_or(COMPLAINT)
}

/// No pair of bounds describes this one.
fn an_odd_number(neighbours: Tally, _: u8, _: Share) -> Result<(), Reason> {
    (neighbours.alike % 2 == 1).then_some(()).ok_or(COMPLAINT)
}
