//! A text file as the value of a parameter.
//!
//! Once read, it is spelt as its path and then its content, so that a saved world needs no other file.

use std::{
    collections::BTreeSet,
    sync::{Mutex, PoisonError},
};

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use bevy::reflect::Reflect;

use crate::text::read_text;

const BEFORE_CONTENT: &str = "#base64:";

/// The value of a [`file`](super::Behaviour::file) parameter. Saved worlds hold its text.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Reflect)]
#[non_exhaustive]
pub struct TextFile {
    /// As it was typed.
    pub path: String,
    /// What it held when it was read, with LF line ends.
    pub text: String,
}

impl TextFile {
    /// Reads the file that `spelling` names, unless `spelling` already includes the content.
    pub(super) fn read(spelling: &str) -> Result<&'static Self, String> {
        /// Parameter values are `Copy`, so each distinct file is interned and never freed.
        static KNOWN: Mutex<BTreeSet<&TextFile>> = Mutex::new(BTreeSet::new());

        let file = match spelling.rsplit_once(BEFORE_CONTENT) {
            Some((path, content)) => {
                let text =
                    BASE64_URL_SAFE_NO_PAD.decode(content).ok().and_then(|it| String::from_utf8(it).ok());
                Self {
                    path: path.into(),
                    text: text.ok_or_else(|| format!("the copy of {path} is damaged"))?,
                }
            }
            None if spelling == "-" || spelling.contains(',') => {
                return Err("name a file, with no comma in its path".into());
            }
            None => {
                let text = read_text(spelling.as_ref()).map_err(|error| error.to_string())?;
                Self { path: spelling.into(), text: text.replace("\r\n", "\n").replace('\r', "\n") }
            }
        };
        let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        let kept = known.get(&file).copied().unwrap_or_else(|| Box::leak(Box::new(file)));
        known.insert(kept);
        Ok(kept)
    }

    pub(super) fn spelling(&self) -> String {
        format!("{}{BEFORE_CONTENT}{}", self.path, BASE64_URL_SAFE_NO_PAD.encode(&self.text))
    }
}

/// A value as people type it: for a file, only its path.
pub(crate) fn without_content(value: &str) -> &str {
    value.rsplit_once(BEFORE_CONTENT).map_or(value, |(path, _)| path)
}
