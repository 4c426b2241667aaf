//! The errors of behaviours and measures.

/// Why some behaviours could not be switched on, or what went wrong in one.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BehaviourError {
    /// The model has no behaviour of this name.
    #[error("this program has no {model} behaviour called {name:?}; {}", offer(known))]
    #[non_exhaustive]
    Unknown {
        /// The name that was asked for.
        name: String,
        /// The model's subcommand.
        model: &'static str,
        /// The names that there are.
        known: Vec<&'static str>,
    },

    /// The model has no measure of this name.
    #[error("there is no measure called {name:?}; {}", offer(known))]
    #[non_exhaustive]
    UnknownMeasure {
        /// The name that was asked for.
        name: String,
        /// The names that there are.
        known: Vec<&'static str>,
    },

    /// A behaviour has no parameter of this name.
    #[error("{behaviour} has no parameter called {name:?}; {}", offer(known))]
    #[non_exhaustive]
    UnknownParameter {
        /// The behaviour's name.
        behaviour: &'static str,
        /// The name that was asked for.
        name: String,
        /// The names that there are.
        known: Vec<&'static str>,
    },

    /// A parameter of a behaviour was given a value that it cannot have, for this reason.
    #[error("{0}.{1}: {2}")]
    BadValue(&'static str, &'static str, String),

    /// Two behaviours cannot be on together, for this reason.
    #[error("{0} and {1} cannot combine: {2}")]
    Conflict(&'static str, &'static str, String),

    /// A system of this behaviour or measure could not run, for this reason.
    #[error("{0} cannot run: {1}")]
    Failed(&'static str, String),

    /// The first behaviour works only with the second, which is off.
    #[error("{0} needs {1}: switch that on too, as with --with {1}")]
    Needs(&'static str, &'static str),

    /// The values of this behaviour's parameters do not go together, for this reason.
    #[error("{0}: {1}")]
    BadValues(&'static str, String),
}

fn offer(known: &[&str]) -> String {
    if known.is_empty() { "there are none".into() } else { format!("choose from {}", known.join(", ")) }
}

/// An error's own message. A `BevyError` prints a backtrace after it.
pub(crate) fn message_of(error: &bevy::prelude::BevyError) -> String {
    let is_backtrace = |line: &str| {
        line.starts_with("note: Some \"noisy\"")
            || line
                .get(..6)
                .and_then(|start| start.strip_suffix(": "))
                .is_some_and(|frame| frame.trim_start().parse::<u16>().is_ok())
    };
    error.to_string().lines().take_while(|line| !is_backtrace(line)).collect::<Vec<_>>().join("\n")
}
