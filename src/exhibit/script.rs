//! The exhibit's words, from `assets/languages/en/story.txt` or a teacher's copy of it.

use std::collections::HashMap;

use crate::text::{FormatError, numbered_lines};

pub(crate) const ENGLISH: &str = include_str!("../../assets/languages/en/story.txt");

/// The texts that a script may have from an earlier release, with the figures that they could use then.
const FORMER: &str = include_str!("../../assets/languages/en/story-former.txt");

/// Something to say: which text, and the figures to put in it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Line {
    pub(crate) key: String,
    pub(super) figures: Vec<(&'static str, String)>,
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

    pub(crate) fn with(mut self, name: &'static str, figure: impl ToString) -> Self {
        self.figures.push((name, figure.to_string()));
        self
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Script(HashMap<String, String>);

impl Default for Script {
    fn default() -> Self {
        Self(entries(ENGLISH).flatten().map(|(_, key, text)| (key.into(), text.into())).collect())
    }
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

/// The name in each pair of braces, or `None` for a brace that is not closed.
fn placeholders(text: &str) -> impl Iterator<Item = Option<&str>> {
    text.split('{').skip(1).map(|rest| rest.split_once('}').map(|(name, _)| name))
}

impl Script {
    /// The built-in English script, with the entries of `text` in place of its own.
    pub(crate) fn read(text: &str) -> Result<Self, FormatError> {
        let (english, mut own) = (Self::default(), HashMap::new());
        for entry in entries(text) {
            let (number, key, words) = entry?;
            let refuse = |cause: String| Err(FormatError::at(number, cause));
            let key = key.to_ascii_lowercase();
            let former = entries(FORMER).flatten().find(|entry| entry.1 == key).map(|entry| entry.2);
            let Some(usual) = former.or(english.0.get(&key).map(String::as_str)) else {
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
            match placeholders(words).find(|name| name.is_none_or(|name| !known.contains(&name))) {
                Some(Some(name)) => {
                    return refuse(format!(
                        "{key} has no figure called {{{name}}}; it has: {}",
                        known.join(", ")
                    ));
                }
                Some(None) => return refuse("a { is never closed".into()),
                None if own.insert(key.clone(), words.to_owned()).is_some() => {
                    return refuse(format!("{key} is given twice"));
                }
                None => (),
            }
        }
        Ok(Self(english.0.into_iter().chain(own).collect()))
    }

    pub(crate) fn word<'a>(&'a self, key: &'a str) -> &'a str {
        self.0.get(key).map_or(key, String::as_str)
    }

    pub(crate) fn say(&self, line: &Line) -> String {
        let quote = line.quote.map(|(name, key)| (name, self.word(key).to_lowercase()));
        line.figures.iter().chain(&quote).fold(self.word(&line.key).into(), |text, (name, figure)| {
            text.replace(&format!("{{{name}}}"), figure)
        })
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
        assert_eq!(Script::read(ENGLISH).unwrap().0, Script::default().0);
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
