//! The ratio between the colours of a new city.

use std::{cmp::Reverse, fmt, str::FromStr};

use crate::grid::{Colour, ParseError};

/// The ratio between two to six colours, in the order of [`Colour::ALL`]. Written `1:1` or `3:2:1`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mix(Vec<u32>);

impl Mix {
    /// The mix with these parts. A part may be 0, but not all of them.
    pub fn new(parts: &[u32]) -> Result<Self, ParseError> {
        if !(2..=Colour::ALL.len()).contains(&parts.len()) {
            return Err(ParseError("a mix has two to six parts, such as 1:1 or 3:2:1".into()));
        }
        if parts.iter().all(|&part| part == 0) {
            return Err(ParseError("at least one part of a mix must be above 0".into()));
        }
        Ok(Self(parts.to_vec()))
    }

    /// One part for each colour.
    pub fn parts(&self) -> &[u32] {
        &self.0
    }

    /// Divides `residents` among the colours: the nearest whole numbers that add up.
    /// Those left over go to the largest remainders, and on a tie to the earlier colour.
    pub fn divide(&self, residents: u32) -> Vec<u32> {
        let whole: u64 = self.0.iter().copied().map(u64::from).sum();
        let scaled = |colour: usize| u64::from(self.0[colour]) * u64::from(residents);
        let mut counts: Vec<u32> = (0..self.0.len()).map(|colour| (scaled(colour) / whole) as u32).collect();

        let mut by_remainder: Vec<usize> = (0..counts.len()).collect();
        by_remainder.sort_by_key(|&colour| Reverse(scaled(colour) % whole));
        let left_over = residents - counts.iter().sum::<u32>();
        for &colour in &by_remainder[..left_over as usize] {
            counts[colour] += 1;
        }
        counts
    }
}

/// As many red as green.
impl Default for Mix {
    fn default() -> Self {
        Self(vec![1, 1])
    }
}

impl FromStr for Mix {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let parts: Result<Vec<u32>, _> = text.split(':').map(|part| part.trim().parse()).collect();
        Self::new(
            &parts.map_err(|_| ParseError("write a mix as whole numbers, such as 1:1 or 70:30".into()))?,
        )
    }
}

impl fmt::Display for Mix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(u32::to_string).collect::<Vec<_>>().join(":"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn divide(mix: &str, residents: u32) -> Vec<u32> {
        mix.parse::<Mix>().unwrap().divide(residents)
    }

    #[test]
    fn divides_into_the_nearest_whole_numbers_that_add_up() {
        assert_eq!(divide("1:1", 2000), [1000, 1000]);
        assert_eq!(divide("1:1:1", 2000), [667, 667, 666]);
        assert_eq!(divide("1:2", 10), [3, 7]);
        assert_eq!(divide("0:1:1", 3), [0, 2, 1]);
        assert_eq!(divide("4294967295:4294967295", 25_000_000), [12_500_000; 2]);
    }

    #[test]
    fn refuses_what_is_not_a_mix() {
        for text in ["", "1", "0:0", "1:", "1:-1", "0.5:0.5", "1:1:1:1:1:1:1"] {
            assert!(text.parse::<Mix>().is_err(), "{text}");
        }
    }
}
