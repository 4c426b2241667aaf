//! The exhibit's words, from `assets/languages` or a teacher's copy of them.

use std::{collections::HashMap, sync::LazyLock};

use crate::{
    language::{Figure, Language, placeholders},
    text::{FormatError, numbered_lines},
};

macro_rules! files_of {
    ($code:literal) => {
        concat!(
            include_str!(concat!("../../assets/languages/", $code, "/story.txt")),
            include_str!(concat!("../../assets/languages/", $code, "/planner.txt")),
            include_str!(concat!("../../assets/languages/", $code, "/class.txt")),
        )
    };
}

/// Every built-in text of `language`, as a file to change.
pub(crate) const fn story_text(language: Language) -> &'static str {
    [files_of!("en"), files_of!("fr"), files_of!("es"), files_of!("de")][language as usize]
}

fn built_in(language: Language, key: &str) -> Option<&'static str> {
    static TEXTS: LazyLock<[HashMap<&str, &str>; 4]> = LazyLock::new(|| {
        Language::ALL.map(|it| entries(story_text(it)).flatten().map(|(_, key, text)| (key, text)).collect())
    });
    TEXTS[language as usize].get(key).copied()
}

/// The texts that a script may have from an earlier release, with the figures that they could use then.
const FORMER: &str = include_str!("../../assets/languages/en/story-former.txt");

/// Something to say: which text, and the figures to put in it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Line {
    pub(crate) key: String,
    pub(super) figures: Vec<(&'static str, Figure)>,
    /// A figure that is another text, and that text's name.
    quote: Option<(&'static str, &'static str)>,
}

impl Line {
    pub(crate) fn new(key: impl Into<String>) -> Self {
        Self { key: key.into(), figures: Vec::new(), quote: None }
    }

    pub(crate) fn quoting(self, name: &'static str, key: &'static str) -> Self {
        Self { quote: Some((name, key)), ..self }
    }

    /// Another text, with the same figures.
    pub(crate) fn as_key(&self, key: &str) -> Self {
        Self { key: key.into(), ..self.clone() }
    }

    pub(crate) fn with(mut self, name: &'static str, figure: impl Into<Figure>) -> Self {
        self.figures.push((name, figure.into()));
        self
    }

    /// The number that it shows under `name`.
    pub(crate) fn value_of(&self, name: &str) -> Option<f64> {
        self.figures.iter().find(|(known, _)| *known == name)?.1.value()
    }
}

/// A fraction as a whole percentage.
pub(crate) fn percent(fraction: f64) -> Figure {
    Figure::percent(fraction, 0)
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Script {
    pub(crate) language: Language,
    /// A teacher's words.
    own: HashMap<String, String>,
    /// The language in which they take the place of ours. In another, a visitor has asked for a translation.
    pub(crate) own_language: Language,
}

fn entries(text: &str) -> impl Iterator<Item = Result<(usize, &str, &str), FormatError>> {
    let lines = numbered_lines(text).map(|(number, line)| (number, line.trim()));
    lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#')).map(|(number, line)| {
        let (key, text) = line
            .split_once('=')
            .ok_or_else(|| FormatError::at(number, "write each text on one line, as name = words"))?;
        Ok((number, key.trim(), text.trim()))
    })
}

impl Script {
    /// The built-in script, with the entries of `text` in place of its own.
    pub(crate) fn read(text: &str) -> Result<Self, FormatError> {
        let mut own = HashMap::new();
        for entry in entries(text) {
            let (number, key, words) = entry?;
            let refuse = |cause: String| Err(FormatError::at(number, cause));
            let key = key.to_ascii_lowercase();
            let former = entries(FORMER).flatten().find(|entry| entry.1 == key).map(|entry| entry.2);
            let Some(usual) = former.or(built_in(Language::English, &key)) else {
                return refuse(format!(
                    "there is no text called {key:?}; `neighbours story-text` prints them all"
                ));
            };
            let known: Vec<_> = placeholders(usual).flatten().collect();
            if words.contains(char::REPLACEMENT_CHARACTER) {
                return refuse("it is not UTF-8: save the file in that encoding".into());
            }
            if words.is_empty() {
                return refuse(format!("{key} has no words; delete the line to keep the English"));
            }
            match placeholders(words).find(|name| !name.is_ok_and(|name| known.contains(&name))) {
                Some(Ok(name)) => {
                    return refuse(format!(
                        "{key} has no figure called {{{name}}}; it has: {}",
                        known.join(", ")
                    ));
                }
                Some(Err(mistake)) => return refuse(mistake.into()),
                None if own.insert(key.clone(), words.to_owned()).is_some() => {
                    return refuse(format!("{key} is given twice"));
                }
                None => (),
            }
        }
        Ok(Self { own, ..Self::default() })
    }

    pub(crate) fn word<'a>(&'a self, key: &'a str) -> &'a str {
        let own = self.own.get(key).filter(|_| self.language == self.own_language).map(String::as_str);
        own.or(built_in(self.language, key)).or(built_in(Language::English, key)).unwrap_or(key)
    }

    pub(crate) fn say(&self, line: &Line) -> String {
        let quote = line.quote.map(|(name, key)| (name, self.word(key).to_lowercase().into()));
        self.language.fill(self.word(&line.key), &[&line.figures[..], quote.as_slice()].concat())
    }

    /// A fraction as a whole percentage.
    pub(crate) fn percent(&self, fraction: f64) -> String {
        self.language.write(&percent(fraction))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_changes_what_it_names_and_keeps_the_rest() {
        let script =
            Script::read("\u{feff}# Deutsch\r\nNEXT = Weiter \r\n\r\nbest = {best} = Rekord").unwrap();
        assert_eq!(
            [script.word("next"), script.word("skip"), &script.say(&Line::new("best").with("best", 4))],
            ["Weiter", "Skip", "4 = Rekord"]
        );
        assert_eq!(Script { language: Language::French, ..script }.word("skip"), "Skip");
    }

    #[test]
    fn a_mistake_is_refused_with_its_line() {
        for (mistake, cause) in [
            ("nxet = a", "nxet"),
            ("best = {worst}", "worst"),
            ("best = {best", "never closed"),
            ("skip = b", "twice"),
            ("words", "one line"),
            ("next =", "no words"),
            ("next = \u{fffd}", "UTF-8"),
        ] {
            let message = Script::read(&format!("skip = a\n{mistake}")).unwrap_err().to_string();
            assert!(message.starts_with("line 2") && message.contains(cause), "{message}");
        }
    }
}
