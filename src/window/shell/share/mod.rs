//! Taking what is on screen away: as a saved world, a picture, an animation, a table or a command.

pub(crate) mod command;
mod dialog;
mod export;
mod save;

use bevy::prelude::*;
use bevy_egui::egui::Ui;
pub(crate) use save::save_world;

use self::{dialog::Dialog, export::Export};
use crate::window::kit::widgets::menu_item_ui;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((dialog::plugin, export::plugin));
}

pub(crate) fn menu_ui(ui: &mut Ui, commands: &mut Commands) {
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
