//! The name, the tabs and the menus.

use bevy::{
    prelude::*,
    window::{MonitorSelection, PrimaryWindow, WindowMode},
};
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{
        self, Align, Button, Color32, Popup, PopupCloseBehavior, Response, RichText, Ui, UiBuilder, vec2,
    },
};

use super::{autosave::Autosave, files::ask_to_open, help::Help, share};
use crate::{
    grid::{Colour, fresh_seed},
    model::Scene,
    picture::art::{Art, Face},
    window::{
        kit::{
            UiSet,
            layout::Regions,
            looks::Looks,
            shortcuts::Action,
            theme::{ACCENT, MUTED, bold, regular},
            widgets::{heading_ui, menu_item_ui},
        },
        session::{
            PerTab,
            history::History,
            keyboard::Pressed,
            opening::{open, visit},
            tabs::{TabInfo, Tabs},
        },
    },
};

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, (top_bar_ui, obey_keys).chain().in_set(UiSet::TopBar));
}

/// The menu of scenes.
#[derive(Resource)]
pub(crate) struct Scenes(pub(crate) &'static [Scene]);

fn top_bar_ui(
    mut regions: Regions,
    (shown, tabs, scenes): (Res<TabInfo>, Res<Tabs>, Res<Scenes>),
    mut looks: ResMut<Looks>,
    mut help: ResMut<Help>,
    histories: Res<PerTab<History>>,
    autosave: Option<Res<Autosave>>,
    mut commands: Commands,
) {
    let mut bar = regions.ui("top bar", |layout| layout.top_bar);
    let row = bar.max_rect().shrink2(vec2(20.0, 10.0));
    let ui =
        &mut bar.new_child(UiBuilder::new().max_rect(row).layout(egui::Layout::left_to_right(Align::Center)));

    ui.spacing_mut().item_spacing.x = 2.0;
    for colour in [Colour::Red, Colour::Green] {
        let (_, rect) = ui.allocate_space(vec2(26.0, 26.0));
        looks.paint(ui, Art::Resident(colour, Face::Smiling), rect, Color32::WHITE);
    }
    ui.add_space(8.0);
    ui.label(RichText::new("Neighbours").font(bold(19.0)));

    ui.add_space((regions.layout.toolbar.left() + 12.0 - ui.cursor().left()).max(0.0));
    ui.spacing_mut().item_spacing.x = 6.0;
    let is_narrow = row.width() < 610.0 + 90.0 * tabs.len() as f32;
    ui.spacing_mut().button_padding.x = if is_narrow { 7.0 } else { 12.0 };
    for &other in tabs.iter() {
        let is_shown = other.tab == shown.tab;
        let label = RichText::new(other.title).font(bold(15.0)).color(if is_shown { ACCENT } else { MUTED });
        if ui
            .add_sized(
                [if is_narrow { 60.0 } else { 84.0 }, row.height()],
                Button::new(label).frame_when_inactive(is_shown),
            )
            .clicked()
        {
            commands.queue(move |world: &mut World| visit(world, other));
        }
    }

    ui.with_layout(egui::Layout::right_to_left(Align::Center), |ui| {
        if menu_button_ui(ui, "Help").on_hover_text(Action::Help.hint("How it works, and the keys")).clicked()
        {
            help.is_open = true;
        }
        let view = menu_button_ui(ui, "View");
        Popup::from_toggle_button_response(&view)
            .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
            .gap(6.0)
            .show(|ui| looks.menu_ui(ui));
        Popup::from_toggle_button_response(&menu_button_ui(ui, "Scenes"))
            .gap(6.0)
            .show(|ui| scenes_ui(ui, &scenes, &tabs, &mut commands));
        let start = histories[shown.tab].timeline.keyframes.first();
        let (has_world, board_formats) = (start.is_some(), start.map(|it| it.worlds[0].board_formats()));
        let share = menu_button_ui(ui, "Share");
        Popup::from_toggle_button_response(&share)
            .gap(6.0)
            .show(|ui| share::menu_ui(ui, board_formats, &mut commands));
        Popup::from_toggle_button_response(&menu_button_ui(ui, "File"))
            .gap(6.0)
            .show(|ui| file_menu_ui(ui, has_world, autosave.as_deref(), &mut commands));
    });
}

fn menu_button_ui(ui: &mut Ui, label: &str) -> Response {
    ui.add(Button::new(RichText::new(label).font(regular(14.0)).color(MUTED)).frame_when_inactive(false))
}

fn file_menu_ui(ui: &mut Ui, has_world: bool, autosave: Option<&Autosave>, commands: &mut Commands) {
    ui.set_width(250.0);
    ui.spacing_mut().item_spacing.y = 0.0;
    if menu_item_ui(ui, "Open…", &Action::Open.keys())
        .on_hover_text("A saved world, a Life pattern or a city")
        .clicked()
    {
        commands.queue(ask_to_open);
    }
    if menu_item_ui(ui, "Open a link…", "").clicked() {
        commands.queue(share::link::ask_for_link);
    }
    if ui
        .add_enabled_ui(has_world, |ui| menu_item_ui(ui, "Save the world…", &Action::Save.keys()))
        .inner
        .clicked()
    {
        commands.queue(share::save_world);
    }
    autosave.into_iter().for_each(|autosave| autosave.menu_ui(ui, commands));
}

fn scenes_ui(ui: &mut Ui, scenes: &Scenes, tabs: &Tabs, commands: &mut Commands) {
    ui.set_width(256.0);
    ui.spacing_mut().item_spacing.y = 0.0;
    let height = ui.ctx().viewport_rect().height() - 90.0;
    egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
        ui.with_layout(egui::Layout::top_down_justified(Align::Min), |ui| {
            ui.spacing_mut().button_padding = vec2(12.0, 4.0);
            let mut heading = None;
            for scene in scenes.0 {
                let Ok(TabInfo { tab, title, .. }) = tabs.named((scene.open)(0).tab()) else { continue };
                if heading.replace(tab) != Some(tab) {
                    heading_ui(ui, title);
                    ui.add_space(2.0);
                }
                if ui
                    .add(
                        Button::new(RichText::new(scene.title).font(regular(14.0)))
                            .frame_when_inactive(false),
                    )
                    .clicked()
                {
                    commands.queue(|world: &mut World| open(world, (scene.open)(fresh_seed())));
                }
            }
        });
    });
}

fn obey_keys(
    (pressed, tabs): (Res<Pressed>, Res<Tabs>),
    mut looks: ResMut<Looks>,
    mut window: Single<&mut Window, With<PrimaryWindow>>,
    mut commands: Commands,
) {
    for &action in pressed.iter() {
        match action {
            Action::Visit(place) if let Some(&tab) = tabs.get(place) => {
                commands.queue(move |world: &mut World| visit(world, tab))
            }
            Action::Open => commands.queue(ask_to_open),
            Action::Save => commands.queue(share::save_world),
            Action::Palette => looks.next_palette(),
            Action::Motion => looks.has_motion = !looks.has_motion,
            Action::Fullscreen if window.mode == WindowMode::Windowed => {
                window.mode = WindowMode::BorderlessFullscreen(MonitorSelection::Current);
            }
            Action::Fullscreen => window.mode = WindowMode::Windowed,
            _ => (),
        }
    }
}
