//! Words and numbers in the language that the window speaks now.
//!
//! Only the window chooses a language, so the terminal always gets English. What goes into a file or a command
//! is written with [`words`].

use std::{
    cell::Cell,
    sync::atomic::{AtomicUsize, Ordering},
};

use super::{Figure, Language};
use crate::words;

/// A place in [`Language::ALL`]. It is not in the `World`, since widgets and background tasks have none.
static IN_FORCE: AtomicUsize = AtomicUsize::new(0);

thread_local! {
    static ON_THIS_THREAD: Cell<Option<Language>> = const { Cell::new(None) };
}

impl Language {
    pub(crate) fn in_force() -> Self {
        ON_THIS_THREAD.get().unwrap_or_else(|| Self::ALL[IN_FORCE.load(Ordering::Relaxed)])
    }

    /// The window calls this whenever the resource changes. Tests share a process, so each changes only its thread.
    pub(crate) fn put_in_force(self) {
        match cfg!(test) {
            true => ON_THIS_THREAD.set(Some(self)),
            false => IN_FORCE.store(self as usize, Ordering::Relaxed),
        }
    }

    /// Does `work` in this language, whichever is in force.
    #[cfg(test)]
    pub(crate) fn speaking<T>(self, work: impl FnOnce() -> T) -> T {
        let before = ON_THIS_THREAD.replace(Some(self));
        let result = work();
        ON_THIS_THREAD.set(before);
        result
    }
}

/// The translation, or the text itself if there is none.
pub(crate) fn tr(english: &str) -> &str {
    Language::in_force().translate(english)
}

/// For English that has another meaning elsewhere. The catalogues have it as `english [context]`.
pub(crate) fn tr_in<'a>(context: &str, english: &'a str) -> &'a str {
    Language::in_force().look_up(&format!("{english} [{context}]")).unwrap_or(english)
}

/// Marks a text for the catalogues, where it is too early to translate it. Give it to [`tr`] when it is shown.
pub(crate) const fn tr_noop(english: &'static str) -> &'static str {
    english
}

/// Translates a text and [fills](Language::fill) it: `trf!("{n} {n|move|moves}", n = moves)`.
macro_rules! trf {
    ($english:literal $(, $name:ident = $figure:expr)+ $(,)?) => {
        $crate::language::translate_and_fill(
            $english,
            &[$((stringify!($name), $crate::language::Figure::from($figure))),+],
        )
    };
}
pub(crate) use trf;

pub(crate) fn translate_and_fill(english: &str, figures: &[(&str, Figure)]) -> String {
    Language::in_force().fill(tr(english), figures)
}

pub(crate) fn count(number: impl Into<u64>) -> String {
    Language::in_force().write(&number.into().into())
}

/// Rounded as [`words::percent`] rounds it.
pub(crate) fn percent(fraction: f64, decimals: usize) -> String {
    Language::in_force().write(&Figure::percent(fraction, decimals))
}

/// Rounded as [`words::number`] rounds it.
pub(crate) fn number(value: f64) -> String {
    localised(words::number(value))
}

/// A number or a percentage that has been written in English. Any other text stays as it is.
pub(crate) fn localised(number: impl ToString) -> String {
    match Language::in_force() {
        Language::English => number.to_string(),
        language => language.write(&Figure::in_english(number.to_string())),
    }
}

/// English has "a" or "an" before it. A translation brings its own article.
pub(crate) fn with_article(thing: impl ToString) -> String {
    if Language::in_force() == Language::English { words::with_article(thing) } else { thing.to_string() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_is_translated_and_filled_in_the_language_in_force() {
        let words = || (tr("Water"), trf!("{steps} {steps|step|steps}", steps = 20_000), localised("0.25"));
        assert_eq!(words(), ("Water", "20,000 steps".into(), "0.25".into()));
        assert_eq!(Language::German.speaking(words), ("Wasser", "20.000 Schritte".into(), "0,25".into()));
        assert_eq!(Language::French.speaking(|| tr("A label of my own")), "A label of my own");
        assert_eq!(Language::in_force(), Language::English);
    }

    #[test]
    fn a_word_of_two_meanings_has_a_translation_for_each() {
        assert_eq!(Language::German.speaking(|| [tr("Step"), tr_in("option", "Step")]), ["Schritt", "Stufe"]);
        assert_eq!(tr_in("option", "Step"), "Step");
    }
}
