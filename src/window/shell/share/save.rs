//! Saving the world on screen.

use std::io;

use bevy::prelude::*;

use crate::{
    model::saved::EXTENSION,
    platform::OutputFile,
    window::{
        kit::notice::Notice,
        session::{clock::attempt, history::finish_seeking, tabs::shown_driver, tasks::spawn_task},
        shell::files::ask_to_save,
    },
};

/// Asks where to save the world as it is at this moment.
pub(crate) fn save_world(world: &mut World) {
    save_as(world, EXTENSION);
}

/// The same, under a name that ends in `extension`, which may be that of a format for the board alone.
pub(super) fn save_as(world: &mut World, extension: &str) {
    let Some(driver) = shown_driver(world) else { return };
    attempt(world, |world| finish_seeking(world, driver));
    let saved = driver.model().snapshot(world);
    let name = format!("{}-step-{}.{}", driver.model().name(), saved.step(), extension);
    ask_to_save(world, name, saved.board_formats(), |world, path| {
        // Made at once, so that a window that is closed now knows to wait for it.
        let (file, name) = (OutputFile::create(&path), path.display().to_string());
        let write = async move || -> io::Result<()> {
            let (mut file, extension) = (file?, path.extension().unwrap_or_default());
            // Whoever names a file as a pattern or a board of text wants one.
            match saved.board_formats().iter().find(|format| extension.eq_ignore_ascii_case(format)) {
                Some(format) => saved.write_board(format, &mut file),
                None => saved.write(&mut file),
            }?;
            file.finish()
        };
        spawn_task(world, write, move |world, written| {
            world.resource_mut::<Notice>().tell_of_saving(&name, written)
        });
    });
}
