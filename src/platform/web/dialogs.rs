//! The browser's picker, and its downloads, which need no dialog.

use std::future::ready;

use super::page;
use crate::platform::Answer;

/// There is no filter, since phones grey out kinds that they do not know.
pub(crate) fn choose_to_open(_kind: &str, _extensions: &[&str]) -> impl Future<Output = Answer> + use<> {
    page::choose_file();
    ready(Answer::Later)
}

pub(crate) fn choose_to_save(name: &str, _other_extensions: &[&str]) -> impl Future<Output = Answer> + use<> {
    ready(Answer::Chosen(name.into()))
}
