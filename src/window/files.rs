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
    theme::ALARM,
    widgets::{button_ui, muted},
};
use crate::{formats::read_text, grid::fresh_seed, scenes::Opening};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Asking>()
        .add_systems(Update, open_dropped)
        .add_systems(EguiPrimaryContextPass, typed_path_ui.in_set(UiSet::Overlays));
}

/// A desktop with no file dialog answers as if it had been cancelled, but faster than anyone could.
const QUICKEST_CANCEL: Duration = Duration::from_millis(400);

type Recipient = Box<dyn FnOnce(&mut World, PathBuf) + Send + Sync>;

#[derive(Resource, Default)]
enum Asking {
    #[default]
    Nothing,
    ByDialog,
    ByTyping {
        verb: &'static str,
        path: String,
        recipient: Recipient,
    },
}

pub(super) fn ask_to_open(world: &mut World) {
    let dialog = || {
        let patterns = ["rle", "cells", "lif", "life", "txt", "gz"];
        AsyncFileDialog::new()
            .add_filter("Patterns and cities", &patterns)
            .add_filter("All files", &["*"])
            .pick_file()
    };
    ask(world, ("Open", String::new()), dialog, Box::new(open_file));
}

/// Asks where to save, and gives the answer to `recipient` unless it is cancelled.
pub(super) fn ask_to_save(
    world: &mut World,
    name: String,
    recipient: impl FnOnce(&mut World, PathBuf) + Send + Sync + 'static,
) {
    let dialog = AsyncFileDialog::new().set_file_name(&name);
    ask(world, ("Save", name), || dialog.save_file(), Box::new(recipient));
}

fn ask<Answer: Future<Output = Option<rfd::FileHandle>> + Send + 'static>(
    world: &mut World,
    (verb, path): (&'static str, String),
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
                    world.insert_resource(Asking::ByTyping { verb, path, recipient })
                }
                None => (),
            }
        },
    );
}

fn typed_path_ui(mut regions: Regions, mut asking: ResMut<Asking>, mut commands: Commands) {
    let Asking::ByTyping { verb, path, .. } = &mut *asking else { return };
    let context = regions.context();
    let frame = egui::Frame::menu(&context.global_style()).inner_margin(24);
    let modal = egui::Modal::new("typed path".into()).frame(frame).show(&context, |ui| {
        ui.set_width(440.0);
        ui.heading(format!("{verb} a file"));
        ui.label(muted("This desktop has no file dialog, so type the file's path."));
        let field = ui
            .add(egui::TextEdit::singleline(path).margin(egui::vec2(10.0, 8.0)).desired_width(f32::INFINITY));
        if *verb == "Save" && Path::new(path.trim()).exists() {
            ui.label(
                egui::RichText::new("There is such a file already. Saving will replace it.").color(ALARM),
            );
        }
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
        if ui.memory(|memory| memory.focused().is_none()) {
            field.request_focus();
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

fn open_file(world: &mut World, path: PathBuf) {
    let name = path.file_name().unwrap_or(path.as_os_str()).display().to_string();
    let label = name.clone();
    let read = move || {
        let text = read_text(&path).map_err(|error| error.to_string())?;
        Opening::read(&text, fresh_seed()).map_err(|error| format!("{label}: {error}"))
    };
    run_errand(world, read, move |world, read| match read {
        Ok((opening, notes)) => {
            let notes: String = notes.iter().map(|note| format!("; {note}")).collect();
            world.resource_mut::<Notice>().tell(format!("opened {name}{notes}"));
            super::open(world, opening);
        }
        Err(reason) => world.resource_mut::<Notice>().complain(reason),
    });
}
