//! The window's words in each language, looked up by their English.

use std::{collections::HashMap, sync::LazyLock};

use super::Language;

type Catalogue = HashMap<String, String>;

static CATALOGUES: LazyLock<[Catalogue; 4]> =
    LazyLock::new(|| Language::ALL.map(|language| read(source(language), language)));

const fn source(language: Language) -> &'static str {
    match language {
        Language::English => "",
        Language::French => include_str!("../../assets/languages/fr/window.txt"),
        Language::Spanish => include_str!("../../assets/languages/es/window.txt"),
        Language::German => include_str!("../../assets/languages/de/window.txt"),
    }
}

/// An entry is a line that starts `en:`, then one that starts with the language's code. The catalogues are built
/// in, and a test refuses any other line that is not blank or a comment.
fn read(text: &str, language: Language) -> Catalogue {
    let lines: Vec<_> = text.lines().filter_map(|line| line.split_once(':')).collect();
    let unescaped = |text: &str| text.trim().replace("\\n", "\n");
    let entries = lines.windows(2).filter(|pair| (pair[0].0, pair[1].0) == ("en", language.code()));
    entries.map(|pair| (unescaped(pair[0].1), unescaped(pair[1].1))).collect()
}

impl Language {
    /// Text that is not in the catalogue, such as a user's own label, comes back as it is.
    pub(crate) fn translate(self, english: &str) -> &str {
        self.look_up(english).unwrap_or(english)
    }

    pub(super) fn look_up(self, english: &str) -> Option<&'static str> {
        if self == Self::English {
            return None;
        }
        CATALOGUES[self as usize].get(english).map(String::as_str)
    }
}
