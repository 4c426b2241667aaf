//! The exhibit's words, from `assets/languages` or a teacher's copy of them.

use std::{
    borrow::Cow,
    collections::{BTreeMap, HashMap},
    sync::LazyLock,
};

use serde::{Deserialize, Serialize};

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
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "StoredLine", into = "StoredLine")]
pub(crate) struct Line {
    pub(crate) key: String,
    pub(super) figures: Vec<(Name, Figure)>,
    /// A figure that is another text, and that text's name.
    quote: Option<(Name, Name)>,
}

type Name = Cow<'static, str>;

/// A [`Line`] with its figures as English writes them.
#[derive(Serialize, Deserialize)]
struct StoredLine {
    text: String,
    figures: BTreeMap<String, String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    quote: Option<(Name, Name)>,
}

impl From<Line> for StoredLine {
    fn from(Line { key, figures, quote }: Line) -> Self {
        let figures =
            figures.iter().map(|(name, figure)| (name.to_string(), Language::English.write(figure)));
        Self { text: key, figures: figures.collect(), quote }
    }
}

impl From<StoredLine> for Line {
    fn from(StoredLine { text, figures, quote }: StoredLine) -> Self {
        let figures = figures.into_iter().map(|(name, figure)| (name.into(), Figure::in_english(figure)));
        Self { key: text, figures: figures.collect(), quote }
    }
}

impl Line {
    pub(crate) fn new(key: impl Into<String>) -> Self {
        Self { key: key.into(), figures: Vec::new(), quote: None }
    }

    pub(crate) fn quoting(self, name: &'static str, key: &'static str) -> Self {
        Self { quote: Some((name.into(), key.into())), ..self }
    }

    /// Another text, with the same figures.
    pub(crate) fn as_key(&self, key: &str) -> Self {
        Self { key: key.into(), ..self.clone() }
    }

    pub(crate) fn with(mut self, name: &'static str, figure: impl Into<Figure>) -> Self {
        self.figures.push((name.into(), figure.into()));
        self
    }

    /// The number that it shows under `name`.
    #[cfg(test)]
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
    /// The texts of the open lesson. They come before all others, in every language.
    pub(super) lesson: HashMap<String, Wording>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Wording {
    Own(String),
    /// The name of a built-in text.
    Like(String),
}

/// The figures that the built-in text called `key` may use, if there is one.
pub(super) fn figures_of(key: &str) -> Option<Vec<&'static str>> {
    let former = entries(FORMER).flatten().find(|entry| entry.1 == key).map(|entry| entry.2);
    Some(placeholders(former.or(built_in(Language::English, key))?).flatten().collect())
}

/// Says why `words` cannot be the text called `key`, which has the `known` figures.
pub(super) fn check_words(key: &str, words: &str, known: &[&str]) -> Result<(), String> {
    if words.contains(char::REPLACEMENT_CHARACTER) {
        return Err("it is not UTF-8: save the file in that encoding".into());
    }
    if words.is_empty() {
        return Err(format!("{key} has no words; delete the line to keep the usual ones"));
    }
    let has = if known.is_empty() { "none".into() } else { known.join(", ") };
    placeholders(words).try_for_each(|name| match name? {
        name if known.contains(&name) => Ok(()),
        name => Err(format!("{key} has no figure called {{{name}}}; it has: {has}")),
    })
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
            let Some(known) = figures_of(&key) else {
                return refuse(format!(
                    "there is no text called {key:?}; `neighbours story-text` prints them all"
                ));
            };
            check_words(&key, words, &known).map_err(|cause| FormatError::at(number, cause))?;
            if own.insert(key.clone(), words.to_owned()).is_some() {
                return refuse(format!("{key} is given twice"));
            }
        }
        Ok(Self { own, ..Self::default() })
    }

    pub(crate) fn word<'a>(&'a self, key: &'a str) -> &'a str {
        let key = match self.lesson.get(key) {
            Some(Wording::Own(words)) => return words,
            Some(Wording::Like(other)) => other,
            None => key,
        };
        let own = self.own.get(key).filter(|_| self.language == self.own_language).map(String::as_str);
        own.or(built_in(self.language, key)).or(built_in(Language::English, key)).unwrap_or(key)
    }

    /// The title of the scene called `name`.
    pub(crate) fn title(&self, name: &str) -> String {
        self.word(&format!("{name}.title")).into()
    }

    pub(crate) fn say(&self, line: &Line) -> String {
        let quote = line.quote.iter().map(|(name, key)| (&name[..], self.word(key).to_lowercase().into()));
        // A lesson's text may name its chapter.
        let scene = line.key.split_once('.').filter(|_| self.lesson.contains_key(&line.key));
        let title = scene.map(|(name, _)| ("title", self.title(name).into()));
        let figures = line.figures.iter().map(|(name, figure)| (&name[..], figure.clone()));
        self.language.fill(self.word(&line.key), &Vec::from_iter(figures.chain(quote).chain(title)))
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
        assert_eq!(Script { language: Language::French, ..script }.word("skip"), "Passer");
    }

    #[test]
    fn each_translation_has_every_text_with_its_figures_and_emphasis_in_letters_that_the_font_has() {
        use skrifa::MetadataProvider;
        let letters = skrifa::FontRef::new(crate::picture::fonts::REGULAR).unwrap().charmap();
        let forms = |language| {
            let form = |(_, key, text): (_, &'static str, &'static str)| {
                assert!(text.chars().all(|letter| letters.map(letter).is_some()), "{text}");
                let names = std::collections::BTreeSet::from_iter(placeholders(text).map(Result::unwrap));
                (key, names, text.matches('*').count())
            };
            Vec::from_iter(entries(story_text(language)).map(|entry| form(entry.ok().unwrap())))
        };
        for language in &Language::ALL[1..] {
            assert_eq!(story_text(*language).matches("Model-translated").count(), 3);
            let (own, english) = (forms(*language), forms(Language::English));
            own.iter().zip(&english).for_each(|(own, english)| assert_eq!(own, english, "{language:?}"));
            assert_eq!(own.len(), english.len(), "{language:?}");
        }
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
