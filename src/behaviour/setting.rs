//! A model's own settings, as flags, sweeps and the window list them.

use super::{Parameter, Value, ValueKind};

#[derive(Clone, Debug)]
pub(crate) struct SettingListing {
    pub(crate) name: &'static str,
    pub(crate) label: &'static str,
    pub(crate) kind: ValueKind,
    /// It is empty for a setting that is absent until it is given.
    pub(crate) usual: String,
    /// The values that the lab offers to sweep it over.
    pub(crate) offered: String,
    /// For a model of the user's, its type and range.
    pub(crate) parameter: Option<Parameter>,
    /// Whether it cannot change in a world that is running.
    pub(crate) is_start_only: bool,
    /// The setting that this is another way to give, and takes the place of.
    pub(crate) stands_for: Option<&'static str>,
}

impl SettingListing {
    pub(crate) fn new(
        name: &'static str,
        label: &'static str,
        kind: ValueKind,
        usual: String,
        offered: &str,
    ) -> Self {
        Self {
            name,
            label,
            kind,
            usual,
            offered: offered.into(),
            parameter: None,
            is_start_only: false,
            stands_for: None,
        }
    }

    pub(crate) fn of_parameter(parameter: &Parameter, is_start_only: bool) -> Self {
        let usual = parameter.usual.map(Value::exact).unwrap_or_default();
        let listing =
            Self::new(parameter.name, parameter.label, parameter.kind(), usual, &parameter.offered());
        Self { parameter: Some(parameter.clone()), is_start_only, ..listing }
    }
}
