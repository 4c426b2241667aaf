//! What the menus of the top bar hold.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{self, Align, Button, RichText, Ui, vec2};

use super::{autosave::Autosave, files::ask_to_open, share};
use crate::{
    grid::fresh_seed,
    language::{Language, tr, tr_noop},
    model::Scene,
    window::{
        kit::prelude::*,
        session::{
            PerTab, Tab,
            history::History,
            opening::open,
            tabs::{TabInfo, Tabs},
        },
    },
};

/// The menu of scenes.
#[derive(Resource)]
pub(crate) struct Scenes(pub(crate) &'static [Scene]);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Menu {
    File,
    Share,
    Scenes,
    View,
}

impl Menu {
    pub(super) const ALL: [(Self, &str); 4] = [
        (Self::File, tr_noop("File")),
        (Self::Share, tr_noop("Share")),
        (Self::Scenes, tr_noop("Scenes")),
        (Self::View, tr_noop("View")),
    ];
}

#[derive(SystemParam)]
pub(super) struct Menus<'w, 's> {
    pub(super) looks: ResMut<'w, Looks>,
    language: ResMut<'w, Language>,
    tab: Res<'w, Tab>,
    shown: Res<'w, TabInfo>,
    tabs: Res<'w, Tabs>,
    scenes: Res<'w, Scenes>,
    histories: Res<'w, PerTab<History>>,
    autosave: Option<Res<'w, Autosave>>,
    commands: Commands<'w, 's>,
}

impl Menus<'_, '_> {
    pub(super) fn ui(&mut self, ui: &mut Ui, menu: Menu) {
        let start = self.histories[*self.tab].timeline.keyframes.first();
        let tables = self.shown.driver().map(|driver| driver.model().data_tables());
        let board = start.map(|start| start.worlds[0].board_formats()).zip(tables);
        let height = ui.ctx().viewport_rect().height() - 90.0;
        let scroll = scroll_beyond(height).id_salt(menu as u8);
        scroll.show(ui, |ui| match menu {
            Menu::File => file_menu_ui(ui, start.is_some(), self.autosave.as_deref(), &mut self.commands),
            Menu::Share => share::menu_ui(ui, board, &mut self.commands),
            Menu::Scenes => scenes_ui(ui, &self.scenes, &self.tabs, &mut self.commands),
            Menu::View => self.looks.menu_ui(ui).into_iter().for_each(|chosen| *self.language = chosen),
        });
    }
}

fn file_menu_ui(ui: &mut Ui, has_world: bool, autosave: Option<&Autosave>, commands: &mut Commands) {
    fit_menu(ui, 250.0);
    let open = menu_item_ui(ui, tr("Open…"), &Action::Open.keys());
    if open.on_hover_text(tr("A saved world, a Life pattern, a city, or a map with a census")).clicked() {
        commands.queue(ask_to_open);
    }
    if menu_item_ui(ui, tr("Open a link…"), "").clicked() {
        commands.queue(share::link::ask_for_link);
    }
    let save =
        ui.add_enabled_ui(has_world, |ui| menu_item_ui(ui, tr("Save the world…"), &Action::Save.keys()));
    if save.inner.clicked() {
        commands.queue(share::save_world);
    }
    autosave.into_iter().for_each(|autosave| autosave.menu_ui(ui, commands));
}

fn scenes_ui(ui: &mut Ui, scenes: &Scenes, tabs: &Tabs, commands: &mut Commands) {
    fit_menu(ui, 256.0);
    ui.with_layout(egui::Layout::top_down_justified(Align::Min), |ui| {
        ui.spacing_mut().button_padding = vec2(12.0, 4.0);
        let mut heading = None;
        for scene in scenes.0 {
            let Ok(TabInfo { tab, title, .. }) = tabs.named((scene.open)(0).tab()) else { continue };
            if heading.replace(tab) != Some(tab) {
                heading_ui(ui, tr(title));
                ui.add_space(2.0);
            }
            let button = Button::new(RichText::new(tr(scene.title)).font(regular(14.0)));
            if ui.add(button.frame_when_inactive(false)).clicked() {
                commands.queue(|world: &mut World| open(world, (scene.open)(fresh_seed())));
            }
        }
    });
}
