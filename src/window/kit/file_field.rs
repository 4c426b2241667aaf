//! The control for a parameter that is a file. It leaves its wish for a dialog in egui's memory, for the shell.

use bevy_egui::egui::{self, Id, RichText, Ui};

use super::{
    fields::{Commit, field_ui},
    theme::ALARM,
    widgets::{button_ui, muted},
};
use crate::{
    behaviour::{Parameter, Value},
    language::tr,
    platform::IS_BROWSER,
};

/// The field whose button has been pressed.
#[derive(Clone, Copy)]
pub(crate) struct FileRequest(Id);

#[derive(Clone, Default)]
struct ChosenPath(String);

impl FileRequest {
    pub(crate) fn take(context: &egui::Context) -> Option<Self> {
        context.data_mut(|data| data.remove_temp::<Option<Self>>(Id::NULL)).flatten()
    }

    pub(crate) fn answer(self, context: &egui::Context, path: String) {
        context.data_mut(|data| data.insert_temp(self.0, ChosenPath(path)));
    }
}

pub(super) fn file_ui(ui: &mut Ui, parameter: &Parameter, value: &mut Option<Value>) {
    let (id, mut path) = (ui.id().with(parameter.name), value.map_or(String::new(), |file| file.to_string()));
    let check = |text: &str| parameter.read(text).map(|_| text.to_owned());
    ui.label(muted(tr(parameter.label)));
    // A page cannot open a path that is typed.
    let is_typed = !IS_BROWSER && field_ui(ui, tr("File"), &mut path, Commit::OnEnter, check);
    if IS_BROWSER && !path.is_empty() {
        ui.label(&path);
    }
    if button_ui(ui, tr("Choose a file…"), ui.available_width(), false).clicked() {
        ui.data_mut(|data| data.insert_temp(Id::NULL, Some(FileRequest(id))));
    }
    let chosen = ui.data_mut(|data| data.remove_temp::<ChosenPath>(id)).map(|chosen| chosen.0);
    if let Some(read) = chosen.or(is_typed.then_some(path)).map(|path| parameter.read(&path)) {
        *value = read.as_ref().ok().copied().or(*value);
        ui.data_mut(|data| data.insert_temp(id, read.err()));
    }
    if let Some(reason) = ui.data(|data| data.get_temp::<Option<String>>(id)).flatten() {
        ui.label(RichText::new(reason).color(ALARM).size(13.0));
    }
}
