//! Reading and writing the fields of a saved world.

use std::{fmt::Display, str::FromStr};

use serde::{Serialize, Serializer, de::DeserializeOwned};
use serde_json::value::{RawValue, to_raw_value};

pub(crate) fn parse<T: DeserializeOwned>(json: &RawValue) -> Result<T, String> {
    // The line and column would be counted from the start of the value, which is no help.
    serde_json::from_str(json.get()).map_err(|error| error.to_string().split(" at line ").take(1).collect())
}

/// Reads a field that is spelt as on the command line.
pub(crate) fn spelt<T: FromStr<Err: Display>>(field: &str, text: &str) -> Result<T, String> {
    text.parse().map_err(|error| format!("{field}: {error}"))
}

pub(crate) fn on_one_line<T: Serialize, S: Serializer>(value: &T, serializer: S) -> Result<S::Ok, S::Error> {
    to_raw_value(value).map_err(serde::ser::Error::custom)?.serialize(serializer)
}
