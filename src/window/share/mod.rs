//! Taking what is on screen away: as a saved world, a picture, an animation, a table or a command.

mod command;
mod dialog;
mod export;

use std::path::Path;

use bevy::prelude::*;
use bevy_egui::egui::Ui;

#[cfg(test)]
pub(super) use self::command::replaying_the_screen;
use self::{dialog::Dialog, export::Export};
use super::{
    Tab,
    errands::run_errand,
    files::ask_to_save,
    history::finish_seeking,
    notice::Notice,
    playback::{attempt, driver},
    widgets::menu_item_ui,
};
use crate::{
    formats::SavedWorld,
    life::{
        BoardSnapshot,
        formats::{write_plaintext, write_rle},
    },
    platform::OutputFile,
};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((dialog::plugin, export::plugin));
}

pub(super) fn menu_ui(ui: &mut Ui, commands: &mut Commands) {
    ui.set_width(290.0);
    ui.spacing_mut().item_spacing.y = 0.0;
    for (title, aside, dialog) in [
        ("A picture of the board…", ".png", Dialog::Picture),
        ("An animation of the run…", ".gif", Dialog::Animation),
    ] {
        if menu_item_ui(ui, title, aside).clicked() {
            commands.insert_resource(dialog);
        }
    }
    if menu_item_ui(ui, "The plot's figures…", ".csv").clicked() {
        commands.queue(|world: &mut World| export::ask_for(world, Export::Table));
    }
    if menu_item_ui(ui, "Copy the command that replays this", "").clicked() {
        commands.queue(|world: &mut World| {
            let dialog = command::replaying_the_screen(world).map_or_else(Dialog::NoCommand, Dialog::Copy);
            world.insert_resource(dialog);
        });
    }
}

/// Asks where to save the world as it is at this moment.
pub(super) fn save_world(world: &mut World) {
    let Some(driver) = driver(*world.resource::<Tab>()) else { return };
    attempt(world, |world| finish_seeking(world, driver));
    let saved = driver.kind.snapshot(world);
    let name = format!("{}-step-{}.{}", driver.kind.name(), saved.step(), SavedWorld::EXTENSION);
    ask_to_save(world, name, |world, path| {
        // Made at once, so that a window that is closed now knows to wait for it.
        let (file, name) = (OutputFile::create(&path), path.display().to_string());
        let write = move || write_by_extension(&saved, &path, file?);
        run_errand(world, write, move |world, written| {
            world.resource_mut::<Notice>().tell_of_saving(&name, written)
        });
    });
}

/// Whoever names a file as a pattern or a board of text wants one.
fn write_by_extension(saved: &SavedWorld, path: &Path, mut file: OutputFile) -> std::io::Result<()> {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    let write = if extension == "rle" { write_rle } else { write_plaintext };
    match (saved, &extension[..]) {
        (SavedWorld::Life(BoardSnapshot { board, .. }), "rle" | "cells") => write(&mut file, &board.into()),
        (SavedWorld::Survival(BoardSnapshot { board, .. }), "rle" | "cells") => {
            write(&mut file, &board.into())
        }
        (SavedWorld::City(city), "txt") => std::io::Write::write_fmt(
            &mut file,
            format_args!("Step {} ({})\n{}", city.step(), city.map().size(), city.map()),
        ),
        _ => saved.write(&mut file),
    }?;
    file.finish()
}
