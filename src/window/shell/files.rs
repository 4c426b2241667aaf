//! Choosing a file by dialog, and opening one that was chosen or dropped.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};

use crate::{
    behaviour::message_of,
    grid::fresh_seed,
    language::{tr, trf},
    model::{Models, Opening, RunOptions, saved::EXTENSION},
    platform::{Answer, dialogs},
    text::{FormatError, read_text},
    window::{
        kit::{
            UiSet,
            file_field::FileRequest,
            kiosk::is_kiosk,
            layout::Regions,
            modal::modal_ui,
            notice::Notice,
            theme::ALARM,
            widgets::{button_ui, muted},
        },
        session::{
            opening::{apply_options, try_to_open},
            tasks::spawn_task,
        },
    },
};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Asking>()
        .add_message::<PickedFile>()
        .add_systems(Update, (open_dropped, hand_over_picked).run_if(not(is_kiosk)))
        .add_systems(EguiPrimaryContextPass, (typed_path_ui, ask_for_parameter).in_set(UiSet::Overlays));
}

/// How the program reads a file that is chosen or dropped.
#[derive(Resource, Clone, Copy)]
pub(crate) struct FileReader {
    /// Those of every format but saved worlds.
    pub(crate) extensions: &'static [&'static str],
    /// Takes the text, its path and a seed. Returns what the text holds, and what had to be decided.
    pub(crate) read: fn(&str, &Path, u64, &Models) -> Result<(Opening, Vec<String>), FormatError>,
    /// For a file that cannot be opened until the viewer has answered something. `None` for any other.
    pub(crate) ask_about: fn(&str, &Path) -> Option<Result<FollowUp, FormatError>>,
}

/// What is to be done in the window with a file that has been read.
pub(crate) type FollowUp = Box<dyn FnOnce(&mut World) + Send>;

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
    /// A page's picker, which may never answer.
    ByPicker(Recipient),
    ByTyping {
        purpose: Purpose,
        path: String,
        recipient: Recipient,
    },
}

/// The answer of a page's picker.
#[derive(Message)]
pub(crate) struct PickedFile(pub(crate) PathBuf);

fn hand_over_picked(
    mut picks: MessageReader<PickedFile>,
    mut asking: ResMut<Asking>,
    mut commands: Commands,
) {
    if let Some(path) = picks.read().last().map(|picked| picked.0.clone())
        && let Asking::ByPicker(recipient) = std::mem::take(&mut *asking)
    {
        commands.queue(|world: &mut World| recipient(world, path));
    }
}

fn ask_for_parameter(mut regions: Regions, mut commands: Commands) {
    let context = regions.context();
    let Some(request) = FileRequest::take(&context) else { return };
    commands.queue(move |world: &mut World| {
        let dialog = || dialogs::choose_to_open(tr("Text files"), &["txt", "csv", "tsv"]);
        let answer = move |_: &mut World, path: PathBuf| request.answer(&context, path.display().to_string());
        ask(world, (Purpose::Open, String::new()), dialog, Box::new(answer));
    });
}

pub(crate) fn ask_to_open(world: &mut World) {
    let extensions = [&[EXTENSION], world.resource::<FileReader>().extensions].concat();
    let dialog = || dialogs::choose_to_open(tr("Worlds, patterns, cities and maps"), &extensions);
    ask(world, (Purpose::Open, String::new()), dialog, Box::new(open_file));
}

/// Asks where to save, and gives the answer to `recipient` unless it is cancelled.
pub(crate) fn ask_to_save(
    world: &mut World,
    name: String,
    other_extensions: &[&str],
    recipient: impl FnOnce(&mut World, PathBuf) + Send + Sync + 'static,
) {
    ask(
        world,
        (Purpose::Save, name.clone()),
        || dialogs::choose_to_save(&name, other_extensions),
        Box::new(recipient),
    );
}

fn ask<Dialog: Future<Output = Answer> + Send + 'static>(
    world: &mut World,
    (purpose, path): (Purpose, String),
    dialog: impl FnOnce() -> Dialog,
    recipient: Recipient,
) {
    if !matches!(world.resource(), Asking::Nothing | Asking::ByPicker(_)) {
        return;
    }
    world.insert_resource(Asking::ByDialog);
    let answer = dialog();
    spawn_task(
        world,
        async || answer.await,
        move |world, answer| {
            world.insert_resource(Asking::Nothing);
            match answer {
                Answer::Chosen(path) => recipient(world, path),
                Answer::NoDialog => world.insert_resource(Asking::ByTyping { purpose, path, recipient }),
                Answer::Later => world.insert_resource(Asking::ByPicker(recipient)),
                Answer::Cancelled => (),
            }
        },
    );
}

fn typed_path_ui(mut regions: Regions, mut asking: ResMut<Asking>, mut commands: Commands) {
    let Asking::ByTyping { purpose, path, .. } = &mut *asking else { return };
    let (title, verb) = match purpose {
        Purpose::Save => (tr("Save a file"), tr("Save")),
        Purpose::Open => (tr("Open a file"), tr("Open")),
    };
    let modal = modal_ui(&regions.context(), "typed path", 440.0, |ui| {
        ui.heading(title);
        ui.label(muted(tr("This desktop has no file dialog, so type the file's path.")));
        let editor = egui::TextEdit::singleline(path).margin(egui::vec2(10.0, 8.0));
        let egui::text_edit::TextEditOutput { response: field, mut state, galley, .. } =
            editor.desired_width(f32::INFINITY).show(ui);
        if *purpose == Purpose::Save && Path::new(path.trim()).exists() {
            ui.label(
                egui::RichText::new(tr("There is such a file already. Saving will replace it.")).color(ALARM),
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
                button_ui(ui, tr("Cancel"), 100.0, false).clicked(),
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

pub(crate) fn open_file(world: &mut World, path: PathBuf) {
    let name = path.file_name().unwrap_or(path.as_os_str()).display().to_string();
    let (reader, models) = (*world.resource::<FileReader>(), world.resource::<Models>().clone());
    let read = async move || -> Result<FollowUp, String> {
        let text = read_text(&path).map_err(|error| error.to_string())?;
        if let Some(asking) = (reader.ask_about)(&text, &path) {
            return asking.map_err(|error| format!("{name}: {error}"));
        }
        let (opening, notes) =
            (reader.read)(&text, &path, fresh_seed(), &models).map_err(|error| format!("{name}: {error}"))?;
        let source = opening.source_in(&path, &models);
        Ok(Box::new(move |world| match try_to_open(world, opening) {
            Ok(()) => {
                apply_options(world, RunOptions { source, ..default() });
                // A complaint was about the world that has gone.
                world.insert_resource(Notice::default());
                let notes: String = notes.iter().map(|note| format!("; {note}")).collect();
                world.resource_mut::<Notice>().tell(trf!("opened {name}", name = name) + &notes);
            }
            Err(error) => world.resource_mut::<Notice>().complain(format!("{name}: {}", message_of(&error))),
        }))
    };
    spawn_task(world, read, |world, read| match read {
        Ok(follow_up) => follow_up(world),
        Err(reason) => world.resource_mut::<Notice>().complain(reason),
    });
}
