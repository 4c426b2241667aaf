//! Taking what is on screen away: as a link, a saved world, a picture, an animation, a table or a command.

pub(crate) mod command;
mod dialog;
mod export;
pub(crate) mod link;
mod qr_code;
mod save;

use bevy::prelude::*;
use bevy_egui::egui::Ui;
pub(crate) use save::save_world;

use self::{dialog::Dialog, export::Export};
use crate::{
    language::tr,
    model::DataTable,
    window::kit::{modal::fit_menu, widgets::menu_item_ui},
};

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((dialog::plugin, export::plugin, link::plugin));
}

/// `board` has the formats of the board and the model's tables. It is `None` in a tab that has no board.
pub(crate) fn menu_ui(
    ui: &mut Ui,
    board: Option<(&'static [&str], &'static [&DataTable])>,
    commands: &mut Commands,
) {
    fit_menu(ui, 290.0);
    if menu_item_ui(ui, tr("A link to this…"), tr("QR code")).clicked() {
        commands.queue(link::share_link);
    }
    let Some((board_formats, tables)) = board else { return };
    for (title, aside, dialog) in [
        (tr("A picture of the board…"), ".png", Dialog::Picture),
        (tr("An animation of the run…"), ".gif", Dialog::Animation),
    ] {
        if menu_item_ui(ui, title, aside).clicked() {
            commands.insert_resource(dialog);
        }
    }
    if menu_item_ui(ui, tr("The plot's figures…"), ".csv").clicked() {
        commands.queue(|world: &mut World| export::ask_for(world, Export::Table));
    }
    for &table in tables {
        if menu_item_ui(ui, tr(table.title), ".csv").clicked() {
            commands.queue(|world: &mut World| export::ask_for(world, Export::Data(table)));
        }
    }
    for &extension in board_formats {
        if menu_item_ui(ui, tr("The board as text…"), &format!(".{extension}")).clicked() {
            commands.queue(move |world: &mut World| save::save_as(world, extension));
        }
    }
    if menu_item_ui(ui, tr("Copy the command that replays this"), "").clicked() {
        commands.queue(|world: &mut World| {
            let dialog = command::replaying_the_screen(world).map_or_else(Dialog::NoCommand, Dialog::Copy);
            world.insert_resource(dialog);
        });
    }
}
