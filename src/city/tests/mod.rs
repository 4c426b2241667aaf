//! Tests that need the city's private parts. The rest are in `tests/suite/city`.

mod one_rule;
pub(super) mod other_rules;
mod two_paths;
