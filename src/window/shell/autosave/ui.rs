//! Offering autosaved worlds: at the start, and in the File menu.

use std::{path::PathBuf, time::Duration};

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Align2, Ui, vec2},
};

use super::store::{Folder, Slot};
use crate::{
    language::{tr, trf},
    model::{ModelId, Models},
    platform::now,
    window::{board::BoardPointer, kit::prelude::*, session::history::Drawn, shell::files::open_file},
    words::capitalised,
};

pub(crate) fn install(app: &mut App, folder: Folder) {
    let models = app.world().resource::<Models>().0.clone();
    app.insert_resource(Autosave { offered: folder.of_the_last_visit(&models), folder, models })
        .add_systems(EguiPrimaryContextPass, offer_ui.in_set(UiSet::Overlays));
}

#[derive(Resource)]
pub(crate) struct Autosave {
    folder: Folder,
    models: Vec<ModelId>,
    offered: Vec<Slot>,
}

fn title(slot: Slot) -> String {
    slot.map_or(tr("The last world on screen").into(), |model| {
        trf!("Your drawing in {tab}", tab = tr(&capitalised(model.name())))
    })
}

fn age_in_words(age: Duration) -> String {
    match age.as_secs() / 60 {
        0 => tr("just now").into(),
        minutes @ ..60 => trf!("{n} {n|minute|minutes} ago", n = minutes),
        minutes @ ..1440 => trf!("{n} {n|hour|hours} ago", n = minutes / 60),
        minutes => trf!("{n} {n|day|days} ago", n = minutes / 1440),
    }
}

fn open(commands: &mut Commands, path: PathBuf) {
    commands.queue(|world: &mut World| open_file(world, path));
}

impl Autosave {
    pub(crate) fn withdraw_offer(&mut self) {
        self.offered.clear();
    }

    /// The part of the File menu that lists them all.
    pub(crate) fn menu_ui(&self, ui: &mut Ui, commands: &mut Commands) {
        for (index, (slot, _)) in self.folder.present(&self.models).enumerate() {
            if index == 0 {
                heading_ui(ui, tr("Kept for you"));
            }
            if menu_item_ui(ui, &title(slot), "").clicked() {
                open(commands, self.folder.path(slot));
            }
        }
        let earlier = self.folder.earlier(&self.models);
        if earlier.is_empty() {
            return;
        }
        heading_ui(ui, tr("Earlier drawings"));
        scroll_beyond(220.0).show(ui, |ui| {
            for (model, time, path) in earlier {
                let age = age_in_words(now().duration_since(time).unwrap_or_default());
                if menu_item_ui(ui, tr(&capitalised(model.name())), &age).clicked() {
                    open(commands, path);
                }
            }
        });
    }
}

fn offer_ui(
    mut regions: Regions,
    mut autosave: ResMut<Autosave>,
    (stage, drawn): (Res<BoardPointer>, Res<Messages<Drawn>>),
    mut commands: Commands,
) {
    let context = regions.context();
    // Whoever has set to work has answered.
    if stage.is_held || !drawn.is_empty() || context.input(|input| input.key_pressed(egui::Key::Escape)) {
        autosave.withdraw_offer();
    }
    if autosave.offered.is_empty() {
        return;
    }
    let corner = regions.layout.stage.right_bottom() - vec2(12.0, 8.0);
    floating_ui(
        &context,
        "autosave",
        (Align2::RIGHT_BOTTOM, corner),
        |frame| frame,
        |ui| {
            fit_width(ui, 236.0);
            ui.spacing_mut().item_spacing.y = 2.0;
            heading_ui(ui, tr("Go on from last time?"));
            let is_clicked = |&&slot: &&Slot| menu_item_ui(ui, &title(slot), tr("Open")).clicked();
            let chosen = autosave.offered.iter().filter(is_clicked).last();
            let path = chosen.map(|&slot| autosave.folder.path(slot));
            if menu_item_ui(ui, tr("Not now"), tr("Esc")).clicked() || path.is_some() {
                autosave.withdraw_offer();
            }
            path.into_iter().for_each(|path| open(&mut commands, path));
        },
    );
}
