//! The desktop's dialogs for choosing a file.

use std::{
    path::Path,
    time::{Duration, Instant},
};

use rfd::{AsyncFileDialog, FileHandle};

use crate::platform::Answer;

/// A desktop with no file dialog answers as if it had been cancelled, but faster than anyone could.
const QUICKEST_CANCEL: Duration = Duration::from_millis(400);

fn answer_of(dialog: impl Future<Output = Option<FileHandle>>) -> impl Future<Output = Answer> {
    let began = Instant::now();
    async move {
        match dialog.await {
            Some(file) => Answer::Chosen(file.into()),
            None if began.elapsed() < QUICKEST_CANCEL => Answer::NoDialog,
            None => Answer::Cancelled,
        }
    }
}

/// `kind` is what files with these `extensions` are called.
pub(crate) fn choose_to_open(kind: &str, extensions: &[&str]) -> impl Future<Output = Answer> + use<> {
    let answer =
        AsyncFileDialog::new().add_filter(kind, extensions).add_filter("All files", &["*"]).pick_file();
    answer_of(answer)
}

/// Suggests `name`, for something that may also be saved under `other_extensions`.
pub(crate) fn choose_to_save(name: &str, other_extensions: &[&str]) -> impl Future<Output = Answer> + use<> {
    let mut dialog = AsyncFileDialog::new().set_file_name(name);
    // Windows hides the extension, and puts back only the first filter's. On macOS a filter would forbid others.
    if cfg!(windows) {
        let own = Path::new(name).extension().and_then(|own| own.to_str());
        for extension in own.iter().chain(other_extensions) {
            dialog = dialog.add_filter(format!(".{extension}"), &[extension]);
        }
        dialog = dialog.add_filter("All files", &["*"]);
    }
    let answer = dialog.save_file();
    answer_of(answer)
}
