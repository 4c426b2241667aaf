//! Numbers as each language writes them, and texts that have numbers in them.

use fixed_decimal::Decimal;
use icu_decimal::DecimalFormatter;
use icu_plurals::{PluralCategory, PluralRules};

use super::Language;
use crate::{grid::Share, words};

/// Something to put in a text. It stays a number until the language is known.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Figure {
    Number(Decimal),
    Percent(Decimal),
    Text(String),
}

impl Figure {
    /// A `fraction`, rounded as [`words::percent`] rounds it.
    pub(crate) fn percent(fraction: f64, decimals: usize) -> Self {
        Self::in_english(words::percent(fraction, decimals))
    }

    pub(crate) fn small_percent(fraction: f64) -> Self {
        Self::in_english(words::small_percent(fraction))
    }

    /// A number as [`words`] has written it, so that every language rounds alike.
    pub(crate) fn in_english(number: String) -> Self {
        match number.trim_end_matches('%').replace(',', "").parse() {
            Ok(digits) if number.ends_with('%') => Self::Percent(digits),
            Ok(digits) => Self::Number(digits),
            Err(_) => Self::Text(number),
        }
    }

    /// The number that is shown: 30 for 30%.
    pub(crate) fn value(&self) -> Option<f64> {
        let (Self::Number(digits) | Self::Percent(digits)) = self else { return None };
        digits.to_string().parse().ok()
    }
}

macro_rules! from_whole_numbers {
    ($($type:ty),*) => {$(
        impl From<$type> for Figure {
            fn from(number: $type) -> Self {
                Self::Number(number.into())
            }
        }
    )*};
}
from_whole_numbers!(u8, u16, u32, u64, usize, i32, i64);

impl From<Share> for Figure {
    fn from(share: Share) -> Self {
        Self::in_english(share.to_string())
    }
}

impl From<String> for Figure {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<&str> for Figure {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl Language {
    pub(crate) fn write(self, figure: &Figure) -> String {
        let digits = |number: &Decimal| {
            let formatter = DecimalFormatter::try_new(self.locale().into(), Default::default());
            // French parts thousands with a narrow blank, which the font lacks.
            formatter
                .map_or(number.to_string(), |it| it.format(number).to_string().replace('\u{202f}', "\u{a0}"))
        };
        match figure {
            Figure::Number(number) => digits(number),
            Figure::Percent(number) if self == Self::English => digits(number) + "%",
            Figure::Percent(number) => digits(number) + "\u{a0}%",
            Figure::Text(text) => text.clone(),
        }
    }

    /// Puts a figure for each `{name}`, and for each `{name|one|many}` the word that agrees with that figure.
    /// Braces in a figure, or around any other name, stay as they are.
    pub(crate) fn fill(self, text: &str, figures: &[(&str, Figure)]) -> String {
        let fill_one = |rest: &str| {
            let (inside, after) = rest.split_once('}')?;
            let mut parts = inside.split('|');
            let name = parts.next()?;
            let (_, figure) = figures.iter().find(|(known, _)| *known == name)?;
            Some(match parts.next().zip(parts.next()) {
                Some((one, _)) if self.is_singular(figure) => one.to_owned() + after,
                Some((_, many)) => many.to_owned() + after,
                None => self.write(figure) + after,
            })
        };
        let mut pieces = text.split('{');
        let start = pieces.next().unwrap_or_default().to_owned();
        pieces.fold(start, |filled, rest| filled + &fill_one(rest).unwrap_or_else(|| format!("{{{rest}")))
    }

    fn is_singular(self, figure: &Figure) -> bool {
        let (Figure::Number(number) | Figure::Percent(number)) = figure else { return false };
        PluralRules::try_new_cardinal(self.locale().into())
            .is_ok_and(|rules| rules.category_for(number) == PluralCategory::One)
    }
}

/// The name of the figure in each pair of braces, or what is wrong with that pair.
pub(crate) fn placeholders(text: &str) -> impl Iterator<Item = Result<&str, &'static str>> {
    text.split('{').skip(1).map(|rest| {
        let (inside, _) = rest.split_once('}').ok_or("a { is never closed")?;
        match inside.split('|').collect::<Vec<_>>()[..] {
            [name] | [name, _, _] => Ok(name),
            _ => Err("write a word that agrees with a figure as {figure|for one|for many}"),
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn in_each(text: &str, figure: impl Into<Figure>) -> [String; 4] {
        let figures = [("n", figure.into())];
        Language::ALL.map(|language| language.fill(text, &figures).replace('\u{a0}', "_"))
    }

    #[test]
    fn each_language_has_its_own_separators() {
        assert_eq!(in_each("{n}", 65_536), ["65,536", "65_536", "65.536", "65.536"]);
        assert_eq!(in_each("{n}", 2000), ["2,000", "2_000", "2000", "2.000"]);
        assert_eq!(in_each("{n}", Figure::small_percent(0.0001)), ["0.01%", "0,01_%", "0,01_%", "0,01_%"]);
    }

    #[test]
    fn only_french_takes_nought_as_singular() {
        assert_eq!(in_each("{n|one|many}", 0), ["many", "one", "many", "many"]);
        assert_eq!(in_each("{n|one|many}", 1), ["one"; 4]);
        assert_eq!(in_each("{n|one|many}", 2), ["many"; 4]);
    }

    #[test]
    fn a_figure_that_looks_like_a_placeholder_stays_text() {
        let figures = [("file", "{n}".into()), ("n", 3.into())];
        assert_eq!(Language::English.fill("{file}, {n} {other} {", &figures), "{n}, 3 {other} {");
    }
}
