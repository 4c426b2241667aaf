//! Command lines that replay a run.

use std::{fmt, path::Path};

/// A command line that a shell will take as it is written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct CommandLine(Vec<String>);

impl CommandLine {
    pub(crate) fn new(subcommand: &str) -> Self {
        Self(vec![subcommand.into()])
    }

    pub(crate) fn word(mut self, word: impl ToString) -> Self {
        self.0.push(word.to_string());
        self
    }

    pub(crate) fn flag(self, name: &str, value: impl ToString) -> Self {
        self.word(format!("--{name}")).word(value)
    }

    /// Leaves out a flag that would only repeat its default.
    pub(crate) fn flag_unless<T: ToString + PartialEq>(self, name: &str, value: T, usual: T) -> Self {
        if value == usual { self } else { self.flag(name, value) }
    }

    /// Takes out the flag `--NAME` and its value, if it is there.
    pub(crate) fn without(mut self, name: &str) -> Self {
        if let Some(flag) = self.position_of(name) {
            self.0.drain(flag..self.0.len().min(flag + 2));
        }
        self
    }

    /// The word after the flag `--NAME`.
    pub(crate) fn value_of(&self, name: &str) -> Option<&str> {
        self.0.get(self.position_of(name)? + 1).map(String::as_str)
    }

    fn position_of(&self, name: &str) -> Option<usize> {
        self.0.iter().position(|word| word.strip_prefix("--") == Some(name))
    }

    /// All but the name of the program.
    pub(crate) fn arguments(&self) -> String {
        self.0.iter().map(|word| quoted(word)).collect::<Vec<_>>().join(" ")
    }
}

/// The line begins with the name that this program was run by, which may be a user's build with behaviours.
impl fmt::Display for CommandLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let program = std::env::args_os().next().unwrap_or_default();
        let name = Path::new(&program).file_stem().map_or("neighbours".into(), |name| name.to_string_lossy());
        write!(f, "{} {}", quoted(&name), self.arguments())
    }
}

/// Sweeps' seeds are keyed by this text, so it must not change. `shlex` would also quote `=`, `%` and `,`.
fn quoted(word: &str) -> String {
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "-_.,:=/%+".contains(letter);
    if !word.is_empty() && word.chars().all(is_plain) {
        word.into()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}
