//! Choosing a file by dialog, and opening one that was chosen or dropped.

use std::{
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use bevy::{prelude::*, tasks::block_on};
use bevy_egui::{EguiPrimaryContextPass, egui};
use rfd::AsyncFileDialog;

use super::{
    UiSet,
    errands::run_errand,
    layout::Regions,
    notice::Notice,
    tabs::{stage, try_to_open},
    theme::ALARM,
    widgets::{button_ui, muted},
};
use crate::{
    behaviour::message_of,
    formats::SavedWorld,
    grid::fresh_seed,
    scenes::{Opening, Staging},
    text::read_text,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Asking>()
        .add_systems(Update, open_dropped.run_if(not(super::kiosk::is_kiosk)))
        .add_systems(EguiPrimaryContextPass, typed_path_ui.in_set(UiSet::Overlays));
}

/// A desktop with no file dialog answers as if it had been cancelled, but faster than anyone could.
const QUICKEST_CANCEL: Duration = Duration::from_millis(400);

type Recipient = Box<dyn FnOnce(&mut World, PathBuf) + Send + Sync>;

#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    Open,
    Save,
}

#[derive(Resource, Default)]
enum Asking {
    #[default]
    Nothing,
    ByDialog,
    ByTyping {
        purpose: Purpose,
        path: String,
        recipient: Recipient,
    },
}

pub(super) fn ask_to_open(world: &mut World) {
    let dialog = || {
        let patterns = [SavedWorld::EXTENSION, "rle", "cells", "lif", "life", "txt", "gz"];
        AsyncFileDialog::new()
            .add_filter("Worlds, patterns and cities", &patterns)
            .add_filter("All files", &["*"])
            .pick_file()
    };
    ask(world, (Purpose::Open, String::new()), dialog, Box::new(open_file));
}

/// Asks where to save, and gives the answer to `recipient` unless it is cancelled.
pub(super) fn ask_to_save(
    world: &mut World,
    name: String,
    recipient: impl FnOnce(&mut World, PathBuf) + Send + Sync + 'static,
) {
    let mut dialog = AsyncFileDialog::new().set_file_name(&name);
    // Windows hides the extension, and puts back only the first filter's. On macOS a filter would forbid others.
    if cfg!(windows) {
        for extension in extensions_for(&name) {
            dialog = dialog.add_filter(format!(".{extension}"), &[extension]);
        }
        dialog = dialog.add_filter("All files", &["*"]);
    }
    ask(world, (Purpose::Save, name), || dialog.save_file(), Box::new(recipient));
}

/// The extension of a suggested name, and then any others that the same thing can be saved under.
fn extensions_for(name: &str) -> Vec<&str> {
    match name.rsplit_once('.') {
        Some((stem, SavedWorld::EXTENSION)) if stem.starts_with("city") => vec![SavedWorld::EXTENSION, "txt"],
        Some((_, SavedWorld::EXTENSION)) => vec![SavedWorld::EXTENSION, "rle", "cells"],
        Some((_, extension)) => vec![extension],
        None => Vec::new(),
    }
}

fn ask<Answer: Future<Output = Option<rfd::FileHandle>> + Send + 'static>(
    world: &mut World,
    (purpose, path): (Purpose, String),
    dialog: impl FnOnce() -> Answer,
    recipient: Recipient,
) {
    if !matches!(world.resource(), Asking::Nothing) {
        return;
    }
    world.insert_resource(Asking::ByDialog);
    let (began, answer) = (Instant::now(), dialog());
    run_errand(
        world,
        move || (block_on(answer).map(PathBuf::from), began.elapsed()),
        move |world, (chosen, taken)| {
            world.insert_resource(Asking::Nothing);
            match chosen {
                Some(path) => recipient(world, path),
                None if taken < QUICKEST_CANCEL => {
                    world.insert_resource(Asking::ByTyping { purpose, path, recipient })
                }
                None => (),
            }
        },
    );
}

fn typed_path_ui(mut regions: Regions, mut asking: ResMut<Asking>, mut commands: Commands) {
    let Asking::ByTyping { purpose, path, .. } = &mut *asking else { return };
    let verb = if *purpose == Purpose::Save { "Save" } else { "Open" };
    let context = regions.context();
    let frame = egui::Frame::menu(&context.global_style()).inner_margin(24);
    let modal = egui::Modal::new("typed path".into()).frame(frame).show(&context, |ui| {
        ui.set_width(440.0);
        ui.heading(format!("{verb} a file"));
        ui.label(muted("This desktop has no file dialog, so type the file's path."));
        let editor = egui::TextEdit::singleline(path).margin(egui::vec2(10.0, 8.0));
        let egui::text_edit::TextEditOutput { response: field, mut state, galley, .. } =
            editor.desired_width(f32::INFINITY).show(ui);
        if *purpose == Purpose::Save && Path::new(path.trim()).exists() {
            ui.label(
                egui::RichText::new("There is such a file already. Saving will replace it.").color(ALARM),
            );
        }
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
        if ui.memory(|memory| memory.focused().is_none()) {
            field.request_focus();
            // Typing replaces the suggested name, as it does in a dialog.
            state.cursor.set_char_range(Some(egui::text::CCursorRange::select_all(&galley)));
            state.store(ui.ctx(), field.id);
        }
        ui.horizontal(|ui| {
            (
                button_ui(ui, verb, 100.0, true).clicked() || is_entered,
                button_ui(ui, "Cancel", 100.0, false).clicked(),
            )
        })
        .inner
    });
    let (is_chosen, is_cancelled) =
        (modal.inner.0 && !path.trim().is_empty(), modal.inner.1 || modal.should_close());
    if (is_chosen || is_cancelled)
        && let Asking::ByTyping { path, recipient, .. } = std::mem::take(&mut *asking)
        && is_chosen
    {
        // The dot keeps a lone dash from meaning standard input.
        commands.queue(move |world: &mut World| {
            recipient(world, if path.trim() == "-" { "./-" } else { path.trim() }.into())
        });
    }
}

fn open_dropped(mut drops: MessageReader<FileDragAndDrop>, mut commands: Commands) {
    let dropped = drops.read().filter_map(|drop| match drop {
        FileDragAndDrop::DroppedFile { path_buf, .. } => Some(path_buf.clone()),
        _ => None,
    });
    if let Some(path) = dropped.last() {
        commands.queue(|world: &mut World| open_file(world, path));
    }
}

pub(super) fn open_file(world: &mut World, path: PathBuf) {
    let name = path.file_name().unwrap_or(path.as_os_str()).display().to_string();
    let label = name.clone();
    let read = move || {
        let text = read_text(&path).map_err(|error| error.to_string())?;
        let (opening, notes) =
            Opening::read(&text, &path, fresh_seed()).map_err(|error| format!("{label}: {error}"))?;
        Ok((opening.source_in(&path), opening, notes))
    };
    run_errand(world, read, move |world, read: Result<_, String>| {
        let opened = read.and_then(|(source, opening, notes)| {
            try_to_open(world, opening).map_err(|error| format!("{name}: {}", message_of(&error)))?;
            stage(world, Staging { source, ..default() });
            Ok(notes.iter().map(|note| format!("; {note}")).collect::<String>())
        });
        match opened {
            Ok(notes) => {
                // A complaint was about the world that has gone.
                world.insert_resource(Notice::default());
                world.resource_mut::<Notice>().tell(format!("opened {name}{notes}"));
            }
            Err(reason) => world.resource_mut::<Notice>().complain(reason),
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_save_dialog_offers_the_suggested_extension_first() {
        assert_eq!(extensions_for("city-step-3.neighbours"), ["neighbours", "txt"]);
        assert_eq!(extensions_for("life-step-0.neighbours"), ["neighbours", "rle", "cells"]);
        assert_eq!(extensions_for("city-run.gif"), ["gif"]);
    }
}
