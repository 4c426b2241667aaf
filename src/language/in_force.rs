//! Words and numbers in the language that the window speaks now.
//!
//! Only the window chooses a language, so the terminal always gets English. What goes into a file or a command
//! is written with [`words`], or inside [`Language::speaking`].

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
    Language::in_force().write(&Figure::in_english(words::number(value)))
}
