//! A share of something, held exactly.

use std::{fmt, str::FromStr};

use bevy::reflect::{Reflect, ReflectDeserialize, ReflectSerialize};
use serde::{Deserialize, Serialize};

use super::ParseError;

/// A part of a whole, from 0% to 100%, that compares exactly.
///
/// It is held in whole billionths, rounded down, so 3 of 10 equals `30%` and 2 of 6 equals `1/3`.
/// Written `30`, `30%`, `0.3` or `1/3`: a decimal up to 1.0 is a fraction, a larger number a
/// percentage, and a bare `1` is refused because it could be either.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Reflect, Serialize, Deserialize,
)]
#[reflect(opaque, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Share(u32);

impl Share {
    pub(crate) const BILLION: u32 = 1_000_000_000;

    /// 0%.
    pub const NONE: Self = Self(0);
    /// 100%.
    pub const ALL: Self = Self(Self::BILLION);

    /// A whole percentage. Anything above 100 is 100%.
    pub const fn percent(percent: u32) -> Self {
        Self::of(percent as u64, 100)
    }

    /// `part` out of `whole`, at most 100%. Anything out of nothing is 0%.
    #[inline]
    pub const fn of(part: u64, whole: u64) -> Self {
        if whole == 0 {
            return Self::NONE;
        }
        let part = if part < whole { part } else { whole };
        Self((part as u128 * Self::BILLION as u128 / whole as u128) as u32)
    }

    /// The share as a number from 0 to 1.
    pub fn fraction(self) -> f64 {
        f64::from(self.0) / f64::from(Self::BILLION)
    }

    /// The whole number nearest to this share of `whole`.
    pub const fn part_of(self, whole: u64) -> u64 {
        let billionths = whole as u128 * self.0 as u128;
        ((billionths + (Self::BILLION / 2) as u128) / Self::BILLION as u128) as u64
    }

    /// The sum, at most 100%.
    pub const fn saturating_add(self, other: Self) -> Self {
        Self::from_billionths(self.0 + other.0)
    }

    /// The difference, at least 0%.
    pub const fn saturating_sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }

    /// A percentage that reads back as exactly this share.
    pub(crate) fn exact(self) -> String {
        format!("{}%", decimal(i128::from(self.0) * 100))
    }

    pub(crate) const fn billionths(self) -> u32 {
        self.0
    }

    pub(crate) const fn from_billionths(billionths: u32) -> Self {
        Self(if billionths < Self::BILLION { billionths } else { Self::BILLION })
    }
}

impl FromStr for Share {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let text = text.trim();
        let (part, whole) = if let Some((part, whole)) = text.split_once('/') {
            (billionths_in(part)?, billionths_in(whole)?)
        } else if let Some(percent) = text.strip_suffix('%') {
            (billionths_in(percent)?, 100 * ONE)
        } else {
            match billionths_in(text)? {
                ONE if !text.trim_end_matches('.').contains('.') => {
                    return Err(ParseError("a bare 1 is ambiguous: write 1% or 100%".into()));
                }
                fraction @ ..=ONE => (fraction, ONE),
                percent => (percent, 100 * ONE),
            }
        };
        if whole == 0 {
            return Err(ParseError("a fraction cannot divide by 0".into()));
        }
        if part > whole {
            return Err(ParseError("a share cannot be more than 100%".into()));
        }
        Ok(Self::of(part, whole))
    }
}

impl From<Share> for String {
    fn from(share: Share) -> Self {
        share.exact()
    }
}

impl TryFrom<String> for Share {
    type Error = ParseError;

    fn try_from(text: String) -> Result<Self, ParseError> {
        text.parse()
    }
}

/// Billionths as a plain decimal, with no needless zero.
pub(crate) fn decimal(billionths: i128) -> String {
    let (sign, size) = (if billionths < 0 { "-" } else { "" }, billionths.unsigned_abs());
    let text = format!("{sign}{}.{:09}", size / u128::from(ONE), size % u128::from(ONE));
    text.trim_end_matches('0').trim_end_matches('.').into()
}

const ONE: u64 = Share::BILLION as u64;

/// Reads a plain decimal without going through a float, which could not hold 0.3.
pub(crate) fn billionths_in(text: &str) -> Result<u64, ParseError> {
    let text = text.trim();
    let (units, decimals) = text.split_once('.').unwrap_or((text, ""));
    let is_number =
        units.len() + decimals.len() > 0 && units.chars().chain(decimals.chars()).all(|c| c.is_ascii_digit());
    if !is_number {
        return Err(ParseError("write a share from 0% to 100% as 30, 30%, 0.3 or 1/3".into()));
    }
    format!("{units}{decimals:0<9.9}")
        .parse()
        .map_err(|_| ParseError("that number is too large for a share".into()))
}

/// A percentage with at most two decimals, such as `30%` or `33.33%`.
impl fmt::Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let percent = format!("{:.2}", self.fraction() * 100.0);
        write!(f, "{}%", percent.trim_end_matches('0').trim_end_matches('.'))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn share(text: &str) -> Share {
        text.parse().unwrap()
    }

    #[test]
    fn every_spelling_of_thirty_percent_is_three_in_ten() {
        for text in ["30", "30%", "0.3", ".3", "3/10", " 30 % ", "30.0", "0.30000000000000004"] {
            assert_eq!(share(text), Share::of(3, 10), "{text}");
        }
    }

    #[test]
    fn a_decimal_up_to_one_is_a_fraction_and_above_it_a_percentage() {
        assert_eq!(share("1.0"), Share::ALL);
        assert_eq!(share("1.5"), Share::of(15, 1000));
        assert_eq!(share("0.5%"), Share::of(5, 1000));
        assert_eq!(share("0"), Share::NONE);
    }

    #[test]
    fn a_bare_one_is_refused_naming_both_meanings() {
        let message = "1".parse::<Share>().unwrap_err().to_string();
        assert!(message.contains("1%") && message.contains("100%"), "{message}");
    }

    #[test]
    fn refuses_what_is_not_a_share() {
        for text in [
            "",
            ".",
            "%",
            "-5",
            "101",
            "4/3",
            "1/0",
            "NaN",
            "inf",
            "1e2",
            "0,3",
            "1.2.3",
            "9999999999999999999999",
        ] {
            assert!(text.parse::<Share>().is_err(), "{text}");
        }
    }

    #[test]
    fn thirds_compare_exactly() {
        assert_eq!(share("1/3"), Share::of(2, 6));
        assert!(Share::of(1, 3) < share("0.3334"));
        assert!(Share::of(1, 3) > share("0.3333"));
    }

    #[test]
    fn the_exact_form_reads_back() {
        for original in [share("1/3"), share("1%"), Share::NONE, Share::ALL, Share(1)] {
            assert_eq!(share(&original.exact()), original);
        }
        assert_eq!(share("1/3").exact(), "33.3333333%");
    }

    #[test]
    fn parts_are_the_nearest_whole_number() {
        assert_eq!(share("20").part_of(2500), 500);
        assert_eq!(share("20").part_of(49), 10);
        assert_eq!(share("1/3").part_of(9), 3);
        assert_eq!(Share::ALL.part_of(1 << 26), 1 << 26);
    }

    #[test]
    fn prints_short_percentages() {
        assert_eq!(
            [share("30"), share("1/3"), share("0"), share("100")].map(|s| s.to_string()),
            ["30%", "33.33%", "0%", "100%"]
        );
    }
}
