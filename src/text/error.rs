//! The error of text that cannot be parsed.

use super::CommandLine;

/// Text that is not what its format allows.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{cause}{}", line.map(|line| format!("line {line}: ")).unwrap_or_default(), self.remedy())]
pub struct FormatError {
    line: Option<usize>,
    cause: String,
    /// A flag that would make the text readable. The cause then ends by saying when to use it.
    flag: Option<CommandLine>,
}

impl FormatError {
    pub(crate) fn at(line: usize, cause: impl ToString) -> Self {
        Self { line: Some(line), cause: cause.to_string(), flag: None }
    }

    pub(crate) fn whole(cause: impl ToString) -> Self {
        Self { line: None, cause: cause.to_string(), flag: None }
    }

    pub(crate) fn settled_by(self, flag: &str, value: impl ToString) -> Self {
        Self { flag: Some(CommandLine::new(&format!("--{flag}")).word(value)), ..self }
    }

    /// For a command that lacks the suggested flag: the error suggests running `command` with it instead.
    pub(crate) fn naming_command(self, command: CommandLine) -> Self {
        let Some(flag) = &self.flag else { return self };
        Self { cause: format!("{}, run: {command} {}", self.cause, flag.arguments()), flag: None, ..self }
    }

    fn remedy(&self) -> String {
        self.flag.as_ref().map(|flag| format!(", add {}", flag.arguments())).unwrap_or_default()
    }

    /// The line at fault, from 1, unless the fault is in the text as a whole.
    pub fn line(&self) -> Option<usize> {
        self.line
    }
}
