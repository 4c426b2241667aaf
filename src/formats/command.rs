//! Command lines that replay a run.

use std::{
    fmt,
    path::{Path, PathBuf},
};

use crate::{behaviour::Choice, city::CitySettings};

/// The file that a city starts from, and how it is read.
#[derive(Clone)]
pub(crate) struct CityFile {
    pub(crate) path: PathBuf,
    /// The mark of an empty house.
    pub(crate) vacant: Option<String>,
}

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

    /// Adds the flags that leave exactly `behaviours` on.
    pub(crate) fn with(self, behaviours: &[Choice], is_over_saved: bool) -> Self {
        let line = if is_over_saved { self.flag("with", "none") } else { self };
        behaviours.iter().fold(line, |line, choice| line.flag("with", choice))
    }

    /// Adds the flags that shuffle a city, or that read it from the file `from`.
    pub(crate) fn city_board(self, settings: &CitySettings, from: Option<&CityFile>) -> Self {
        let usual = CitySettings::classic(0);
        match from {
            Some(CityFile { path, vacant }) => {
                // A sweep's seeds depend on `--size`, so it is left out if it cannot have been given.
                let (line, size) = (self.flag("from", path.display()), settings.board_size());
                let line = if size == settings.size { line.flag("size", size) } else { line };
                // With =, a mark such as -- is not taken for a flag.
                vacant.iter().fold(line, |line, mark| line.word(format!("--vacant={mark}")))
            }
            None => self
                .flag_unless("size", settings.size, usual.size)
                .flag_unless("empty", settings.empty.exact(), usual.empty.exact())
                .flag_unless("mix", &settings.mix, &usual.mix),
        }
    }

    /// Adds the flags for what can change in a running city. Those that are as in `usual` are left out.
    pub(crate) fn city_rule(self, settings: &CitySettings, usual: Option<&CitySettings>) -> Self {
        let flags = |it: &CitySettings| {
            [
                ("threshold", it.rule.threshold.exact()),
                ("min-alike", it.rule.min_alike.to_string()),
                ("edges", it.edges.to_string()),
                ("neighbourhood", it.neighbourhood.to_string()),
                ("block", it.block.to_string()),
            ]
        };
        let usual = usual.map(flags);
        let differing = flags(settings)
            .into_iter()
            .filter(|flag| usual.as_ref().is_none_or(|usual| !usual.contains(flag)));
        differing.fold(self, |line, (name, value)| line.flag(name, value))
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
